package ui

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/frame"
	"fieldlab/internal/live"
	"fieldlab/internal/render"
	"fieldlab/internal/units"
	"fieldlab/internal/workspace"
	"fieldlab/sim/field"
)

var importances = map[workspace.Level]widget.Importance{
	workspace.Plain:   widget.MediumImportance,
	workspace.Success: widget.SuccessImportance,
	workspace.Warning: widget.WarningImportance,
	workspace.Failure: widget.DangerImportance,
}

// statusBar reads out the pointer and the clock, and says what needs saying.
type statusBar struct {
	draft     *workspace.Draft
	run       *workspace.Run
	display   *workspace.Display
	modes     *workspace.Modes
	listen    *workspace.Listen
	notices   *workspace.Notices
	pointer   func() *field.Point // in the plane, or nil
	pictures  func() int          // of the field, so far
	lookAgain func()              // asks for another refresh soon

	box     *fyne.Container
	readout *caption
	clock   *caption
	message *button // which shows itself whole on a click
	offer   *button // of float32, to a GPU that has nothing else or is much faster in it
	notice  workspace.Notice

	rate          rateMeter
	outdated      *frame.Frame // the one on show, if it is of an older scene
	outdatedSince time.Time
}

var levelColours = map[workspace.Level]fyne.ThemeColorName{
	workspace.Plain:   colourMuted,
	workspace.Success: theme.ColorNameSuccess,
	workspace.Warning: theme.ColorNameWarning,
	workspace.Failure: theme.ColorNameError,
}

// init finishes a bar whose models and functions have been set.
func (b *statusBar) init() {
	const clockWidth, readoutWidth = 190, 290
	b.readout = newCaption("", theme.ColorNameForeground)
	b.clock = newCaption("", colourMuted)
	b.message = newFlatButton("", nil, "", b.showWhole)
	b.message.Alignment = widget.ButtonAlignLeading
	b.offer = newFlatButton("Use float32", nil, "Compute on the GPU, with half the digits", b.run.UseFloat32)
	b.offer.Hide()
	arrange := func(size fyne.Size) {
		scale := min(size.Width/(clockWidth+readoutWidth+280), 1) // so that the message always has some room
		clock := clockWidth * scale
		start := clock + readoutWidth*scale
		lack := start + b.message.MinSize().Width - size.Width // which a long message takes from the room to spare
		if b.offer.Visible() {
			lack += b.offer.MinSize().Width + gap
		}
		fromReadout := min(max(lack, 0), spareRoom(b.readout, start-clock))
		fromClock := min(max(lack-fromReadout, 0), spareRoom(b.clock, clock-gap))
		start -= fromReadout + fromClock
		clock -= fromClock
		place(b.clock, gap, 0, clock-gap, size.Height)
		place(b.readout, clock, 0, start-clock, size.Height)
		end := size.Width
		if b.offer.Visible() {
			end -= b.offer.MinSize().Width + gap
		}
		place(b.message, start, 0, end-start, size.Height)
		place(b.offer, end, 0, b.offer.MinSize().Width, size.Height)
	}
	b.box = container.New(arrangement{arrange, fixedSize(0, controlSize)}, b.clock, b.readout, b.message, b.offer)
}

// spareRoom returns how much of a width a caption can do without. It goes in steps, so that what follows the caption
// does not tremble with each digit.
func spareRoom(c *caption, width float32) float32 {
	const step = 32
	needed := step * math.Ceil(float64(c.width())/step)
	if needed > 0 {
		needed += gap
	}
	return max(width-float32(needed), 0)
}

