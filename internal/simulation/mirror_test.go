package simulation_test

import (
	"image"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/internal/geometry"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func TestFrameOfATurnedSceneHasBothHalves(t *testing.T) {
	at := func(x, y float64) field.Point { return field.Point{X: x, Y: y} }
	s := scene.New(scene.Electrostatics)
	s.Geometry = scene.Axisymmetric
	s.Domain.Min.X = 0
	s.Domain.Cells = 37
	s.View.FieldLines = true
	s = s.Add(&scene.Charge{At: at(0.1, 0.02), Q: 1e-9, Sigma: 0.03}, &scene.Cut{From: at(-0.3, 0), To: at(0.3, 0)})
	s = s.Add(&scene.Trace{At: at(-0.3, 0.2), Curve: scene.FieldLine})
	right := at(0.31, 0.07)
	left := geometry.Mirror(right)
	views := []field.Box{{}, {Min: at(-0.35, 0), Max: at(0.05, 0.2)}, {Min: at(-0.4, 0), Max: at(-0.2, 0.2)}}
	for quantity, parity := range map[string]float64{scene.Potential: 1, scene.FieldX: -1, scene.FieldY: 1} {
		s.View.Field = quantity
		run := check.Must(simulation.Start(t.Context(), s, simulation.Engine{Device: "cpu"}))(t)
		half := check.Must(run.Shown(t.Context(), 0))(t)
		check.Near(t, "where the samples start", half.X.Origin, 0, 0)
		want := parity * half.Value(right)
		for _, box := range views {
			viewport := frame.Viewport{Box: box, Pixels: image.Pt(400, 400)}
			f := check.Must(run.Capture(t.Context(), run, viewport, false, 0))(t)
			check.Within(t, "the picture", f.Field.Value(left), want, 1e-12)
			check.Within(t, "the other engine's", f.Comparison.Other.Field.Value(left), want, 1e-12)
			check.Within(t, "the pointer", f.ValueAt(left), want, 1e-12)
			check.Within(t, "the arrows", f.Ex.Value(left), -f.Ex.Value(right), 1e-12)
			check.Near(t, "the branches of a trace on the left", float64(len(f.Curves.Traced[0].Lines)), 2, 0)
			for _, cut := range []field.Cut{f.Cuts[0], f.Comparison.Other.Cuts[0]} {
				check.Within(t, "the cut's ends", cut.Values[0], parity*cut.Values[len(cut.Values)-1], 1e-12)
			}
			check.Near(t, "the lowest sample", f.SolvedRange().Min, field.RangeOf(half.Values).Min, 0)
		}
		run.Close()
	}
}
