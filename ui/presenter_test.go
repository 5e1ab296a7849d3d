package ui

import (
	"os"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"fieldlab/internal/check"
	"fieldlab/internal/document"
	"fieldlab/internal/editor"
	"fieldlab/internal/physics"
	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// withSlides returns a user who has the first of three dipoles in a folder open, and their scenes.
func withSlides(t *testing.T) (*user, []scene.Scene) {
	u := newUser(t, physics.Electrostatics)
	var slides []scene.Scene
	for _, name := range []string{"a", "b", "c"} {
		s := u.scene()
		s.Title = "Slide " + name
		check.OK(t, document.Save(s, u.path(name+".toml")))
		slides = append(slides, s)
	}
	u.show(check.Must(workspace.Open(u.path("a.toml")))(t))
	u.settle()
	return u, slides
}

// scribble drags a charge and lets go of it, and returns the scene.
func (u *user) scribble() scene.Scene {
	u.t.Helper()
	u.settle()
	before := u.scene()
	u.moveCharge()
	if u.scene().Equal(before) {
		u.t.Fatal("the drag has changed nothing")
	}
	u.Draft.Edit(u.Draft.Editor.Deselect)
	return u.scene()
}

func (u *user) expectSlide(number string, s scene.Scene) {
	u.t.Helper()
	u.expectNoDialog()
	u.expectScene(s)
	if u.stage.number.text != number || u.stage.title.text != s.Title {
		u.t.Errorf("the stage shows %q as %q, want %q", u.stage.title.text, u.stage.number.text, number)
	}
}

func TestEditsInALectureAreOfferedOnceAtTheEnd(t *testing.T) {
	u, slides := withSlides(t)
	u.press("F5")
	first := u.scribble()
	u.press("Next")
	u.expectSlide("2 / 3", slides[1])
	u.scribble()
	u.press("Prior")
	u.expectSlide("1 / 3", first)
	u.press("Ctrl+Z")
	u.expectScene(slides[0])
	u.press("Ctrl+Y", "Next", "Next")
	last := u.scribble()

	u.press("Escape")
	ticks := find[*checkBox](u.dialog())
	if len(ticks) != 3 || u.Display.Presenting {
		t.Fatalf("%d slides are offered", len(ticks))
	}
	second := slices.IndexFunc(ticks, func(c *checkBox) bool { return c.Text == "Slide b (b.toml)" })
	test.Tap(ticks[second])
	u.answer("Save")
	u.expectNoDialog()
	u.expectInFile(u.path("a.toml"), first)
	u.expectInFile(u.path("b.toml"), slides[1])
	u.expectInFile(u.path("c.toml"), last)
	u.untilCopies(0)
	u.press("Ctrl+Q")
	u.expectNoDialog()
}

func TestNothingThatOpensASceneAsksDuringALecture(t *testing.T) {
	u, slides := withSlides(t)
	u.press("F5")
	edited := u.scribble()
	check.OK(t, document.Save(slides[2], u.path("a.toml")))
	u.files.lookAtFile()
	u.expectNoDialog()
	u.press("Ctrl+N")
	u.expectNoDialog()
	u.press("Next", "Prior", "Prior")
	u.expectSlide("1 / 4", edited)
	u.press("F5")
	u.answer("Save")
	u.expectDialog("another program")
}

func TestWorkFromBeforeALectureIsNoScratch(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	own := small(physics.Electrostatics)
	own.Name = "untitled"
	u.show(workspace.JustRead(own))
	before := u.scribble()
	u.press("F5", "]", "Delete", "Next", "Escape")
	u.answer("Discard all")
	u.expectScene(before)
	if !u.Draft.Unsaved() {
		t.Error("the work counts as saved")
	}
	u.press("F5", "Next", "Escape")
	u.expectNoDialog()
	u.expectScene(before)
}

func TestCrashInALectureLosesNoSlide(t *testing.T) {
	u, _ := withSlides(t)
	u.press("F5")
	first := u.scribble()
	u.press("Next")
	second := u.scribble()
	u.press("Next")
	u.Close() // without the last words that a crash has no time for
	var restored []string
	for range 2 {
		next := newUserIn(t, u.folder, physics.Membrane)
		next.answer("Restore")
		restored = append(restored, next.scene().Text())
	}
	if !slices.Contains(restored, first.Text()) || !slices.Contains(restored, second.Text()) {
		t.Errorf("these were restored:\n%s", restored)
	}
}

func TestSlidesThatWerePutOffAreOfferedOnQuitting(t *testing.T) {
	u, _ := withSlides(t)
	u.press("F5")
	first := u.scribble()
	u.press("Next", "Escape", "Escape")
	u.expectNoDialog()
	u.press("Prior")
	u.expectScene(first)
	u.press("Ctrl+S", "Next", "F5")
	u.scribble()
	u.press("Next", "Ctrl+Q")
	u.answer("Not now")
	u.press("Ctrl+Q")
	u.answer("Discard all")
	u.close()
	if len(u.copies()) > 0 || len(check.Must(os.ReadDir(u.folder))(t)) != 3 {
		t.Errorf("%v are left", u.copies())
	}
}

func TestNoToolStaysArmedUnseen(t *testing.T) {
	u, _ := withSlides(t)
	expectTool := func(id editor.ToolID, shown string) {
		t.Helper()
		chip := u.stage.tool
		if u.Draft.Editor.Tool.ID != id || chip.Visible() != (shown != "") || !strings.Contains(chip.Text, shown) {
			t.Fatalf("the tool is %s, and the stage says %q", u.Draft.Editor.Tool.Name, chip.Text)
		}
	}
	u.press("c", "F5")
	expectTool(editor.SelectTool, "")
	u.scribble()
	u.press("o")
	expectTool(editor.ProbeTool, "Probe")
	u.press("Next", "Prior")
	expectTool(editor.SelectTool, "")
	u.press("o", "Escape")
	expectTool(editor.SelectTool, "")
	if !u.Display.Presenting {
		t.Error("Escape has ended the lecture, and not just put the tool away")
	}
}

func TestWindowHasItsOwnSizeAfterALecture(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	size := fyne.NewSize(1111, 666)
	u.window.Resize(size)
	field := u.panels.field.Size()
	u.press("F5")
	u.window.Resize(fyne.NewSize(1920, 1080)) // as the system does
	u.press("Escape")
	u.close()
	stored := fyne.NewSize(float32(u.Settings.Width), float32(u.Settings.Height))
	if u.window.Canvas().Size() != size || stored != size || u.panels.field.Size() != field {
		t.Errorf("the window has %v and its field %v, and %v is stored",
			u.window.Canvas().Size(), u.panels.field.Size(), stored)
	}
}

func TestMarginShowsTheChosenPlotAndReadings(t *testing.T) {
	u, _ := withSlides(t)
	m := u.stage.margin
	untilGauge := func(k int, name, value string) {
		t.Helper()
		u.until(name+" to read "+value, func() bool {
			return m.gauges[k].name.text == name && strings.HasSuffix(m.gauges[k].value.text, value)
		})
	}
	u.press("F5")
	untilGauge(0, "Charge 1: force", "59.9 nN/m") // q²/(2πεd)
	u.press("b")
	untilGauge(0, "Charge 1: force", "?")
	u.press("b")
	u.Lecture.TogglePin(workspace.Pin{Measure: render.Energy})
	untilGauge(2, "Stored energy", "J/m")
	narrow := u.panels.field.Size().Width
	if m.page() != cutPage || !m.chart.Visible() || m.box.Position().X < narrow {
		t.Fatalf("the margin at %v has the page %d", m.box.Position(), m.page())
	}

	u.press("t")
	items := m.readingItems(func() {})
	items[len(items)-1].Action()
	if m.box.Visible() || u.panels.field.Size().Width != u.window.Canvas().Size().Width {
		t.Errorf("with nothing chosen, the field has only %v", u.panels.field.Size())
	}
	u.press("Next")
	untilGauge(0, "Charge 1: force", "59.9 nN/m")
	u.press("Prior")
	if m.box.Visible() {
		t.Error("the first slide has forgotten its choice")
	}
}

func TestStageHasTheTransportOfAWave(t *testing.T) {
	u := newUser(t, physics.Membrane)
	u.press("F5")
	u.until("the clock", func() bool { return u.frame().Step > 0 && u.stage.clock.text != "t = 0 s" })
	test.Tap(u.stage.transport.play)
	if u.Run.Playing || !u.stage.transport.box.Visible() || !u.stage.tool.Visible() {
		t.Error("the wave was not paused, or its tool is not shown")
	}
}
