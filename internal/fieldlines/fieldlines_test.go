package fieldlines_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/fieldlines"
	"fieldlab/internal/frame"
	"fieldlab/internal/geometry"
	"fieldlab/sim"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const (
	cell  = 1.0 / 128
	sigma = 0.02
	lined = "view.field_lines = true;"
)

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }

// solve solves a scene in which a semicolon ends a line.
func solve(t testing.TB, objects string) (s scene.Scene, potential, ex, ey *field.Field, noise float64) {
	text := strings.ReplaceAll(`physics = "electrostatics"; domain.cells = 128;`+objects, ";", "\n")
	s = check.Must(scene.Decode(strings.NewReader(text)))(t)
	run := check.Must(sim.Start(t.Context(), s, sim.Side{Device: "cpu"}))(t)
	defer run.Close()
	get := func(name string) *field.Field { return check.Must(run.Field(t.Context(), name))(t) }
	return s, get(scene.Potential), get(scene.FieldX), get(scene.FieldY), 0
}

func curves(t *testing.T, objects string) frame.Curves { return fieldlines.Trace(solve(t, objects)) }

func charge(x, y, q float64) string {
	return fmt.Sprintf("[[charge]]; at = [%g, %g]; q = %g; sigma = %g;", x, y, q, sigma)
}

func trace(x, y float64, curve string) string {
	return fmt.Sprintf("[[trace]]; at = [%g, %g]; curve = %q;", x, y, curve)
}

var dipole = charge(-0.1, 0, 1e-9) + charge(0.1, 0, -1e-9)

func last(line []field.Point) field.Point { return line[len(line)-1] }

// fromBorder returns how far a point is from the nearest side of the domain.
func fromBorder(p field.Point) float64 { return 0.5 - max(math.Abs(p.X), math.Abs(p.Y)) }

func TestOnlyWhatTheViewShowsIsTraced(t *testing.T) {
	const disc = "[[conductor]]; potential = 0; circle = { at = [0, 0.3], radius = 0.05 };"
	outside := trace(3, 0, scene.FieldLine)
	for view, want := range map[string][3]bool{
		"":                             {false, false, true},
		lined:                          {true, false, true},
		"view.surface_charge = true;":  {false, true, true},
		lined + "view.surface = true;": {true, false, true},
	} {
		c := curves(t, view+dipole+disc+outside+trace(0, 0.1, scene.FieldLine))
		got := [3]bool{len(c.FieldLines) > 0, len(c.Surfaces) == 1, len(c.Traced) == 1}
		if got != want {
			t.Errorf("%q has lines, surfaces and traces %v, want %v", view, got, want)
		}
	}
}

func TestDipoleLineIsACircle(t *testing.T) {
	line := curves(t, dipole+trace(0, 0.1, scene.FieldLine)).Traced[0].Lines[0]
	step := line[1].Sub(line[0]).Norm()
	length := 0.0
	for _, p := range line {
		if pt(math.Abs(p.X)-0.1, p.Y).Norm() > 3*sigma {
			check.Near(t, fmt.Sprint("radius at ", p), p.Norm(), 0.1, cell/20)
			length += step
		}
	}
	check.Within(t, "length beyond 3σ", length, 0.1*(math.Pi-4*math.Asin(0.3)), 0.05)
	check.Near(t, "start, from the positive charge", line[0].Sub(pt(-0.1, 0)).Norm(), 0, sigma)
	check.Near(t, "end, from the negative charge", last(line).Sub(pt(0.1, 0)).Norm(), 0, sigma)
}

// The points whose distances from the two charges are as 2 to 3 lie on a circle of Apollonius.
func TestDipoleEquipotentialIsACircle(t *testing.T) {
	traced := curves(t, dipole+trace(-0.02, 0, scene.Equipotential)).Traced[0]
	check.Within(t, "potential", traced.Potential, 1e-9/(2*math.Pi*vacuum)*math.Log(1.5), 0.005)
	if len(traced.Lines) != 1 || len(traced.Lines[0]) < 100 {
		t.Fatalf("got the lines %v", traced.Lines)
	}
	for _, p := range traced.Lines[0] {
		check.Near(t, fmt.Sprint("radius at ", p), p.Sub(pt(-0.26, 0)).Norm(), 0.24, cell/4)
	}
}

func cross(a, b field.Point) float64 { return a.X*b.Y - a.Y*b.X }

