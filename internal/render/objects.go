package render

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"fieldlab/internal/canvas"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

var (
	metal       = color.NRGBA{150, 156, 166, 255}
	glass       = color.NRGBA{40, 190, 170, 255}
	wallColours = map[string]color.NRGBA{scene.Fixed: {70, 76, 88, 255}, scene.Free: {176, 182, 192, 255}, scene.Absorbing: {118, 104, 64, 255}}
)

func (o overlays) objects() {
	numbers := map[string]int{}
	for _, object := range o.scene.Objects {
		k := numbers[object.Kind()]
		numbers[object.Kind()]++
		switch v := object.(type) {
		case *scene.Dielectric:
			o.region(v, faded(glass, 0.2), o.Pen(glass, 1.5))
		case *scene.Medium:
			o.region(v, faded(glass, 0.12), o.Pen(glass, 1.5))
		case *scene.Conductor:
			o.region(v, metal, o.Pen(color.NRGBA{80, 86, 98, 255}, 1.6))
		case *scene.Wall:
			o.region(v, wallColours[v.Side], o.Pen(wallColours[v.Side], 1.8))
		case *scene.Loop:
			o.region(v, color.NRGBA{}, canvas.Pen{Colour: o.ink, Width: o.Em / 7, Dash: o.Em / 2})
		case *scene.Pluck:
			o.origin(v.At, v.Time)
		case *scene.Strike:
			o.origin(v.At, v.Time)
		case *scene.Trace:
			o.knob(v.At, SeriesColour(0))
		case *scene.Source:
			o.source(v)
		case *scene.Cut:
			o.haloed(o.lines([][]field.Point{{v.From, v.To}}), o.Pen(SeriesColour(k), 1.6))
			o.knob(v.From, SeriesColour(k))
			if d := o.ToCanvas(v.To).Sub(o.ToCanvas(v.From)); d.Norm() > 0 {
				o.haloed([][]field.Point{arrowhead(o.ToCanvas(v.To), d, 0.7*o.Em)}, o.Pen(SeriesColour(k), 2))
			}
		case *scene.Ruler:
			o.haloed(o.lines([][]field.Point{{v.From, v.To}}), o.Pen(black, 1.3))
			o.knob(v.From, black)
			o.knob(v.To, black)
			if middle := o.ToCanvas(v.From.Add(v.To).Scale(0.5)); o.Rect.Contains(middle) {
				o.tag(middle, -1.1, units.Format(v.To.Sub(v.From).Norm(), "m", 3))
			}
		}
	}
	// These come last, so that no cut runs over them.
	for _, c := range scene.All[*scene.Charge](o.scene) {
		o.sign(o.ToCanvas(c.At), 0.68*o.Em, c.Q)
	}
	for k, p := range scene.All[*scene.Probe](o.scene) {
		o.probe(p, k)
	}
}

func (o overlays) region(s scene.Shaped, fill color.NRGBA, pen canvas.Pen) {
	figure := s.Area().Figure()
	corners := min(12+6*math.Sqrt(figure.Bounds().Size().Norm()*o.Scale()), 512) // which keeps a curve within a tenth of a point
	outlines := o.lines(figure.Outlines(int(corners)))
	if s.Area().Outside && fill.A > 0 {
		o.Fill(append(slices.Clone(outlines), canvas.Corners(o.Rect)), fill)
	}
	for k, outline := range outlines {
		if !s.Area().Outside && fill.A > 0 {
			o.Fill([][]field.Point{outline}, fill)
		}
		outlines[k] = canvas.Closed(outline)
	}
	o.Stroke(outlines, pen)
}

// signRim is the radius of the white round a sign, over that of the sign.
const signRim = 1.17

// sign draws a disc with a + or a − on it.
func (o overlays) sign(at field.Point, radius, charge float64) {
	colour, arm := blue, 0.55*radius
	bars := [][]field.Point{{at.Sub(pt(arm, 0)), at.Add(pt(arm, 0))}}
	if charge > 0 {
		colour, bars = red, append(bars, []field.Point{at.Sub(pt(0, arm)), at.Add(pt(0, arm))})
	} else if charge == 0 {
		colour, bars = metal, nil
	}
	o.Disc(at, signRim*radius, white)
	o.Disc(at, radius, colour)
	o.Stroke(bars, canvas.Pen{Colour: white, Width: 0.26 * radius})
}

func (o overlays) knob(at field.Point, colour color.NRGBA) {
	o.Disc(o.ToCanvas(at), 0.44*o.Em, white)
	o.Disc(o.ToCanvas(at), 0.32*o.Em, colour)
}

// origin marks where a wave starts, while that is still of interest.
func (o overlays) origin(at field.Point, time float64) {
	if age := (o.frame.Time - time) * o.scene.Speed / o.frame.Bounds.Size().X; time > 0 && age > 0.25 {
		return
	}
	centre, arm := o.ToCanvas(at), 0.28*o.Em
	o.Stroke([][]field.Point{{centre.Sub(pt(arm, arm)), centre.Add(pt(arm, arm))}, {centre.Sub(pt(arm, -arm)), centre.Add(pt(arm, -arm))}}, o.Pen(faded(o.ink, 0.6), 1.3))
}

func (o overlays) source(s *scene.Source) {
	shift := s.Velocity.Scale(o.frame.Time)
	if s.Line {
		o.Stroke(o.lines([][]field.Point{{s.From.Add(shift), s.To.Add(shift)}}), o.Pen(black, 4))
		o.Stroke(o.lines([][]field.Point{{s.From.Add(shift), s.To.Add(shift)}}), o.Pen(amber, 2.2))
		return
	}
	if shift != (field.Point{}) {
		o.Stroke(o.lines([][]field.Point{{s.At, s.At.Add(shift)}}), canvas.Pen{Colour: faded(o.ink, 0.6), Width: o.Em / 12, Dash: o.Em / 3})
		o.knob(s.At, metal)
	}
	o.Disc(o.ToCanvas(s.At.Add(shift)), 0.48*o.Em, black)
	o.Disc(o.ToCanvas(s.At.Add(shift)), 0.35*o.Em, amber)
}

func (o overlays) probe(p *scene.Probe, k int) {
	at := o.ToCanvas(p.At)
	o.haloed([][]field.Point{canvas.Closed(circle(at, 0.42*o.Em))}, o.Pen(SeriesColour(k), 2.4))
	text, f := fmt.Sprint(k+1), o.frame
	if k < len(f.Probes) && !math.IsNaN(f.Probes[k]) && f.Scene.Physics == scene.Electrostatics && !o.hidden {
		text += ": " + reading(f.Probes[k], f.Range.Peak(), f.Field.Unit)
	}
	if o.Rect.Contains(at) {
		o.tags.keepClear(at, 0.6*o.Em)
		o.tag(at, -1.45, text)
	}
}
