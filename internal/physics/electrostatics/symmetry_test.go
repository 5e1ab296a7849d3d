package electrostatics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// motion shifts, turns and perhaps mirrors the plane.
type motion struct {
	shift         field.Point
	angle, mirror float64
}

func (m motion) vector(v field.Point) field.Point {
	return polar(v.X, m.angle).Add(polar(m.mirror*v.Y, m.angle+math.Pi/2))
}

func (m motion) point(p field.Point) field.Point { return m.vector(p).Add(m.shift) }

// randomScene has a disc, a plate, a triangle, a wire, a dielectric and a charge, which keep clear of each other.
func randomScene(seed uint64, m motion) scene.Scene {
	random := rand.New(rand.NewPCG(seed, 7))
	order := random.Perm(6)
	place := func(k int, radius float64) field.Point {
		return m.point(polar(0.27, float64(order[k])*math.Pi/3).Add(polar(radius, 2*math.Pi*random.Float64())))
	}
	size := func() float64 { return 0.05 + 0.03*random.Float64() }
	spoke := func(centre field.Point, turn float64) field.Point { return centre.Add(m.vector(polar(size(), turn))) }
	plate, triangle := place(1, 0.01), place(2, 0.01)
	turn := 2 * math.Pi * random.Float64()
	corners := []field.Point{spoke(triangle, turn), spoke(triangle, turn+2), spoke(triangle, turn+4)}
	return box(200, scene.Open,
		held(circle(place(0, 0.01), size()), 1),
		held(&scene.Segment{From: spoke(plate, turn), To: spoke(plate, turn+3), Width: 0.004 * float64(seed%3)}, -1),
		floating(&scene.Polygon{Points: corners}, 1),
		held(circle(place(3, 0.05), 1e-4), 2),
		dielectric(circle(place(4, 0.01), size()), 1+10*random.Float64()),
		&scene.Charge{At: place(5, 0.05), Q: -1, Sigma: 0.015},
		&scene.Probe{At: m.point(pt(0, 0))})
}

func TestReadingsFollowAShiftedTurnedOrMirroredScene(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		random := rand.New(rand.NewPCG(8, 9))
		for seed := range uint64(6) {
			want := solveWell(t, randomScene(seed, motion{mirror: 1}), device)
			m := motion{polar(0.05*random.Float64(), float64(seed)), 7 * random.Float64(), float64(seed%2)*2 - 1}
			got := solveWell(t, randomScene(seed, m), device)
			check.Within(t, describe("energy", seed), got.Energy, want.Energy, 1e-3)
			check.Near(t, describe("E", seed), got.Probes[0].Field.Sub(m.vector(want.Probes[0].Field)).Norm(), 0, 0.005)
			for k, c := range want.Conductors {
				check.Near(t, describe("charge", seed, k), got.Conductors[k].Charge, c.Charge, 3e-3)
				check.Near(t, describe("potential", seed, k), got.Conductors[k].Potential, c.Potential, 1e-3)
				miss := got.Conductors[k].Force.Sub(m.vector(c.Force)).Norm()
				check.Near(t, describe("force", seed, k), miss, 0, 0.02*(1+c.Force.Norm()))
			}
		}
	})
}
