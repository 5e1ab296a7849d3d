package render

import (
	"fieldlab/internal/canvas"
	"fieldlab/internal/frame"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
)

// traced draws the curves through the scene's traces, except those that would add nothing to the ones before.
func (o overlays) traced(curves []frame.Traced) {
	if len(curves) == 0 {
		return
	}
	pen := o.Pen(SeriesColour(0), 2.2)
	inked := newInkMap(o.Plot, pen)
	var all, directed [][]field.Point
	for _, c := range curves {
		for _, line := range c.Lines {
			if inked.covers(line) {
				continue
			}
			drawn := o.line(line...)
			inked.add(drawn)
			all = append(all, drawn)
			if !c.Equipotential {
				directed = append(directed, drawn)
			}
		}
	}
	o.Stroke(thinned(all), pen)
	o.arrowheads(directed, 0.9*o.Em, pen.Colour)
}

// inkMap knows, in squares of half a pen's width, where lines have been drawn.
type inkMap struct {
	plot    Plot
	side    float64
	columns int
	inked   []bool
}

func newInkMap(plot Plot, pen canvas.Pen) inkMap {
	side := max(pen.Width/2, plot.Rect.Size().Norm()/2000)
	columns := int(plot.Rect.Size().X/side) + 1
	return inkMap{plot, side, columns, make([]bool, columns*(int(plot.Rect.Size().Y/side)+1))}
}

// square returns the one that holds a place on the canvas, or false if that is out of view.
func (m inkMap) square(at field.Point) (int, bool) {
	offset := at.Sub(m.plot.Rect.Min)
	return int(offset.Y/m.side)*m.columns + int(offset.X/m.side), m.plot.Rect.Contains(at)
}

func (m inkMap) add(drawn []field.Point) {
	for _, at := range drawn {
		if k, ok := m.square(at); ok {
			m.inked[k] = true
		}
	}
}

// covers reports whether a line of the plane runs over earlier ones, as far as it is in view.
func (m inkMap) covers(line []field.Point) bool {
	const stride = 4
	seen, bare := 0, 0
	for n := 0; n < len(line); n += stride {
		if k, ok := m.square(m.plot.ToCanvas(line[n])); ok {
			seen++
			if !m.inked[k] {
				bare++
			}
		}
	}
	return 4*bare < seen
}

// labelEquipotentials gives the potential of the first few.
func (o overlays) labelEquipotentials() {
	const most = 40
	labelled := 0
	for _, c := range o.frame.Curves.Traced {
		at := o.ToCanvas(c.At)
		if c.Equipotential && o.inView(at) && labelled < most {
			o.tag(at, -1.3, units.Format(c.Potential, "V", 3))
			labelled++
		}
	}
}
