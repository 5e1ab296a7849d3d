package electrostatics_test

import (
	"image"
	"math"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func TestEveryInstrumentReadsUpToASurface(t *testing.T) {
	const radius = 0.2
	exact := func(x float64) float64 { return 1 + radius*radius/(x*x) }
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, cells := range []int{128, 255, 256} {
			s := load(t, "surface-probe", cells)
			s.View.Field = scene.FieldX
			r := solveWell(t, s, device)
			whole := frame.Viewport{Pixels: image.Pt(cells, cells)}
			f := check.Must(r.run.Capture(t.Context(), nil, whole, false, 0))(t)
			for k, p := range scene.All[*scene.Probe](s) {
				check.Within(t, describe("probe", cells, k), r.Probes[k].Field.X, exact(p.At.X), 2e-3)
				check.Near(t, "its value", f.Probes[k], r.Probes[k].Field.X, 0)
				check.Near(t, "its potential", r.Probes[k].Potential, radius*radius/p.At.X-p.At.X, 1e-4)
				check.Within(t, describe("pointer", cells, k), f.ValueAt(p.At), exact(p.At.X), 0.02)
			}
			check.Near(t, "φ on the surface", r.Probes[0].Potential, r.Conductors[0].Potential, 0)
			cut := check.Must(r.run.Cut(t.Context(), &scene.Cut{From: pt(0.19, 0), To: pt(0.23, 0)}, 41))(t)
			check.Near(t, "a cut in the metal", cut.Values[9], 0, 0)
			for k := 10; k < len(cut.Values); k++ {
				check.Within(t, describe("cut", cells, k), cut.Values[k], exact(cut.At(k).X), 3e-3)
			}
		}
	})
}

func TestSurfaceChargeAndPeakFieldOfAnEllipse(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for b, tolerance := range map[float64]float64{0.3: 0.005, 0.15: 0.005, 0.075: 0.03} {
			const a, angle = 0.3, 0.5
			tip := &scene.Probe{At: offCentre.Add(polar(a, angle))}
			ellipse := &scene.Ellipse{At: offCentre, Radii: pt(a, b), Angle: angle * 180 / math.Pi}
			s := box(256, scene.Open, floating(ellipse, 0), tip)
			s.AppliedField = polar(1, angle)
			r := solveWell(t, s, device)
			check.Within(t, describe("at the tip", b), r.Probes[0].Field.Norm(), 1+a/b, tolerance)
			check.Within(t, describe("the peak", b), r.Conductors[0].PeakField, 1+a/b, tolerance)
			for _, p := range r.Conductors[0].Outline {
				check.Near(t, describe("σ", b), p.Density, (1+a/b)*p.Normal.Dot(s.AppliedField), tolerance*(1+a/b))
			}
		}
	})
}

func TestForceBetweenTwoWires(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		const distance = 0.32
		for _, a := range []float64{distance / 4, 0.006, 1e-5} {
			half := polar(distance/2, 0.3)
			s := box(256, scene.Open, held(circle(offCentre.Sub(half), a), 1), held(circle(offCentre.Add(half), a), 0))
			r := solveWell(t, s, device)
			spread := math.Acosh(distance / (2 * a))
			want := polar(math.Pi/(2*spread*spread*math.Sqrt(distance*distance-4*a*a)), 0.3) // −½V²·dC/dd
			check.Near(t, describe("on the first", a), r.Conductors[0].Force.Sub(want).Norm()/want.Norm(), 0, 3e-3)
			check.Near(t, describe("on the second", a), r.Conductors[1].Force.Add(want).Norm()/want.Norm(), 0, 3e-3)
		}
		check.Within(t, "the formula", math.Pi/(2*math.Pow(math.Acosh(2), 2)*math.Sqrt(12)), 0.261448, 1e-5)
	})
}

