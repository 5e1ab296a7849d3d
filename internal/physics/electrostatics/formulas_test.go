package electrostatics_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func heldAt(shape scene.Shape, formula string) *scene.Conductor {
	return &scene.Conductor{Region: scene.Region{Shape: shape}, PotentialFormula: formula}
}

func graded(shape scene.Shape, formula string) *scene.Dielectric {
	return &scene.Dielectric{Region: scene.Region{Shape: shape}, RelativeFormula: formula}
}

func between(x0, y0, x1, y1 float64) scene.Shape {
	return &scene.Rect{From: pt(x0, y0), To: pt(x1, y1)}
}

// offCentred writes a formula of X, Y and R, which are measured from offCentre, in x and y.
var offCentred = strings.NewReplacer("X", "(x - 0.0123)", "Y", "(y + 0.0071)",
	"R", "sqrt((x - 0.0123)^2 + (y + 0.0071)^2)").Replace

// rmsMiss returns the RMS error of the potential, at the samples where a closed form is a number.
func (r result) rmsMiss(t *testing.T, want func(field.Point) float64) float64 {
	t.Helper()
	phi := check.Must(r.run.Field(t.Context(), scene.Potential))(t)
	var squares, count float64
	for k, v := range phi.Values {
		exact := want(phi.At(k%phi.X.N, k/phi.X.N))
		if !math.IsNaN(exact) {
			squares += (v - exact) * (v - exact)
			count++
		}
	}
	return math.Sqrt(squares / count)
}

// wantErrorOfOrderTwo fails unless an error, which is given for 61 cells and for 183, falls as h² to below a bound.
func wantErrorOfOrderTwo(t *testing.T, bound float64, miss func(cells int) float64) {
	t.Helper()
	coarse, fine := miss(61), miss(183)
	t.Logf("errors of %.3g and %.3g", coarse, fine)
	check.Near(t, "the error", fine, 0, bound)
	check.Near(t, "the order", math.Log(coarse/fine)/math.Log(3), 2, 0.25)
}

func TestDensityFormulaInAGroundedBox(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		s := box(97, scene.Grounded, &scene.DensityFile{Formula: "eps0*sin(pi*x)*sin(pi*y)"})
		s.Permittivity = epsilon0
		s.Domain.Box = field.Box{Max: pt(1, 1)}
		peak := 1 / (2 * math.Pi * math.Pi)
		r := solveWell(t, s, device)
		miss := r.rmsMiss(t, func(p field.Point) float64 {
			return peak * math.Sin(math.Pi*p.X) * math.Sin(math.Pi*p.Y)
		})
		check.Near(t, "φ", miss/peak, 0, 1e-10)
		check.Within(t, "energy", r.Energy, epsilon0*peak/8, 1e-10)
	})
}

// A space charge ρ = 1/r between grounded cylinders has φ = a − r + (b − a)·ln(r/a)/ln(b/a).
func TestDensityFormulaStopsAtConductors(t *testing.T) {
	const a, b = 0.1, 0.4
	slope := (b - a) / math.Log(b/a)
	core := held(circle(field.Point{}, a), 0)
	s := box(200, scene.Grounded, &scene.DensityFile{Formula: "1/sqrt(x^2 + y^2)"}, core, shield(circle(pt(0, 0), b)))
	check.EachDevice(t, func(t *testing.T, device string) {
		r := solveWell(t, s, device)
		check.Within(t, "the core's charge", r.Conductors[0].Charge, 2*math.Pi*(a-slope), 2e-3)
		moved := s.Edit(1, func(o scene.Object) { scene.Move(o, pt(0.15, 0)) })
		wantRefusal(t, r.run.Apply(t.Context(), moved), "density 1: formula is infinite at x = 0, y = 0")
	})
}

