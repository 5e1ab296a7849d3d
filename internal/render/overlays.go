package render

import (
	"image/color"
	"math"
	"slices"

	"fieldlab/internal/canvas"
	"fieldlab/internal/fieldlines"
	"fieldlab/internal/units"
	"fieldlab/sim"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const (
	contourCount   = 26
	fieldLineCount = 32
	contourSamples = 300 // across a plot
)

// overlays draws what lies over a heatmap.
type overlays struct {
	Painter
	Plot
	frame  *sim.Frame
	scene  scene.Scene
	ink    color.NRGBA
	hidden bool // whether the field is
}

func (o overlays) draw() {
	if f := o.frame; f.Ex != nil && !o.hidden {
		tracer, view := fieldlines.New(f.Scene, f.Potential, f.Ex, f.Ey), f.Scene.View
		if view.FieldLines {
			o.fieldLines(tracer.All(fieldLineCount), o.Pen(faded(o.ink, 0.85), 1.15))
		}
		if view.Vectors {
			o.vectors(tracer)
		}
		o.traces(tracer)
		if view.SurfaceCharge {
			defer o.surfaceCharge(tracer) // over the conductors
		}
	}
	o.objects()
	if r := o.frame.Report; r != nil && !o.hidden {
		o.readings(r)
	}
}

func (o overlays) contours(s *shading) {
	values, place := s.levels(contourCount), s.place()
	levels := make([]float32, len(values))
	for k, v := range values {
		levels[k] = place(v) + 1e-6 // so that rounding noise on a level, such as 0 V on a grounded side, draws nothing
	}
	var taken []field.Point
	all := contours(s.Grid, s.places, levels, max(1, s.X.N/contourSamples))
	o.Stroke(o.lines(slices.Concat(all...)), o.Pen(faded(o.ink, 0.32), 0.9))
	small := Painter{o.Canvas, Style{o.Dark, 0.8 * o.Em}}
	for k := 0; k < len(all) && o.frame.Scene.View.Labels; k++ {
		for _, line := range o.lines(all[k]) {
			if at, ok := o.labelPlace(line, taken); ok {
				taken = append(taken, at)
				small.Tag(at, units.Format(values[k], o.frame.Field.Unit, 3))
			}
		}
	}
}

// labelPlace finds a point of a long enough line that is clear of the edges and of other labels.
func (o overlays) labelPlace(line, taken []field.Point) (field.Point, bool) {
	clear := field.Box{Min: o.Rect.Min.Add(pt(2.5*o.Em, o.Em)), Max: o.Rect.Max.Sub(pt(2.5*o.Em, o.Em))}
	for _, share := range []float64{0.5, 0.3, 0.7, 0.15, 0.85} {
		at := line[int(share*float64(len(line)))]
		crowded := slices.ContainsFunc(taken, func(p field.Point) bool { return math.Abs(p.X-at.X) < 5*o.Em && math.Abs(p.Y-at.Y) < 2*o.Em })
		if !crowded && clear.Contains(at) && line[len(line)/2].Sub(line[0]).Norm() > 5*o.Em {
			return at, true
		}
	}
	return field.Point{}, false
}

func (o overlays) fieldLines(lines [][]field.Point, pen canvas.Pen) {
	lines = o.lines(lines)
	for _, line := range lines {
		if k := len(line) / 2; k > 1 && line[k].Sub(line[0]).Norm() > 0.7*o.Em {
			lines = append(lines, arrowhead(line[k], line[k].Sub(line[k-1]), 0.5*o.Em))
		}
	}
	o.Stroke(lines, pen)
}

// vectors draws a grid of arrows. Their length follows the field up to that of the strongest tenth.
func (o overlays) vectors(tracer *fieldlines.Tracer) {
	gap := 2.4 * o.Em
	var places, fields []field.Point
	var sizes []float64
	for y := o.Rect.Min.Y + math.Mod(o.Rect.Size().Y, gap)/2 + gap/2; y < o.Rect.Max.Y; y += gap {
		for x := o.Rect.Min.X + math.Mod(o.Rect.Size().X, gap)/2 + gap/2; x < o.Rect.Max.X; x += gap {
			if e := tracer.Field(o.ToPlane(pt(x, y))); e.Norm() > 0 {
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

func (o overlays) traces(tracer *fieldlines.Tracer) {
	phi, pen := o.frame.Potential, o.Pen(SeriesColour(0), 2.2)
	for _, t := range scene.All[*scene.Trace](o.frame.Scene) {
		level := phi.Value(t.At)
		if math.IsNaN(level) {
			continue
		}
		if t.Curve == scene.FieldLine {
			o.fieldLines([][]field.Point{tracer.Through(t.At)}, pen)
			continue
		}
		peak := max(field.RangeOf(phi.Values).Peak(), 1e-300)
		around := Scale{Kind: "linear", Min: level - peak, Max: level + peak}
		o.Stroke(o.lines(slices.Concat(contours(phi.Grid, around.places(phi), []float32{0.5}, 1)...)), pen)
		o.Tag(o.ToCanvas(t.At).Sub(pt(0, 1.3*o.Em)), units.Format(level, "V", 3))
	}
}

// surfaceCharge puts a + or a − on the conductors for each equal share of charge.
func (o overlays) surfaceCharge(tracer *fieldlines.Tracer) {
	surfaces, total := tracer.Surfaces(), 0.0
	for _, e := range slices.Concat(surfaces...) {
		total += math.Abs(e.Density) * e.Length
	}
	quantum := total / 56
	for _, surface := range surfaces {
		owed := quantum / 2
		for _, e := range surface {
			if owed += math.Abs(e.Density) * e.Length; owed > quantum {
				owed -= quantum
				o.sign(o.ToCanvas(e.At), 0.36*o.Em, e.Density)
			}
		}
	}
}

func (o overlays) readings(r *sim.Report) {
	for k, loop := range scene.All[*scene.Loop](o.frame.Scene) {
		box, text := loop.Figure().Bounds(), "flux "+units.Format(r.Loops[k].Flux, "C/m", 3)
		if inside := r.Loops[k].Enclosed; !math.IsNaN(inside) {
			text += ", encloses " + units.Format(inside, "C/m", 3)
		}
		o.tagInside(o.ToCanvas(pt(box.Centre().X, box.Max.Y)).Sub(pt(0, o.Em)), text)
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
		tip := tail.Add(direction.Scale(max(4*force.Norm()/strongest, 0.6) * o.Em))
		o.haloed([][]field.Point{{tail, tip}, arrowhead(tip, direction, 0.65*o.Em)}, o.Pen(black, 2.2))
		if len(r.Forces) <= 12 {
			o.tagInside(o.ToCanvas(c.At).Add(pt(0, math.Copysign(1.8, -direction.Y-0.01)*o.Em)), units.Format(force.Norm(), "N/m", 3))
		}
	}
}

// tagInside draws a tag near a point, but within the plot.
func (o overlays) tagInside(at field.Point, text string) {
	half := pt(canvas.TextWidth(text, o.Em)/2+0.5*o.Em, 0.9*o.Em)
	o.Tag(pt(min(max(at.X, o.Rect.Min.X+half.X), o.Rect.Max.X-half.X), min(max(at.Y, o.Rect.Min.Y+half.Y), o.Rect.Max.Y-half.Y)), text)
}

// haloed draws lines with a white edge, so that they show on any colour.
func (o overlays) haloed(lines [][]field.Point, pen canvas.Pen) {
	o.Stroke(lines, canvas.Pen{Colour: faded(white, 0.75), Width: pen.Width + o.Em/7})
	o.Stroke(lines, pen)
}

func (o overlays) verdict(c *sim.Comparison) {
	if c.Differing > 0 {
		o.haloed([][]field.Point{canvas.Closed(circle(o.ToCanvas(c.At), 0.7*o.Em))}, o.Pen(black, 1.4))
	}
	text := Summary(c)
	o.Em *= min(1, 0.9*o.Rect.Size().X/canvas.TextWidth(text, o.Em))
	o.Tag(pt(o.Rect.Centre().X, o.Rect.Min.Y+1.2*o.Em), text)
}
