package render

import (
	"regexp"
	"slices"
	"strconv"

	"fieldlab/internal/units"
	"fieldlab/sim/field"
)

// tags gathers the labels of a plot, so that they can be drawn last, over the lines and clear of each other.
type tags struct {
	within field.Box
	gap    float64 // that a new tag leaves round itself
	taken  []field.Box
	draw   []func()
}

func around(centre, half field.Point) field.Box {
	return field.Box{Min: centre.Sub(half), Max: centre.Add(half)}
}

// keepClear stops later tags from covering a marker.
func (t *tags) keepClear(centre field.Point, radius float64) {
	t.taken = append(t.taken, around(centre, pt(radius, radius)))
}

// claim takes a box, and reports whether that was free.
func (t *tags) claim(box field.Box) bool {
	lo, hi := box.Min.Sub(pt(t.gap, t.gap)), box.Max.Add(pt(t.gap, t.gap))
	if slices.ContainsFunc(t.taken, func(b field.Box) bool { return b.Min.X < hi.X && lo.X < b.Max.X && b.Min.Y < hi.Y && lo.Y < b.Max.Y }) {
		return false
	}
	t.taken = append(t.taken, box)
	return true
}

// add centres a tag on the first of some places that is free and within the plot. If there is none, it is left out.
func (t *tags) add(p Painter, text string, places ...field.Point) {
	text = Typeset(text)
	half := p.tagReach(text)
	for _, at := range places {
		if box := around(at, half); t.within.Contains(box.Min) && t.within.Contains(box.Max) && t.claim(box) {
			t.draw = append(t.draw, func() { p.Tag(at, text) })
			return
		}
	}
}

// beside puts a tag a distance below a point (above it, if that is negative) or else on another side, moved into the plot.
func (t *tags) beside(p Painter, text string, at field.Point, distance float64) {
	half := p.tagReach(Typeset(text)).Add(pt(0.2*p.Em, 0.2*p.Em))
	var places []field.Point
	for _, shift := range []field.Point{{Y: distance}, {Y: -distance}, {X: half.X + 0.8*p.Em}, {X: -half.X - 0.8*p.Em}} {
		place, lo, hi := at.Add(shift), t.within.Min.Add(half), t.within.Max.Sub(half)
		places = append(places, pt(min(max(place.X, lo.X), hi.X), min(max(place.Y, lo.Y), hi.Y)))
	}
	t.add(p, text, places...)
}

func (t *tags) flush() {
	for _, draw := range t.draw {
		draw()
	}
}

var (
	exponentForm = regexp.MustCompile(`\de[-+]\d+`)
	minusSign    = regexp.MustCompile(`(^|[\s(])-(\d|Inf)`)
)

// Typeset turns the numbers in a text from -2e-07 into −2×10⁻⁷.
func Typeset(text string) string {
	return minusSign.ReplaceAllString(exponentForm.ReplaceAllStringFunc(text, func(number string) string {
		exponent, _ := strconv.Atoi(number[2:]) // the pattern has checked it
		return number[:1] + "×" + units.Power(exponent)
	}), "$1−$2")
}
