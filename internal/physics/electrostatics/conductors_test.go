package electrostatics_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mathext"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// ellipticRatio returns K(k)/K(k′).
func ellipticRatio(k float64) float64 { return mathext.CompleteK(k*k) / mathext.CompleteK(1-k*k) }

func TestOffsetCoax(t *testing.T) {
	const outer, inner, offset = 0.45, 0.18, 0.18 // 500 : 200 : 100, with the first two as diameters
	want := 2 * math.Pi / math.Acosh((outer*outer+inner*inner-offset*offset)/(2*outer*inner))
	check.Within(t, "impedance", 376.730313/want, 41.560, 1e-4)
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, cells := range []int{251, 256} {
			core := held(circle(offCentre.Add(polar(offset, 0.4)), inner), 1)
			r := solveWell(t, box(cells, scene.Grounded, core, shield(circle(offCentre, outer))), device)
			check.Within(t, "capacitance", r.Conductors[0].Charge, want, 5e-4)
		}
	})
}

func TestSquareCoaxAtAnyAngle(t *testing.T) {
	const want = 90.6146e-12 / epsilon0
	check.EachDevice(t, func(t *testing.T, device string) {
		for k, angle := range []float64{0, 0, 0.3, math.Pi / 4} {
			at := offCentre.Scale(float64(min(k, 1)))
			s := box(256-5*k, scene.Grounded, held(square(at, 0.3125, angle), 1), shield(square(at, 0.625, angle)))
			check.Within(t, describe("at", angle), solveWell(t, s, device).Conductors[0].Charge, want, 2e-4)
		}
	})
}

// stripline returns strips of no thickness between planes that are 1 apart, at 32 cells to that distance or near it.
func stripline(cellsPerUnit int, strips ...scene.Object) scene.Scene {
	s := box(8*cellsPerUnit, scene.Grounded, strips...)
	s.Domain.Min.X, s.Domain.Max.X = -4, 4
	return s
}

func strip(from, to, potential float64) scene.Object {
	return held(&scene.Segment{From: pt(from, 0), To: pt(to, 0)}, potential)
}

func TestStriplines(t *testing.T) {
	const width = 290.0 / 201
	inner, outer := math.Tanh(math.Pi/6), math.Tanh(math.Pi/3) // for w = s = H/3
	single := 4 * ellipticRatio(math.Tanh(math.Pi*width/2))
	even, odd := 4*ellipticRatio(inner*outer), 4*ellipticRatio(inner/outer)
	check.Within(t, "the single impedance", 376.730313/single, 49.98948, 1e-5)
	check.Within(t, "the even one", 376.730313/even, 139.670, 1e-5)
	check.Within(t, "the odd one", 376.730313/odd, 105.409, 1e-5)
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, n := range []int{32, 33} { // the strips lie on a row of samples, and between two
			for _, x := range []float64{0, 0.007, 0.0156, 0.027} {
				r := solveWell(t, stripline(n, strip(x, x+width, 1)), device)
				check.Within(t, describe("single", n, x), r.Conductors[0].Charge, single, 1e-3)
				for other, want := range map[float64]float64{1: even, -1: odd} {
					r = solveWell(t, stripline(n, strip(x+1.0/6, x+0.5, 1), strip(x-0.5, x-1.0/6, other)), device)
					check.Within(t, describe("coupled", n, x, other), r.Conductors[0].Charge, want, 3e-3)
				}
			}
		}
		r := solveWell(t, load(t, "coupled-strips", 192), device)
		check.Within(t, "at 24 cells", r.Conductors[1].Charge, even*epsilon0, 4e-3)
	})
}

func TestEdgesAreSecondOrderAtAnyAngleAndThickness(t *testing.T) {
	// In open space a charged strip has the potential of a wire whose radius is a quarter of its width.
	const width = 0.4
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, cells := range []int{47, 94, 188} {
			for _, angle := range []float64{0, 0.2, math.Pi / 4, 1.3} {
				half := polar(width/2, angle)
				for _, thickness := range []float64{0, 1e-6} {
					plate := &scene.Segment{From: offCentre.Sub(half), To: offCentre.Add(half), Width: thickness}
					r := solveWell(t, box(cells, scene.Open, floating(plate, 2*math.Pi)), device)
					radius := math.Exp(-r.Conductors[0].Potential)
					check.Within(t, describe(cells, angle, thickness), radius, width/4, 1e-4+6/float64(cells*cells))
				}
			}
		}
	})
}

func TestWiresOfAnyThickness(t *testing.T) {
	const cells, outer = 128, 0.45
	check.EachDevice(t, func(t *testing.T, device string) {
		r := solveWell(t, load(t, "thin-wire", 256), device)
		check.Within(t, "on a sample", r.Conductors[0].Charge, 2*math.Pi*epsilon0/math.Log(0.45/1e-5), 1e-4)
		for k, inCells := range []float64{1e-9, 0.05, 0.2, 0.35, 0.45, 0.5, 0.6, 0.8, 1, 1.5, 1.9, 2.2, 3} {
			a := inCells / cells
			at := polar(0.2, float64(k))
			s := box(cells, scene.Grounded, held(circle(at, a), 1), shield(circle(pt(0, 0), outer)))
			r := solveWell(t, s, device)
			want := 2 * math.Pi / math.Acosh((outer*outer+a*a-0.2*0.2)/(2*outer*a))
			check.Within(t, describe("a radius in cells of", inCells), r.Conductors[0].Charge, want, 3e-3)
		}
		for _, side := range []float64{1e-4, 0.5 / cells, 1.0 / cells, 3.0 / cells} {
			core := held(square(offCentre, side, 0.3), 1)
			r := solveWell(t, box(cells, scene.Grounded, core, shield(circle(offCentre, outer))), device)
			want := 2 * math.Pi / math.Log(outer/(0.5901703*side)) // Γ(¼)²/4π^1.5
			check.Within(t, describe("a square of side", side), r.Conductors[0].Charge, want, 3e-3)
		}
	})
}

