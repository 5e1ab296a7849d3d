package modes_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"fieldlab/internal/backend"
	"fieldlab/internal/check"
	"fieldlab/internal/cpu"
	"fieldlab/internal/devices"
	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/modes"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func drum(t *testing.T, format string, values ...any) scene.Scene {
	t.Helper()
	text := "physics = 'membrane'\n" + fmt.Sprintf(format, values...)
	return check.Must(scene.Decode(strings.NewReader(text)))(t)
}

func find(t *testing.T, device string, s scene.Scene, count int) []frame.Mode {
	t.Helper()
	d, _, _, err := devices.Choose(device, field.Float64)
	check.OK(t, err)
	defer d.Close()
	return check.Must(modes.Find(t.Context(), d, s, count))(t)
}

// stepper applies the operator that a membrane steps, by taking a step of it.
type stepper struct {
	*model.Membrane
	materials model.Materials
	wave      backend.Membrane
}

func newStepper(t *testing.T, s scene.Scene) *stepper {
	s.Courant = model.LeastCourant
	p := &stepper{Membrane: model.NewMembrane(s)}
	check.Must(p.materials.Update(p.Membrane))(t)
	p.wave = cpu.Plain.Open(field.Float64).NewMembrane(p.Layout)
	p.wave.SetMaterials(p.materials.Table, p.materials.Index, p.Layout.Bounds())
	return p
}

// apply returns 2·u − next, which for a mode is (ω·dt)²·u.
func (p *stepper) apply(u []float64) []float64 {
	p.wave.Now().Write(u)
	p.wave.Before().Paint(nil, nil)
	p.wave.Step(1, backend.Drive{})
	image := p.wave.Now().Read(p.Layout.Bounds(), 1)
	floats.Scale(-1, image)
	floats.AddScaled(image, 2, u)
	return image
}

// eigenvalues returns all of them, ascending, from the operator as a dense matrix.
func (p *stepper) eigenvalues(t *testing.T) []float64 {
	var moving []int
	var roots []float64 // of the masses
	for k := range p.Grid.Len() {
		i, j := k%p.Grid.X.N, k/p.Grid.X.N
		c := p.materials.At(k)
		if c.Gain != 0 && !p.Layout.X.IsPinned(i) && !p.Layout.Y.IsPinned(j) {
			moving = append(moving, k)
			roots = append(roots, math.Sqrt(p.Grid.X.Weight(i)*p.Grid.Y.Weight(j)/c.K))
		}
	}
	dense := mat.NewSymDense(len(moving), nil)
	for a, sample := range moving {
		unit := make([]float64, p.Grid.Len())
		unit[sample] = 1
		image := p.apply(unit)
		for b := a; b < len(moving); b++ {
			dense.SetSym(a, b, image[moving[b]]*roots[b]/roots[a])
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(dense, false) {
		t.Fatal("the dense matrix has no eigenvalues")
	}
	return eigen.Values(nil)
}

func (p *stepper) eigenvalueOf(m frame.Mode) float64 {
	turn := 2 * math.Pi * m.Frequency * p.DT
	return turn * turn
}

// randomDrum has sides of any kind, and walls and media that may cut it into pieces.
func randomDrum(t *testing.T, r *rand.Rand, cells int) scene.Scene {
	either := func() string { return []string{scene.Fixed, scene.Free}[r.IntN(2)] }
	place := func() string { return fmt.Sprintf("[%.3f, %.3f]", 1.2*r.Float64()-0.6, 1.2*r.Float64()-0.6) }
	text := fmt.Sprintf("domain = { cells = %d, y = [-0.5, %.2f] }\n", cells, 0.2+0.3*r.Float64())
	for range r.IntN(4) {
		const wall = "[[wall]]\nkind = %q\nsegment = { from = %s, to = %s, width = %.3f }\n"
		text += fmt.Sprintf(wall, either(), place(), place(), 0.1*r.Float64())
	}
	for range r.IntN(3) {
		const medium = "[[medium]]\nspeed = %.3f\ncircle = { at = %s, radius = %.3f }\n"
		text += fmt.Sprintf(medium, math.Exp(4*r.Float64()-3), place(), 0.01+0.2*r.Float64())
	}
	s := drum(t, "%s", text)
	d := &s.Domain
	for _, sides := range [][2]*string{{&d.Left, &d.Right}, {&d.Bottom, &d.Top}} {
		*sides[0], *sides[1] = either(), either()
		if r.IntN(3) == 0 {
			*sides[0], *sides[1] = scene.Periodic, scene.Periodic
		}
	}
	return s
}

func TestModesAreTheLowestOfTheSteppedOperator(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for seed := range uint64(24) {
			r := rand.New(rand.NewPCG(seed, 1))
			s := randomDrum(t, r, 12+r.IntN(6))
			p := newStepper(t, s)
			want := p.eigenvalues(t)
			count := 1 + r.IntN(min(len(want), 20))
			for k, mode := range find(t, device, s, count) {
				what := fmt.Sprintf("seed %d, mode %d", seed, k+1)
				check.Near(t, what, p.eigenvalueOf(mode), want[k], 1e-9*want[count-1]+1e-14)
			}
		}
	})
}

