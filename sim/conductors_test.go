package sim_test

import (
	"math"
	"runtime"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// coax has the radii 0.1 and 0.4, and its centre shifted along x.
func coax(t *testing.T, cells int, boundary string, shift float64) scene.Scene {
	return electrostatics(t, `
		cells = %d
		boundary = %q
		[[conductor]]
		circle = { at = [%[3]g, 0], radius = 0.1 }
		potential = 1
		[[conductor]]
		circle = { at = [%[3]g, 0], radius = 0.4 }
		outside = true
		potential = 0`, cells, boundary, shift)
}

func TestCoax(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	capacitance := 2 * math.Pi / math.Log(4)
	strength := func(r float64) float64 { return 1 / (r * math.Log(4)) }
	check.EachDevice(t, func(t *testing.T, device string) {
		for k, boundary := range scene.Sides(scene.Electrostatics) {
			runtime.GOMAXPROCS(1 + k)
			run := start(t, coax(t, 256, boundary, 0), device)
			r := measure(t, run)
			check.Within(t, boundary, r.Conductors[0].Charge, capacitance, 5e-4)
			check.Within(t, "opposite charge", r.Conductors[1].Charge, -r.Conductors[0].Charge, 1e-6)
			check.Within(t, "energy", r.Energy, capacitance/2, 5e-4)

			ex := get(t, run, scene.FieldX)
			check.Within(t, "E", ex.Value(pt(0.25, 0)), strength(0.25), 2e-4)
			const h = 1.0 / 256 // within a cell of the surface, E is first order in h/r
			check.Within(t, "E beside the surface", ex.Value(pt(26*h, 0)), strength(26*h), 0.25*h/0.1)
		}
	})
}

// coaxError returns the RMS error of the coax's potential, and checks the worst one against h²·φ″/8.
func coaxError(t *testing.T, cells int, device string) float64 {
	f := potentialOf(t, coax(t, cells, "grounded", 0), device)
	var squares, worst float64
	for j := range f.Y.N {
		for i, v := range f.Row(j) {
			r := min(max(f.At(i, j).Norm(), 0.1), 0.4)
			miss := v - math.Log(0.4/r)/math.Log(4)
			squares += miss * miss
			worst = max(worst, math.Abs(miss))
		}
	}
	curvature := 1 / (0.1 * 0.1 * math.Log(4))
	check.Near(t, "the worst error", worst, 0, f.X.Step*f.X.Step*curvature/8)
	return math.Sqrt(squares / float64(f.Len()))
}

func TestCurvedConductorsAreSecondOrder(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		check.Near(t, "order", math.Log2(coaxError(t, 101, device)/coaxError(t, 404, device))/2, 2, 0.2)
	})
}

func TestChargeIsSteadyWhileAConductorCrossesACell(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, coax(t, 128, "grounded", 0), device)
		first := measure(t, run).Conductors[0].Charge
		for k := range 10 {
			check.OK(t, run.Apply(t.Context(), coax(t, 128, "grounded", float64(k+1)/1280)))
			check.Within(t, "charge", measure(t, run).Conductors[0].Charge, first, 1e-4)
		}
	})
}

func TestTwoWiresInReallyOpenSpace(t *testing.T) {
	const wires = `
		cells = 256
		x = [-%[1]g, %[1]g]
		y = [-%[2]g, %[2]g]
		[[conductor]]
		circle = { at = [-0.15, 0], radius = 0.05 }
		%[3]s
		[[conductor]]
		circle = { at = [0.15, 0], radius = 0.05 }
		%[4]s`
	capacitance := math.Pi / math.Acosh(3)
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, corner := range []field.Point{pt(0.5, 0.5), pt(0.205, 0.055), pt(0.2, 0.05)} {
			held := electrostatics(t, wires, corner.X, corner.Y, "potential = 5", "potential = 4")
			r := reportOf(t, held, device)
			check.Within(t, "held, up to "+corner.String(), r.Conductors[0].Charge, capacitance, 1e-3)
			check.Within(t, "neutral", r.Conductors[1].Charge, -r.Conductors[0].Charge, 1e-6)

			floating := electrostatics(t, wires, corner.X, corner.Y, "charge = 1", "charge = -1")
			r = reportOf(t, floating, device)
			check.Within(t, "floating", r.Conductors[0].Potential, 0.5/capacitance, 1e-3)
		}
	})
}