func TestConductorsContinueAcrossPeriodicSides(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		s := load(t, "periodic-conductor", 128)
		for _, shift := range []float64{0, 0.125, 0.123, -3.37} {
			moved := s
			for k := range s.Objects {
				moved = moved.Edit(k, func(o scene.Object) { scene.Move(o, pt(shift, 0.003)) })
			}
			check.Within(t, describe(shift), solveWell(t, moved, device).Conductors[0].Charge, 2*epsilon0, 5e-4)
		}
		lattice := func(at field.Point) float64 {
			wire := held(circle(at.Add(pt(0.5, 0.5)), 1e-4), 0)
			s := box(64, scene.Periodic, held(circle(at, 0.1), 1), wire, dielectric(circle(at, 0.2), 5))
			return solveWell(t, s, device).Conductors[0].Charge
		}
		check.Within(t, "round the corner", lattice(pt(0.51, -0.503)), lattice(pt(0.01, -0.003)), 1e-6)
	})
}

func TestPlatesBetweenRowsAreRightAndGetNoWarning(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		r := solveWell(t, load(t, "false-warning", 128), device)
		check.Within(t, "capacitance", r.Conductors[0].Charge, epsilon0/0.2, 1e-6)
		check.Within(t, "force", r.Conductors[0].Force.Y, -epsilon0/2/(0.2*0.2), 1e-5)
		check.Within(t, "peak field", r.Conductors[0].PeakField, 5, 1e-5)
	})
}

func TestWhatTheGridCannotRepresentIsNamed(t *testing.T) {
	const h = 1.0 / 64
	var comb []field.Point
	for k := range 400 {
		comb = append(comb, pt(float64(k)*h/20, 0.1*float64(k%2)))
	}
	ground := held(&scene.Rect{From: pt(-1, -1), To: pt(1, -0.201)}, 0)
	for words, o := range map[string]scene.Object{
		"gap between conductor 1 and conductor 2": held(square(pt(0.001, -0.2+0.1/math.Sqrt2), 0.1, math.Pi/4), 1),
		"gap between conductor 1 and conductor":   held(circle(pt(0, -0.2+h), 1e-5), 1),
		"conductor 2 has corners":                 held(&scene.Polygon{Points: comb}, 1),
		"conductor 2 has no effect":               held(circle(pt(3, 0), 0.1), 1),
		"dielectric 1 has detail":                 dielectric(&scene.Polygon{Points: comb}, 4),
		"conductor 2 curves":                      held(&scene.Ellipse{Radii: pt(0.2, 0.02)}, 1),
		"dielectric 1 has detail finer":           dielectric(circle(offCentre, h/4), 100),
	} {
		solve(t, box(64, scene.Insulating, ground, o), "cpu").wantWarning(t, words)
	}
	onFace := dielectric(&scene.Rect{From: pt(-1, -1), To: pt(1, 0)}, 4)
	wire := held(circle(pt(0, 0), 1e-5), 1)
	solve(t, box(64, scene.Grounded, wire, onFace), "cpu").wantWarning(t, "dielectric's face")
	solve(t, stripline(9, strip(-1, 0.01, 1), strip(0.04, 1, 0)), "cpu").wantWarning(t, "too narrow")
}

// A plain capacitor's own solve gives its matrix. Nothing else in a scene may get into that.
func TestCapacitanceDependsOnlyOnTheShapes(t *testing.T) {
	left, right := circle(pt(-0.2, 0.01), 0.1), circle(pt(0.23, 0), 0.07)
	matrixOf := func(s scene.Scene) []float64 {
		return slices.Concat(check.Must(solve(t, s, "cpu").run.Capacitance(t.Context()))(t).Matrix...)
	}
	want := matrixOf(box(65, scene.Open, held(left, 0), held(right, 0)))
	plain := box(65, scene.Open, held(left, -3), held(right, 4))
	inField := plain
	inField.AppliedField = pt(20, 0)
	for name, s := range map[string]scene.Scene{
		"a plain capacitor":  plain,
		"in a field":         inField,
		"beside a charge":    plain.Add(&scene.Charge{At: pt(0.1, 0.3), Q: 5, Sigma: 0.03}),
		"in a density":       plain.Add(&scene.DensityFile{Formula: "x"}),
		"at a high voltage":  box(65, scene.Open, held(left, 1e9), held(right, 1e9+1)),
		"with one afloat":    box(65, scene.Open, held(left, 1), floating(right, 2)),
		"with a varying one": box(65, scene.Open, held(left, 1), heldAt(right, "x")),
	} {
		check.Near(t, name, check.Error(matrixOf(s), want), 0, 1e-7)
	}
}