// Two strips in one plane pull on each other only through their edges.
func TestForceOnSharpEdges(t *testing.T) {
	const width, gap, step = 0.25, 0.15, 1e-6
	capacitance := func(gap float64) float64 { return 1 / ellipticRatio(gap/(gap+2*width)) }
	pull := (capacitance(gap-step) - capacitance(gap+step)) / (4 * step)
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, angle := range []float64{0, 0.4} {
			plate := func(sign float64) scene.Object {
				from, to := polar(sign*gap/2, angle), polar(sign*(gap/2+width), angle)
				return held(&scene.Segment{From: offCentre.Add(from), To: offCentre.Add(to)}, sign/2)
			}
			first := solveWell(t, box(256, scene.Open, plate(-1), plate(1)), device).Conductors[0]
			check.Within(t, "charge", first.Charge, -capacitance(gap), 3e-4)
			check.Near(t, describe("force", angle), first.Force.Sub(polar(pull, angle)).Norm()/pull, 0, 0.01)
			if !math.IsInf(first.PeakField, 1) {
				t.Errorf("the peak field at a sharp edge is %g", first.PeakField)
			}
		}
	})
}

// A drawn cable is often a square with a round hole. Its corners count only if there is a field outside it.
func TestCornersOutsideAShieldHaveNoField(t *testing.T) {
	const inner, outer = 0.1, 0.3
	hole := make([]field.Point, 360)
	for k := range hole {
		hole[k] = polar(outer, float64(k)*math.Pi/180)
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, half := range []float64{0.37, 0.5} {
			square := []field.Point{pt(-half, -half), pt(half, -half), pt(half, half), pt(-half, half)}
			block := held(&scene.Polygons{Outlines: [][]field.Point{square, hole}}, 0)
			s := box(255, scene.Open, block, held(circle(pt(0, 0), inner), 1))
			peak := solveWell(t, s, device).Conductors[0].PeakField
			check.Within(t, describe("the peak", half), peak, 1/(outer*math.Log(outer/inner)), 0.01)
			s.AppliedField = pt(0.01, 0)
			peak = solve(t, s, device).Conductors[0].PeakField
			if !math.IsInf(peak, 1) {
				t.Errorf("in a field, the corners at %g have a peak of %g", half, peak)
			}
		}
	})
}

func TestFieldBesideAThinWire(t *testing.T) {
	const a, outer = 1e-5, 0.45
	distances := []float64{a, 1e-3, 0.01, 0.02, 0.03, 0.04, 0.08}
	s := box(128, scene.Grounded, held(circle(offCentre, a), 1), shield(circle(offCentre, outer)))
	for _, d := range distances {
		s = s.Add(&scene.Probe{At: offCentre.Add(polar(d, 1))})
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		r := solveWell(t, s, device)
		check.Within(t, "the peak", r.Conductors[0].PeakField, 1/(a*math.Log(outer/a)), 1e-3)
		for k, d := range distances {
			check.Within(t, describe("φ at", d), r.Probes[k].Potential, math.Log(outer/d)/math.Log(outer/a), 3e-3)
			check.Within(t, describe("E at", d), r.Probes[k].Field.Norm(), 1/(d*math.Log(outer/a)), 0.01)
		}
	})
}

func TestLoneHeldConductorHasAFlatField(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		r := solve(t, box(97, scene.Open, held(square(offCentre, 0.3, 0.2), 10), &scene.Probe{At: pt(0.17, 0)}), device)
		r.wantWarning(t, "no field")
		for name, want := range map[string]float64{scene.Potential: 10, scene.Strength: 0} {
			span := field.RangeOf(check.Must(r.run.Field(t.Context(), name))(t).Values)
			check.SameBits(t, name, []float64{span.Min, span.Max}, []float64{want, want})
		}
		c := r.Conductors[0]
		for k, reading := range []float64{r.Energy, c.Charge, c.Force.Norm(), c.PeakField, r.Probes[0].Field.Norm()} {
			check.Near(t, describe("reading", k), reading, 0, 0)
		}
	})
}