// parts reports whether the line through a and b passes between c and d.
func parts(a, b, c, d field.Point) bool {
	return cross(b.Sub(a), c.Sub(a))*cross(b.Sub(a), d.Sub(a)) < 0
}

func crosses(a, b field.Point, lines [][]field.Point) bool {
	for _, line := range lines {
		for k := 1; k < len(line); k++ {
			if parts(a, b, line[k-1], line[k]) && parts(line[k-1], line[k], a, b) {
				return true
			}
		}
	}
	return false
}

// wantTidy fails if a line turns back or is too long, or if two cross.
func wantTidy(t *testing.T, lines [][]field.Point) {
	t.Helper()
	if len(lines) < 24 {
		t.Errorf("only %d lines", len(lines))
	}
	for n, line := range lines {
		check.Near(t, "points of a line", float64(len(line)), 0, 3/cell)
		for k := 1; k < len(line); k++ {
			a, b := line[k-1], line[k]
			if k > 2 && !(b.Sub(a).Dot(a.Sub(line[k-2])) > 0) {
				t.Errorf("line %d turns back at %v", n, a)
			}
			if crosses(a, b, lines[:n]) {
				t.Errorf("line %d crosses another at %v", n, a)
			}
		}
	}
}

func TestLinesStopAtASaddleOrPassIt(t *testing.T) {
	twins := charge(-0.2, 0, 1e-9) + charge(0.2, 0, 1e-9)
	c := curves(t, lined+twins+trace(-0.1, 1e-3, scene.FieldLine)+trace(-0.1, 0, scene.FieldLine))
	c.FieldLines = append(c.FieldLines, c.Traced[0].Lines...)
	wantTidy(t, c.FieldLines)
	for _, line := range c.FieldLines {
		check.Near(t, "end, from the border", fromBorder(last(line)), 0, cell)
	}
	check.Near(t, "end of the line aimed at the saddle", last(c.Traced[1].Lines[0]).Norm(), 0, cell)
}

func TestLinesArriveAtAThinPlate(t *testing.T) {
	const plate = "[[conductor]]; potential = 0; segment = { from = [0.1, -0.2], to = [0.17, 0.2] }"
	lines := curves(t, lined+charge(-0.1, 0, 1e-9)+plate).FieldLines
	wantTidy(t, lines)
	arrived := 0
	for _, line := range lines {
		end := last(line)
		if geometry.SegmentDistance(end, pt(0.1, -0.2), pt(0.17, 0.2)) <= 1.5*cell {
			arrived++
		} else {
			check.Near(t, fmt.Sprint("end at ", end, ", from the border"), fromBorder(end), 0, cell)
		}
	}
	if arrived < len(lines)/2 {
		t.Errorf("%d of %d lines arrive", arrived, len(lines))
	}
}

func TestLinesOfACapacitorAreSymmetric(t *testing.T) {
	const plate = "[[conductor]]; potential = %g; rect = { from = [-0.3, %g], to = [0.3, %g] };"
	plates := fmt.Sprintf(plate, 8.0, 0.08, 0.1) + fmt.Sprintf(plate, -8.0, -0.1, -0.08)
	top := curves(t, "view.surface_charge = true;"+plates).Surfaces[0]
	starts := top.Shares(1, top.Flux(1)/30.3)
	check.Near(t, "shares", float64(len(starts)), 30, 0)
	for k, e := range starts {
		twin := starts[len(starts)-1-k].At
		check.Near(t, fmt.Sprint("from the mirror image of ", e.At), e.At.Sub(pt(-twin.X, twin.Y)).Norm(), 0, 1.5*cell)
	}
}

// Flux enters the domain at the top and at the bottom alike, so a line at only one of them would be wrong.
func TestLinesOfAQuadrupoleAreSymmetric(t *testing.T) {
	positive := charge(-0.1, 0, 1e-9) + charge(0.1, 0, 1e-9)
	negative := charge(0, 0.1, -1e-9) + charge(0, -0.1, -1e-9)
	quadrupole := fieldlines.NewTracer(solve(t, positive+negative))
	for count := 20; count < 100; count += 8 {
		balance := 0.0
		for _, line := range quadrupole.EqualFlux(count) {
			if fromBorder(line[0]) < 0.3 {
				balance += math.Copysign(1, line[0].Y)
			}
		}
		check.Near(t, fmt.Sprint("of ", count, " lines, those from above less those from below"), balance, 0, 0)
	}
}
