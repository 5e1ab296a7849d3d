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
}

// draw goes from the bottom layer to the top. What comes first also has the first choice of a place for its tags.
func (o overlays) draw() {
	for _, c := range scene.All[*scene.Charge](o.scene) {
		o.tags.keepClear(o.ToCanvas(c.At), 0.8*o.Em)
	}
	if o.hidden {
		o.objects()
		return
	}
	hasField := o.frame.Ex != nil
	if hasField {
		o.electricField()
	}
	o.objects()
	if o.frame.Report != nil {
		o.readings(o.frame.Report)
	}
	if hasField {
		o.surfaceCharge(o.frame.Curves.Surfaces)
	}
}

// tag labels a point, if it can from so many ems below.
func (o overlays) tag(at field.Point, below float64, text string) {
	o.tags.beside(o.Painter, text, at, below*o.Em)
}
