package fieldlines_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/fieldlines"
	"fieldlab/internal/geometry"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const cell = 1.0 / 128

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }

// tracer solves a scene in which a semicolon ends a line.
func tracer(t *testing.T, objects string) *fieldlines.Tracer {
	s := check.Must(scene.Decode(strings.NewReader(strings.ReplaceAll(`physics = "electrostatics"; domain.cells = 128;`+objects, ";", "\n"))))(t)
	run := check.Must(simulation.Start(t.Context(), s, simulation.Engine{Device: "cpu"}))(t)
	defer run.Close()
	get := func(name string) *field.Field { return check.Must(run.Field(t.Context(), name))(t) }
	return fieldlines.New(s, get(scene.Potential), get(scene.FieldX), get(scene.FieldY))
}

func charge(x, q float64) string {
	return fmt.Sprintf("[[charge]]; at = [%g, 0]; q = %g; sigma = 0.02;", x, q)
}

func last(line []field.Point) field.Point { return line[len(line)-1] }

func TestDipoleLineIsACircle(t *testing.T) {
	line, checked := tracer(t, charge(-0.1, 1e-9)+charge(0.1, -1e-9)).Through(pt(0, 0.1)), 0
	for _, p := range line {
		if pt(math.Abs(p.X)-0.1, p.Y).Norm() > 3*0.02 {
			check.Near(t, fmt.Sprint("radius at ", p), p.Norm(), 0.1, cell/20)
			checked++
		}
	}
	check.Within(t, "length beyond 3σ", float64(checked)*line[1].Sub(line[0]).Norm(), 0.1*(math.Pi-4*math.Asin(0.3)), 0.05)
	check.Near(t, "start, from the positive charge", line[0].Sub(pt(-0.1, 0)).Norm(), 0, 0.02)
	check.Near(t, "end, from the negative charge", last(line).Sub(pt(0.1, 0)).Norm(), 0, 0.02)
}

func cross(a, b field.Point) float64 { return a.X*b.Y - a.Y*b.X }

// wantTidy fails if a line turns back or is too long, or if two cross.
func wantTidy(t *testing.T, lines [][]field.Point) {
	t.Helper()
	if len(lines) < 24 {
		t.Errorf("only %d lines", len(lines))
	}
	for n, line := range lines {
		check.Near(t, "points of a line", float64(len(line)), 0, 3/cell)
		for k := 1; k < len(line); k++ {
			a, d := line[k-1], line[k].Sub(line[k-1])
			if k > 2 && !(d.Dot(a.Sub(line[k-2])) > 0) {
				t.Errorf("line %d turns back at %v", n, a)
			}
			for _, other := range lines[:n] {
				for i := 1; i < len(other); i++ {
					b, e := other[i-1], other[i].Sub(other[i-1])
					if cross(d, b.Sub(a))*cross(d, other[i].Sub(a)) < 0 && cross(e, a.Sub(b))*cross(e, line[k].Sub(b)) < 0 {
						t.Errorf("line %d crosses another at %v", n, a)
					}
				}
			}
		}
	}
}

func TestLinesStopAtASaddleOrPassIt(t *testing.T) {
	twins := tracer(t, charge(-0.2, 1e-9)+charge(0.2, 1e-9))
	lines := append(twins.All(32), twins.Follow(pt(-0.1, 1e-3), 1))
	wantTidy(t, lines)
	for _, line := range lines {
		check.Near(t, "end, from the edge", max(math.Abs(last(line).X), math.Abs(last(line).Y)), 0.5, cell)
	}
	check.Near(t, "end of the line aimed at the saddle", last(twins.Follow(pt(-0.1, 0), 1)).Norm(), 0, cell)
}

func TestLinesArriveAtAThinPlate(t *testing.T) {
	from, to := pt(0.1, -0.2), pt(0.17, 0.2)
	lines := tracer(t, charge(-0.1, 1e-9)+"[[conductor]]; potential = 0; segment = { from = [0.1, -0.2], to = [0.17, 0.2] }").All(32)
	wantTidy(t, lines)
	arrived := 0
	for _, line := range lines {
		if end := last(line); geometry.SegmentDistance(end, from, to) <= 1.5*cell {
			arrived++
		} else {
			check.Near(t, fmt.Sprint("end at ", end, ", from the edge"), max(math.Abs(end.X), math.Abs(end.Y)), 0.5, cell)
		}
	}
	if arrived < len(lines)/2 {
		t.Errorf("%d of %d lines arrive", arrived, len(lines))
	}
}

func TestLinesOfACapacitorAreSymmetric(t *testing.T) {
	const plate = "[[conductor]]; potential = %g; rect = { from = [-0.3, %g], to = [0.3, %g] };"
	plates := tracer(t, fmt.Sprintf(plate, 8.0, 0.08, 0.1)+fmt.Sprintf(plate, -8.0, -0.1, -0.08))
	top := plates.Surfaces()[0]
	starts := top.Shares(1, top.Flux(1)/30.3)
	check.Near(t, "shares", float64(len(starts)), 30, 0)
	for k, e := range starts {
		twin := starts[len(starts)-1-k].At
		check.Near(t, fmt.Sprint("from the mirror image of ", e.At), e.At.Sub(pt(-twin.X, twin.Y)).Norm(), 0, 1.5*cell)
	}
}

// Flux enters the domain at the top and at the bottom alike, so a line at only one of them would be wrong.
func TestLinesOfAQuadrupoleAreSymmetric(t *testing.T) {
	const negative = "[[charge]]; at = [0, %g]; q = -1e-9; sigma = 0.02;"
	quadrupole := tracer(t, charge(-0.1, 1e-9)+charge(0.1, 1e-9)+fmt.Sprintf(negative, 0.1)+fmt.Sprintf(negative, -0.1))
	for count := 20; count < 100; count += 8 {
		balance := 0.0
		for _, line := range quadrupole.All(count) {
			if math.Abs(line[0].X) > 0.2 || math.Abs(line[0].Y) > 0.2 {
				balance += math.Copysign(1, line[0].Y)
			}
		}
		check.Near(t, fmt.Sprint("of ", count, " lines, those from above less those from below"), balance, 0, 0)
	}
}