func TestSpaceChargeBetweenPlatesIsCountedUpToThem(t *testing.T) {
	for _, face := range []float64{0.25, 0.2631} {
		s := box(64, scene.Insulating, &scene.DensityFile{Formula: "1"},
			held(between(-1, -1, -face, 1), 3), held(between(face, -1, 1, 1), 3))
		r := solveWell(t, s, "cpu")
		check.Within(t, "a plate's charge", r.Conductors[0].Charge, -face, 1e-6)
		check.Within(t, "energy", r.Energy, face*face*face/3, 2e-3)
	}
}

func TestSlotWithASineAtItsEnd(t *testing.T) {
	const width, length, volts = 0.5, 1.0, 3.0
	k := math.Pi / width
	slot := func(cells int, end float64) scene.Scene {
		s := box(2*cells, scene.Grounded, heldAt(between(-1, -1, end, 1), "3*sin(pi*y/0.5)"))
		s.Domain.Left = scene.Insulating
		s.Domain.Box = field.Box{Max: pt(length, width)}
		return s
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, end := range []float64{0, 9.5 / 122} {
			wantErrorOfOrderTwo(t, 2e-5, func(cells int) float64 {
				r := solveWell(t, slot(cells, end), device)
				flux := volts / math.Tanh(k*(length-end))
				bound := 4 / float64(cells*cells)
				check.Within(t, "energy", r.Energy, math.Pi*volts*flux/4, bound)
				check.Within(t, "charge", r.Conductors[0].Charge, 2*flux, bound)
				check.Within(t, "mean potential", r.Conductors[0].Potential, 2*volts/math.Pi, bound)
				return r.rmsMiss(t, func(p field.Point) float64 {
					return volts * math.Sin(k*p.Y) * math.Sinh(k*(length-max(p.X, end))) / math.Sinh(k*(length-end))
				})
			})
		}
	})
}

// A cylinder held at cos θ is a line dipole, with φ = a·cos θ/r. Its formula is 0/0 at the centre.
func TestCylinderHeldAtACosine(t *testing.T) {
	const a = 0.2
	rim := offCentre.Add(polar(a, 0.7))
	check.EachDevice(t, func(t *testing.T, device string) {
		wantErrorOfOrderTwo(t, 3e-5, func(cells int) float64 {
			s := box(cells, scene.Open, heldAt(circle(offCentre, a), offCentred("X/R")), &scene.Probe{At: rim})
			r := solveWell(t, s, device)
			bound := 40 / float64(cells*cells)
			check.Within(t, "energy", r.Energy, math.Pi/2, bound)
			check.Near(t, "charge", r.Conductors[0].Charge, 0, 1e-6)
			check.Near(t, "φ on the surface", r.Probes[0].Potential, math.Cos(0.7), 1e-6)
			check.Near(t, "E on the surface", r.Probes[0].Field.Sub(polar(1/a, 1.4)).Norm()*a, 0, 2*bound)
			check.Within(t, "peak field", r.Conductors[0].PeakField, 1/a, 3*bound)
			return r.rmsMiss(t, func(p field.Point) float64 {
				d := p.Sub(offCentre)
				if d.Norm() < a {
					return math.NaN()
				}
				return a * d.X / d.Dot(d)
			})
		})
	})
}

func TestForceOnAHeldDipoleIsTheOppositeOfThatOnACharge(t *testing.T) {
	charge := &scene.Charge{At: pt(0.3, 0.2), Q: 0.5, Sigma: 0.015}
	for _, formula := range []string{"X/R", "X/R + 2*X*Y/R^2"} {
		r := solveWell(t, box(200, scene.Open, heldAt(circle(offCentre, 0.15), offCentred(formula)), charge), "cpu")
		pulls := 0.0 // on all parts of the surface, which nearly cancel
		for _, p := range r.Conductors[0].Outline {
			pulls += p.Density * p.Field / 2 * p.Length
		}
		miss := r.Conductors[0].Force.Add(r.Forces[0]).Norm()
		check.Near(t, formula, miss/pulls, 0, 3e-3)
	}
}

