package render

import (
	"fieldlab/internal/canvas"
	"fieldlab/internal/frame"
	"fieldlab/sim/scene"
)

// Layout is a way to show a comparison.
type Layout int

// The layouts.
const (
	Alone      Layout = iota // only the difference
	Overlay                  // the difference over the field
	SideBySide               // both fields, and their difference
)

// Layouts lists them in the order of a menu.
var Layouts = []Layout{Overlay, Alone, SideBySide}

// String returns the layout's label.
func (l Layout) String() string {
	return [...]string{Alone: "alone", Overlay: "overlay", SideBySide: "side by side"}[l]
}

// sideBySide reports whether the figure has a plot for each engine, and one for their difference.
func (f *Figure) sideBySide() bool {
	return f.Frame.Comparison != nil && f.Compare == SideBySide && !f.Plain
}

// compared returns the panels of a comparison, given that of engine a.
func (f *Figure) compared(a panel, dark bool) []panel {
	c := f.Frame.Comparison
	if f.Compare == Overlay && c.Differing == 0 { // there is nothing to lay over the field but the verdict
		a.isDifference = true
		return []panel{a}
	}
	scale := NewScale(scene.View{Colours: differenceColours}, c.Layer.Field, c.Layer.Range, 0, dark)
	difference := newPanel(c.Layer, scale, true)
	difference.isDifference = true
	difference.wording = a.wording
	if f.sideBySide() { // the user's name is that of the fields
		difference.wording.Value = ""
	}
	if f.sideBySide() && f.inPanels {
		difference.wording.Value = "Difference"
	}
	if f.Compare == Overlay {
		a.palette = backdrop()
		difference.under = a.shading
		difference.contourCount = a.contourCount
	}
	if !f.sideBySide() {
		return []panel{difference}
	}
	b := newPanel(c.Other, a.Scale, a.blocky)
	b.wording = a.wording
	b.contourCount = a.contourCount
	nameA, nameB := f.Frame.EngineNames()
	a.heading = "a: " + nameA
	b.heading = "b: " + nameB
	difference.heading = "a − b"
	return []panel{a, b, difference}
}

func (o overlays) ringLargest(c *frame.Comparison) {
	if c.Differing > 0 {
		o.haloed(o.Pen(black, 1.4), canvas.Closed(circle(o.ToCanvas(c.At), 0.7*o.Em)))
	}
}

// verdict says how large the largest difference is.
func (o overlays) verdict(c *frame.Comparison) {
	text := Typeset(Summary(c))
	fitted := o.scaled(min(1, 0.9*o.Rect.Size().X/o.textWidth(text)))
	o.tags.force(fitted, text, pt(o.Rect.Centre().X, o.Rect.Min.Y+1.2*fitted.Em))
}
