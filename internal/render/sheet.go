package render

import (
	"fmt"
	"math"

	"fieldlab/internal/canvas"
	"fieldlab/internal/contour"
	"fieldlab/internal/frame"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Heading returns the title of a frame's figure.
func Heading(f *frame.Frame) string {
	title, add := f.Scene.Title, func(title, part string) string {
		if title == "" {
			return part
		}
		return title + ", " + part
	}
	if f.Comparison != nil {
		title = add(title, f.Engine.String()+" − "+f.Comparison.Engine.String())
	} else if f.Engine.Data != nil {
		title = add(title, f.Engine.Device)
	}
	if f.Scene.Physics == scene.Membrane {
		title = add(title, fmt.Sprintf("t = %s", units.Format(f.Time, "s", 3)))
	}
	return title
}

// Sheet is drawings in a grid, each with a caption below it.
type Sheet struct {
	Drawings []Drawing
	Captions []string
}

// DrawIn implements [Drawing].
func (s Sheet) DrawIn(p Painter, area field.Box) {
	if len(s.Drawings) == 0 {
		return
	}
	n, aspect := float64(len(s.Drawings)), 1.0 // height over width
	if f, ok := s.Drawings[0].(*Figure); ok {
		aspect = min(max(f.Frame.Bounds.Size().Y/f.Frame.Bounds.Size().X, 0.2), 5)
	}
	columns := int(min(n, math.Ceil(math.Sqrt(n*aspect*area.Size().X/area.Size().Y))))
	cell := pt(area.Size().X/float64(columns), area.Size().Y/math.Ceil(n/float64(columns)))
	p.Em = min(p.Em, cell.X/9, cell.Y/6)
	for k, d := range s.Drawings {
		corner := area.Min.Add(pt(float64(k%columns)*cell.X, float64(k/columns)*cell.Y))
		side := min(aspect*(cell.X-p.Em), cell.Y-2.5*p.Em)
		top := corner.Add(pt(0.5*p.Em, (cell.Y-side-1.5*p.Em)/2))
		d.DrawIn(p, field.Box{Min: top, Max: top.Add(pt(cell.X-p.Em, side))})
		p.Write(pt(corner.X+cell.X/2, top.Y+side+0.9*p.Em), shortened(s.Captions[k], p.Em, cell.X), 0.5, p.Ink())
	}
}

// ModeFigure returns a plain picture of a mode of a drum, with its nodal lines. Every object of the drum is drawn.
func ModeFigure(drum scene.Scene, mode frame.Mode) *Figure {
	f := OfField(mode.Shape, "")
	f.Scene, f.Plain = drum, true
	f.Frame.Range = field.Range{Min: -1, Max: 1}
	// Where a sample is held, the shape is exactly zero, and that is no nodal line.
	values := make([]float32, len(mode.Shape.Values))
	for k, v := range mode.Shape.Values {
		if values[k] = float32(v); v == 0 {
			values[k] = float32(math.NaN())
		}
	}
	f.Decorate = func(p Painter, plot Plot) {
		for _, lines := range contour.Lines(mode.Shape.Grid, values, []float32{1e-4}, 1) {
			p.Stroke(plot.lines(lines), p.Pen(f.Scale(p.Dark).palette.ink(), 1.3))
		}
		p.Line(p.Pen(faded(p.Ink(), 0.4), 2), canvas.Closed(canvas.Corners(plot.Rect))...)
	}
	return f
}

// ModeCaption names a mode, which is counted from 0.
func ModeCaption(k int, mode frame.Mode) string {
	return fmt.Sprintf("%d: %s", k+1, units.Format(mode.Frequency, "Hz", 4))
}
