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
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func pick[T any](r *rand.Rand, list []T) T { return list[r.IntN(len(list))] }

// fiddle does one thing at random.
func (u *user) fiddle(r *rand.Rand) {
	if buttons := u.buttons(); len(buttons) > 0 {
		test.Tap(pick(r, buttons))
		return
	}
	point := func() field.Point { return at(1.1*r.Float64()-0.55, 1.1*r.Float64()-0.55) }
	switch r.IntN(9) {
	case 0, 1:
		u.editor.Shape = pick(r, editor.Shapes)
		u.view.TypedRune(pick(r, editor.Tools).Key)
		u.drag([]field.Point{point(), point(), point()}[:1+r.IntN(3)]...)
	case 2:
		u.drag(point(), point())
	case 3, 4:
		// These would leave the test's small grid, or end it.
		if c := pick(r, u.commands); c.run != nil && !slices.Contains([]string{"Examples", "File"}, c.menu) || c.key == "Ctrl+E" {
			c.run()
		}
	case 5:
		u.view.TypedKey(&fyne.KeyEvent{Name: pick(r, []fyne.KeyName{fyne.KeyLeft, fyne.KeyUp, fyne.KeyReturn, fyne.KeyEscape})})
	case 6:
		s := pick(r, []*choice{u.top.quantity, u.top.precision, u.top.other, u.top.mode, u.plots.transport.speed})
		s.SetSelected(pick(r, s.Options))
	case 7:
		u.window.Resize(fyne.NewSize(float32(700+r.IntN(500)), float32(450+r.IntN(300))))
	case 8:
		if f := pick(r, []*form{u.sidebar.objects.inspector, u.sidebar.settings, u.sidebar.view.form}); len(f.entries) > 0 {
			entries := f.entries[pick(r, slices.Sorted(maps.Keys(f.entries)))]
			typeInto(pick(r, entries), pick(r, []string{"0", "-1", "0.3", "2", "17", "40 mm", "nan", "", "1e200"}))
		}
	}
}

func TestMonkey(t *testing.T) {
	for seed, physics := range []string{scene.Electrostatics, scene.Membrane} {
		t.Run(physics, func(t *testing.T) {
			u, r := newUser(t, physics, t.TempDir()), rand.New(rand.NewPCG(uint64(seed), 8))
			goroutines := runtime.NumGoroutine()
			for range 250 {
				if !u.presentation.on || r.IntN(8) > 0 {
					u.fiddle(r)
				} else {
					u.togglePresentation()
				}
				waited := false
				u.after(3*time.Millisecond, func() { waited = true })
				u.until("a pause", func() bool { return waited })
				check.OK(t, u.scene().Validate())
			}
			u.until("the background work to end", func() bool { return runtime.NumGoroutine() <= goroutines+8 })
			d := starter(physics)
			d.Scene.Domain.Cells = 32
			u.show(d)
			u.settle()
		})
	}
}
