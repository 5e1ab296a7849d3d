package render

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"fieldlab/internal/canvas"
	"fieldlab/internal/units"
	"fieldlab/sim"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Drawing is anything that fills a canvas: a [Figure] or a [Chart].
type Drawing interface {
	// DrawIn draws within an area, over what is there.
	DrawIn(p Painter, area field.Box)
}

// Draw fills a canvas with a drawing.
func Draw(c canvas.Canvas, style Style, d Drawing) {
	p := Painter{c, style}
	p.Background()
	d.DrawIn(p, field.Box{Max: c.Size()})
}

// The ways to show a comparison.
const (
	Overlay    = "overlay"
	Alone      = "alone"
	SideBySide = "side by side"
)

// Camera says what part of a field is shown. The zero value shows all of it.
type Camera struct {
	Zoom       float64 // in doublings
	Centre     field.Point
	Turn, Tilt float64 // of a 3-D surface, in radians from where it starts
}

// Figure is a picture of a frame.
type Figure struct {
	Frame   *sim.Frame
	Scene   scene.Scene // whose objects are drawn; while they are being dragged, it is ahead of the frame
	Camera  Camera
	Title   string
	Compare string // Overlay, Alone or SideBySide
	Below   Drawing
	Plain   bool // the picture alone, without axes or colour bar
	Hidden  bool // the objects without their field
	// Decorate, if not nil, draws more on each plot.
	Decorate func(p Painter, plot Plot)
}

// OfField returns a figure of a field that belongs to no scene.
func OfField(f *field.Field, title string) *Figure {
	s := scene.Scene{View: scene.DefaultView(scene.Membrane)}
	return &Figure{Title: title, Scene: s, Frame: &sim.Frame{Scene: s, Bounds: f.Bounds(), Layer: sim.Layer{Field: f, Range: field.RangeOf(f.Values)}}}
}

// Plot is where a part of the plane lies on a canvas.
type Plot struct{ Rect, Box field.Box }

// ToCanvas returns where a point of the plane is drawn.
func (p Plot) ToCanvas(at field.Point) field.Point {
	const far = 1e7 // which keeps a distant point's arithmetic finite
	x, y := (at.X-p.Box.Min.X)/p.Box.Size().X*p.Rect.Size().X, (at.Y-p.Box.Min.Y)/p.Box.Size().Y*p.Rect.Size().Y
	return pt(p.Rect.Min.X+min(max(x, -far), far), p.Rect.Max.Y-min(max(y, -far), far))
}

// ToPlane is the inverse of ToCanvas.
func (p Plot) ToPlane(at field.Point) field.Point {
	return p.Box.Min.Add(pt((at.X-p.Rect.Min.X)/p.Rect.Size().X*p.Box.Size().X, (p.Rect.Max.Y-at.Y)/p.Rect.Size().Y*p.Box.Size().Y))
}

// Scale returns the points in a unit of the plane.
func (p Plot) Scale() float64 { return p.Rect.Size().X / p.Box.Size().X }

func (p Plot) lines(lines [][]field.Point) [][]field.Point {
	out := make([][]field.Point, len(lines))
	for k, line := range lines {
		out[k] = make([]field.Point, len(line))
		for i, at := range line {
			out[k][i] = p.ToCanvas(at)
		}
	}
	return out
}

// The margins round a plot, in ems.
const (
	leftMargin, rightMargin = 4.9, 7.6
	topMargin, bottomMargin = 0.9, 3.3
	headingHeight           = 1.6
	belowShare              = 0.28
)

func (f *Figure) panels() int {
	if f.Frame.Comparison != nil && f.Compare == SideBySide {
		return 3
	}
	return 1
}

