package ui

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"fieldlab/internal/check"
	"fieldlab/internal/lessons"
	"fieldlab/internal/physics"
	"fieldlab/internal/render"
)

// student drives the page of a lesson.
type student struct {
	*lessonPage
	user *user
}

func (u *user) study(name string) student {
	p := newLessonPage(u.app, u.Tasks, u.Settings, check.Must(lessons.Find(name))(u.t))
	u.t.Cleanup(func() {
		p.window.Close()
		p.tasks.Wait()
	})
	return student{p, u}
}

func openLesson(t *testing.T, name string) student {
	return newUser(t, physics.Electrostatics).study(name)
}

// act does something on the page, and waits for the work that it starts.
func (p student) act(action func()) {
	action()
	p.user.until("the lesson", func() bool { return !strings.HasSuffix(p.status.Text, "…") })
}

func (p student) expect(t *testing.T, finding, status string) {
	t.Helper()
	got := p.views.finding.Text
	if !strings.Contains(got, finding) {
		t.Errorf("the finding is %q, and should hold %q", got, finding)
	}
	if !strings.Contains(p.status.Text, status) || p.run.Text != "Run" {
		t.Errorf("the status is %q beside the button %q, and should hold %q", p.status.Text, p.run.Text, status)
	}
}

func TestLessonPagesFitASmallScreen(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	for _, lesson := range lessons.All() {
		p := u.study(lesson.Name)
		size := p.window.Content().MinSize().SubtractWidthHeight(0, p.views.picture.MinSize().Height)
		if size.Width > 1260 || size.Height > 360 {
			t.Errorf("%s needs %v besides its pictures", lesson.Name, size)
		}
	}
}

func TestLessonControlsRunTheLesson(t *testing.T) {
	p := openLesson(t, "round-trip")
	p.controls.entries["cells"].SetText("128")
	p.act(func() { p.device.SetSelected("cpu") })
	p.expect(t, "4.506×10¹⁰, and the right one at 0.3989", "Ran on the CPU")
	p.act(func() { p.controls.checks["sign"].SetChecked(true) }) // which turns the solve on
	p.expect(t, "hills into wells", "Ran on")
	p.act(func() { p.controls.checks["sign"].SetChecked(false) })
	p.expect(t, "4π²", "Ran on")
	p.act(func() { p.controls.checks["wavenumber"].SetChecked(false) })
	p.expect(t, "No mistake", "Ran on")

	p.controls.entries["cells"].SetText("3")
	p.act(func() { test.Tap(p.run) })
	p.expect(t, "No mistake", "from 8 to 8192")
}

func TestStoppedLessonKeepsItsPictures(t *testing.T) {
	p := openLesson(t, "quotient")
	p.act(p.start)
	p.controls.entries["n"].SetText("5")
	p.act(func() {
		test.Tap(p.run)
		test.Tap(p.run)
	})
	p.expect(t, "n = 128", "stopped")
}

func TestLessonIsDrawnAndExported(t *testing.T) {
	p := openLesson(t, "quotient")
	p.act(p.start)
	p.user.until("the picture", func() bool { return !p.views.picture.busy })
	green := render.SeriesColour(0)
	if !bytes.Contains(p.views.picture.front.Pix, []byte{green.R, green.G, green.B, 255}) {
		t.Error("the right program's curve is missing")
	}

	path := filepath.Join(t.TempDir(), "errors.csv")
	p.act(func() { p.save(path, p.result.SaveTable) })
	text := string(check.Must(os.ReadFile(path))(t))
	if !strings.HasPrefix(text, "n,log10_abs,chain_error") {
		t.Errorf("the table starts with %.40q", text)
	}
	p.act(func() { p.save(filepath.Join(path, "below.csv"), p.result.SaveTable) })
	p.expect(t, "n = 128", "Not saved")
}

func TestRaceIsPlayedAndScrubbed(t *testing.T) {
	p := openLesson(t, "race")
	p.controls.entries["cells"].SetText("64")
	p.controls.entries["steps"].SetText("3")
	p.act(p.start)
	v := p.views
	want := func(caption, button string) {
		t.Helper()
		drawn := v.drawing().(lessons.View).Title
		if !v.transport.Visible() || v.caption.Text != caption || v.play.Text != button || drawn != caption {
			t.Errorf("the film is at %q beside %q, want %q and %q", v.caption.Text, v.play.Text, caption, button)
		}
	}
	test.Tap(v.tabs.Objects[1].(fyne.Tappable))
	want("Step 1", "Pause")
	p.user.until("the end of the film", func() bool { return !v.playing })
	want("Step 3", "Play")
	test.Tap(v.play)
	want("Step 1", "Pause")
	v.scrubber.TypedKey(&fyne.KeyEvent{Name: fyne.KeyRight})
	want("Step 2", "Play")
}
