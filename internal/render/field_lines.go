package render

import (
	"image/color"
	"math"
	"slices"

	"fieldlab/internal/canvas"
	"fieldlab/internal/frame"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// electricField draws the lines and arrows that the view asks for, and the curves through the scene's traces.
func (o overlays) electricField() {
	curves := o.frame.Curves
	lines := o.lines(curves.FieldLines)
	o.Stroke(thinned(lines), o.Pen(faded(o.ink, 0.75), 1.1))
	o.arrowheads(lines, 0.62*o.Em, faded(o.ink, 0.9))
	if o.frame.Scene.View.Vectors {
		o.vectors()
	}
	o.traced(curves.Traced)
}

// nameFieldLines says which lines they are, where a dielectric makes that matter.
func (o overlays) nameFieldLines() {
	s := o.frame.Scene
	if len(o.frame.Curves.FieldLines) == 0 || len(scene.All[*scene.Dielectric](s)) == 0 {
		return
	}
	text := "Lines of E;  ⊕ ⊖ bound charge"
	if s.View.LinesOfD {
		text = "Lines of D"
	}
	small := o.scaled(0.9)
	reach := small.tagReach(text).Add(pt(0.4*o.Em, 0.4*o.Em))
	left := o.Rect.Min.X + reach.X
	o.tags.add(small, text, pt(left, o.Rect.Min.Y+reach.Y), pt(left, o.Rect.Max.Y-reach.Y))
}

// arrowheads puts one on each line, as near to the middle of what is in view as it can be without touching another.
func (o overlays) arrowheads(lines [][]field.Point, size float64, colour color.NRGBA) {
	var taken []field.Point
	for _, line := range lines {
		seen := o.longestInView(line)
		if len(seen) < 4 || seen[len(seen)/2].Sub(seen[0]).Norm() < 1.2*size {
			continue
		}
		for _, share := range []float64{0.5, 0.3, 0.7} {
			k := int(share * float64(len(seen)))
			touches := func(other field.Point) bool { return other.Sub(seen[k]).Norm() < 1.5*size }
			if !slices.ContainsFunc(taken, touches) {
				taken = append(taken, seen[k])
				o.Fill([][]field.Point{dart(seen[k], seen[k].Sub(seen[k-1]), size)}, colour)
				break
			}
		}
	}
}

// longestInView returns the longest piece of a line that stays within the plot.
func (o overlays) longestInView(line []field.Point) []field.Point {
	var longest []field.Point
	start := 0
	for k, p := range line {
		if !o.Rect.Contains(p) {
			start = k + 1
		} else if k+1-start > len(longest) {
			longest = line[start : k+1]
		}
	}
	return longest
}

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