// Plots returns where the field is drawn within an area: once, or three times side by side.
func (f *Figure) Plots(area field.Box, em float64) []Plot {
	if f.Plain {
		return []Plot{f.fit(area)}
	}
	if f.Below != nil {
		area.Max.Y -= belowShare * area.Size().Y
	}
	if f.Title != "" {
		area.Min.Y += 1.4 * headingHeight * em
	}
	n, top := f.panels(), topMargin
	if n > 1 {
		top += headingHeight
	}
	var best []Plot
	for columns := 1; columns <= n; columns++ {
		cell := pt(area.Size().X/float64(columns), area.Size().Y/math.Ceil(float64(n)/float64(columns)))
		var plots []Plot
		for k := range n {
			inRow := min(columns, n-k/columns*columns) // a short row is centred
			corner := area.Min.Add(pt((float64(k%columns)+float64(columns-inRow)/2)*cell.X, float64(k/columns)*cell.Y))
			plots = append(plots, f.fit(field.Box{Min: corner.Add(pt(leftMargin*em, top*em)), Max: corner.Add(cell).Sub(pt(rightMargin*em, bottomMargin*em))}))
		}
		if best == nil || plots[0].Scale() > best[0].Scale() {
			best = plots
		}
	}
	return best
}

// fit places the camera's view in the middle of a space, at true aspect unless that would leave only a sliver.
func (f *Figure) fit(space field.Box) Plot {
	const least = 12
	bounds, room := f.Frame.Bounds, pt(max(space.Size().X, least), max(space.Size().Y, least))
	scale := min(room.X/bounds.Size().X, room.Y/bounds.Size().Y) * math.Exp2(f.Camera.Zoom)
	half := pt(min(room.X/scale, bounds.Size().X), min(room.Y/scale, bounds.Size().Y)).Scale(0.5)
	centre := pt(min(max(f.Camera.Centre.X, bounds.Min.X+half.X), bounds.Max.X-half.X), min(max(f.Camera.Centre.Y, bounds.Min.Y+half.Y), bounds.Max.Y-half.Y))
	reach := pt(max(half.X*scale, least/2), max(half.Y*scale, least/2))
	return Plot{field.Box{Min: space.Centre().Sub(reach), Max: space.Centre().Add(reach)}, field.Box{Min: centre.Sub(half), Max: centre.Add(half)}}
}

// Scale returns the colour scale of the frame's own field.
func (f *Figure) Scale(dark bool) Scale {
	return NewScale(f.Frame.Scene.View, f.Frame.Field, f.Frame.Range, f.Frame.Typical, dark)
}

// DrawIn implements [Drawing].
func (f *Figure) DrawIn(p Painter, area field.Box) {
	frame, plots := f.Frame, f.Plots(area, p.Em)
	if f.Title != "" && !f.Plain {
		large := Painter{p.Canvas, Style{p.Dark, 1.25 * p.Em}}
		at := pt(area.Centre().X, plots[0].Rect.Min.Y-(0.4+headingHeight*float64(min(len(plots), 2)))*p.Em+0.3*p.Em)
		large.Write(at, shortened(f.Title, large.Em, area.Size().X-p.Em), 0.5, p.Ink())
	}
	if f.Below != nil {
		f.Below.DrawIn(p, field.Box{Min: pt(area.Min.X, area.Max.Y-belowShare*area.Size().Y), Max: area.Max})
	}
	own, c := panel{Layer: frame.Layer, shading: shade(frame.Field, f.Scale(p.Dark), frame.Scene.View.Spectrum)}, frame.Comparison
	if c == nil {
		f.drawPanel(p, plots[0], own)
		return
	}
	view := scene.View{Colours: differenceColours}
	difference := panel{Layer: c.Layer, shading: shade(c.Layer.Field, NewScale(view, c.Layer.Field, c.Layer.Range, 0, p.Dark), true), isDifference: true}
	switch {
	case f.Compare == SideBySide:
		own.heading, difference.heading = "a: "+frame.Side.String(), "a − b"
		f.drawPanel(p, plots[0], own)
		f.drawPanel(p, plots[1], panel{Layer: c.Other, shading: shade(c.Other.Field, own.Scale, own.blocky), heading: "b: " + c.Side.String()})
	case f.Compare == Overlay && c.Differing == 0:
		difference = own
		difference.isDifference = true
	case f.Compare == Overlay:
		own.palette = backdrop()
		difference.under = own.shading
	}
	f.drawPanel(p, plots[len(plots)-1], difference)
}