func (b *statusBar) refresh() {
	b.rate.count(b.pictures())
	defer b.box.Layout.Layout(nil, b.box.Size())
	b.readout.set(render.Typeset(b.pointerText()))
	b.clock.set(render.Typeset(b.clockText()))
	if b.offer.Visible() != b.run.OffersFloat32() {
		b.offer.Hidden = !b.offer.Hidden
		b.box.Refresh()
	}
	b.notice = b.mostUrgent()
	text := render.Typeset(strings.TrimPrefix(b.notice.Text, "⚠ "))
	count := len(b.everything())
	if count > 1 {
		text = fmt.Sprintf("1 of %d: %s", count, text)
	}
	colour := levelColours[b.notice.Level]
	if b.message.Text == text && b.message.colour == colour {
		return
	}
	b.message.colour = colour
	b.message.Icon = nil
	if b.notice.Level >= workspace.Warning {
		b.message.Icon = warningIcon
	}
	b.message.SetText(text)
}

// everything returns the notice on show, and every other problem.
func (b *statusBar) everything() []workspace.Notice {
	others := slices.DeleteFunc(b.run.Problems(), func(n workspace.Notice) bool { return n == b.notice })
	return append([]workspace.Notice{b.notice}, others...)
}

// showWhole opens all that there is to say, just above the message.
func (b *statusBar) showWhole() {
	texts := container.NewVBox()
	for _, notice := range b.everything() {
		label := paragraph(render.Typeset(notice.Text), importances[notice.Level])
		texts.Add(label)
	}
	c := windowCanvas(b.message)
	width := min(520, c.Size().Width-4*gap)
	texts.Resize(fyne.NewSize(width, 0)) // so that the labels know their heights
	height := min(texts.MinSize().Height, c.Size().Height/2) + 2*gap
	text := newReader(texts)
	popUp := widget.NewPopUp(text, c)
	popUp.Resize(fyne.NewSize(width+2*gap, height))
	at := fyne.CurrentApp().Driver().AbsolutePositionForObject(b.message)
	popUp.ShowAtPosition(at.SubtractXY(0, height+gap))
}

// pointerText describes what is under the pointer.
func (b *statusBar) pointerText() string {
	f := b.run.Status.Frame
	at := b.pointer()
	if at == nil || f == nil || f.Scene.View.Surface || !f.Bounds.Contains(*at) {
		return ""
	}
	unit := f.Field.AxisUnit
	text := fmt.Sprintf("x %s   y %s", units.Format(at.X, unit, 3), units.Format(at.Y, unit, 3))
	if b.run.Status.Err != nil { // the picture is of an older scene
		return text
	}
	value := f.ValueAt(*at)
	if f.Report != nil {
		value = render.Denoised(value, f.Report.Noise.In(f.Field.Unit))
	}
	if !math.IsNaN(value) && !b.display.Hidden {
		text += "   " + units.Format(value, f.Field.Unit, 4)
	}
	if f.Comparison != nil && f.Comparison.Differing > 0 {
		text += "   Δ " + units.Format(f.Comparison.Layer.Field.Value(*at), f.Field.Unit, 2)
	}
	return text
}

func (b *statusBar) clockText() string {
	status := b.run.Status
	f := status.Frame
	overdue := b.watchDelay()
	switch {
	case status.Err != nil:
		return "no result"
	case status.Wait.Driver:
		b.lookAgain()
		return fmt.Sprintf("Preparing the GPU… %.0f s", time.Since(status.Wait.Since).Seconds())
	case b.run.IsWaiting():
		return "computing…"
	case f == nil:
		return "Preparing the solver…"
	case b.draft.IsField():
		return ""
	case status.Preview:
		return "coarse preview"
	case overdue:
		return "computing…"
	case !b.draft.Evolves():
		return "computed in " + units.Format(status.Cost.Seconds(), "s", 2)
	}
	text := fmt.Sprintf("t = %s   ", units.Format(f.Time, "s", 3))
	if b.run.Playing {
		return text + fmt.Sprintf("%.0f fps", b.rate.perSecond)
	}
	if f.Flight != nil {
		return text
	}
	return text + fmt.Sprint("step ", f.Step)
}

