package sim_test

import (
	"fmt"
	"math"
	"runtime"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func coax(t *testing.T, cells int, boundary string, shift float64) scene.Scene {
	return electrostatics(t, `cells = %d; boundary = %q
		[[conductor]]; circle = { at = [%[3]g, 0], radius = 0.1 }; potential = 1
		[[conductor]]; circle = { at = [%[3]g, 0], radius = 0.4 }; outside = true; potential = 0`, cells, boundary, shift)
}

var coaxCapacitance = 2 * math.Pi / math.Log(4)

func TestCoax(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	check.EachDevice(t, func(t *testing.T, device string) {
		for k, boundary := range scene.Sides(scene.Electrostatics) {
			runtime.GOMAXPROCS(1 + k)
			run := start(t, coax(t, 256, boundary, 0), device)
			r := measure(t, run)
			check.Within(t, boundary, r.Conductors[0].Charge, coaxCapacitance, 5e-4)
			check.Within(t, "opposite charge", r.Conductors[1].Charge, -r.Conductors[0].Charge, 1e-6)
			check.Within(t, "energy", r.Energy, coaxCapacitance/2, 5e-4)
			ex := get(t, run, scene.FieldX)
			check.Within(t, "E", ex.Value(pt(0.25, 0)), 4/math.Log(4), 2e-4)
			check.Within(t, "E within a cell of the surface, where it is first order in h/r", ex.Value(pt(26.0/256, 0)), 256.0/26/math.Log(4), 0.25/25.6)
		}
	})
}

func TestCurvedConductorsAreSecondOrderAndMoveSmoothly(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		rms := func(cells int) float64 {
			f, squares, worst := get(t, start(t, coax(t, cells, "grounded", 0), device), scene.Potential), 0.0, 0.0
			for k, v := range f.Values {
				miss := v - math.Log(0.4/min(max(f.At(k%f.X.N, k/f.X.N).Norm(), 0.1), 0.4))/math.Log(4)
				squares, worst = squares+miss*miss, max(worst, math.Abs(miss))
			}
			check.Near(t, "the worst error, against h²·φ″/8", worst, 0, f.X.Step*f.X.Step/(0.01*math.Log(4))/8)
			return math.Sqrt(squares / float64(f.Len()))
		}
		check.Near(t, "order", math.Log2(rms(101)/rms(404))/2, 2, 0.2)
		run := start(t, coax(t, 128, "grounded", 0), device)
		centred := measure(t, run).Conductors[0].Charge
		for k := range 10 {
			check.OK(t, run.Apply(t.Context(), coax(t, 128, "grounded", float64(k+1)/1280)))
			check.Within(t, "dragged across a cell", measure(t, run).Conductors[0].Charge, centred, 1e-4)
		}
	})
}

func TestTwoWiresInReallyOpenSpace(t *testing.T) {
	const wires = `; [[conductor]]; circle = { at = [-0.15, 0], radius = 0.05 }; %s; [[conductor]]; circle = { at = [0.15, 0], radius = 0.05 }; %s`
	want := math.Pi / math.Acosh(3)
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, domain := range []string{`cells = 256`, `cells = 256; x = [-0.205, 0.205]; y = [-0.055, 0.055]`, `cells = 256; x = [-0.2, 0.2]; y = [-0.05, 0.05]`} {
			r := measure(t, start(t, electrostatics(t, domain+wires, "potential = 5", "potential = 4"), device))
			check.Within(t, domain, r.Conductors[0].Charge, want, 1e-3)
			check.Within(t, "neutral", r.Conductors[1].Charge, -r.Conductors[0].Charge, 1e-6)
			r = measure(t, start(t, electrostatics(t, domain+wires, "charge = 1", "charge = -1"), device))
			check.Within(t, "floating", r.Conductors[0].Potential, 0.5/want, 1e-3)
		}
	})
}

func TestLoneCylinder(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		const cylinder = `cells = 200; y = [-0.3, 0.4]; [[conductor]]; circle = { at = [0.1, 0], radius = 0.2 };`
		run := start(t, electrostatics(t, cylinder+`charge = 2`), device)
		check.Within(t, "charged", measure(t, run).Conductors[0].Potential, -math.Log(0.2)/math.Pi, 2e-4)
		check.Within(t, "far corner", get(t, run, scene.Potential).Value(pt(-0.5, 0.4)), -math.Log(math.Hypot(0.6, 0.4))/math.Pi, 5e-4)
		run = start(t, electrostatics(t, cylinder+`potential = 5`), device)
		check.Near(t, "held", peak(get(t, run, scene.Strength).Values), 0, 1e-4)
		wantWarning(t, run, "conductor 1", "no field")
	})
}

