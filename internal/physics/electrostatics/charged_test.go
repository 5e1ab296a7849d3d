package electrostatics_test

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func charged(shape scene.Shape, q float64) *scene.Charged {
	return &scene.Charged{Region: scene.Region{Shape: shape}, Q: q}
}

func TestUniformlyChargedCylinder(t *testing.T) {
	const a = 0.3071
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, cells := range []int{67, 256} {
			offsets := []field.Point{polar(0.004, 1), polar(0.1, 2), polar(0.25, 4)}
			planar := box(cells, scene.Open, charged(circle(offCentre, a), 1))
			upright := turned(cells, scene.Insulating, charged(rect(pt(-a, 0), pt(a, 1)), 1))
			upright.Domain.Right = scene.Grounded
			for _, d := range offsets {
				planar = planar.Add(probeAt(offCentre.Add(d)))
				upright = upright.Add(probeAt(pt(d.Norm(), 0.4)))
			}
			across, along := solveWell(t, planar, device), solveWell(t, upright, device)
			for k, d := range offsets {
				want := d.Norm() / (2 * math.Pi * a * a)
				check.Within(t, describe("across", cells, k), across.Probes[k].Field.Norm(), want, 3e-4)
				check.Within(t, describe("along", cells, k), along.Probes[k].Field.X, want, 3e-4)
			}
			allowed := 3e-5 * math.Pow(256/float64(cells), 2)
			check.Within(t, "the energy", across.Energy, (0.25-math.Log(a))/(4*math.Pi), allowed)
		}
		wantSecondOrder(t, "a cylinder and a tube", func(cells int) float64 {
			s := box(cells, scene.Open, charged(circle(offCentre, a), 1), charged(hoop(pt(0.1, 0.2), 0.2, 0.1), -2))
			return solveWell(t, s, device).missOfExact(t, scene.Potential)
		})
	})
}

func TestEnergyOfSheets(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		r := solveWell(t, turned(127, scene.Open, charged(hoop(onAxis, 0.4, 0), 1), probeAt(pt(0.1, 0.6))), device)
		check.Within(t, "a spherical shell", r.Energy, 1/(8*math.Pi*0.4), 1e-4)
		check.Near(t, "the field in it", r.Probes[0].Field.Norm(), 0, 1e-5)
		r = solveWell(t, turned(127, scene.Open, charged(line(onAxis, onAxis.Add(pt(0.7, 0))), 1)), device)
		check.Within(t, "a disc", r.Energy, 2/(3*math.Pi*math.Pi*0.7), 3e-4)
		for _, angle := range []float64{0, 0.3, math.Pi / 4} {
			strip := line(offCentre.Sub(polar(0.3, angle)), offCentre.Add(polar(0.3, angle)))
			r = solveWell(t, box(127, scene.Open, charged(strip, 1)), device)
			check.Within(t, describe("a strip at", angle), r.Energy, (1.5-math.Log(0.6))/(4*math.Pi), 3e-4)
		}
	})
}

func TestForceOnChargedShapes(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		a, b := pt(-0.2, 0.013), pt(0.23, 0.1)
		r := solveWell(t, box(127, scene.Open, charged(circle(a, 0.1), 1), charged(hoop(b, 0.15, 0), -2)), device)
		pull := b.Sub(a).Scale(2 / (2 * math.Pi * b.Sub(a).Dot(b.Sub(a))))
		check.Near(t, "on the cylinder", r.ChargedForces[0].Sub(pull).Norm(), 0, 5e-4*pull.Norm())
		check.Near(t, "on the tube", r.ChargedForces[1].Add(pull).Norm(), 0, 5e-4*pull.Norm())

		r = solveWell(t, overPlane(127, charged(circle(onAxis, 0.2), 1)), device)
		check.Within(t, "towards its image", r.ChargedForces[0].Y, -1/(16*math.Pi*onAxis.Y*onAxis.Y), 5e-4)
		check.Near(t, "across the axis", r.ChargedForces[0].X, 0, 0)
	})
}

