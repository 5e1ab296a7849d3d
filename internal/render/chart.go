package render

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"fieldlab/internal/canvas"
	"fieldlab/sim/field"
)

// Chart is a plot of curves. Values that cannot be drawn leave gaps.
type Chart struct {
	Title     string
	X, Y      ChartAxis
	Series    []Series
	Marks     []Mark
	WhenEmpty string // is shown if there is nothing to draw
}

// ChartAxis describes an axis. Its range grows to hold the data, and Min and Max too if they differ.
type ChartAxis struct {
	Name, Unit string
	Log        bool
	Min, Max   float64
}

// Series is one curve, with ascending X.
type Series struct {
	Name   string
	X, Y   []float64
	Colour int // for [SeriesColour]; negative for ink
	Dashed bool
}

// Mark is a label over the highest curve at X or, without a label, a vertical line.
type Mark struct {
	X     float64
	Label string
}

var lettering = text.Plain{Fonts: font.NewCache(font.Collection{{Font: font.Font{Typeface: canvas.FontName}, Face: canvas.Font()}})}

func (a ChartAxis) drawable(v float64) bool { return math.Abs(v) < 1e307 && (!a.Log || v > 1e-300) }

// setUp gives an axis of the plot its range and ticks. It reports false if there is nothing on it.
func (a ChartAxis) setUp(p Painter, axis *plot.Axis, lists [][]float64, count int, margin float64) bool {
	s := Scale{Kind: "linear", Min: math.Inf(1), Max: math.Inf(-1)}
	for _, values := range lists {
		for _, v := range values {
			if a.drawable(v) && (v < s.Min || v > s.Max) {
				s.Min, s.Max = min(s.Min, v), max(s.Max, v)
			}
		}
	}
	if s.Min > s.Max {
		return false
	}
	if a.Min < a.Max {
		s.Min, s.Max = min(s.Min, a.Min), max(s.Max, a.Max)
	}
	if a.Log {
		s.Kind, s.Min, s.Max, axis.Scale = "log", max(s.Min, s.Max*1e-20)/(1+10*margin), s.Max*(1+10*margin), plot.LogScale{}
	} else {
		s.Min, s.Max = s.Min-margin*(s.Max-s.Min), s.Max+margin*(s.Max-s.Min)
	}
	s.mend(1)
	ticks, unit := s.ticks(count, a.Unit)
	marks := make(plot.ConstantTicks, len(ticks))
	for k, t := range ticks {
		marks[k] = plot.Tick{Value: t.value, Label: t.label}
	}
	axis.Min, axis.Max, axis.Tick.Marker, axis.Label.Text, axis.Padding = s.Min, s.Max, marks, titled(a.Name, unit), 0
	axis.LineStyle = draw.LineStyle{Color: faded(p.Ink(), 0.8), Width: vg.Length(p.Em / 12)}
	axis.Tick.LineStyle, axis.Tick.Length = axis.LineStyle, vg.Length(0.35*p.Em)
	axis.Label.Padding = vg.Length(0.2 * p.Em)
	for _, style := range []*text.Style{&axis.Label.TextStyle, &axis.Tick.Label} {
		style.Color, style.Handler, style.Font = p.Ink(), lettering, font.Font{Typeface: canvas.FontName, Size: vg.Length(p.Em)}
	}
	return true
}

// DrawIn implements [Drawing].
func (c *Chart) DrawIn(p Painter, area field.Box) {
	area = field.Box{Min: area.Min.Add(pt(0.5*p.Em, 1.7*p.Em)), Max: area.Max.Sub(pt(1.2*p.Em, 0.3*p.Em))}
	var xs, ys [][]float64
	for _, s := range c.Series {
		xs, ys = append(xs, s.X), append(ys, s.Y)
	}
	chart := plot.New()
	if !c.X.setUp(p, &chart.X, xs, int(area.Size().X/(6*p.Em)), 0) || !c.Y.setUp(p, &chart.Y, ys, int(area.Size().Y/(2.2*p.Em)), 0.04) ||
		min(area.Size().X, 2*area.Size().Y) < 9*p.Em {
		p.Write(area.Centre(), c.WhenEmpty, 0.5, faded(p.Ink(), 0.6))
		return
	}
	heading := chart.Y.Label.Text // goes above the plot, where even a low one has room for it
	if chart.BackgroundColor, chart.Y.Label.Text = nil, ""; c.Title != "" {
		heading = c.Title + ": " + heading
	}
	grid := plotter.NewGrid()
	grid.Vertical = draw.LineStyle{Color: faded(p.Ink(), 0.1), Width: vg.Length(p.Em / 12)}
	grid.Horizontal = grid.Vertical
	chart.Add(grid, curves{c, p})
	top := p.Size().Y
	chart.Draw(draw.Canvas{Canvas: &adapter{Painter: p}, Rectangle: vg.Rectangle{
		Min: vg.Point{X: vg.Length(area.Min.X), Y: vg.Length(top - area.Max.Y)}, Max: vg.Point{X: vg.Length(area.Max.X), Y: vg.Length(top - area.Min.Y)},
	}})

	heading, at := shortened(heading, p.Em, area.Size().X), pt(area.Max.X, area.Min.Y-0.9*p.Em)
	p.Write(pt(area.Min.X, at.Y), heading, 0, p.Ink())
	for _, s := range slices.Backward(c.Series) {
		if width := canvas.TextWidth(s.Name, p.Em); s.Name != "" && at.X-width-3*p.Em > area.Min.X+canvas.TextWidth(heading, p.Em) {
			p.Write(at, s.Name, 1, p.Ink())
			p.Line(s.pen(p), at.Sub(pt(width+1.9*p.Em, 0)), at.Sub(pt(width+0.4*p.Em, 0)))
			at.X -= width + 3*p.Em
		}
	}
}

