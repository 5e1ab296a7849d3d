package workspace

import (
	"errors"
	"strings"

	"fieldlab/internal/backend"
	"fieldlab/internal/devices"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
)

// FindGPUs finds the devices. It asks in the background, since a driver can take a second to start.
func (r *Run) FindGPUs() {
	r.tasks.Background(func() func() {
		found, _ := devices.List() // the status says why there is no GPU
		return func() {
			r.Devices = found
			r.changes.Notify()
		}
	})
}

// Engines returns each device at each precision that it has.
func (r *Run) Engines() []simulation.Engine {
	var engines []simulation.Engine
	for _, d := range append([]devices.Info{{Device: devices.CPU, Float64: true}}, r.Devices...) {
		if d.Float64 {
			engines = append(engines, simulation.Engine{Device: d.Device, Precision: field.Float64})
		}
		engines = append(engines, simulation.Engine{Device: d.Device, Precision: field.Float32})
	}
	return engines
}

// IsWaiting reports whether a GPU's driver holds up the frame that has been asked for.
func (r *Run) IsWaiting() bool { return !r.Status.Wait.Since.IsZero() }

// passesOverGPU reports whether the CPU computes because it is the faster, which is no problem.
func (r *Run) passesOverGPU() bool {
	_, slower := errors.AsType[*devices.SlowerError](r.Status.WhyCPU)
	return slower
}

// speedRemark says why a slower GPU is not used, and whether float32 would be many times faster. It may be empty.
func (r *Run) speedRemark() string {
	var sentences []string
	if r.passesOverGPU() {
		sentences = append(sentences, "Using the CPU: "+r.Status.WhyCPU.Error())
	}
	if r.Status.Advice != "" {
		sentences = append(sentences, Sentence(r.Status.Advice))
	}
	return strings.Join(sentences, ". ")
}

// remarkOnSpeed tells of that once, without hiding other news.
func (r *Run) remarkOnSpeed() {
	remark := r.speedRemark()
	if remark == "" || remark == r.remarked || r.notices.Current.Text != "" {
		return
	}
	r.remarked = remark
	r.notices.Tell(remark, Plain)
}

// OffersFloat32 reports whether only its precision keeps the scene from the device that is wanted, or from being many
// times faster.
func (r *Run) OffersFloat32() bool {
	lack, ok := errors.AsType[*backend.Float64Error](errors.Join(r.Status.Err, r.Status.WhyCPU))
	helps := ok && lack.Work == "" || r.Status.Advice != ""
	return helps && r.settings.Engine.Precision == field.Float64
}

// UseFloat32 takes up that offer.
func (r *Run) UseFloat32() {
	r.settings.SetEngine(simulation.Engine{Device: r.settings.Engine.Device, Precision: field.Float32})
}
