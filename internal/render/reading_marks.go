package render

import (
	"math"

	"fieldlab/internal/frame"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func (o overlays) readings(r *frame.Report) {
	o.loopReadings(r.Loops)
	if o.frame.Scene.View.Forces {
		o.forces(r.Forces)
	}
}

// loopReadings writes Gauss's law above each loop.
func (o overlays) loopReadings(readings []frame.LoopReading) {
	largest := 0.0
	for _, c := range scene.All[*scene.Charge](o.frame.Scene) {
		largest = max(largest, math.Abs(c.Q))
	}
	for k, loop := range scene.All[*scene.Loop](o.frame.Scene) {
		text := "flux " + labelled(readings[k].Flux, largest, "C/m")
		if !math.IsNaN(readings[k].Enclosed) {
			text += ", encloses " + labelled(readings[k].Enclosed, largest, "C/m")
		}
		box := loop.Figure().Bounds()
		o.tag(o.ToCanvas(pt(box.Centre().X, box.Max.Y)), -1, text)
	}
}

// forces draws an arrow from each charge, with its size if there are few.
func (o overlays) forces(forces []field.Point) {
	const mostLabelled = 12
	strongest := 0.0
	for _, force := range forces {
		strongest = max(strongest, force.Norm())
	}
	longest := min(4*o.Em, 0.06*o.Rect.Size().X)
	for k, c := range scene.All[*scene.Charge](o.frame.Scene) {
		size := forces[k].Norm()
		noise := 1e-6 * c.Q * c.Q / (o.frame.Scene.Permittivity * o.frame.Bounds.Size().X) // of the charge's own field
		if !(size > noise) {
			continue
		}
		direction := flipped(forces[k]).Scale(1 / size)
		tail := o.ToCanvas(c.At).Add(direction.Scale(0.8 * o.Em))
		tip := tail.Add(direction.Scale(max(longest*size/strongest, 0.6*o.Em)))
		o.haloed(o.Pen(black, 2.2), []field.Point{tail, tip}, arrowhead(tip, direction, 0.65*o.Em))
		if len(forces) <= mostLabelled {
			o.tags.keepClear(tail.Add(tip).Scale(0.5), 0.4*o.Em)
			o.tags.keepClear(tip, 0.4*o.Em)
			opposite := math.Copysign(1.8, -direction.Y-0.01)
			o.tag(o.ToCanvas(c.At), opposite, units.Format(size, "N/m", 3))
		}
	}
}