func (s Series) pen(p Painter) canvas.Pen {
	pen := p.Pen(p.Ink(), 1.2)
	if s.Colour >= 0 {
		pen = p.Pen(SeriesColour(s.Colour), 1.8)
	}
	if s.Dashed {
		pen.Dash = 0.4 * p.Em
	}
	return pen
}

// curves is the plotter of a chart's series and marks.
type curves struct {
	*Chart
	p Painter
}

func (c curves) Plot(area draw.Canvas, chart *plot.Plot) {
	p := c.p
	toX, toY := chart.Transforms(&area)
	top, bottom := p.Size().Y-float64(area.Max.Y), p.Size().Y-float64(area.Min.Y)
	box := field.Box{Min: pt(float64(area.Min.X), top), Max: pt(float64(area.Max.X), bottom)}
	p.Clip(box)
	defer p.Clip(field.Box{})
	for _, s := range c.Series {
		lines := [][]field.Point{nil}
		for k, x := range s.X {
			if last := &lines[len(lines)-1]; c.X.drawable(x) && c.Y.drawable(s.Y[k]) {
				*last = appendThinned(*last, pt(float64(toX(x)), p.Size().Y-float64(toY(s.Y[k]))), 1/p.Density())
			} else if len(*last) > 0 {
				lines = append(lines, nil)
			}
		}
		p.Stroke(lines, s.pen(p))
	}
	type labelled struct {
		text string
		at   field.Point
	}
	var peaks []labelled
	for _, m := range c.Marks {
		if x := float64(toX(m.X)); m.Label == "" {
			p.Line(canvas.Pen{Colour: faded(p.Ink(), 0.5), Width: p.Em / 12, Dash: p.Em / 4}, pt(x, top), pt(x, bottom))
		} else if y := c.highest(m.X); c.Y.drawable(y) {
			peaks = append(peaks, labelled{m.Label, pt(x, p.Size().Y-float64(toY(y)))})
		}
	}
	slices.SortFunc(peaks, func(a, b labelled) int { return cmp.Compare(a.at.Y, b.at.Y) })
	small, labels := Painter{p.Canvas, Style{p.Dark, 0.85 * p.Em}}, tags{within: box}
	for _, peak := range peaks {
		reach := box.Min.Add(small.tagReach(peak.text)).Add(pt(1, 1)) // a low plot has no room above its highest peak
		above, aside := pt(max(peak.at.X, reach.X), max(peak.at.Y-0.8*p.Em, reach.Y)), pt(reach.X-box.Min.X, 0)
		labels.add(small, peak.text, above, above.Sub(aside), above.Add(aside))
	}
	labels.flush()
}

// highest returns the largest value of any curve at the two samples round x.
func (c *Chart) highest(x float64) float64 {
	y := math.Inf(-1)
	for _, s := range c.Series {
		k, _ := slices.BinarySearch(s.X, x)
		y = max(y, field.RangeOf(s.Y[max(k-1, 0):min(k+1, len(s.Y))]).Max)
	}
	return y
}

// appendThinned adds a point to a line, but keeps only the two extremes of the points that share a pixel's width.
func appendThinned(line []field.Point, p field.Point, pixel float64) []field.Point {
	n := len(line)
	if n < 2 || math.Floor(line[n-2].X/pixel) != math.Floor(p.X/pixel) {
		return append(line, p)
	}
	if a, b := line[n-2], line[n-1]; (p.Y-b.Y)*(b.Y-a.Y) >= 0 {
		line[n-1] = p
	} else if (p.Y-a.Y)*(b.Y-a.Y) < 0 {
		line[n-2], line[n-1] = b, p
	}
	return line
}

// adapter lets gonum/plot, whose y points up, draw its axes and grid on a painter. They need no transforms.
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
	a.Text(a.point(at), s, canvas.TextStyle{Colour: a.pen.Colour, Size: float64(face.Font.Size)})
}