func TestShapesFromACoarseStartKeepTheirFormWhenStepped(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for seed := range uint64(8) {
			r := rand.New(rand.NewPCG(seed, 2))
			s := randomDrum(t, r, 83+r.IntN(20))
			p := newStepper(t, s)
			found := find(t, device, s, 4)
			for k, mode := range found {
				u := mode.Shape.Values
				residual := p.apply(u)
				floats.AddScaled(residual, -p.eigenvalueOf(mode), u)
				miss := floats.Norm(residual, 2) / floats.Norm(u, 2) / math.Sqrt(p.eigenvalueOf(found[3]))
				check.Near(t, fmt.Sprintf("seed %d, mode %d", seed, k+1), miss, 0, 2e-5)
			}
		}
	})
}

// Each pocket is a slow drum of its own in a wall, and lies between the samples of the coarse grid.
func TestPiecesThatACoarseGridLacksAreNotMissed(t *testing.T) {
	const pieces = 7
	const cell = 1.0 / 128
	const wall = "[[wall]]\nrect = { from = [%v, %v], to = [%v, %v] }\n"
	plain := drum(t, "domain.cells = 128\n"+wall, 0.25, -1, 1, 1)
	text := "domain.cells = 128\n[[medium]]\nspeed = 0.0125\nrect = { from = [0.3, -1], to = [1, 1] }\n"
	text += fmt.Sprintf(wall, 0.25, -1, 41.1*cell, 1) + fmt.Sprintf(wall, 42.9*cell, -1, 1, 1)
	bottom := -1.0
	for k := range pieces {
		centre := float64(8*k-30) * cell
		text += fmt.Sprintf(wall, 0.3, bottom, 0.4, centre-0.9*cell)
		bottom = centre + 0.9*cell
	}
	s := drum(t, "%s", text+fmt.Sprintf(wall, 0.3, bottom, 0.4, 1))
	check.EachDevice(t, func(t *testing.T, device string) {
		want := frame.Frequencies(find(t, device, plain, 2))
		got := frame.Frequencies(find(t, device, s, pieces+2))
		check.Within(t, "the drum's first", got[pieces], want[0], 1e-9)
		check.Within(t, "the drum's second", got[pieces+1], want[1], 1e-9)
		check.Within(t, "the last pocket", got[pieces-1], got[0], 1e-9)
	})
}

func TestModesOfOneFrequencyFollowTheAxes(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, count := range []int{2, 3, 9} { // the first of which splits the pair
			second := find(t, device, drum(t, "domain.cells = 71"), count)[1].Shape
			want := make([]float64, len(second.Values))
			for k := range want {
				at := second.At(k%second.X.N, k/second.X.N)
				want[k] = math.Sin(2*math.Pi*(at.X+0.5)) * math.Sin(math.Pi*(at.Y+0.5))
			}
			floats.Scale(1/floats.Max(want), want)
			check.Near(t, fmt.Sprint("among ", count), check.Error(second.Values, want), 0, 5e-5)
		}
	})
}

func TestCloseModesOfALongStripComeApart(t *testing.T) {
	const nx, ny = 400.0, 8.0
	check.EachDevice(t, func(t *testing.T, device string) {
		for k, mode := range find(t, device, drum(t, "domain = { cells = %g, y = [0, %g] }", nx, ny/nx), 5) {
			want := nx / math.Pi * math.Hypot(math.Sin(float64(k+1)*math.Pi/(2*nx)), math.Sin(math.Pi/(2*ny)))
			check.Within(t, fmt.Sprint("mode ", k+1), mode.Frequency, want, 1e-8)
		}
	})
}

func TestTheNumberOfCoresChangesNoBit(t *testing.T) {
	s := drum(t, "domain.cells = 150\n[[wall]]\ncircle = { at = [0.1, 0], radius = 0.2 }")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := find(t, devices.CPU, s, 3)[2].Shape.Values
	runtime.GOMAXPROCS(5)
	check.SameBits(t, "the shape", find(t, devices.CPU, s, 3)[2].Shape.Values, want)
}