func TestEveryShapeKeepsItsCharge(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	place := func() field.Point { return pt(0.1+0.5*random.Float64(), 0.3+0.4*random.Float64()) }
	everything := loopOf(rect(pt(-1e-9, -1e-9), pt(1+1e-9, 1+1e-9)))
	for round := range 6 {
		shapes := []scene.Shape{
			circle(place(), 0.2*random.Float64()),
			circle(place(), 1e-6),
			&scene.Ellipse{At: place(), Radii: pt(0.25, 0.002), Angle: 360 * random.Float64()},
			&scene.Polygon{Points: []field.Point{place(), place(), place(), place(), place()}},
			&scene.Path{Points: []field.Point{place(), place(), place()}, Width: 0.03 * float64(round%2)},
			&scene.Arc{At: place(), Radius: 0.2, Angles: [2]float64{10, 250}, Width: 1e-3 * float64(round%2)},
			rect(pt(0.1, 0.4), pt(0.6, 0.4)),
			line(pt(0, 0.3), pt(0, 0.6)),
		}
		for _, shape := range shapes {
			s := turned(30+round, scene.Grounded, charged(shape, 3), everything)
			check.Within(t, describe("turned", shape), solveWell(t, s, "cpu").Loops[0].Enclosed, 3, 1e-12)
			s.Geometry = scene.Planar
			s.Domain = s.Domain.WithSides(scene.Periodic)
			check.Within(t, describe("wrapped", shape), solve(t, s, "cpu").Loops[0].Enclosed, 3, 1e-12)
		}
	}
}

// Space charge between plates ends its flux on them, to the last half cell.
func TestChargeThatTouchesAConductor(t *testing.T) {
	const low, high = 0.2113, 0.7931
	slab := func(from, to float64) scene.Shape { return rect(pt(0, from), pt(1, to)) }
	check.EachDevice(t, func(t *testing.T, device string) {
		s := turned(41, scene.Insulating, held(slab(-1, low), 0), held(slab(high, 2), 0), charged(slab(low, high), 1))
		r := solveWell(t, s, device)
		check.Within(t, "the lower plate", r.Conductors[0].Charge, -0.5, 1e-3)
		check.Within(t, "both", r.Conductors[0].Charge+r.Conductors[1].Charge, -1, 1e-6)

		// The error changes sign with how the sphere lies on the grid, so two grids would give no order.
		for _, cells := range []int{43, 103, 257} {
			s = turned(cells, scene.Open, floating(circle(onAxis, 0.2), 1), charged(circle(onAxis, 0.4), 1))
			r = solve(t, s, device)
			want := (1/0.2 + 1.5*(0.4*0.4-0.2*0.2)/(0.4*0.4*0.4)) / (4 * math.Pi)
			allowed := 0.3 / float64(cells*cells)
			check.Within(t, describe("a sphere in a cloud at", cells), r.Conductors[0].Potential, want, allowed)
		}
		r.wantWarning(t, "12.5% of its charge inside a conductor")
		check.Within(t, "its charge", r.Conductors[0].Charge, 1, 1e-12)
	})
}

func TestChargedShapesBeyondTheDomain(t *testing.T) {
	r := solve(t, box(64, scene.Grounded, charged(circle(pt(0.5, 0), 0.2), 1), loopOf(circle(pt(0, 0), 5))), "cpu")
	r.wantWarning(t, "loses 50% of it")
	check.Within(t, "what is left", r.Loops[0].Enclosed, 0.5, 1e-5)
	solve(t, turned(64, scene.Open, charged(line(pt(0, 0.5), pt(2, 0.5)), 1)), "cpu").wantWarning(t, "loses 75% of it")
	solve(t, turned(64, scene.Open, charged(circle(pt(-0.5, 0.5), 0.2), 1)), "cpu").wantWarning(t, "adds no charge")
}

func TestTurnedDensityAddsToAChargedShape(t *testing.T) {
	folder := t.TempDir()
	check.OK(t, os.WriteFile(filepath.Join(folder, "even.csv"), []byte("2,2,2,2\n2,2,2,2\n2,2,2,2\n2,2,2,2\n"), 0o600))
	check.EachDevice(t, func(t *testing.T, device string) {
		s := turned(53, scene.Insulating, &scene.DensityFile{File: "even.csv", Layout: "matrix"},
			charged(rect(pt(0, 0), pt(1, 1)), math.Pi), probeAt(pt(0.3, 0.5)))
		s.Folder = folder
		s.Domain.Right = scene.Grounded
		r := solveWell(t, s, device)
		check.Within(t, "the field", r.Probes[0].Field.X, 3*0.3/2, 1e-6)
		check.Within(t, "the energy", r.Energy, 9*math.Pi/16, 1e-3)
	})
}
