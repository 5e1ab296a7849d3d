package render

import (
	"math"
	"slices"

	"fieldlab/sim/field"
)

// gridArrow is the field at a point, both on the canvas.
type gridArrow struct{ at, field field.Point }

// vectors draws a grid of arrows. Their length follows the field up to that of the strongest tenth.
func (o overlays) vectors() {
	gap := 2.4 * o.Em
	arrows := o.gridArrows(gap)
	sizes := make([]float64, len(arrows))
	for k, a := range arrows {
		sizes[k] = a.field.Norm()
	}
	slices.Sort(sizes)
	var lines [][]field.Point
	for _, a := range arrows {
		half := a.field.Scale(0.42 * gap / max(a.field.Norm(), sizes[len(sizes)*9/10]))
		if half.Norm() > 0.05*o.Em {
			head := arrowhead(a.at.Add(half), half, min(0.42*o.Em, half.Norm()))
			lines = append(lines, through(a.at, half), head)
		}
	}
	o.Stroke(lines, o.Pen(faded(o.ink, 0.8), 1.1))
}

// gridArrows reads the field, wherever it has one, on a lattice that is centred in the plot.
func (o overlays) gridArrows(gap float64) []gridArrow {
	left := o.Rect.Min.X + math.Mod(o.Rect.Size().X, gap)/2 + gap/2
	top := o.Rect.Min.Y + math.Mod(o.Rect.Size().Y, gap)/2 + gap/2
	var arrows []gridArrow
	for y := top; y < o.Rect.Max.Y; y += gap {
		for x := left; x < o.Rect.Max.X; x += gap {
			at := o.ToPlane(pt(x, y))
			e := pt(o.frame.Ex.Value(at), o.frame.Ey.Value(at))
			if e.Norm() > o.frame.Curves.Feeble {
				arrows = append(arrows, gridArrow{pt(x, y), flipped(e)})
			}
		}
	}
	return arrows
}
