package ui

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/check"
	"fieldlab/internal/devices"
	"fieldlab/internal/document"
	"fieldlab/internal/editor"
	"fieldlab/internal/physics"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// resize gives the window a size on the screen, of which the real one's menu bar takes some.
func (u *user) resize(width, height float32) {
	const menuBar = 25
	u.window.Resize(fyne.NewSize(width, height-menuBar))
	u.settle()
}

func (u *user) plotSize() field.Point {
	plot, _ := u.panels.field.firstPlot()
	return plot.Rect.Size()
}

// pull drags a sash.
func pull(s *sash, x, y float32) {
	s.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(x+gripSize/2, y+gripSize/2)}})
	s.DragEnd()
}

func TestSquareDomainIsAsTallAsTheWindow(t *testing.T) {
	for _, p := range physics.All {
		u := newUser(t, p)
		u.resize(1366, 768)
		size := u.plotSize()
		if !(size.Y >= 600) || u.layout.sidebar.box.Size().Width < 500 {
			t.Errorf("%s has %v, beside a sidebar of %v", p.Name, size, u.layout.sidebar.box.Size())
		}
	}
}

func TestFirstSceneFillsHalfTheWindowAndInvitesADrag(t *testing.T) {
	u := launch(t, test.NewTempApp(t), t.TempDir(), simulation.Engine{Device: devices.CPU})
	u.start(document.Document{})
	for _, window := range []fyne.Size{fyne.NewSize(1280, 720), fyne.NewSize(1920, 1080), fyne.NewSize(1366, 768)} {
		u.resize(window.Components())
		size := u.plotSize()
		if !(size.X*size.Y >= float64(window.Width*window.Height)/2) {
			t.Errorf("it has %v of %v", size, window)
		}
	}
	invited := u.panels.field.marks().invited
	if invited == nil {
		t.Fatal("nothing asks to be dragged")
	}
	u.drag(*invited, at(-0.4, 0.3))
	if !u.Draft.Unsaved() || u.panels.field.marks().invited != nil {
		t.Error("the drag moved nothing, or the invitation stays")
	}
}

func TestPanelsStayAsTheyWereLeft(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	side := u.layout.sidebar
	width := side.box.Size().Width
	height := side.plots.box.Size().Height
	pull(u.layout.sash, 100, 0)
	pull(side.lowerSash, 0, -60)
	check.Near(t, "the sidebar's width", float64(side.box.Size().Width), float64(width-100), 1)
	check.Near(t, "the plots' height", float64(side.plots.box.Size().Height), float64(height+60), 1)
	u.press("Ctrl+T")
	u.close()

	next := launch(t, u.app, u.folder, simulation.Engine{Device: devices.CPU})
	next.start(small(physics.Electrostatics))
	next.settle()
	if next.layout.sidebar.plots.box.Size() != side.plots.box.Size() || next.layout.rail.Visible() {
		t.Errorf("the plots have %v, want %v and no tools", next.layout.sidebar.plots.box.Size(), side.plots.box.Size())
	}
	next.press("Ctrl+T")
	test.DoubleTap(next.layout.sash)
	check.Near(t, "the width after a double click", float64(next.layout.sidebar.box.Size().Width), float64(width), 0)
}

func TestPanelsFold(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	side := u.layout.sidebar
	test.Tap(side.top.fold)
	if side.top.body.Visible() || side.plots.box.Size().Height != side.box.Size().Height-headerHeight {
		t.Errorf("with the notes folded, the plots have %v of %v", side.plots.box.Size(), side.box.Size())
	}
	test.Tap(u.layout.topBar.sidebar)
	if side.box.Visible() || u.panels.field.Size().Width != u.layout.middle.Size().Width-railWidth-1 {
		t.Errorf("without the sidebar, the field has %v", u.panels.field.Size())
	}
	u.press("Ctrl+3")
	if !side.box.Visible() || !side.top.body.Visible() || !side.pages[sceneTab].Visible() {
		t.Error("its key does not bring the Scene tab back")
	}
}

