package render

import (
	"fmt"
	"math"
	"strings"

	"fieldlab/internal/geometry"
	"fieldlab/internal/physics"
	"fieldlab/internal/units"
	"fieldlab/sim/scene"
)

func (o overlays) labelObjects() {
	for _, l := range scene.All[*scene.Label](o.scene) {
		if o.inView(o.ToCanvas(l.At)) {
			o.tags.force(o.Painter, strings.Join(strings.Fields(l.Text), " "), o.ToCanvas(l.At))
		}
	}
	for _, r := range scene.All[*scene.Ruler](o.scene) {
		if seen, ok := (geometry.Edge{From: r.From, To: r.To}).Clipped(o.Box); ok {
			o.labelRuler(r, seen)
		}
	}
	for k, p := range scene.All[*scene.Probe](o.scene) {
		o.tag(o.ToCanvas(p.At), -1.45, o.probeText(k))
	}
	if !o.frame.Scene.View.ChargeLabels {
		return
	}
	radiusOf := chargeRadii(o.scene, o.Em)
	for _, c := range scene.All[*scene.Charge](o.scene) {
		o.tag(o.ToCanvas(c.At), -0.8-signRim*radiusOf(c)/o.Em, chargeText(o.scene, c.Q))
	}
	for _, c := range scene.All[*scene.Charged](o.scene) {
		o.tag(o.ToCanvas(middleOf(o.scene, c)), -1.3, chargeText(o.scene, c.Q))
	}
}

// labelRuler gives its length and its angle from the x axis, beside the middle of the part that can be seen.
func (o overlays) labelRuler(r *scene.Ruler, seen geometry.Edge) {
	d := r.To.Sub(r.From)
	text := units.Format(d.Norm(), "m", 3)
	middle := o.ToCanvas(seen.At(0.5))
	if d.Norm() > 0 {
		degrees := math.Round(math.Atan2(d.Y+0, d.X)*1800/math.Pi)/10 + 0 // adding 0 turns −0 into 0
		text += fmt.Sprintf(" at %g°", degrees)
		normal := pt(d.Y, d.X).Scale(-math.Copysign(1/d.Norm(), d.X))
		aside := normal.Scale(0.4*o.Em + reachAlong(normal, o.tagReach(text)))
		if o.tags.add(o.Painter, text, middle.Add(aside), middle.Sub(aside)) {
			return
		}
	}
	o.tag(middle, -1.1, text)
}

func (o overlays) probeText(k int) string {
	f := o.frame
	steady := !physics.Of(f.Scene.Physics).Evolves // a number that flickers cannot be read
	if !steady || o.hidden || k >= len(f.Probes) || math.IsNaN(f.Probes[k]) {
		return fmt.Sprint(k + 1)
	}
	return fmt.Sprint(k+1, ": ", units.Format(Denoised(f.Probes[k], o.noise()), f.Field.Unit, 3))
}

// noise returns the size below which the field that is shown is 0, just as in the readings.
func (o overlays) noise() float64 {
	return max(o.frame.Noise, rounding(o.frame.Field)*o.frame.Range.Peak())
}
