package ui

import (
	"math"
	"os"
	"testing"

	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/check"
	"fieldlab/internal/editor"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

func (u *user) particle() *scene.Particle { return scene.All[*scene.Particle](u.scene())[0] }

// launchElectron drags one out, and waits until it has landed.
func (u *user) launchElectron() {
	u.Settings.SetSpeed(16)
	u.press("a")
	u.drag(at(-0.4, -0.4), at(-0.2, -0.4))
	u.until("the landing", func() bool { return u.Run.Status.Landed && !u.Run.Playing })
}

func TestAParticleIsLaunchedSteppedAndAimed(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.launchElectron()
	check.Near(t, "the page", float64(u.panels.plots.page()), float64(flightPage), 0)
	if u.panels.transport.strobe.Visible() {
		t.Error("a flight offers the stroboscope")
	}
	tip := u.particle().At.Add(model.NewArrowScale(u.scene()).Arrow(u.particle()))
	check.Near(t, "the tip of the arrow", tip.Sub(at(-0.2, -0.4)).Norm(), 0, 0.005)

	u.Run.Reset()
	u.press(".", ".")
	u.until("two steps", func() bool { return math.Abs(u.frame().Time/u.frame().Flight.Duration-0.02) < 1e-6 })

	u.mouseDown(tip)
	u.mouseTo(at(-0.4, -0.2))
	u.until("the path to follow", func() bool {
		v := u.frame().Flight.Beams[0].Middle().Velocity
		return v.Y > 10*math.Abs(v.X)
	})
	u.mouseUp()
	check.Near(t, "the particles", float64(len(scene.All[*scene.Particle](u.scene()))), 1, 0)
}

func TestAParticleTakesItsEnergyInElectronvolts(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.launchElectron()
	form := u.panels.inspector.form
	typeInto(u.row(form, "Energy").entries[0], "2 keV")
	check.Within(t, "the electron's speed", u.particle().Velocity.X, 2.652410e7, 1e-6)
	set(u.row(form, "Kind"), "proton")
	check.Within(t, "the proton's speed", u.particle().Velocity.X, 6.189938e5, 1e-6)
	check.Within(t, "its charge", u.particle().Q, model.ElementaryCharge, 0)
}

func TestTheWindowSaysWhenAParticleHasGoneThroughALoop(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.launchElectron()
	u.Draft.Use(editor.SelectTool)
	u.change(func(s *scene.Scene) {
		*s = s.Add(&scene.Loop{Region: scene.Region{Shape: &scene.Circle{At: at(-0.2, -0.4), Radius: 0.08}}})
	})
	u.until("the passage", func() bool { return u.frame().Flight.LoopsEntered() == 1 })
	u.expectStatus("gone through the loop", widget.SuccessImportance)
}

func TestTracksAndAnimationsOfParticlesAreExported(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.launchElectron()
	for _, content := range []workspace.Content{workspace.ParticleTracks, workspace.Animation} {
		order := workspace.NewOrder(u.frame(), u.Display)
		order.Choose(workspace.Subject{Content: content})
		order.Frames = 2
		check.OK(t, order.Settle())
		path := u.path(order.FileName("flight"))
		check.Must(order.Fulfil(t.Context(), u.Run, path, func(float64) {}))(t)
		size := check.Must(os.Stat(path))(t).Size()
		if size < 10000 {
			t.Errorf("%s has only %d bytes", path, size)
		}
	}
}