func TestSelectingLeavesTheNotesAndTheField(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	side := u.layout.sidebar
	size := u.plotSize()
	u.press("c")
	u.drag(at(0, 0.3), at(0.1, 0.3))
	if !side.inspector.box.Visible() || !side.pages[notesTab].Visible() || side.top.box.Size().Height < leastSection {
		t.Errorf("the notes have %v, and the inspector %v", side.top.box.Size(), side.inspector.box.Size())
	}
	u.press("Escape")
	if side.inspector.box.Visible() || u.plotSize() != size {
		t.Error("the inspector stays, or the field has changed its size")
	}
}

func TestRailFliesOutAndExplains(t *testing.T) {
	u := newUser(t, physics.Membrane)
	host := u.layout.all.(*tipHost)
	wall := u.tool(editor.WallTool)
	wall.MouseIn(&desktop.MouseEvent{})
	u.until("a tooltip", host.bubble.Visible)
	if host.text.text != "Wall  (W)" {
		t.Errorf("the tooltip is %q", host.text.text)
	}
	test.Tap(wall)
	test.Tap(u.option("Rectangle"))
	u.drag(at(0.2, 0.2), at(0.3, 0.4))
	test.Tap(u.tool(editor.SlitTool))
	test.Tap(u.option("Double slit"))
	test.Tap(u.tool(editor.SlitTool)) // which keeps to that, and draws without a second choice
	u.drag(at(-0.3, 0.3))
	walls := scene.All[*scene.Wall](u.scene())
	if len(walls) != 2 || walls[0].Shape.Name() != "rect" || walls[1].Shape.(*scene.Slits).Count != 2 {
		t.Errorf("the scene is:\n%s", u.scene().Text())
	}
	if host.bubble.Visible() || u.panels.tools.flyout.Visible() {
		t.Error("the tooltip or the flyout stays")
	}
}

func TestBarsUndoZoomAndSwitch(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	start := u.scene()
	bar := u.layout.topBar
	if !bar.undo.Disabled() {
		t.Error("there is nothing to undo yet")
	}
	arrows := u.panels.overlays.buttons[slices.IndexFunc(overlays, func(o overlay) bool { return o.key == "vectors" })]
	test.Tap(arrows)
	if !u.scene().View.Vectors || !arrows.lit {
		t.Error("the arrows are not on")
	}
	test.Tap(bar.undo)
	u.expectScene(start)

	zoom := find[*button](u.layout.zoom)
	test.Tap(zoom[1])
	test.Tap(zoom[1])
	test.Tap(zoom[0])
	check.Near(t, "the zoom", u.Display.Camera.Zoom, 0.5, 0)
	test.Tap(zoom[2])
	check.Near(t, "the zoom after a fit", u.Display.Camera.Zoom, 0, 0)

	u.choose(u.panels.quantity.box, "Charge density")
	u.choose(u.panels.engine.box, "CPU · float32")
	u.until("that frame", func() bool {
		return u.frame().Engine.Precision == field.Float32 && u.frame().Scene.View.Field == scene.Density
	})
	u.resize(1000, 600)
	if arrows.Text != "" || bar.left.Size().Width > bar.right.Position().X {
		t.Errorf("in a narrow window, the bar's left half has %v", bar.left.Size())
	}
}

func TestPlayIsOfferedOnlyWhereSomethingMoves(t *testing.T) {
	for _, p := range physics.All {
		u := newUser(t, p)
		menus := u.window.MainMenu().Items
		run := menus[slices.IndexFunc(menus, func(m *fyne.Menu) bool { return m.Label == "Run" })]
		if run.Items[0].Disabled == p.Evolves || u.layout.time.Visible() != p.Evolves {
			t.Errorf("%s has the wrong controls of time", p.Name)
		}
	}
}

func TestWarningIsReadWholeOnAClick(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.change(func(s *scene.Scene) { *s = s.Add(&scene.Charge{At: at(0, 0.3), Q: 1e-9, Sigma: 1e-4}) })
	u.settle()
	problems := u.Run.Problems()
	if len(problems) == 0 {
		t.Fatal("a charge within one cell gets no warning")
	}
	u.expectStatus("", widget.WarningImportance)
	test.Tap(u.panels.status.message)
	last := problems[len(problems)-1].Text
	u.expectDialog(last[strings.LastIndex(last, " "):])
	u.press("Escape")
	u.expectNoDialog()
}

func TestTypefaceIsRead(t *testing.T) {
	if typeface() == nil {
		t.Error("the pictures cannot use the controls' typeface")
	}
}
