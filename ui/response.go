package ui

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"fieldlab/internal/export"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/units"
	"fieldlab/internal/workspace"
)

// responsePanel plots the steady state at the probes against the frequency. A tap on the plot tunes the sources.
type responsePanel struct {
	response *workspace.Response
	display  *workspace.Display
	notices  *workspace.Notices

	box      *fyne.Container
	chart    *tuningChart
	toolbar  *fyne.Container
	part     *button
	from, to *entry
	stop     *button

	phase bool // whether that is plotted, in place of the amplitude
	drawn responseLook
}

// responseLook is all that the plot depends on.
type responseLook struct {
	found   *frame.Response
	phase   bool
	tuning  float64
	message string // in place of the curves, or below them
}

func newResponsePanel(w *workspace.Workspace) *responsePanel {
	r := &responsePanel{response: w.Response, display: w.Display, notices: w.Notices}
	r.chart = &tuningChart{tapped: r.tuneAt}
	r.chart.setUp(w.Tasks, w.Settings, func() func() *render.Chart { return r.look().chart }, w.Changes.Notify)
	extended(r.chart)
	r.part = newMenuButton(nil, "What is plotted", func() []*fyne.MenuItem {
		return choices([]bool{false, true}, r.phase, partLabel, func(phase bool) {
			r.phase = phase
			w.Changes.Notify()
		})
	})
	leave := func() { windowCanvas(r.box).Unfocus() }
	r.from = newEntry(r.commitRange, leave)
	r.to = newEntry(r.commitRange, leave)
	r.stop = newFlatButton("", cancelIcon, "", w.Response.Toggle)
	to := newCaption(" to", colourMuted)
	ends := inRow(atLeast(76, 0, r.from), atLeast(to.width()+gap, 0, to), atLeast(76, 0, r.to))
	r.toolbar = container.NewBorder(nil, nil, inRow(r.part, ends), r.stop)
	r.box = tight(nil, inset(gap, 4, r.toolbar), nil, nil, r.chart)
	return r
}

func partLabel(phase bool) string {
	if phase {
		return "Phase"
	}
	return "Amplitude"
}

// commitRange takes both ends together, so that they can be typed one after the other.
func (r *responsePanel) commitRange() {
	from, errFrom := units.Parse(r.from.Text, "Hz")
	to, errTo := units.Parse(r.to.Text, "Hz")
	if err := cmp.Or(errFrom, errTo); err != nil {
		r.notices.Complain(err)
		return
	}
	if err := r.response.SetRange(from, to); err != nil {
		r.notices.Complain(err)
		return
	}
	r.from.accept()
	r.to.accept()
	r.chart.fit()
}

func (r *responsePanel) look() responseLook {
	look := responseLook{found: r.response.Found, phase: r.phase, tuning: r.response.Tuning()}
	switch {
	case r.display.Hidden:
		return responseLook{}
	case r.response.Err != nil:
		look.message = sentence(r.response.Err)
	case r.response.Stopped:
		look.message = "The response was cancelled."
	case r.response.Searching():
		look.message = fmt.Sprintf("Finding the response… %.0f%%", 100*r.response.Progress)
	case look.found != nil && len(look.found.Warnings) > 0:
		look.message = "⚠ " + workspace.Sentence(strings.Join(frame.Texts(look.found.Warnings), "; and "))
	case look.found != nil:
		look.message = "Click a peak to tune the sources to it."
	}
	return look
}

// chart returns the plot, with a line at the frequency of the sources.
func (l responseLook) chart() *render.Chart {
	if l.found == nil {
		return &render.Chart{WhenEmpty: l.message}
	}
	chart := render.AmplitudeChart(l.found)
	if l.phase {
		chart = render.PhaseChart(l.found)
	}
	chart.Marks = append(chart.Marks, render.Mark{X: l.tuning})
	chart.Findings = []string{l.message}
	return chart
}

// tuneAt tunes the sources to the peak near an x of the plot or, if there is none, to the frequency right there.
func (r *responsePanel) tuneAt(x float64) {
	const reach = 1.2 * chartEm
	found := r.look().found
	if found == nil {
		return
	}
	frequencyAt := func(x float64) float64 {
		share := r.chart.view.ShareAt(r.chart.area(), chartEm, x)
		return (1-share)*found.Frequencies[0] + share*found.Frequencies[len(found.Frequencies)-1]
	}
	tapped := frequencyAt(x)
	chosen := tapped
	within := max(frequencyAt(x+reach)-tapped, tapped-frequencyAt(x-reach))
	for _, peak := range render.ResponsePeaks(found) {
		if math.Abs(peak-tapped) < within {
			chosen = peak
			within = math.Abs(peak - tapped)
		}
	}
	r.response.Tune(chosen)
}

// exportable returns the response that is on show, unless it is out of date.
func (r *responsePanel) exportable() *frame.Response {
	if r.response.Searching() {
		return nil
	}
	return r.response.Found
}

func (r *responsePanel) refresh(open bool) {
	r.response.Follow(open)
	if !open {
		return
	}
	band := r.response.Band()
	r.from.show(units.Format(band.From, "Hz", 6))
	r.to.show(units.Format(band.To, "Hz", 6))
	setLabel(r.part, partLabel(r.phase))
	if r.response.Searching() {
		r.stop.tip = "Cancel"
		setIcon(r.stop, cancelIcon)
	} else {
		r.stop.tip = "Start again"
		setIcon(r.stop, resetIcon)
	}
	setVisible(r.stop, r.response.Searching() || r.response.Stopped, r.toolbar)
	if r.drawn != r.look() {
		r.drawn = r.look()
		r.chart.redraw()
	}
}

// tuningChart is a plot that answers a tap, or Enter at its cursor.
type tuningChart struct {
	chartView
	tapped func(x float64)
}

func (c *tuningChart) Tapped(e *fyne.PointEvent) { c.tapped(float64(e.Position.X)) }

func (c *tuningChart) TypedKey(e *fyne.KeyEvent) {
	if e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter {
		c.tapped(c.cursor().X)
		return
	}
	c.chartView.TypedKey(e)
}

func (x *exporter) saveResponse(r *frame.Response) {
	figure := render.ResponseFigure{Response: r, Title: x.draft.Scene().Title}
	x.saveAs("-response", tableExtensions(), func(ctx context.Context, path string) error {
		return export.SaveResponse(ctx, path, figure, render.DefaultPage)
	})
}
