package model_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"fieldlab/internal/backend"
	"fieldlab/internal/check"
	"fieldlab/internal/model"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomPoint(r *rand.Rand) field.Point {
	return field.Point{X: 1.2*r.Float64() - 0.6, Y: 1.2*r.Float64() - 0.6}
}

func randomScene(r *rand.Rand) scene.Scene {
	region := func() scene.Region {
		shape := oneOf[scene.Shape](r,
			&scene.Circle{At: randomPoint(r), Radius: 0.002 + 0.2*r.Float64()},
			&scene.Segment{From: randomPoint(r), To: randomPoint(r), Width: oneOf(r, 0, 0.01)},
			&scene.Rect{From: randomPoint(r), To: randomPoint(r)},
		)
		return scene.Region{Shape: shape, Outside: r.IntN(20) == 0}
	}
	s := scene.New(scene.Membrane)
	s.Domain = s.Domain.WithSides(oneOf(r, scene.Fixed, scene.Free, scene.Absorbing, scene.Periodic))
	s.Domain.Cells = 8 + r.IntN(130)
	s.Courant = oneOf(r, 0.3, 0.5, 0.6, math.Sqrt2/2)
	for range 3 {
		s = s.Add(
			&scene.Wall{Region: region(), Side: oneOf(r, scene.Fixed, scene.Free, scene.Free, scene.Absorbing)},
			&scene.Medium{Region: region(), Speed: 0.5, EndSpeed: 0.9, Grade: oneOf(r, scene.Ungraded, scene.Radial)},
		)
	}
	return s
}

func update(t testing.TB, materials *model.Materials, s scene.Scene) *model.Membrane {
	t.Helper()
	m := model.NewMembrane(s)
	check.Must(materials.Update(m))(t)
	return m
}

func moved(s scene.Scene, k int, by field.Point) scene.Scene {
	return s.Edit(k, func(o scene.Object) { scene.Move(o, by) })
}

func TestUpdatesMatchAFreshBuild(t *testing.T) {
	for seed := range 30 {
		r := rand.New(rand.NewPCG(uint64(seed), 1))
		s := randomScene(r)
		var followed model.Materials
		for range 12 {
			update(t, &followed, s)
			s = moved(s, r.IntN(len(s.Objects)), randomPoint(r).Scale(oneOf(r, 0.01, 0.5)))
			if r.IntN(8) == 0 && len(s.Objects) > 1 {
				s = s.Remove(r.IntN(len(s.Objects)))
			}
		}
		m := update(t, &followed, s)
		var fresh model.Materials
		update(t, &fresh, s)
		for sample := range m.Padded.Len() {
			if followed.At(sample) != fresh.At(sample) {
				t.Fatalf("seed %d, sample %d: got %v, want %v", seed, sample, followed.At(sample), fresh.At(sample))
			}
		}
		notes := func(m *model.Materials) string { return fmt.Sprint(m.Hidden(), m.Warnings()) }
		if notes(&followed) != notes(&fresh) {
			t.Errorf("seed %d: the hidden samples or the warnings differ", seed)
		}
	}
}

// A symmetric operator keeps the energy, and Gershgorin's bound makes it stable.
func TestOperatorIsSymmetricAndBounded(t *testing.T) {
	for seed := range 100 {
		var materials model.Materials
		m := update(t, &materials, randomScene(rand.New(rand.NewPCG(uint64(seed), 2))))
		nx := m.Padded.X.N
		for sample := range m.Padded.Len() {
			c := materials.At(sample)
			i, j := sample%nx, sample/nx
			if c.Gain == 0 || m.Layout.X.IsPinned(i) || m.Layout.Y.IsPinned(j) {
				continue
			}
			west, east := m.Layout.X.Neighbours(i)
			south, north := m.Layout.Y.Neighbours(j)
			linked := 0.0
			for link, k := range [4]int{j*nx + west, j*nx + east, south*nx + i, north*nx + i} {
				other := materials.At(k)
				back := link ^ 1
				if link/2 == 0 && west == east || link/2 == 1 && south == north {
					back = map[bool]int{true: link &^ 1, false: link | 1}[k > sample]
				}
				if other.Gain != 0 {
					linked += 1 - c.Cut[link]
				}
				if c.Cut[link] != other.Cut[back] {
					t.Fatalf("seed %d: the ends of link %d of (%d, %d) disagree: %v, %v", seed, link, i, j, c, other)
				}
			}
			if !(c.Centre >= linked && c.K*(c.Centre+linked) <= 4+1e-12) {
				t.Fatalf("seed %d: (%d, %d) is unstable: %v", seed, i, j, c)
			}
		}
	}
}

func grating(cells int, kind string) scene.Scene {
	s := scene.New(scene.Membrane)
	s.Domain.Cells = cells
	for k := range 60 {
		ring := &scene.Circle{At: field.Point{X: 1e-4 * float64(k), Y: 0.0123}, Radius: 0.48 - 0.007*float64(k)}
		s = s.Add(&scene.Wall{Region: scene.Region{Shape: &scene.Path{Points: ringOf(ring), Width: 0.003}}, Side: kind})
	}
	return s
}

func ringOf(c *scene.Circle) []field.Point {
	region := scene.Region{Shape: c}
	return region.Figure().Outlines(12)[0]
}

func TestLongOutlinesFitTheTable(t *testing.T) {
	var materials model.Materials
	update(t, &materials, grating(700, scene.Free))
	if len(materials.Table) <= math.MaxUint16 || len(materials.Table) > backend.MaxMaterials/16 {
		t.Errorf("the table has %d materials", len(materials.Table))
	}
}

func TestLongDragKeepsTheTableSmall(t *testing.T) {
	s := scene.New(scene.Membrane)
	s.Domain.Cells = 100
	s = s.Add(&scene.Wall{Region: scene.Region{Shape: &scene.Circle{Radius: 0.3}}, Side: scene.Free})
	var materials model.Materials
	for range 150 {
		s = moved(s, 0, field.Point{X: 0.00071, Y: 0.00033})
		update(t, &materials, s)
	}
	check.Near(t, "materials", float64(len(materials.Table)), 0, 20000)
}

func BenchmarkDrag(b *testing.B) {
	for _, cells := range []int{512, 4096} {
		for _, kind := range []string{scene.Fixed, scene.Free} {
			for _, region := range []scene.Region{
				{Shape: &scene.Circle{Radius: 0.1}},
				{Shape: &scene.Circle{Radius: 0.45}, Outside: true},
			} {
				b.Run(fmt.Sprint(cells, "/", kind, "/outside=", region.Outside), func(b *testing.B) {
					s := scene.New(scene.Membrane).Add(&scene.Wall{Region: region, Side: kind})
					s.Domain.Cells = cells
					var materials model.Materials
					update(b, &materials, s)
					for k := 0.0; b.Loop(); k++ {
						update(b, &materials, moved(s, 0, field.Point{X: 0.01 * math.Sin(k), Y: 0.01 * math.Cos(k)}))
					}
				})
			}
		}
	}
}
