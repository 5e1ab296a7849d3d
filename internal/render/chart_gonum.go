package render

import (
	"image"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"fieldlab/internal/canvas"
	"fieldlab/sim/field"
)

// This file has gonum/plot lay out and draw a chart's axes and grid. Its y points up.

// lettering measures text in a typeface.
func lettering(t *canvas.Typeface) text.Plain {
	face := font.Face{Font: font.Font{Typeface: canvas.FontName}, Face: t.Font()}
	return text.Plain{Fonts: font.NewCache(font.Collection{face})}
}

func hairline(p Painter, opacity float64) draw.LineStyle {
	return draw.LineStyle{Color: faded(p.Ink(), opacity), Width: vg.Length(p.Em / 12)}
}

// newPlot returns a plot with a faint grid and no background.
func newPlot(p Painter) *plot.Plot {
	chart := plot.New()
	chart.BackgroundColor = nil
	chart.Add(&plotter.Grid{Vertical: hairline(p, 0.1), Horizontal: hairline(p, 0.1)})
	return chart
}

// setUpAxis gives an axis its range and about so many ticks. It returns the unit that their labels are in.
func setUpAxis(p Painter, axis *plot.Axis, s Scale, count int, of ChartAxis) string {
	ticks, prefixed := s.ticksIn(count, of.Unit, of.Wanted)
	marks := make(plot.ConstantTicks, len(ticks))
	for k, t := range ticks {
		marks[k] = plot.Tick{Value: t.value, Label: t.label}
	}
	if s.Kind == log {
		axis.Scale = plot.LogScale{}
	}
	axis.Min, axis.Max = s.Min, s.Max
	axis.Padding = 0
	axis.LineStyle = hairline(p, 0.8)
	axis.Label.Padding = vg.Length(0.2 * p.Em)
	axis.Tick.Marker = marks
	axis.Tick.LineStyle = axis.LineStyle
	axis.Tick.Length = vg.Length(0.35 * p.Em)
	for _, style := range []*text.Style{&axis.Label.TextStyle, &axis.Tick.Label} {
		style.Color = p.Ink()
		style.Handler = lettering(p.Typeface)
		style.Font = font.Font{Typeface: canvas.FontName, Size: vg.Length(p.Em)}
	}
	return prefixed
}

// Plot implements plot.Plotter.
func (a chartArea) Plot(area draw.Canvas, chart *plot.Plot) {
	toX, toY := chart.Transforms(&area)
	height := a.Size().Y
	a.box = field.Box{
		Min: pt(float64(area.Min.X), height-float64(area.Max.Y)),
		Max: pt(float64(area.Max.X), height-float64(area.Min.Y)),
	}
	a.toX = func(value float64) float64 { return float64(toX(value)) }
	a.toY = func(value float64) float64 { return height - float64(toY(value)) }
	a.draw()
}

// adapt returns an area of a painter as gonum's kind of canvas.
func adapt(p Painter, area field.Box) draw.Canvas {
	height := p.Size().Y
	rectangle := vg.Rectangle{
		Min: vg.Point{X: vg.Length(area.Min.X), Y: vg.Length(height - area.Max.Y)},
		Max: vg.Point{X: vg.Length(area.Max.X), Y: vg.Length(height - area.Min.Y)},
	}
	return draw.Canvas{Canvas: &adapter{Painter: p}, Rectangle: rectangle}
}

// adapter draws lines and level text, which is all that axes and a grid need.
type adapter struct {
	Painter
	pen canvas.Pen
}

func (a *adapter) SetLineWidth(w vg.Length) { a.pen.Width = float64(w) }
func (a *adapter) SetColor(c color.Color)   { a.pen.Colour = color.NRGBAModel.Convert(c).(color.NRGBA) }

func (*adapter) SetLineDash([]vg.Length, vg.Length)  {}
func (*adapter) Rotate(float64)                      {}
func (*adapter) Translate(vg.Point)                  {}
func (*adapter) Scale(float64, float64)              {}
func (*adapter) Push()                               {}
func (*adapter) Pop()                                {}
func (*adapter) Fill(vg.Path)                        {}
func (*adapter) DrawImage(vg.Rectangle, image.Image) {}

func (a *adapter) point(p vg.Point) field.Point { return pt(float64(p.X), a.Size().Y-float64(p.Y)) }

func (a *adapter) Stroke(path vg.Path) {
	line := make([]field.Point, len(path))
	for k, part := range path {
		line[k] = a.point(part.Pos)
	}
	a.Line(a.pen, line...)
}

func (a *adapter) FillString(face font.Face, at vg.Point, s string) {
	a.Text(a.point(at), s, canvas.TextStyle{Colour: a.pen.Colour, Size: float64(face.Font.Size), Typeface: a.Typeface})
}
