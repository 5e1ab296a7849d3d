package render

import (
	"fmt"
	"math"

	"fieldlab/internal/contour"
	"fieldlab/internal/frame"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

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
	count := float64(len(s.Drawings))
	aspect := s.aspect()
	columns := int(min(count, math.Ceil(math.Sqrt(count*aspect*area.Size().X/area.Size().Y))))
	cell := pt(area.Size().X/float64(columns), area.Size().Y/math.Ceil(count/float64(columns)))
	p.Em = min(p.Em, cell.X/9, cell.Y/6)
	size := pt(cell.X-p.Em, min(aspect*(cell.X-p.Em), cell.Y-2.5*p.Em))
	for k, d := range s.Drawings {
		corner := area.Min.Add(pt(float64(k%columns)*cell.X, float64(k/columns)*cell.Y))
		top := corner.Add(pt(0.5*p.Em, (cell.Y-size.Y-1.5*p.Em)/2))
		d.DrawIn(p, field.Box{Min: top, Max: top.Add(size)})
		p.writeCentred(pt(corner.X+cell.X/2, top.Y+size.Y+0.9*p.Em), s.Captions[k], cell.X)
	}
}

// aspect returns the height of a drawing over its width.
func (s Sheet) aspect() float64 {
	f, ok := s.Drawings[0].(*Figure)
	if !ok {
		return 1
	}
	size := f.Frame.Bounds.Size()
	return min(max(size.Y/size.X, 0.2), 5)
}

// ModeFigure returns a plain picture of a mode of a drum, with its nodal lines. Every object of the drum is drawn.
func ModeFigure(drum scene.Scene, mode frame.Mode) *Figure {
	f := OfField(mode.Shape, "")
	f.Scene = drum
	f.Frame.Scene.Domain = drum.Domain
	f.Frame.Scene.Objects = drum.Objects
	f.Plain = true
	f.Frame.Range = field.Range{Min: -1, Max: 1}
	nodal := nodalLines(mode.Shape)
	f.Decorate = func(p Painter, plot Plot) {
		for _, lines := range nodal {
			p.Stroke(plot.lines(lines), p.Pen(f.Scale(p.Dark).palette.ink(), 1.3))
		}
		p.outlineBox(plot.Rect, p.Pen(faded(p.Ink(), 0.4), 2))
	}
	return f
}

// nodalLines returns the contour just above zero. Where a sample is held it is exactly zero, and that is no node.
func nodalLines(shape *field.Field) [][][]field.Point {
	values := make([]float32, len(shape.Values))
	for k, v := range shape.Values {
		if v == 0 {
			v = math.NaN()
		}
		values[k] = float32(v)
	}
	return contour.Lines(shape.Grid, values, []float32{1e-4}, 1)
}

// ModeCaption names a mode, which is counted from 0.
func ModeCaption(k int, mode frame.Mode) string {
	return fmt.Sprintf("%d: %s", k+1, units.Format(mode.Frequency, "Hz", 4))
}
