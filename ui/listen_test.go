package ui

import (
	"context"
	"errors"
	"os"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/check"
	"fieldlab/internal/document"
	"fieldlab/internal/physics"
	"fieldlab/internal/sound"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// listener is a user whose speaker plays only when the test takes its samples.
type listener struct {
	*user
	fill func([]float32)
}

func useSpeaker(t *testing.T, speaker sound.Speaker) {
	usual := loudspeaker
	loudspeaker = speaker
	t.Cleanup(func() { loudspeaker = usual })
}

func userOfExample(t *testing.T, name string, cells int) *user {
	u := newUser(t, physics.Membrane)
	d := check.Must(document.Open(name))(t)
	d.Scene.Domain.Cells = cells
	u.show(workspace.JustRead(d))
	u.settle()
	return u
}

func newListener(t *testing.T, example string, cells int) *listener {
	fills := make(chan func([]float32), 1)
	useSpeaker(t, func(ctx context.Context, _ int, fill func([]float32)) error {
		fills <- fill
		<-ctx.Done()
		return nil
	})
	u := userOfExample(t, example, cells)
	test.Tap(u.panels.listen.toggle)
	return &listener{u, <-fills}
}

func (l *listener) take(seconds float64) []float32 {
	samples := make([]float32, int(seconds*sound.Rate))
	for block := range slices.Chunk(samples, 1000) {
		l.fill(block)
	}
	return samples
}

func loudnessOf(samples []float32) float64 { return float64(slices.Max(samples)) }

// blow waits for a sound, and returns all of it.
func (l *listener) blow() []float32 {
	l.t.Helper()
	l.until("a sound", func() bool { return loudnessOf(l.take(0.005)) > 0 })
	return l.take(4)[:sound.Rate/4]
}

func (l *listener) expectSilence() {
	l.t.Helper()
	l.settle()
	check.Near(l.t, "the loudness", loudnessOf(l.take(1)[sound.Rate/2:]), 0, 0)
}

func strengthAt(samples []float32, frequency float64) float64 {
	return check.Amplitude(samples, frequency/sound.Rate)
}

// The notes of a square drum of 1 m, at a pitch of 300.
const firstNote, secondNote = 212.1, 335.3

func TestAStruckDrumRingsOnceWithTheTimbreOfThePlace(t *testing.T) {
	l := newListener(t, "struck-drum", 48)
	first := l.blow()
	check.Near(t, "off the centre", strengthAt(first, secondNote)/strengthAt(first, firstNote), 0.9, 0.2)
	l.expectSilence()

	l.press("k")
	l.drag(at(0, 0))
	centre := l.blow()
	check.Near(t, "at the centre", strengthAt(centre, secondNote)/strengthAt(centre, firstNote), 0, 0.03)
	l.expectSilence()
}

func TestAModeIsHeardAloneEachTimeItIsChosen(t *testing.T) {
	l := newListener(t, "struck-drum", 48)
	l.blow()
	l.panels.plots.open(modesPage)
	l.until("the modes", func() bool { return l.Modes.Found != nil })
	for range 2 {
		l.refresh()
		test.Tap(find[*button](l.panels.plots.gallery.row)[1])
		mode := l.blow()
		check.Near(t, "the lowest note", strengthAt(mode, firstNote)/strengthAt(mode, secondNote), 0, 1e-3)
		l.until("the mode to swing", func() bool { return l.frame().Step > 10 })
	}
}

func TestModesAreNamedAsTheyAreHeard(t *testing.T) {
	l := newListener(t, "struck-drum", 48)
	l.panels.plots.open(modesPage)
	l.until("the modes", func() bool { return l.Modes.Found != nil && !l.Modes.Found.Rough })
	for _, want := range []string{"1: 212.1 Hz", "1: 707 mHz"} {
		l.refresh()
		got := find[*widget.Label](l.panels.plots.gallery.row)[0].Text
		if got != want {
			t.Errorf("the lowest mode is %q, want %q", got, want)
		}
		l.press("F8")
	}
}

func TestASmallerDrumIsHigherAtTheSamePitch(t *testing.T) {
	l := newListener(t, "struck-drum", 48)
	l.blow()
	l.change(func(s *scene.Scene) { s.Domain.Min, s.Domain.Max = at(-0.25, -0.25), at(0.25, 0.25) })
	small := l.blow()
	check.Near(t, "the old note", strengthAt(small, firstNote)/strengthAt(small, 2*firstNote), 0, 1e-2)
	if l.panels.listen.pitch.Text != "×300" {
		t.Errorf("the pitch reads %q", l.panels.listen.pitch.Text)
	}
	l.choose(l.panels.listen.pitch, "150 times as high")
	lower := l.blow()
	check.Within(t, "an octave lower", strengthAt(lower, firstNote), strengthAt(small, 2*firstNote), 0.3)
}

// tone returns the strength of some frequency, once the sound has followed the newest frame.
func (l *listener) tone(frequency float64) float64 {
	l.settle()
	return strengthAt(l.take(1.3)[sound.Rate*3/10:], frequency)
}

func TestTheMicrophoneFadesAsItIsDraggedIntoAFringe(t *testing.T) {
	l := newListener(t, "walking-through-fringes", 200)
	l.Settings.SetSpeed(16)
	l.until("the wave to settle", func() bool { return l.frame().Time > 2 })
	loud := l.tone(400)
	check.Near(t, "on the axis", loud, 0.13, 0.03)
	l.mouseDown(at(0.6, 0))
	quietest := loud
	for _, y := range []float64{0.095, 0.1, 0.105, 0.11} { // so coarse a grid moves the lane a little
		l.mouseTo(at(0.6, y))
		quietest = min(quietest, l.tone(400))
	}
	check.Near(t, "in the first lane", quietest/loud, 0, 0.07)
	l.mouseTo(at(0.6, 0.21))
	check.Near(t, "beyond it", l.tone(400)/loud, 1, 0.1)
	l.mouseUp()

	test.Tap(l.panels.listen.mute)
	l.expectSilence()
	l.press("F9")
	check.Near(t, "after the mute", l.tone(400)/loud, 1, 0.1)
	l.press("Space")
	l.expectSilence()
	l.expectStatus("paused", widget.MediumImportance)
}

func TestTwoFrequenciesAreBothHeard(t *testing.T) {
	l := newListener(t, "hearing-beats", 150)
	l.until("a sound", func() bool { return loudnessOf(l.take(0.005)) > 0 })
	check.Near(t, "the lower", l.tone(400), 0.08, 0.03)
	check.Within(t, "the higher", l.tone(402), l.tone(400), 0.02)
}

func TestWithoutASoundDeviceThereIsOneMessageAndTheRestWorks(t *testing.T) {
	useSpeaker(t, func(context.Context, int, func([]float32)) error { return errors.New("there is no sound device") })
	u := userOfExample(t, "struck-drum", 48)
	u.press("F8")
	u.until("the failure", func() bool { return !u.Listen.On })
	u.expectStatus("There is no sound device", widget.WarningImportance)
	u.expectNoDialog()

	u.commands.run(saveSound)
	u.answer("Save")
	u.until("the file", func() bool { return u.Notices.Current.Level == workspace.Success })
	size := check.Must(os.Stat(u.path("struck-drum.wav")))(t).Size()
	check.Within(t, "two seconds of 16 bits", float64(size), 2*2*sound.Rate, 1e-3)
}

func TestALectureKeepsItsTimelineWhileListening(t *testing.T) {
	l := newListener(t, "struck-drum", 48)
	l.press("F5")
	for _, screen := range []fyne.Size{{Width: 1366, Height: 768}, {Width: 1024, Height: 768}} {
		l.window.Resize(screen)
		l.refresh()
		width := l.stage.scrubber.Size().Width
		if width < screen.Width/12 {
			t.Errorf("on a screen of %v the timeline is %g long", screen, width)
		}
	}
}
