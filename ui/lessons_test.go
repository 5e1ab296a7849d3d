package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"fieldlab/internal/check"
	"fieldlab/internal/lessons"
	"fieldlab/internal/render"
)

func openLesson(t *testing.T, name string) *lessonPage {
	app := test.NewTempApp(t)
	app.Settings().SetTheme(look{})
	p := newLessonPage(app, check.Must(lessons.Find(name))(t))
	t.Cleanup(func() {
		p.workers.Wait()
		p.window.Close()
	})
	return p
}

// act does something on the page, and waits for the work that it starts. The test driver has no main thread, so that
// work is held back until the action is over.
func (p *lessonPage) act(action func()) {
	p.turn.Lock()
	action()
	p.turn.Unlock()
	p.workers.Wait()
}

func (p *lessonPage) expect(t *testing.T, finding, status string) {
	t.Helper()
	if got := p.views.Items[0].Content.(*lessonView).finding.Text; !strings.Contains(got, finding) {
		t.Errorf("the finding is %q, and should hold %q", got, finding)
	}
	if !strings.Contains(p.status.Text, status) || p.run.Text != "Run" {
		t.Errorf("the status is %q beside the button %q, and should hold %q", p.status.Text, p.run.Text, status)
	}
}

func TestLessonPagesFitASmallScreen(t *testing.T) {
	for _, lesson := range lessons.All() {
		if size := openLesson(t, lesson.Name).window.Content().MinSize(); size.Width > 1260 || size.Height > 360 {
			t.Errorf("%s needs %v before its pictures", lesson.Name, size)
		}
	}
}

func TestLessonControlsRunTheLesson(t *testing.T) {
	p := openLesson(t, "round-trip")
	p.controls.entries["cells"].SetText("128")
	p.act(func() { p.device.SetSelected("cpu") })
	p.expect(t, "4.506e+10, and the right one at 0.3989", "Ran on the CPU")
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
	view := p.views.Items[0].Content.(*lessonView)
	view.latest(900, 300)
	p.workers.Wait()
	picture, green := view.latest(900, 300), 0
	for k := range 900 * 300 {
		if r, g, b, _ := picture.At(k%900, k/900).RGBA(); [3]uint8{uint8(r), uint8(g), uint8(b)} == lessonGreen() {
			green++
		}
	}
	if green == 0 {
		t.Error("the right program's curve is missing")
	}

	path := filepath.Join(t.TempDir(), "errors.csv")
	p.act(func() { p.save(path, p.result.SaveTable) })
	if text := string(check.Must(os.ReadFile(path))(t)); !strings.HasPrefix(text, "n,log10_abs,chain_error") {
		t.Errorf("the table starts with %.40q", text)
	}
	p.act(func() { p.save(filepath.Join(path, "below.csv"), p.result.SaveTable) })
	p.expect(t, "n = 128", "Not saved")
}

func lessonGreen() [3]uint8 {
	c := render.SeriesColour(0)
	return [3]uint8{c.R, c.G, c.B}
}
