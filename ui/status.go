package ui

import (
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/devices"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/units"
)

const noticeTime = 6 * time.Second

// statusBar reads out the pointer and the clock, and says what needs saying.
type statusBar struct {
	lab                     *lab
	box                     fyne.CanvasObject
	readout, clock, message *widget.Label

	notice     string
	importance widget.Importance
	expires    time.Time
	counted    time.Time // when the pictures were last counted
	pictures   int
	fps        float64
	outdated   *frame.Frame // the one on show, if it is of an older scene
	outdatedAt time.Time
}

func newStatusBar(l *lab) *statusBar {
	line := func() *widget.Label { return &widget.Label{Truncation: fyne.TextTruncateEllipsis} }
	b := &statusBar{lab: l, readout: line(), clock: line(), message: line()}
	b.box = container.NewBorder(nil, nil, container.NewHBox(atLeast(305, 0, b.readout), atLeast(265, 0, b.clock)), nil, b.message)
	return b
}

// tell shows a notice for a while.
func (l *lab) tell(notice string, importance widget.Importance) {
	b := l.statusBar
	b.notice, b.importance, b.expires = notice, importance, time.Now().Add(noticeTime)
	show := func() {
		if b.refresh(); l.presentation.on {
			l.view.redraw()
		}
	}
	show()
	l.after(noticeTime+readoutInterval, show)
}

func (b *statusBar) currentNotice() string {
	if time.Now().After(b.expires) {
		return ""
	}
	return b.notice
}

// complain shows an error, if there is one, as a notice.
func (l *lab) complain(err error) {
	if err != nil {
		l.tell(sentence(err), widget.DangerImportance)
	}
}

// messages returns what is wrong with the picture, the worst first.
func (l *lab) messages() (messages []string) {
	if err := l.status.Err; err != nil {
		messages = append(messages, sentence(err))
	}
	if why := l.status.WhyCPU; why != nil && (l.side.Device != devices.Auto || len(l.top.devices) > 1) {
		messages = append(messages, "Using the CPU: "+why.Error())
	}
	if f := l.status.Frame; f != nil && !l.status.Preview {
		for _, w := range frame.Texts(f.Warnings) {
			messages = append(messages, "⚠ "+strings.ToUpper(w[:1])+w[1:])
		}
	}
	return messages
}

// hint says what the pointer and the keys would do now.
func (l *lab) hint() string {
	switch _, holding := l.editor.Held(); {
	case l.plots.modes.rough:
		return l.plots.modes.progress()
	case l.hidden:
		return "The field is hidden: B reveals it"
	case l.scene().View.Surface:
		return "Drag, or use the arrow keys, to turn the surface; Z returns to the plane"
	case l.scene().View.Spectrum:
		return "Scroll to zoom, and drag to pan; X returns to the field"
	case holding:
		return "Arrows move this handle, < and > pick another, and Escape lets go"
	}
	return l.editor.Tool.Hint
}

func (b *statusBar) refresh() {
	l := b.lab
	setText(b.readout, l.view.readout())
	setText(b.clock, b.timing())
	text, importance := l.hint(), widget.MediumImportance
	switch messages, f := l.messages(), l.status.Frame; {
	case b.currentNotice() != "":
		text, importance = b.notice, b.importance
	case l.status.Err != nil:
		text, importance = messages[0], widget.DangerImportance
	case len(messages) > 0:
		text, importance = messages[0], widget.WarningImportance
	case l.playing && l.status.Pace < 0.9 && l.status.Pace > 0:
		text, importance = fmt.Sprintf("The solver lags, at %.0f%% of this speed: use fewer cells or float32", 100*l.status.Pace), widget.WarningImportance
	case l.backwards:
		text = "Time runs backwards. What damping and absorbers have taken does not return"
	case f != nil && f.Comparison != nil && f.Comparison.Differing > 0:
		c := f.Comparison
		text = fmt.Sprintf("Largest difference %s at (%.3g, %.3g), RMS %s: %s", units.Format(c.MaxAbs, f.Field.Unit, 3), c.At.X, c.At.Y,
			units.Format(c.RMS, f.Field.Unit, 3), c.Verdict)
	case f != nil && f.Comparison != nil:
		text = fmt.Sprintf("%s and %s are %s", f.Engine, f.Comparison.Engine, f.Comparison.Verdict)
	}
	if b.message.Importance != importance {
		b.message.Importance, b.message.Text = importance, ""
	}
	setText(b.message, render.Typeset(text))
}

// overdue reports whether the picture has been behind the scene for long enough to notice. It looks again until it is not.
func (b *statusBar) overdue() bool {
	l := b.lab
	f := l.status.Frame
	if l.status.Err != nil || f.Scene.Equal(l.scene()) {
		b.outdated = nil
		return false
	}
	if f != b.outdated {
		b.outdated, b.outdatedAt = f, time.Now()
	}
	l.refreshSoon()
	return time.Since(b.outdatedAt) > time.Second/2
}

func (b *statusBar) timing() string {
	l := b.lab
	f := l.status.Frame
	if elapsed := time.Since(b.counted).Seconds(); elapsed > 0.7 {
		b.fps, b.pictures, b.counted = float64(l.view.shown-b.pictures)/elapsed, l.view.shown, time.Now()
	}
	switch {
	case f == nil:
		return "Preparing the solver…"
	case l.isFile():
		return ""
	case l.status.Preview:
		return "coarse preview"
	case b.overdue():
		return "computing…"
	case !l.isMembrane():
		return "computed in " + units.Format(l.status.Cost.Seconds(), "s", 2)
	}
	text := fmt.Sprintf("t = %s   step %d", units.Format(f.Time, "s", 3), f.Step)
	if l.playing {
		text += fmt.Sprintf("   %.0f fps", b.fps)
	}
	return text
}