func TestLoneCylinder(t *testing.T) {
	const cylinder = `
		cells = 200
		y = [-0.3, 0.4]
		[[conductor]]
		circle = { at = [0.1, 0], radius = 0.2 }
		%s`
	potential := func(r float64) float64 { return -math.Log(r) / math.Pi }
	check.EachDevice(t, func(t *testing.T, device string) {
		charged := start(t, electrostatics(t, cylinder, "charge = 2"), device)
		check.Within(t, "charged", measure(t, charged).Conductors[0].Potential, potential(0.2), 2e-4)
		corner := get(t, charged, scene.Potential).Value(pt(-0.5, 0.4))
		check.Within(t, "far corner", corner, potential(math.Hypot(0.6, 0.4)), 5e-4)

		held := start(t, electrostatics(t, cylinder, "potential = 5"), device)
		check.Near(t, "held", peak(get(t, held, scene.Strength).Values), 0, 1e-4)
		wantWarning(t, held, "conductor 1", "no field")
	})
}

func TestImageChargeInACylinder(t *testing.T) {
	s := electrostatics(t, `
		cells = 256
		[[conductor]]
		circle = { at = [0, 0], radius = 0.15 }
		potential = 0
		[[charge]]
		at = [0.3, 0]
		q = 1
		sigma = 0.015
		[[loop]]
		circle = { at = [0, 0], radius = 0.2 }`)
	charge := pt(0.3, 0)
	image := pt(0.15*0.15/0.3, 0)
	p := pt(-0.25, 0.375)
	potential := math.Log(2*p.Sub(image).Norm()/p.Sub(charge).Norm()) / (2 * math.Pi)
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, s, device)
		r := measure(t, run)
		check.Within(t, "induced charge", r.Conductors[0].Charge, -1, 1e-6)
		check.Within(t, "flux", r.Loops[0].Flux, r.Loops[0].Enclosed, 1e-3)
		check.Within(t, "force", r.Forces[0].X, -1/(2*math.Pi*(charge.X-image.X)), 1e-3)
		check.Within(t, "potential", get(t, run, scene.Potential).Value(p), potential, 1e-3)
	})
}

func TestThinCageShields(t *testing.T) {
	s := electrostatics(t, `
		cells = 151
		[[charge]]
		at = [0.35, 0.2]
		q = 1
		sigma = 0.02
		[[conductor]]
		path = { points = [[-0.2, -0.1], [0.1, -0.25], [0.2, 0.1], [-0.1, 0.2], [-0.2, -0.1]] }
		charge = 0`)
	s.AppliedField = pt(1, 0)
	check.EachDevice(t, func(t *testing.T, device string) {
		check.Near(t, "inside", get(t, start(t, s, device), scene.Strength).Value(pt(0, 0)), 0, 1e-5)
	})
}

func TestConductorWarningsNameTheObjects(t *testing.T) {
	s := electrostatics(t, `
		cells = 64
		[[conductor]]
		circle = { at = [0, 0], radius = 0.1 }
		potential = 1
		[[conductor]]
		circle = { at = [0.15, 0], radius = 0.1 }
		potential = 0
		[[conductor]]
		segment = { from = [0.305, 0.305], to = [0.305, 0.305] }
		charge = 1
		[[conductor]]
		circle = { at = [-0.5, 0], radius = 0.1 }
		potential = 0`+centred)
	run := start(t, s, "cpu")
	if math.IsNaN(peak(get(t, run, scene.Strength).Values)) {
		t.Error("the field is not finite")
	}
	wantWarning(t, run, "conductor 1 touches conductor 2")
	wantWarning(t, run, "conductor 3", "no effect")
	wantWarning(t, run, "conductor 4", "cut off")
	wantWarning(t, run, "charge 1 is inside conductor 1")
}
