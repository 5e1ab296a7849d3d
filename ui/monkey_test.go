package ui

import (
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"fieldlab/internal/check"
	"fieldlab/internal/editor"
	"fieldlab/internal/physics"
	"fieldlab/internal/workspace"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// monkey uses the window at random.
type monkey struct {
	*user
	random *rand.Rand
}

func pick[T any](m monkey, list ...T) T { return list[m.random.IntN(len(list))] }

func (m monkey) act() {
	switch {
	case len(m.buttons()) > 0:
		test.Tap(pick(m, m.buttons()...))
	case m.Display.Presenting && m.random.IntN(8) == 0:
		m.press("F5")
	default:
		pick(m, m.draw, m.draw, m.gesture, m.gesture, m.slide, m.interject, m.interject, m.interject)()
	}
}

// interject does one thing that needs no pointer, and so may also come in the middle of a gesture.
func (m monkey) interject() {
	pick(m, m.command, m.command, m.edit, m.edit, m.plainKey, m.choose, m.resize, m.scroll, m.typeValue,
		m.useParameter, m.scrub)()
}

// point returns one anywhere or, as often, one on an object.
func (m monkey) point() field.Point {
	points := []field.Point{at(1.1*m.random.Float64()-0.55, 1.1*m.random.Float64()-0.55)}
	if len(m.scene().Objects) > 0 {
		own := scene.Positions(pick(m, m.scene().Objects...))
		if len(own) > 0 {
			points = append(points, *pick(m, own...))
		}
	}
	return pick(m, points...)
}

func (m monkey) draw() {
	m.Draft.UseShape(pick(m, editor.Shapes...))
	m.press(key(pick(m, editor.Tools...).Key))
	m.gesture()
}

func (m monkey) gesture() {
	m.mouseDown(m.point())
	for range m.random.IntN(4) {
		if m.random.IntN(2) == 0 {
			m.interject()
		}
		m.mouseTo(m.point())
	}
	m.mouseUp()
}

func (m monkey) slide() {
	sliders := append(find[*slider](m.panels.inspector.box), find[*slider](m.panels.sliders.box)...)
	if len(sliders) == 0 {
		return
	}
	s := pick(m, sliders...)
	s.OnChanged(2*m.random.Float64() - 1)
	m.interject()
	s.OnChanged(2*m.random.Float64() - 1)
	s.OnChangeEnded(0)
}

// command leaves out those that would leave the test's small grid, or end it.
func (m monkey) command() {
	id := pick(m, slices.Concat(editGroup, viewGroup, runGroup, helpGroup, panelGroup, []commandID{showExport})...)
	if id != divider {
		m.keyboard.invoke(id)
	}
}

func (m monkey) edit() {
	m.press(pick[key](m, "Ctrl+C", "Ctrl+V", "Ctrl+D", "Ctrl+X", "Ctrl+Z", "Ctrl+Y", "Ctrl+A", "Delete"))
}

// plainKey presses none that would turn the page of a presentation.
func (m monkey) plainKey() {
	if !m.Display.Presenting {
		m.press(pick[key](m, "Left", "Up", "Return", "Escape"))
	}
}

func (m monkey) choose() {
	p := m.panels
	if m.dialog() != nil || m.Display.Presenting {
		return
	}
	items := m.menuItems(pick(m, p.quantity.box, p.engine.box, p.compare.box, p.transport.speed))
	test.Tap(items[pick(m, slices.Sorted(maps.Keys(items))...)])
}

func (m monkey) resize() {
	m.window.Resize(fyne.NewSize(float32(700+m.random.IntN(500)), float32(450+m.random.IntN(300))))
}

func (m monkey) scroll() {
	turn := fyne.NewDelta(0, pick[float32](m, -20, 20))
	m.panels.field.Scrolled(&fyne.ScrollEvent{PointEvent: m.eventAt(m.point()), Scrolled: turn})
}

func (m monkey) typeValue() {
	var entries []*entry
	for _, r := range pick(m, m.panels.inspector.form, m.panels.scene.form, m.panels.view.form).rows {
		entries = append(entries, r.entries...)
	}
	if len(entries) > 0 {
		texts := []string{"0", "-1", "0.3", "2", "17", "40 mm", "nan", "", "1e200", "a =", "a", "a/3", "1/7", "1 + x"}
		typeInto(pick(m, entries...), pick(m, texts...))
	}
}

// useParameter makes one, or sets one swinging.
func (m monkey) useParameter() {
	var buttons []fyne.Tappable
	for _, b := range find[*smallButton](m.panels.inspector.box) {
		buttons = append(buttons, b)
	}
	for _, r := range m.panels.sliders.rows {
		buttons = append(buttons, r.swing)
	}
	if len(buttons) > 0 {
		test.Tap(pick(m, buttons...))
	}
}

func (m monkey) scrub() {
	m.panels.scrubber.SetValue(m.random.Float64() / 4)
	m.panels.scrubber.DragEnd()
}

// pause lets the background work come in.
func (m monkey) pause() {
	over := false
	m.Tasks.After(3*time.Millisecond, func() { over = true })
	m.until("a pause", func() bool { return over })
}

func TestMonkey(t *testing.T) {
	for seed, p := range physics.All {
		t.Run(p.Name, func(t *testing.T) {
			m := monkey{newUser(t, p), rand.New(rand.NewPCG(uint64(seed), 8))}
			goroutines := runtime.NumGoroutine()
			for range 250 {
				m.act()
				m.pause()
				check.OK(t, m.scene().Validate())
				if m.Draft.Editor.Busy() {
					t.Fatal("a gesture has outlasted the pointer")
				}
			}
			m.until("the background work to end", func() bool { return runtime.NumGoroutine() <= goroutines+8 })
			m.show(workspace.JustRead(small(p)))
			m.settle()
		})
	}
}