func TestDielectricFacesAreExactWhereverTheyFall(t *testing.T) {
	const plates = `cells = 32; boundary = "insulating"
		[[conductor]]; rect = { from = [-1, -1], to = [1, -0.5] }; potential = 0
		[[conductor]]; rect = { from = [-1, 0.5], to = [1, 1] }; potential = 1
		[[dielectric]]; rect = { from = [%g, %g], to = [1, 1] }; relative_permittivity = 10`
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, face := range []float64{0, 0.01, 1.0 / 64, -0.123, 0.49} {
			series := measure(t, start(t, electrostatics(t, plates, -1.0, face), device)).Conductors[1].Charge
			check.Within(t, fmt.Sprint("in series at ", face), series, 1/(0.5+face+(0.5-face)/10), 5e-7)
			parallel := measure(t, start(t, electrostatics(t, plates, face, -1.0), device)).Conductors[1].Charge
			check.Within(t, fmt.Sprint("in parallel at ", face), parallel, 0.5+face+(0.5-face)*10, 5e-7)
		}
	})
}

func TestDielectricCylinderInAnAppliedField(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		s := electrostatics(t, `cells = 256; [[dielectric]]; circle = { at = [0.02, 0], radius = 0.2 }; relative_permittivity = 4
			[[probe]]; at = [0.05, 0.03]; [[loop]]; circle = { at = [0.2, 0], radius = 0.1 }`)
		s.AppliedField = pt(3, 4)
		r := measure(t, start(t, s, device))
		check.Near(t, "inside", r.Probes[0].Field.Sub(s.AppliedField.Scale(0.4)).Norm(), 0, 0.01*2)
		check.Near(t, "no free charge", r.Loops[0].Flux, 0, 0.03)
	})
}

func TestImageChargeInACylinder(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, electrostatics(t, `cells = 256; [[conductor]]; circle = { at = [0, 0], radius = 0.15 }; potential = 0
			[[charge]]; at = [0.3, 0]; q = 1; sigma = 0.015; [[loop]]; circle = { at = [0, 0], radius = 0.2 }`), device)
		r, image, p := measure(t, run), pt(0.15*0.15/0.3, 0), pt(-0.25, 0.375)
		check.Within(t, "induced charge", r.Conductors[0].Charge, -1, 1e-6)
		check.Within(t, "flux", r.Loops[0].Flux, r.Loops[0].Enclosed, 1e-3)
		check.Within(t, "force", r.Forces[0].X, -1/(2*math.Pi*(0.3-image.X)), 1e-3)
		check.Within(t, "potential", get(t, run, scene.Potential).Value(p), math.Log(2*p.Sub(image).Norm()/p.Sub(pt(0.3, 0)).Norm())/(2*math.Pi), 1e-3)
	})
}

func TestThinCageShields(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		s := electrostatics(t, `cells = 151; [[charge]]; at = [0.35, 0.2]; q = 1; sigma = 0.02
			[[conductor]]; path = { points = [[-0.2, -0.1], [0.1, -0.25], [0.2, 0.1], [-0.1, 0.2], [-0.2, -0.1]] }; charge = 0`)
		s.AppliedField = pt(1, 0)
		check.Near(t, "inside", get(t, start(t, s, device), scene.Strength).Value(pt(0, 0)), 0, 1e-5)
	})
}

func TestCapacitanceMatrixIsSymmetric(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, boundary := range scene.Sides(scene.Electrostatics) {
			c := check.Must(start(t, electrostatics(t, `cells = 97; boundary = %q
				[[conductor]]; ellipse = { at = [-0.2, 0.1], radii = [0.15, 0.05], angle = 30 }; potential = 1
				[[conductor]]; segment = { from = [0, -0.3], to = [0.3, 0.1], width = 0.001 }; charge = 0
				[[conductor]]; polygon = [[0, 0.2], [0.3, 0.3], [0.1, 0.4]]; potential = 0
				[[dielectric]]; circle = { at = [0, 0], radius = 0.2 }; relative_permittivity = 7`, boundary), device).Capacitance(t.Context()))(t)
			for i, row := range c.Matrix {
				check.Within(t, boundary, row[(i+1)%3], c.Matrix[(i+1)%3][i], 1e-5)
				if toGround := row[0] + row[1] + row[2]; boundary != scene.Grounded {
					check.Near(t, "row sum", toGround, 0, 1e-5)
				} else if !(toGround > 0.1) {
					t.Errorf("conductor %d has the capacitance %g to ground", i+1, toGround)
				}
			}
		}
	})
}

