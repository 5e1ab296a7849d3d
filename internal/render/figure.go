package render

import (
	"fmt"
	"math"

	"fieldlab/internal/canvas"
	"fieldlab/internal/frame"
	"fieldlab/internal/units"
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

// Figure is a picture of a frame.
type Figure struct {
	Frame   *frame.Frame
	Scene   scene.Scene // whose objects are drawn; while they are being dragged, it is ahead of the frame
	Camera  Camera
	Title   string
	Compare Layout
	Below   Drawing
	Plain   bool // the picture alone, without axes, labels or colour bar
	Hidden  bool // the objects without their field
	// Decorate, if not nil, draws more on each plot.
	Decorate func(p Painter, plot Plot)
}

// OfField returns a figure of a field that belongs to no scene.
func OfField(f *field.Field, title string) *Figure {
	s := scene.Scene{View: scene.DefaultView(scene.Membrane)}
	return &Figure{Title: title, Scene: s, Frame: &frame.Frame{Scene: s, Bounds: f.Bounds(), Layer: frame.Layer{Field: f, Range: field.RangeOf(f.Values)}}}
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
	if f.Frame.Scene.View.Surface && !f.Hidden { // which turns, and so has no aspect of its own
		reach = pt(min(room.X, 1.5*room.Y), min(room.Y, room.X)).Scale(0.5)
	}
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
		own.heading, difference.heading = "a: "+frame.Engine.String(), "a − b"
		f.drawPanel(p, plots[0], own)
		f.drawPanel(p, plots[1], panel{Layer: c.Other, shading: shade(c.Other.Field, own.Scale, own.blocky), heading: "b: " + c.Engine.String()})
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
	frame.Layer
	*shading
	under        *shading // the field beneath a difference
	heading      string
	isDifference bool
}

func (f *Figure) drawPanel(p Painter, plot Plot, panel panel) {
	view, size := f.Frame.Scene.View, canvas.Pixels(plot.Rect, p.Density()).Size()
	if view.Surface && !f.Hidden {
		if drawSurface(p, plot, panel, f.Camera, f.Plain); !f.Plain {
			panel.drawLegend(p, plot.Rect)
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
	if !f.Plain {
		overlays.tags.flush()
	}
	if f.Decorate != nil {
		f.Decorate(p, plot)
	}
	if p.Clip(field.Box{}); f.Plain {
		return
	}
	drawAxes(p, plot, panel.Field.AxisUnit)
	if !f.Hidden {
		panel.drawLegend(p, plot.Rect)
	}
}

// drawLegend draws the heading above a plot, and the colour bar beside it.
func (panel panel) drawLegend(p Painter, rect field.Box) {
	p.Write(pt(rect.Centre().X, rect.Min.Y-p.Em), shortened(panel.heading, p.Em, rect.Size().X+8*p.Em), 0.5, p.Ink())
	drawColourBar(p, rect, panel)
}

// Summary returns a comparison in one line.
func Summary(c *frame.Comparison) string {
	if c.Differing == 0 {
		return Caption(string(c.Verdict))
	}
	return fmt.Sprintf("%s: %s of the peak", Caption(string(c.Verdict)), units.Format(c.Relative, "", 2))
}
