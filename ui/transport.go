package ui

import (
	"fmt"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/units"
	"fieldlab/internal/workspace"
)

func speedLabel(speed float64) string {
	fractions := map[float64]string{1.0 / 16: "1/16×", 0.25: "¼×", 0.5: "½×"}
	if label, ok := fractions[speed]; ok {
		return label
	}
	if math.IsInf(speed, 1) {
		return "max"
	}
	return fmt.Sprintf("%g×", speed)
}

// transport is the controls of time.
type transport struct {
	run      *workspace.Run
	settings *workspace.Settings

	box       fyne.CanvasObject
	play      *button
	reverse   *button
	speed     *button
	stopwatch *button
	strobe    *button
}

func newTransport(run *workspace.Run, settings *workspace.Settings, done func()) *transport {
	speeds := func() []*fyne.MenuItem {
		return choices(workspace.Speeds, settings.Speed, speedLabel, thenDone(settings.SetSpeed, done))
	}
	strobes := func() []*fyne.MenuItem {
		return choices(workspace.Strobes, run.Strobe, workspace.Strobe.String, thenDone(run.SetStrobe, done))
	}
	t := &transport{
		run:       run,
		settings:  settings,
		play:      newFlatButton("", playIcon, withKey("Play or pause", "Space"), run.TogglePlaying),
		reverse:   newFlatButton("", reverseIcon, withKey("Reverse time", ","), run.Reverse),
		speed:     newMenuButton(nil, "Speed", speeds),
		strobe:    newMenuButton(strobeIcon, withKey("Stroboscope", "*"), strobes),
		stopwatch: newFlatButton("", watchIcon, withKey("Stopwatch", "u"), run.ToggleStopwatch),
	}
	t.play.lit = true
	t.stopwatch.Alignment = widget.ButtonAlignLeading
	t.box = inRow(
		atLeast(78, 0, t.play),
		newFlatButton("", stepBackIcon, withKey("Step back", ";"), run.StepBack),
		newFlatButton("", stepIcon, withKey("Step", "."), run.Step),
		newFlatButton("", resetIcon, withKey("Back to the start", "Home"), run.Reset),
		t.reverse,
		t.speed,
		t.strobe,
		t.stopwatch,
	)
	return t
}

func (t *transport) refresh() {
	setPlaying(t.play, t.run.Playing)
	setLit(t.reverse, t.run.Backwards)
	setVisible(t.strobe, t.run.HasStrobe(), t.box)
	setLit(t.strobe, t.run.Strobe != workspace.StrobeOff)
	setLabel(t.speed, speedLabel(t.settings.Speed))
	watch := t.run.Stopwatch
	elapsed := ""
	if watch.Running || watch.Elapsed != 0 {
		elapsed = units.Format(watch.Elapsed, "s", 3)
		t.stopwatch.width = 92 // so that its neighbours hold still
	}
	setButton(t.stopwatch, elapsed, watch.Running, widget.LowImportance)
}