func TestClosedBoxWithADielectricHasZeroMean(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, boundary := range []string{"periodic", "insulating"} {
			plain := electrostatics(t, `cells = 127; boundary = %q`+centred, boundary)
			filled := plain.Add(&scene.Dielectric{Region: scene.Region{Shape: &scene.Circle{Radius: 5}}, Relative: 2})
			plain.Permittivity = 2
			run := start(t, filled, device)
			check.Near(t, boundary, check.Error(get(t, run, scene.Potential).Values, get(t, start(t, plain, device), scene.Potential).Values), 0, 2e-3)
			wantWarning(t, run, "background")
		}
	})
}

var hardScenes = map[string]string{
	"coax": `boundary = "grounded"; [[conductor]]; circle = { at = [0, 0], radius = 0.1 }; potential = 1
		[[conductor]]; circle = { at = [0, 0], radius = 0.4 }; outside = true; potential = 0`,
	"thin plates": `[[conductor]]; segment = { from = [-0.3, 0.02], to = [0.3, 0.06] }; potential = 1
		[[conductor]]; segment = { from = [-0.3, -0.031], to = [0.3, -0.031], width = 0.0001 }; potential = -1`,
	"contrast": `boundary = "periodic"; [[dielectric]]; circle = { at = [0.1, 0], radius = 0.2 }; relative_permittivity = 1000
		[[dielectric]]; segment = { from = [-0.4, -0.4], to = [-0.2, 0.3], width = 0.03 }; relative_permittivity = 1000
		[[charge]]; at = [0.3, 0.3]; q = 1; sigma = 0.03`,
	"floating": `[[conductor]]; circle = { at = [0.2, 0], radius = 0.1 }; charge = 1; [[conductor]]; rect = { from = [-0.3, -0.3], to = [-0.1, 0.2] }; charge = 0
		[[conductor]]; circle = { at = [0.2, 0.3], radius = 0.01 }; potential = 0`,
	"islands":        islands(2),
	"floating alone": `boundary = "periodic"; [[conductor]]; circle = { at = [0, 0], radius = 0.1 }; charge = 1`,
}

// islands returns a lattice of n × n floating discs.
func islands(n int) (text string) {
	place := func(k int) float64 { return (float64(k)+0.5)*0.8/float64(n) - 0.4 }
	for k := range n * n {
		text += fmt.Sprintf(`[[conductor]]; circle = { at = [%g, %g], radius = %g }; charge = %d;`, place(k%n), place(k/n), 0.25/float64(n), k%3)
	}
	return text
}

func TestIterationsStayLevel(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for name, text := range hardScenes {
			var counts []int
			for _, cells := range []int{127, 256, 755} {
				counts = append(counts, measure(t, start(t, electrostatics(t, `cells = %d;`+text, cells), device)).Iterations)
			}
			if counts[2] > counts[0]*3/2 || counts[2] > 30 {
				t.Errorf("%s took %v iterations", name, counts)
			}
		}
	})
}

func TestDevicesAndPrecisionsAgreeToTheTolerance(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for name, text := range hardScenes {
			s := electrostatics(t, `cells = 101;`+text)
			for _, quantity := range []string{scene.Potential, scene.FieldY} {
				want := get(t, start(t, s, "cpu"), quantity).Values
				check.Near(t, name, check.Error(get(t, start(t, s, device), quantity).Values, want), 0, 1e-6)
				check.Near(t, name+" in float32", check.Error(get(t, startIn(t, s, device, field.Float32), quantity).Values, want), 0, 2e-4)
			}
		}
	})
}

func TestConductorWarningsNameTheObjects(t *testing.T) {
	run := start(t, electrostatics(t, `cells = 64
		[[conductor]]; circle = { at = [0, 0], radius = 0.1 }; potential = 1
		[[conductor]]; circle = { at = [0.15, 0], radius = 0.1 }; potential = 0
		[[conductor]]; circle = { at = [0.305, 0.305], radius = 0.001 }; charge = 1
		[[conductor]]; circle = { at = [-0.5, 0], radius = 0.1 }; potential = 0`+centred), "cpu")
	check.Near(t, "a finite field", float64(field.RangeOf(get(t, run, scene.Strength).Values).NonFinite), 0, 0)
	wantWarning(t, run, "conductor 1 touches conductor 2")
	wantWarning(t, run, "conductor 3", "between samples")
	wantWarning(t, run, "conductor 4", "cut off")
	wantWarning(t, run, "charge 1 is inside conductor 1")
}
