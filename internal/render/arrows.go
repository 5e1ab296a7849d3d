package render

import (
	"image/color"
	"math"

	"fieldlab/internal/canvas"
	"fieldlab/internal/frame"
	"fieldlab/sim/field"
)

// solidArrow returns the outline of an arrow with a shaft of some width. A short one is all head.
func solidArrow(tail, tip field.Point, width float64) []field.Point {
	length := tip.Sub(tail).Norm()
	along := tip.Sub(tail).Scale(1 / length)
	head := min(3*width, length)
	neck := tip.Sub(along.Scale(head))
	across := pt(-along.Y, along.X)
	shaft := across.Scale(min(width, head/3) / 2)
	barb := across.Scale(0.48 * head)
	return []field.Point{
		tail.Add(shaft), neck.Add(shaft), neck.Add(barb), tip, neck.Sub(barb), neck.Sub(shaft), tail.Sub(shaft),
	}
}

// arrow draws a solid one with a rim, so that it stands out from lines and on any colour. Its width is in ems.
func (o overlays) arrow(tail, tip field.Point, width float64, fill, rim color.NRGBA) {
	outline := solidArrow(tail, tip, width*o.Em)
	o.Line(o.Pen(rim, 2), canvas.Closed(outline)...)
	o.Fill([][]field.Point{outline}, fill)
	steps := math.Ceil(min(tip.Sub(tail).Norm()/o.Em, 20))
	for k := 1.0; k <= steps; k++ {
		o.tags.keepClear(tail.Add(tip.Sub(tail).Scale(k/steps)), 0.35*o.Em)
	}
}

// longestArrow is the length that no arrow exceeds.
func (o overlays) longestArrow() float64 {
	return min(9*o.Em, 0.16*math.Sqrt(o.Rect.Size().X*o.Rect.Size().Y))
}

// probeArrows draws E at each probe, all to one scale. That is linear, so that arrows add as fields do,
// and gives way as the longest grows.
func (o overlays) probeArrows(c frame.Curves) {
	strongest := 0.0
	for _, probe := range c.Probes {
		size := largestOf(probe)
		if size > strongest { // it is NaN outside the domain
			strongest = size
		}
	}
	if !(strongest > c.Feeble) {
		return
	}
	gain := o.longestArrow() / (strongest + c.MeanField)
	for _, probe := range c.Probes {
		at := o.ToCanvas(probe.At)
		if !o.inView(at) {
			continue
		}
		o.superposition(at, probe.Parts, gain)
		o.fieldArrow(at, flipped(probe.Field).Scale(gain), 0.28, violet)
	}
}

// fieldArrow draws the part of an arrow from a probe that lies beyond its ring.
func (o overlays) fieldArrow(at, reach field.Point, width float64, colour color.NRGBA) {
	ring := probeRadius * o.Em
	if reach.Norm() > 1.3*ring {
		o.arrow(at.Add(reach.Scale(ring/reach.Norm())), at.Add(reach), width, colour, white)
	}
}

func largestOf(probe frame.ProbeField) float64 {
	largest := probe.Field.Norm()
	for _, part := range probe.Parts {
		largest = max(largest, part.Field.Norm())
	}
	return largest
}

// superposition draws each part of a field from a probe, and dashes them again from tip to tail up to their sum.
// Two parts make a parallelogram.
func (o overlays) superposition(at field.Point, parts []frame.FieldPart, gain float64) {
	if len(parts) < 2 {
		return
	}
	var chain []field.Point
	end := at
	for _, part := range parts {
		end = end.Add(flipped(part.Field).Scale(gain))
		chain = append(chain, end)
	}
	if len(parts) == 2 {
		chain = append(chain, at.Add(flipped(parts[1].Field).Scale(gain)))
	}
	o.Line(canvas.Pen{Colour: o.ink, Width: o.Em / 10, Dash: o.Em / 4}, chain...)
	for _, part := range parts {
		o.fieldArrow(at, flipped(part.Field).Scale(gain), 0.2, chargeColour(part.Charge))
	}
}