func TestConductorWithAFormulaIsOneElectrode(t *testing.T) {
	outer := shield(circle(offCentre, 0.4))
	even := solveWell(t, box(64, scene.Grounded, held(circle(offCentre, 0.1), 2), outer), "cpu")
	uneven := solveWell(t, box(64, scene.Grounded, heldAt(circle(offCentre, 0.1), offCentred("2 + 9*X")), outer), "cpu")
	want := check.Must(even.run.Capacitance(t.Context()))(t)
	got := check.Must(uneven.run.Capacitance(t.Context()))(t)
	check.SameBits(t, "the matrix", got.Matrix[0], want.Matrix[0])
	check.Within(t, "the pair", got.Pair.Capacitance, want.Pair.Capacitance, 1e-15)
	check.Within(t, "charge", uneven.Conductors[0].Charge, even.Conductors[0].Charge, 1e-3)
}

func TestTouchingWarnsOnlyWhereThePotentialsDiffer(t *testing.T) {
	touching := heldAt(between(-0.1, -1, 0.1, 0), "y")
	solve(t, box(32, scene.Grounded, touching), "cpu").wantWarning(t, "touches a grounded side")
	solveWell(t, box(32, scene.Grounded, heldAt(between(-0.1, -1, 0.1, 0), "y + 0.5")), "cpu")
}

func TestFormulaFollowsItsObjectAcrossAPeriodicSide(t *testing.T) {
	at := func(x float64) result {
		return solveWell(t, box(64, scene.Periodic,
			graded(circle(pt(x, 0.1), 0.3), fmt.Sprintf("3 + 5*(x - %g)", x)),
			heldAt(circle(pt(x, 0), 0.1), fmt.Sprintf("x - %g + y", x))), "cpu")
	}
	check.Within(t, "energy", at(0.4531+0.03125).Energy, at(0.4531-0.4375).Energy, 1e-5)
}

// In a cable whose permittivity goes with 1/r, the field is the same everywhere.
func TestGradedCable(t *testing.T) {
	const a, b = 0.1, 0.4
	check.EachDevice(t, func(t *testing.T, device string) {
		wantErrorOfOrderTwo(t, 3e-5, func(cells int) float64 {
			r := solveWell(t, box(cells, scene.Grounded,
				graded(between(-1, -1, 1, 1), offCentred("0.8/R")),
				held(circle(offCentre, a), 1), shield(circle(offCentre, b)),
				&scene.Probe{At: offCentre.Add(polar(a, 2))},
				&scene.Loop{Region: scene.Region{Shape: square(offCentre, 0.4, 0.3)}}), device)
			charge := 2 * math.Pi * 0.8 / (b - a)
			bound := 20 / float64(cells*cells)
			check.Within(t, "charge", r.Conductors[0].Charge, charge, bound)
			check.Within(t, "flux", r.Loops[0].Flux, charge, bound)
			check.Within(t, "E on the core", r.Probes[0].Field.Norm(), 1/(b-a), 15*bound)
			return r.rmsMiss(t, func(p field.Point) float64 {
				return min(max((b-p.Sub(offCentre).Norm())/(b-a), 0), 1)
			})
		})
	})
}

// With κ = k·(r/a)², the potential inside a cylinder goes with rˢ·cos θ, where s² + 2s = 1. A shell from a/2 outwards
// round a grounded core also has the negative root.
func TestGradedShellInAnAppliedField(t *testing.T) {
	const a, k = 0.3, 6.0
	s1, s2 := math.Sqrt2-1, -math.Sqrt2-1
	inner := func(r float64) float64 { return math.Pow(2*r/a, s1) - math.Pow(2*r/a, s2) }
	admittance := k * (s1*math.Pow(2, s1) - s2*math.Pow(2, s2)) / inner(a)
	dipole := a * a * (admittance - 1) / (admittance + 1)
	check.EachDevice(t, func(t *testing.T, device string) {
		s := box(183, scene.Open, graded(circle(offCentre, a), offCentred("6*(R/0.3)^2")),
			held(circle(offCentre, a/2), 0))
		s.AppliedField = pt(1, 0)
		miss := solveWell(t, s, device).rmsMiss(t, func(p field.Point) float64 {
			d := p.Sub(offCentre)
			r := d.Norm()
			if r < a {
				return (dipole/a - a) * inner(max(r, a/2)) / inner(a) * d.X / r
			}
			return (dipole/r - r) * d.X / r
		})
		check.Near(t, "φ", miss, 0, 1e-5)
	})
}