// panel is one heatmap of a figure.
type panel struct {
	sim.Layer
	*shading
	under        *shading // the field beneath a difference
	heading      string
	isDifference bool
}

func (f *Figure) drawPanel(p Painter, plot Plot, panel panel) {
	view, size := f.Frame.Scene.View, canvas.Pixels(plot.Rect, p.Density()).Size()
	if view.Surface && !f.Hidden {
		drawSurface(p, plot, panel.shading, f.Camera)
		if !f.Plain {
			drawColourBar(p, plot.Rect, panel)
		}
		return
	}
	overlays := overlays{Painter: p, Plot: plot, frame: f.Frame, scene: f.Scene, ink: panel.palette.ink(), tags: &tags{within: plot.Rect}}
	// Field lines and readings belong to side a, so they go only on a picture that shows it and no other.
	overlays.hidden = f.Hidden || f.Frame.Comparison != nil && f.Compare != Overlay
	contoured := panel.shading
	switch {
	case f.Hidden:
		overlays.ink = p.Ink()
	case panel.under != nil:
		picture := panel.under.heatmap(plot.Box, size)
		panel.overlay(picture, plot.Box)
		p.Image(plot.Rect, picture)
		contoured = panel.under
	default:
		p.Image(plot.Rect, panel.heatmap(plot.Box, size))
	}
	p.Clip(plot.Rect)
	var labelContours func()
	if view.Contours && !f.Hidden && !contoured.blocky {
		labelContours = overlays.contours(contoured)
	}
	if c := f.Frame.Comparison; panel.isDifference && !f.Hidden {
		overlays.verdict(c)
	}
	if !view.Spectrum {
		overlays.draw()
	}
	if labelContours != nil && view.Labels {
		labelContours()
	}
	overlays.tags.flush()
	if f.Decorate != nil {
		f.Decorate(p, plot)
	}
	if p.Clip(field.Box{}); f.Plain {
		return
	}
	drawAxes(p, plot, panel.Field.AxisUnit)
	p.Write(pt(plot.Rect.Centre().X, plot.Rect.Min.Y-p.Em), shortened(panel.heading, p.Em, plot.Rect.Size().X+8*p.Em), 0.5, p.Ink())
	if !f.Hidden {
		drawColourBar(p, plot.Rect, panel)
	}
}

func widest(ticks []tick, em float64) (width float64) {
	for _, t := range ticks {
		width = max(width, canvas.TextWidth(t.label, em))
	}
	return width
}

// fitting returns the ticks or, on a sliver of an axis that has no room for their labels, the first alone.
func fitting(ticks []tick, room float64) []tick {
	if len(ticks) > 1 && float64(len(ticks)) > room+0.5 {
		return ticks[:1]
	}
	return ticks
}

func drawAxes(p Painter, plot Plot, unit string) {
	r, pen, names := plot.Rect, p.Pen(faded(p.Ink(), 0.8), 1), [2]string{"x", "y"}
	if unit != "m" && unit != "" {
		names = [2]string{"kx", "ky"}
	}
	p.Line(pen, canvas.Closed(canvas.Corners(r))...)
	ticks, prefixed := linearTicks(plot.Box.Min.X, plot.Box.Max.X, int(r.Size().X/(4*p.Em)), unit)
	if width := widest(ticks, p.Em); width > 3*p.Em {
		ticks, prefixed = linearTicks(plot.Box.Min.X, plot.Box.Max.X, int(r.Size().X/(width+p.Em)), unit)
	}
	for _, t := range fitting(ticks, r.Size().X/(widest(ticks, p.Em)+p.Em/2)) {
		at := pt(plot.ToCanvas(pt(t.value, 0)).X, r.Max.Y)
		p.Line(pen, at, at.Add(pt(0, 0.35*p.Em)))
		p.Write(at.Add(pt(0, 1.1*p.Em)), t.label, 0.5, p.Ink())
	}
	p.Write(pt(r.Centre().X, r.Max.Y+2.4*p.Em), titled(names[0], prefixed), 0.5, p.Ink())

	ticks, prefixed = linearTicks(plot.Box.Min.Y, plot.Box.Max.Y, int(r.Size().Y/(4*p.Em)), unit)
	small := Painter{p.Canvas, Style{p.Dark, p.Em * min(1, 3.1*p.Em/widest(ticks, p.Em))}}
	for _, t := range fitting(ticks, r.Size().Y/(1.3*p.Em)) {
		at := pt(r.Min.X, plot.ToCanvas(pt(0, t.value)).Y)
		p.Line(pen, at, at.Sub(pt(0.35*p.Em, 0)))
		small.Write(at.Sub(pt(0.55*p.Em, 0)), t.label, 1, p.Ink())
	}
	p.writeUpwards(pt(r.Min.X-widest(ticks, small.Em)-1.35*p.Em, r.Centre().Y), titled(names[1], prefixed))
}

