package render

import (
	"math"
	"slices"

	"fieldlab/internal/canvas"
	"fieldlab/internal/frame"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
)

// electricField draws the lines and arrows that the view asks for, and the curves through the scene's traces.
func (o overlays) electricField() {
	view := o.frame.Scene.View
	if view.FieldLines {
		o.fieldLines(o.frame.Curves.FieldLines, o.Pen(faded(o.ink, 0.85), 1.15))
	}
	if view.Vectors {
		o.vectors()
	}
	o.traced(o.frame.Curves.Traced)
}

// fieldLines draws lines of the plane, with an arrowhead half way along each that has room for one.
func (o overlays) fieldLines(lines [][]field.Point, pen canvas.Pen) {
	drawn := o.lines(lines)
	var heads [][]field.Point
	for _, line := range drawn {
		k := len(line) / 2
		if k > 1 && line[k].Sub(line[0]).Norm() > 0.7*o.Em {
			heads = append(heads, arrowhead(line[k], line[k].Sub(line[k-1]), 0.5*o.Em))
		}
	}
	o.Stroke(thinned(slices.Concat(drawn, heads)), pen)
}

func (o overlays) traced(curves []frame.Traced) {
	pen := o.Pen(SeriesColour(0), 2.2)
	for _, c := range curves {
		if !c.Equipotential {
			o.fieldLines(c.Lines, pen)
			continue
		}
		o.Stroke(o.lines(c.Lines), pen)
		o.tag(o.ToCanvas(c.At), -1.3, units.Format(c.Potential, "V", 3))
	}
}

// arrow is the field at a point, both on the canvas.
type arrow struct{ at, field field.Point }

// vectors draws a grid of arrows. Their length follows the field up to that of the strongest tenth.
func (o overlays) vectors() {
	gap := 2.4 * o.Em
	arrows := o.arrows(gap)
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

// arrows reads the field, wherever it has one, on a lattice that is centred in the plot.
func (o overlays) arrows(gap float64) []arrow {
	left := o.Rect.Min.X + math.Mod(o.Rect.Size().X, gap)/2 + gap/2
	top := o.Rect.Min.Y + math.Mod(o.Rect.Size().Y, gap)/2 + gap/2
	var arrows []arrow
	for y := top; y < o.Rect.Max.Y; y += gap {
		for x := left; x < o.Rect.Max.X; x += gap {
			at := o.ToPlane(pt(x, y))
			e := pt(o.frame.Ex.Value(at), o.frame.Ey.Value(at))
			if e.Norm() > 0 {
				arrows = append(arrows, arrow{pt(x, y), flipped(e)})
			}
		}
	}
	return arrows
}