// A sphere held at cos θ has φ = a²·cos θ/r². With κ = 1/r², the field between two spheres is the same everywhere.
func TestFormulasInATurnedScene(t *testing.T) {
	const a, b = 0.15, 0.4
	turn := func(sides string, objects ...scene.Object) scene.Scene {
		s := box(96, sides, objects...)
		s.Geometry = scene.Axisymmetric
		s.Domain.Box = field.Box{Min: pt(0, -0.5), Max: pt(0.5, 0.5)}
		return s
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		ball := circle(pt(0, 0), a)
		cosine := heldAt(ball, "y/sqrt(x^2 + y^2)")
		dipole := solveWell(t, turn(scene.Open, cosine, &scene.Probe{At: polar(a, 1)}), device)
		check.Within(t, "energy", dipole.Energy, 4*math.Pi*a/3, 2e-3)
		check.Within(t, "E", dipole.Probes[0].Field.Norm(), math.Hypot(2*math.Sin(1), math.Cos(1))/a, 5e-3)
		outer := circle(pt(0, 0), b)
		filled := turn(scene.Grounded, graded(outer, "1/(x^2 + y^2)"), held(ball, 1), shield(outer))
		check.Within(t, "charge", solveWell(t, filled, device).Conductors[0].Charge, 4*math.Pi/(b-a), 1e-3)
		gaussian := &scene.DensityFile{Formula: "exp(-(x^2 + y^2)/0.01)"}
		cloud := solveWell(t, turn(scene.Open, gaussian, &scene.Probe{}), device)
		check.Within(t, "φ in a cloud", cloud.Probes[0].Potential, 0.01/2, 2e-3)
	})
}

func wantRefusal(t *testing.T, err error, words string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(err), words) {
		t.Errorf("got the error %v, want %q", err, words)
	}
}

func TestFormulaThatFailsNamesThePlace(t *testing.T) {
	const huge = "x < 0.25 ? 0 : 1e100^2"
	slab := between(-0.25, -0.25, 0.25, 0.25)
	for words, o := range map[string]scene.Object{
		"density 1: formula is not a number at x = -0.5, y = -0.5":    &scene.DensityFile{Formula: "sqrt(x)"},
		"density 1: formula is 1e+200 at x = 0.25":                    &scene.DensityFile{Formula: huge},
		"conductor 1: potential is infinite at x = 0, y = -0.25":      heldAt(slab, "1/x"),
		"conductor 1: potential is not a number at x = -0.2":          heldAt(slab, "log(x - 1)"),
		"dielectric 1: relative_permittivity is -0.2":                 graded(slab, "y"),
		"dielectric 1: relative_permittivity is not a number at x = ": graded(slab, "sqrt(x^2 + y^2 - 0.01)"),
	} {
		_, err := simulation.Start(t.Context(), box(32, scene.Grounded, o), simulation.Engine{Device: "cpu"})
		wantRefusal(t, err, words)
	}
	dome := offCentred("2 + sqrt(0.04 - R^2)") // which rounding may make NaN on the outline
	wire := heldAt(circle(pt(0.35, 0), 0.05), "x")
	solveWell(t, box(64, scene.Grounded, graded(circle(offCentre, 0.2), dome), wire), "cpu")
	solveWell(t, box(64, scene.Grounded, heldAt(circle(offCentre, 0.2), dome)), "cpu")
}
