package electrostatics_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const epsilon0 = 8.8541878188e-12

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }

func polar(r, angle float64) field.Point { return pt(r*math.Cos(angle), r*math.Sin(angle)) }

// offCentre keeps shapes from fitting the grid.
var offCentre = pt(0.0123, -0.0071)

// box returns the unit square with ε = 1 and some objects.
func box(cells int, sides string, objects ...scene.Object) scene.Scene {
	s := scene.New(scene.Electrostatics)
	s.Permittivity = 1
	s.Domain = s.Domain.WithSides(sides)
	s.Domain.Cells = cells
	return s.Add(objects...)
}

func circle(at field.Point, radius float64) scene.Shape { return &scene.Circle{At: at, Radius: radius} }

// square returns one that is turned by an angle about its centre.
func square(at field.Point, side, angle float64) scene.Shape {
	var corners []field.Point
	for k := range 4 {
		corners = append(corners, at.Add(polar(side/math.Sqrt2, angle+(float64(k)+0.5)*math.Pi/2)))
	}
	return &scene.Polygon{Points: corners}
}

func held(shape scene.Shape, potential float64) *scene.Conductor {
	return &scene.Conductor{Region: scene.Region{Shape: shape}, Potential: potential}
}

func floating(shape scene.Shape, charge float64) *scene.Conductor {
	return &scene.Conductor{Region: scene.Region{Shape: shape}, Floating: true, Charge: charge}
}

// shield returns the outside of a shape, at 0 V.
func shield(shape scene.Shape) *scene.Conductor {
	return &scene.Conductor{Region: scene.Region{Shape: shape, Outside: true}}
}

func dielectric(shape scene.Shape, relative float64) *scene.Dielectric {
	return &scene.Dielectric{Region: scene.Region{Shape: shape}, Relative: relative}
}

func load(t *testing.T, name string, cells int) scene.Scene {
	t.Helper()
	s := check.Must(scene.Load("testdata/" + name + ".toml"))(t)
	s.Domain.Cells = cells
	return s
}

// result is all that a scene gives.
type result struct {
	frame.Report
	run      *simulation.Simulation
	warnings []string // of the solve
}

func solve(t *testing.T, s scene.Scene, device string) result {
	t.Helper()
	run := check.Must(simulation.Start(t.Context(), s, simulation.Engine{Device: device}))(t)
	t.Cleanup(run.Close)
	report := check.Must(run.Measure(t.Context()))(t)
	return result{report, run, frame.Texts(run.Warnings())}
}

// solveWell is solve for a scene that the grid can represent.
func solveWell(t *testing.T, s scene.Scene, device string) result {
	t.Helper()
	r := solve(t, s, device)
	if len(r.warnings) > 0 {
		t.Errorf("at %d cells there are warnings: %q", s.Domain.Cells, r.warnings)
	}
	return r
}

func (r result) wantWarning(t *testing.T, words string) {
	t.Helper()
	all := slices.Concat(r.warnings, frame.Texts(r.Warnings))
	if !slices.ContainsFunc(all, func(w string) bool { return strings.Contains(w, words) }) {
		t.Errorf("no warning says %q among %q", words, all)
	}
}

func describe(values ...any) string { return strings.TrimSpace(fmt.Sprintln(values...)) }
