package geometry

import (
	"testing"

	"fieldlab/sim/field"
)

func TestPolygonsThatAreFilledTogetherHaveHoles(t *testing.T) {
	square := func(half float64) []field.Point { return Stroke(field.Point{X: -half}, field.Point{X: half}, 2*half) }
	nested := Figure{Polygons: [][]field.Point{square(2), square(3), square(1)}, Together: true}
	box := Grown(field.Box{}, 5)
	for _, outside := range []bool{false, true} {
		nested.Outside = outside
		stack := NewStack([]Figure{nested.Transposed().Near(box)}, box)
		pile := NewPile([]Figure{nested.Flattened(box, 1).Extruded(-4, 4, 0)}, box).Around(box)
		for x, filled := range map[float64]bool{0.5: true, 1.5: false, 2.5: true, 3.5: false} {
			p := field.Point{X: x, Y: 0.3}
			got := [3]bool{nested.Contains(p), stack.Top(p) == 0, pile.At(p) == 0}
			want := filled != outside
			if got != [3]bool{want, want, want} {
				t.Errorf("at %v, with Outside %v, the chords, the stack and the pile say %v", p, outside, got)
			}
		}
	}
	if !nested.IsHole(0) || nested.IsHole(1) || nested.IsHole(2) {
		t.Error("only the middle outline is a hole")
	}
}
