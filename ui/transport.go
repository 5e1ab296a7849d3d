package ui

import (
	"fmt"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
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
	speed     *picker[float64]
	stopwatch *button
}

func newTransport(run *workspace.Run, settings *workspace.Settings, done func()) *transport {
	t := &transport{
		run:       run,
		settings:  settings,
		play:      newButton("", run.TogglePlaying),
		reverse:   newIconButton("", theme.MediaFastRewindIcon(), run.Reverse),
		speed:     newPicker(speedLabel(workspace.Speeds[0]), speedLabel, thenDone(settings.SetSpeed, done)),
		stopwatch: newIconButton("", theme.HistoryIcon(), run.ToggleStopwatch),
	}
	t.box = container.NewHBox(
		atLeast(78, 0, t.play),
		newIconButton("", theme.MediaSkipNextIcon(), run.Step),
		newIconButton("", theme.MediaReplayIcon(), run.Reset),
		t.reverse,
		t.speed,
		atLeast(98, 0, t.stopwatch),
		widget.NewSeparator(),
	)
	return t
}

func (t *transport) refresh() {
	watch := t.run.Stopwatch
	setPlaying(t.play, t.run.Playing)
	setButton(t.reverse, "", t.run.Backwards, widget.MediumImportance)
	t.speed.show(t.settings.Speed, workspace.Speeds)
	setButton(t.stopwatch, units.Format(watch.Elapsed, "s", 3), watch.Running, widget.MediumImportance)
}
