package ui

import (
	"testing"

	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/check"
	"fieldlab/internal/devices"
	"fieldlab/internal/physics"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func TestWindowOffersFloat32ToAGPUWithoutFloat64(t *testing.T) {
	check.OnlyGPU(t, check.ModestGPU)
	u := newUser(t, physics.Electrostatics)
	offer := u.panels.status.offer
	onGPU := func() bool {
		return u.Run.Status.Err == nil && u.frame().Engine == simulation.Engine{Device: "gpu", Precision: field.Float32}
	}
	u.Settings.SetEngine(simulation.Engine{Device: devices.Auto})
	u.until("the offer", func() bool { return offer.Visible() && len(u.Run.Devices) > 0 })
	u.settle()
	u.expectStatus("has no float64", widget.WarningImportance)
	test.Tap(offer)
	u.until("the GPU", func() bool { return onGPU() && !offer.Visible() })

	u.choose(u.panels.compare.box, "CPU · float64")
	u.until("a comparison", func() bool { return u.frame().Comparison != nil })
	u.expectStatus("rounding only", widget.MediumImportance)

	// A device that was named fails on a conductor, and works again once that has gone.
	u.Settings.SetEngine(simulation.Engine{Device: devices.GPU, Precision: field.Float32})
	u.change(func(s *scene.Scene) {
		*s = s.Add(&scene.Conductor{Region: scene.Region{Shape: &scene.Circle{At: at(0, 0.3), Radius: 0.1}}})
	})
	u.until("the failure", func() bool { return u.Run.Status.Err != nil })
	u.expectStatus("has no float64, which conductors", widget.DangerImportance)
	if offer.Visible() {
		t.Error("float32 is offered, although it would not help")
	}
	u.press("Ctrl+Z")
	u.until("the GPU again", onGPU)
}

func TestWindowOffersFloat32WhereItIsMuchFaster(t *testing.T) {
	check.OnlyGPU(t, check.GamingGPU)
	u := newUser(t, physics.Electrostatics)
	offer := u.panels.status.offer
	u.Settings.SetEngine(simulation.Engine{Device: devices.Auto})
	u.until("the offer", offer.Visible)
	u.expectStatus("would be slower at this, in float64. In float32, the GPU would", widget.MediumImportance)
	test.Tap(offer)
	u.until("the GPU", func() bool { return u.frame().Engine.Device == devices.GPU && !offer.Visible() })

	runsOn := func(device string, p field.Precision) {
		u.until(device, func() bool { return u.frame().Engine == simulation.Engine{Device: device, Precision: p} })
	}
	u.until("the list of devices", func() bool { return len(u.Run.Devices) > 0 })
	u.choose(u.panels.engine.box, "CPU · float64")
	runsOn(devices.CPU, field.Float64)
	u.choose(u.panels.engine.box, "CPU · float32")
	runsOn(devices.CPU, field.Float32)
	u.choose(u.panels.engine.box, "Use the fastest device")
	runsOn(devices.GPU, field.Float32)
}
