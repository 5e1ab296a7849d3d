package ui

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/live"
	"fieldlab/internal/units"
)

// The multiples of the normal speed, and their names.
var (
	speeds     = []float64{1.0 / 16, 0.25, 0.5, 1, 2, 4, 16, math.Inf(1)}
	speedNames = []string{"1/16×", "¼×", "½×", "1×", "2×", "4×", "16×", "max"}
)

// transport is the controls of a membrane's time.
type transport struct {
	lab            *lab
	box            fyne.CanvasObject
	play, reverse  *button
	speed          *choice
	stopwatch      *button
	started, timed float64 // on the stopwatch, in simulated seconds
	timing         bool
}

func newTransport(l *lab) *transport {
	t := &transport{lab: l, play: newButton("", l.togglePlay), reverse: newIconButton("", theme.MediaFastRewindIcon(), l.reverse)}
	t.speed = newChoice("1/16×", func(string) {
		l.set(func() { l.speed = speeds[t.speed.SelectedIndex()] })
		l.focusField()
	})
	t.stopwatch = newIconButton("", theme.HistoryIcon(), t.toggleStopwatch)
	t.box = container.NewHBox(atLeast(78, 0, t.play), newIconButton("", theme.MediaSkipNextIcon(), l.step),
		newIconButton("", theme.MediaReplayIcon(), l.reset), t.reverse, t.speed, atLeast(98, 0, t.stopwatch), widget.NewSeparator())
	return t
}

func (t *transport) toggleStopwatch() {
	if f := t.lab.status.Frame; f != nil {
		if t.timing = !t.timing; t.timing {
			t.started = f.Time
		}
		t.timed = f.Time - t.started
		t.refresh()
	}
}

func (t *transport) refresh() {
	l := t.lab
	setPlaying(t.play, l.playing)
	setButton(t.reverse, "", l.backwards, widget.MediumImportance)
	setChoice(t.speed, speedNames[slices.Index(speeds, l.speed)], speedNames)
	if f := l.status.Frame; t.timing && f != nil {
		t.timed = f.Time - t.started
	}
	setButton(t.stopwatch, units.Format(t.timed, "s", 3), t.timing, widget.MediumImportance)
}

func (l *lab) togglePlay() { l.set(func() { l.playing = !l.playing && l.isMembrane() }) }

func (l *lab) reverse() { l.set(func() { l.backwards, l.playing = !l.backwards, l.isMembrane() }) }

func (l *lab) reset() {
	l.update(func(r *live.Request, _ float64) { r.Reset, l.backwards = true, false })
}

func (l *lab) step() {
	l.update(func(r *live.Request, _ float64) {
		if l.playing = false; l.backwards {
			r.Steps--
		} else {
			r.Steps++
		}
	})
}
