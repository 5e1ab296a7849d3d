package render

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"fieldlab/sim/field"
)

// The size of a level colour bar, in ems.
const (
	barThickness   = 0.6
	levelBarHeight = 3.3 // with its numbers and its caption
)

// levelBar is the key to the colours of the panels below it.
type levelBar struct {
	Painter
	panel panel
	box   field.Box
}

// drawLevelBar draws a bar in a box, and above it the numbers and the caption, which may start with a panel's letter.
func drawLevelBar(p Painter, box field.Box, panel panel, letter string) {
	b := levelBar{p, panel, box}
	tip := 0.7 * p.Em
	if panel.spotsBelow {
		b.box.Min.X += tip
		b.drawTip(b.box.Min.X, box.Min.X, 0)
	}
	if panel.spotsAbove {
		b.box.Max.X -= tip
		b.drawTip(b.box.Max.X, box.Max.X, 1)
	}
	const bands = 128 // each over the one before
	for k := range bands {
		band := b.box
		band.Min.X += b.box.Size().X * float64(k) / bands
		p.fillBox(band, color.NRGBA(panel.palette.at((float32(k)+0.5)/bands)))
	}
	p.outlineBox(b.box, p.axisPen())

	unit := titled("", b.drawScale(box))
	if panel.Range.NonFinite > 0 {
		unit += fmt.Sprint(", ", panel.Range.NonFinite, " NaN or ∞")
	}
	name := letter + panel.wording.caption(panel.Field)
	width := box.Size().X + 0.8*p.Em
	small := p.shrunk(name+unit, width)
	caption := small.shortened(name, width-small.textWidth(unit)) + unit // the unit is never cut off
	if letter != "" {
		small.Write(box.Min.Sub(pt(0, 2*p.Em)), caption, 0, p.Ink())
		return
	}
	small.Write(pt(box.Centre().X, box.Min.Y-2*p.Em), caption, 0.5, p.Ink())
}

// drawTip puts a point on an end of the bar, beyond which an automatic range has left bright spots.
func (b levelBar) drawTip(base, tip float64, end float32) {
	corners := []field.Point{pt(base, b.box.Min.Y), pt(tip, b.box.Centre().Y), pt(base, b.box.Max.Y)}
	b.Fill([][]field.Point{corners}, color.NRGBA(b.panel.palette.at(end)))
	b.Line(b.axisPen(), corners...)
}

// drawScale draws as many numbers as fit, and returns their unit.
func (b levelBar) drawScale(room field.Box) string {
	count := min(int(b.box.Size().X/(2.5*b.Em)), 8)
	ticks, unit := b.panel.valueTicks(count)
	for count > 2 && len(b.numbers(ticks, room)) < len(ticks) {
		count--
		ticks, unit = b.panel.valueTicks(count)
	}
	for _, t := range ticks {
		at := pt(b.xOf(t.value), b.box.Min.Y)
		b.Line(b.axisPen(), at, at.Sub(pt(0, 0.25*b.Em)))
	}
	for _, number := range b.numbers(ticks, room) {
		b.Write(number.centre, number.text, 0.5, b.Ink())
	}
	return unit
}

func (b levelBar) xOf(value float64) float64 {
	return b.box.Min.X + b.box.Size().X*float64(b.panel.place()(value))
}

// numbers places the labels of some ticks, and leaves out any that would touch the one before.
func (b levelBar) numbers(ticks []tick, room field.Box) []tag {
	slices.SortFunc(ticks, func(s, t tick) int { return cmp.Compare(s.value, t.value) })
	var numbers []tag
	taken := math.Inf(-1)
	for _, t := range ticks {
		half := b.textWidth(t.label) / 2
		x := b.tuckedIn(room, b.xOf(t.value), half)
		if x-half > taken {
			numbers = append(numbers, tag{text: t.label, centre: pt(x, b.box.Min.Y-0.8*b.Em)})
			taken = x + half + 0.4*b.Em
		}
	}
	return numbers
}

// tuckedIn returns where a number is centred, so that it hangs over the ends of a box by too little to meet another's.
func (s Style) tuckedIn(box field.Box, x, halfWidth float64) float64 {
	inset := halfWidth - 0.3*s.Em
	return min(max(x, box.Min.X+inset), box.Max.X-inset)
}