// watchDelay reports whether the picture has been behind the scene for long enough to notice.
// It looks again until the picture has caught up.
func (b *statusBar) watchDelay() (overdue bool) {
	f := b.run.Status.Frame
	if f == nil || b.run.Status.Err != nil || !b.run.IsBehind() {
		b.outdated = nil
		return false
	}
	if f != b.outdated {
		b.outdated = f
		b.outdatedSince = time.Now()
	}
	b.lookAgain()
	return time.Since(b.outdatedSince) > time.Second/2
}

func (b *statusBar) mostUrgent() workspace.Notice {
	problems := b.run.Problems()
	status := b.run.Status
	switch {
	case b.notices.Current.Text != "":
		return b.notices.Current
	case status.Wait.StandIn:
		return workspace.Notice{Text: "This is the CPU's picture, while the driver compiles the GPU's kernels"}
	case b.run.IsWaiting():
		return workspace.Notice{Text: "The driver is compiling the GPU's kernels, as it does only at their first use"}
	case len(problems) > 0:
		return problems[0]
	case b.lags():
		return workspace.Notice{Text: lagText(status), Level: workspace.Warning}
	case b.run.Passage().Text != "":
		return b.run.Passage()
	case b.run.Backwards && b.draft.FieldEvolves():
		return workspace.Notice{Text: "Time runs backwards. What damping and absorbers have taken does not return"}
	case status.Replayed:
		return workspace.Notice{Text: "This replays the run: an edit goes on from here"}
	case status.Frame != nil && status.Frame.Comparison != nil:
		return workspace.Notice{Text: verdictText(status.Frame)}
	}
	return workspace.Notice{Text: b.hint()}
}

// lags reports whether the wave is seen to run more slowly than it should. A steady picture looks the same at any pace.
func (b *statusBar) lags() bool {
	status := b.run.Status
	standsStill := b.run.Strobe != workspace.StrobeOff || status.Frame != nil && status.Frame.Steady != 0
	return b.run.Playing && !standsStill && status.Pace > 0 && status.Pace < 0.9
}

func lagText(status live.Status) string {
	text := fmt.Sprintf("The solver lags, at %.0f%% of this speed: use fewer cells", 100*status.Pace)
	if status.Frame != nil && status.Frame.Engine.Precision == field.Float64 {
		text += " or float32"
	}
	return text
}

func verdictText(f *frame.Frame) string {
	c := f.Comparison
	if c.Differing == 0 {
		return fmt.Sprintf("%s and %s are %s", engineLabel(f.Engine), engineLabel(c.Engine), c.Verdict)
	}
	largest := units.Format(c.MaxAbs, f.Field.Unit, 3)
	rms := units.Format(c.RMS, f.Field.Unit, 3)
	return fmt.Sprintf("Largest difference %s at (%.3g, %.3g), RMS %s: %s", largest, c.At.X, c.At.Y, rms, c.Verdict)
}

// hint says what the pointer and the keys would do now.
func (b *statusBar) hint() string {
	view := b.draft.Scene().View
	_, holding := b.draft.Editor.Held()
	switch {
	case b.modes.Progress() != "":
		return b.modes.Progress()
	case b.display.Hidden:
		return "The field is hidden: B reveals it"
	case b.listen.Advice() != "":
		return b.listen.Advice()
	case view.Surface:
		return "Drag, or use the arrow keys, to turn the surface; Z returns to the plane"
	case view.Spectrum:
		return "Scroll to zoom, and drag to pan; X returns to the field"
	case holding:
		return "Arrows move this handle, < and > pick another, and Escape lets go"
	}
	return b.draft.Editor.Reworded(b.draft.Editor.Tool.Hint)
}

// rateMeter finds how fast a count grows, over long enough to be steady.
type rateMeter struct {
	perSecond float64
	last      int
	since     time.Time
}

func (m *rateMeter) count(total int) {
	elapsed := time.Since(m.since).Seconds()
	if elapsed > 0.7 {
		*m = rateMeter{perSecond: float64(total-m.last) / elapsed, last: total, since: time.Now()}
	}
}
