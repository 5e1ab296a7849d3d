package render

import (
	"image/color"

	"fieldlab/internal/frame"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// overlays draws what lies over a heatmap.
type overlays struct {
	Painter
	Plot
	frame  *frame.Frame
	scene  scene.Scene // whose objects are drawn
	ink    color.NRGBA // which shows on the heatmap
	hidden bool        // whether the field is, and with it all that is read from it
	tags   *tags
	flight *frame.Flight // or nil, if there is none or it is yet to be predicted
}

// draw goes from the bottom layer to the top. Tags come last, so that they keep clear of every mark,
// and the first of them has the first choice of a place.
func (o overlays) draw() {
	if o.hidden {
		o.objects()
		o.trails()
		o.points()
		o.launchers()
		o.particles()
		o.labelObjects()
		return
	}
	if o.frame.Ex != nil {
		o.electricField()
	}
	o.objects()
	o.surfaceCharge(o.frame.Curves)
	o.targets()
	o.trails()
	o.probeArrows(o.frame.Curves)
	forces := o.forces()
	o.points()
	o.launchers()
	o.particles()

	o.qualifyFieldLines()
	o.nameFieldLines()
	o.labelObjects()
	o.labelLoops()
	o.labelForces(forces)
	o.labelEquipotentials()
}

// tag labels a point that is in view, if it can from so many ems below.
func (o overlays) tag(at field.Point, below float64, text string) {
	if o.inView(at) {
		o.tags.beside(o.Painter, text, at, below*o.Em)
	}
}

// inView reports whether a place on the canvas lies in the plot, or on its edge.
func (o overlays) inView(at field.Point) bool {
	return around(o.Rect.Centre(), o.Rect.Size().Scale(0.5).Add(pt(0.5, 0.5))).Contains(at)
}
