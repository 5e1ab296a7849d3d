package render

import (
	"image/color"
	"slices"

	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// electricField draws the lines and arrows that the view asks for, and the curves through the scene's traces.
func (o overlays) electricField() {
	curves := o.frame.Curves
	lines, thin := o.curves(curves.FieldLines)
	o.Stroke(thin, o.Pen(faded(o.ink, 0.75), 1.1))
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
			touches := func(other field.Point) bool {
				apart := other.Sub(seen[k])
				return apart.Dot(apart) < 1.5*size*1.5*size
			}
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
