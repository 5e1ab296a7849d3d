package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
	"fieldlab/sim/field"
)

const chartEm = 11.5

// chartView is a live plot. The pointer or the arrow keys read its values, the wheel zooms, and a drag pans.
type chartView struct {
	picture
	view    render.ChartView
	keyed   bool   // whether every curve is named, even if that takes room from the plot
	changed func() // is called when the zoom or the peaks have
}

// newChartView takes a function that returns another, which makes the chart away from Fyne's goroutine, or nil.
func newChartView(
	tasks *workspace.Tasks, settings *workspace.Settings, chart func() func() *render.Chart, changed func(),
) *chartView {
	c := &chartView{}
	c.setUp(tasks, settings, chart, changed)
	return extended(c)
}

func (c *chartView) setUp(
	tasks *workspace.Tasks, settings *workspace.Settings, chart func() func() *render.Chart, changed func(),
) {
	c.changed = changed
	c.prepare(tasks, fyne.NewSize(200, 90), func() (render.Drawing, render.Style) {
		style := screenStyle(settings.Dark, chartEm)
		build := chart()
		view := c.view
		keyed := c.keyed
		if build == nil {
			return nil, style
		}
		return lazy(func() render.Drawing {
			built := build()
			built.View = view
			if keyed {
				return render.Keyed{Chart: built}
			}
			return built
		}), style
	})
}

func (c *chartView) area() field.Box {
	return field.Box{Max: onCanvas(fyne.NewPos(c.Size().Components()))}
}

func (c *chartView) look(view render.ChartView) {
	c.view = view
	c.redraw()
	c.changed()
}

func (c *chartView) togglePeaks() {
	view := c.view
	view.Peaks = !view.Peaks
	c.look(view)
}

func (c *chartView) fit() { c.look(render.ChartView{Peaks: c.view.Peaks, Cursor: c.view.Cursor}) }

func (c *chartView) point(at *field.Point) {
	c.view.Cursor = at
	c.redraw()
}

func (c *chartView) MouseIn(e *desktop.MouseEvent)    { c.point(new(onCanvas(e.Position))) }
func (c *chartView) MouseMoved(e *desktop.MouseEvent) { c.point(new(onCanvas(e.Position))) }
func (c *chartView) MouseOut()                        { c.point(nil) }
func (c *chartView) FocusGained()                     { c.point(new(c.area().Centre())) }
func (c *chartView) FocusLost()                       { c.point(nil) }
func (c *chartView) DoubleTapped(*fyne.PointEvent)    { c.fit() }
func (c *chartView) DragEnd()                         {}

func (c *chartView) Dragged(e *fyne.DragEvent) {
	c.view.Cursor = new(onCanvas(e.Position))
	c.look(c.view.Panned(c.area(), chartEm, float64(e.Dragged.DX)))
}

func (c *chartView) Scrolled(e *fyne.ScrollEvent) {
	c.look(c.view.Zoomed(c.area(), chartEm, float64(e.Position.X), wheelDoublings(e)))
}

// cursor returns where that is, or else the middle.
func (c *chartView) cursor() field.Point {
	if c.view.Cursor == nil {
		return c.area().Centre()
	}
	return *c.view.Cursor
}

func (c *chartView) TypedRune(r rune) {
	switch r {
	case '+', '=':
		c.look(c.view.Zoomed(c.area(), chartEm, c.cursor().X, 0.5))
	case '-':
		c.look(c.view.Zoomed(c.area(), chartEm, c.cursor().X, -0.5))
	case '0':
		c.fit()
	default:
		passRune(c, r)
	}
}

func (c *chartView) TypedKey(e *fyne.KeyEvent) {
	passKey(c, e, c.moveCursor, fyne.KeyLeft, fyne.KeyRight)
}

// moveCursor pans instead, where the cursor would leave the curves.
func (c *chartView) moveCursor(e *fyne.KeyEvent) {
	const stride = 8
	shift := arrows[e.Name].Scale(stride)
	at := c.cursor().Add(shift)
	if at.X < 5*chartEm || at.X > c.area().Max.X-2*chartEm {
		c.look(c.view.Panned(c.area(), chartEm, -shift.X))
		return
	}
	c.point(&at)
}