func drawColourBar(p Painter, beside field.Box, panel panel) {
	half := max(beside.Size().Y/2, 4*p.Em)
	bar := field.Box{Min: pt(beside.Max.X+0.9*p.Em, beside.Centre().Y-half), Max: pt(beside.Max.X+2*p.Em, beside.Centre().Y+half)}
	if _, pixels := p.Canvas.(*canvas.Raster); pixels {
		strip := image.NewRGBA(image.Rectangle{Max: canvas.Pixels(bar, p.Density()).Size()})
		for k := range len(strip.Pix) / 4 {
			setPixel(strip.Pix[4*k:], panel.palette.at(1-(float32(k/strip.Rect.Dx())+0.5)/float32(strip.Rect.Dy())))
		}
		p.Image(bar, strip)
	} else { // as shapes, each under the next, so that the heatmap is the only image
		const bands = 128
		for k := range bands {
			c, band := panel.palette.at((float32(k)+0.5)/bands), bar
			band.Max.Y -= 2 * half * float64(k) / bands
			p.Fill([][]field.Point{canvas.Corners(band)}, color.NRGBA(c))
		}
	}
	pen, place := p.Pen(faded(p.Ink(), 0.8), 1), panel.place()
	p.Line(pen, canvas.Closed(canvas.Corners(bar))...)
	ticks, unit := panel.ticks(int(min(half/(1.3*p.Em), 11)), panel.Field.Unit)
	small := Painter{p.Canvas, Style{p.Dark, p.Em * min(1, 3.4*p.Em/widest(ticks, p.Em))}}
	for _, t := range ticks {
		at := pt(bar.Max.X, bar.Max.Y-2*half*float64(place(t.value)))
		p.Line(pen, at, at.Add(pt(0.3*p.Em, 0)))
		small.Write(at.Add(pt(0.5*p.Em, 0)), t.label, 0, p.Ink())
	}
	caption := titled(Caption(panel.Field.Name), unit)
	small.Em = p.Em * min(1, (2*half+3*p.Em)/canvas.TextWidth(caption, p.Em))
	small.writeUpwards(pt(bar.Max.X+min(widest(ticks, p.Em), 3.4*p.Em)+1.3*p.Em, bar.Centre().Y), caption)
	if n := panel.Range.NonFinite; n > 0 {
		at := pt(bar.Min.X+0.5*p.Em, bar.Max.Y+2.4*p.Em)
		p.Disc(at, 0.45*p.Em, color.NRGBA(nanColour))
		count := fmt.Sprint(n, " NaN or ∞")
		small.Em = p.Em * min(0.8, 5.2*p.Em/canvas.TextWidth(count, p.Em))
		small.Write(at.Add(pt(0.7*p.Em, 0)), count, 0, p.Ink())
	}
}

// Summary returns a comparison in one line.
func Summary(c *sim.Comparison) string {
	if c.Differing == 0 {
		return Caption(string(c.Verdict))
	}
	return fmt.Sprintf("%s: %s of the peak", Caption(string(c.Verdict)), units.Format(c.Relative, "", 2))
}
