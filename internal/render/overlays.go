package render

import (
	"image/color"
	"math"
	"slices"

	"fieldlab/internal/canvas"
	"fieldlab/internal/contour"
	"fieldlab/internal/fieldlines"
	"fieldlab/internal/frame"
	"fieldlab/internal/geometry"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const (
	contourCount   = 26
	contourSamples = 300 // across a plot
)

// overlays draws what lies over a heatmap.
type overlays struct {
	Painter
	Plot
	frame  *frame.Frame
	scene  scene.Scene
	ink    color.NRGBA
	hidden bool // whether the field is, and with it all that is read from it
	tags   *tags
}

func (o overlays) draw() {
	for _, c := range scene.All[*scene.Charge](o.scene) {
		o.tags.keepClear(o.ToCanvas(c.At), 0.8*o.Em)
	}
	if f := o.frame; f.Ex != nil && !o.hidden {
		curves := fieldlines.Trace(f.Scene, f.Potential, f.Ex, f.Ey)
		if f.Scene.View.FieldLines {
			o.fieldLines(curves.FieldLines, o.Pen(faded(o.ink, 0.85), 1.15))
		}
		if f.Scene.View.Vectors {
			o.vectors()
		}
		o.traces(curves)
		defer o.surfaceCharge(curves) // over the conductors
	}
	o.objects()
	if r := o.frame.Report; r != nil && !o.hidden {
		o.readings(r)
	}
}

// contours draws the contours, and returns a function that labels them where other tags have left room.
func (o overlays) contours(s *shading) (label func()) {
	values, place := s.levels(contourCount), s.place()
	levels := make([]float32, len(values))
	for k, v := range values {
		levels[k] = place(v) + 1e-6 // so that rounding noise on a level, such as 0 V on a grounded side, draws nothing
	}
	all := contour.Lines(s.Grid, s.places, levels, max(1, s.X.N/contourSamples))
	o.Stroke(thinned(o.lines(slices.Concat(all...))), o.Pen(faded(o.ink, 0.32), 0.9))
	return func() {
		small := Painter{o.Canvas, Style{o.Dark, 0.8 * o.Em}}
		digits := 3 + int(max(0, math.Ceil(math.Log10(max(-s.Min, s.Max)/(s.Max-s.Min)/2)))) // enough to tell the levels apart
		o.tags.gap = 0.7 * o.Em
		for k := range all {
			for _, line := range o.lines(all[k]) {
				o.tags.add(small, units.Format(values[k], o.frame.Field.Unit, digits), o.labelPlaces(line)...)
			}
		}
	}
}

// labelPlaces returns some points of a line, the best first, if it is long enough for a label.
func (o overlays) labelPlaces(line []field.Point) (places []field.Point) {
	if line[len(line)/2].Sub(line[0]).Norm() < 5*o.Em {
		return nil
	}
	for _, share := range []float64{0.5, 0.3, 0.7, 0.15, 0.85} {
		places = append(places, line[int(share*float64(len(line)))])
	}
	return places
}

func (o overlays) fieldLines(lines [][]field.Point, pen canvas.Pen) {
	lines = o.lines(lines)
	for _, line := range lines {
		if k := len(line) / 2; k > 1 && line[k].Sub(line[0]).Norm() > 0.7*o.Em {
			lines = append(lines, arrowhead(line[k], line[k].Sub(line[k-1]), 0.5*o.Em))
		}
	}
	o.Stroke(thinned(lines), pen)
}

// thinned drops the points of smooth curves that would not be missed, which makes them quicker to draw and smaller to store.
func thinned(lines [][]field.Point) [][]field.Point {
	const unseen, longest = 0.04, 8 // a distance on the canvas, and a number of steps
	for n, line := range lines {
		kept, anchor := make([]field.Point, 0, len(line)/2), 0
		for k, p := range line {
			strays := func(q field.Point) bool { return geometry.SegmentDistance(q, line[anchor], line[k+1]) > unseen }
			if k == 0 || k == len(line)-1 || k-anchor == longest || strays(p) || strays(line[(anchor+k+1)/2]) {
				kept, anchor = append(kept, p), k
			}
		}
		lines[n] = kept
	}
	return lines
}

// vectors draws a grid of arrows. Their length follows the field up to that of the strongest tenth.
func (o overlays) vectors() {
	gap := 2.4 * o.Em
	var places, fields []field.Point
	var sizes []float64
	for y := o.Rect.Min.Y + math.Mod(o.Rect.Size().Y, gap)/2 + gap/2; y < o.Rect.Max.Y; y += gap {
		for x := o.Rect.Min.X + math.Mod(o.Rect.Size().X, gap)/2 + gap/2; x < o.Rect.Max.X; x += gap {
			if e := pt(o.frame.Ex.Value(o.ToPlane(pt(x, y))), o.frame.Ey.Value(o.ToPlane(pt(x, y)))); e.Norm() > 0 {
				places, fields, sizes = append(places, pt(x, y)), append(fields, pt(e.X, -e.Y)), append(sizes, e.Norm())
			}
		}
	}
	slices.Sort(sizes)
	var lines [][]field.Point
	for k, e := range fields {
		half := e.Scale(0.42 * gap / max(e.Norm(), sizes[len(sizes)*9/10]))
		if tip := places[k].Add(half); half.Norm() > 0.05*o.Em {
			lines = append(lines, []field.Point{places[k].Sub(half), tip}, arrowhead(tip, half, min(0.42*o.Em, half.Norm())))
		}
	}
	o.Stroke(lines, o.Pen(faded(o.ink, 0.8), 1.1))
}

func (o overlays) traces(curves frame.Curves) {
	pen := o.Pen(SeriesColour(0), 2.2)
	for _, t := range curves.Traced {
		if !t.Equipotential {
			o.fieldLines(t.Lines, pen)
			continue
		}
		o.Stroke(o.lines(t.Lines), pen)
		o.tag(o.ToCanvas(t.At), -1.3, units.Format(t.Potential, "V", 3))
	}
}

func (o overlays) readings(r *frame.Report) {
	scale := 0.0
	for _, c := range scene.All[*scene.Charge](o.frame.Scene) {
		scale = max(scale, math.Abs(c.Q))
	}
	for k, loop := range scene.All[*scene.Loop](o.frame.Scene) {
		box, text := loop.Figure().Bounds(), "flux "+reading(r.Loops[k].Flux, scale, "C/m")
		if inside := r.Loops[k].Enclosed; !math.IsNaN(inside) {
			text += ", encloses " + reading(inside, scale, "C/m")
		}
		o.tag(o.ToCanvas(pt(box.Centre().X, box.Max.Y)), -1, text)
	}
	strongest := 0.0
	for _, force := range r.Forces {
		strongest = max(strongest, force.Norm())
	}
	for k, c := range scene.All[*scene.Charge](o.frame.Scene) {
		// A force below this is the rounding of the charge's own field.
		force, noise := r.Forces[k], 1e-6*c.Q*c.Q/(o.frame.Scene.Permittivity*o.frame.Bounds.Size().X)
		if !o.frame.Scene.View.Forces || !(force.Norm() > noise) {
			continue
		}
		direction := pt(force.X, -force.Y).Scale(1 / force.Norm())
		tail := o.ToCanvas(c.At).Add(direction.Scale(0.8 * o.Em))
		tip := tail.Add(direction.Scale(max(min(4*o.Em, 0.06*o.Rect.Size().X)*force.Norm()/strongest, 0.6*o.Em)))
		o.haloed([][]field.Point{{tail, tip}, arrowhead(tip, direction, 0.65*o.Em)}, o.Pen(black, 2.2))
		if len(r.Forces) <= 12 {
			o.tags.keepClear(tail.Add(tip).Scale(0.5), 0.4*o.Em)
			o.tags.keepClear(tip, 0.4*o.Em)
			o.tag(o.ToCanvas(c.At), math.Copysign(1.8, -direction.Y-0.01), units.Format(force.Norm(), "N/m", 3))
		}
	}
}

// tag labels a point, if it can from so many ems below.
func (o overlays) tag(at field.Point, below float64, text string) {
	o.tags.beside(o.Painter, text, at, below*o.Em)
}

// haloed draws lines with a white edge, so that they show on any colour.
func (o overlays) haloed(lines [][]field.Point, pen canvas.Pen) {
	o.Stroke(lines, canvas.Pen{Colour: faded(white, 0.75), Width: pen.Width + o.Em/7})
	o.Stroke(lines, pen)
}

func (o overlays) verdict(c *frame.Comparison) {
	if c.Differing > 0 {
		o.haloed([][]field.Point{canvas.Closed(circle(o.ToCanvas(c.At), 0.7*o.Em))}, o.Pen(black, 1.4))
	}
	text := Typeset(Summary(c))
	o.Em *= min(1, 0.9*o.Rect.Size().X/canvas.TextWidth(text, o.Em))
	at := pt(o.Rect.Centre().X, o.Rect.Min.Y+1.2*o.Em)
	o.tags.taken, o.tags.draw = append(o.tags.taken, around(at, o.tagReach(text))), append(o.tags.draw, func() { o.Tag(at, text) })
}

// reading writes a value for a label. One that is lost against the scale of its kind is written as zero.
func reading(v, scale float64, unit string) string {
	if math.Abs(v) < 1e-5*scale {
		v = 0
	}
	return units.Format(v, unit, 3)
}
