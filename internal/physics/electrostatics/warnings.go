package electrostatics

import (
	"math"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/geometry"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func (e *electrostatics) Warnings() []frame.Warning {
	var w frame.Warnings
	charge := e.netCharge()
	if charge != 0 && e.isolated() && !model.IsOpen(e.scene.Domain) {
		w.Add("nothing in this box is grounded, so its net charge of %s is cancelled by a uniform neutralising "+
			"background: balance the charges, or use open or grounded sides", units.Format(charge, "C/m", 3))
	}
	if e.network != nil {
		s := e.solved
		e.network.warnOfResidual(&w)
		e.network.warnOfTouching(&w, &s)
		warnOfCutOff(&w, &s)
		e.network.warnOfUnseen(&w, &s)
		warnOfBuriedCharges(&w, &s)
		warnOfLoneConductor(&w, &s)
	}
	return slices.Concat(e.charges.Warnings, e.files.warnings, w)
}

// netCharge returns the charge in the domain, or 0 if that is only rounding.
func (e *electrostatics) netCharge() float64 {
	total := e.charges.Total + e.files.total
	magnitude := e.charges.Magnitude + e.files.magnitude
	for _, c := range scene.All[*scene.Conductor](e.scene) {
		if c.Floating {
			total += c.Charge
			magnitude += math.Abs(c.Charge)
		}
	}
	if math.Abs(total) <= 1e-9*magnitude {
		return 0
	}
	return total
}

// isolated reports whether nothing holds a potential.
func (e *electrostatics) isolated() bool {
	held := func(c *scene.Conductor) bool { return !c.Floating }
	return !model.HasGround(e.scene.Domain) && !slices.ContainsFunc(scene.All[*scene.Conductor](e.scene), held)
}

func name(s *scene.Scene, o scene.Object) frame.Name { return frame.Name{Scene: s, Object: o} }

func (n *network) warnOfResidual(w *frame.Warnings) {
	if n.isDraft || n.result.Conductors == nil || n.result.Residual <= Tolerance {
		return
	}
	w.Add("the solver has not converged (its residual is %.1g after %d iterations), so the field is only "+
		"approximate: make the permittivities less unequal, or thin layers thicker",
		n.result.Residual, n.result.Iterations)
}

func (n *network) warnOfTouching(w *frame.Warnings, s *scene.Scene) {
	ground := &scene.Conductor{}
	conductors := append(scene.All[*scene.Conductor](*s), ground)
	seen := map[[2]int]bool{}
	for _, bridge := range n.circuit.Bridges {
		pair := [2]int{min(bridge.A, bridge.B), max(bridge.A, bridge.B)}
		first, second := conductors[pair[0]], conductors[pair[1]]
		heldAlike := !first.Floating && !second.Floating && first.Potential == second.Potential
		if !bridge.Touching || seen[pair] || heldAlike {
			continue
		}
		seen[pair] = true
		var other any = name(s, second)
		if second == ground {
			other = "a grounded side"
		}
		w.Add("%s touches %s, and they are not held at one potential, so their charges depend on the grid: "+
			"move them apart", name(s, first), other)
	}
}

func warnOfCutOff(w *frame.Warnings, s *scene.Scene) {
	if !model.IsOpen(s.Domain) {
		return
	}
	box := s.Domain.Grid().Bounds()
	slack := box.Size().Scale(geometry.Slack)
	box = field.Box{Min: box.Min.Sub(slack), Max: box.Max.Add(slack)}
	for _, material := range model.MaterialsOf(*s) {
		extent := material.Area().Figure().Extent()
		if !box.Contains(extent.Min) || !box.Contains(extent.Max) {
			w.Add("%s reaches past the domain, and in open space it is cut off there: "+
				"enlarge the domain, or close its sides", name(s, material))
		}
	}
}

func (n *network) warnOfUnseen(w *frame.Warnings, s *scene.Scene) {
	ownsSamples := make([]bool, n.circuit.Ground+1)
	for _, inside := range n.circuit.Insides {
		ownsSamples[inside.Conductor] = true
	}
	for k, c := range scene.All[*scene.Conductor](*s) {
		if !ownsSamples[k] {
			w.Add("%s covers no sample of the grid: it falls between samples, or is hidden or outside the domain. "+
				"Make it thicker, or use more cells", name(s, c))
		}
	}
}

func warnOfBuriedCharges(w *frame.Warnings, s *scene.Scene) {
	conductors := scene.All[*scene.Conductor](*s)
	for _, charge := range scene.All[*scene.Charge](*s) {
		for _, c := range conductors {
			if c.Figure().Contains(charge.At) {
				w.Add("%s is inside %s, where it has no effect: move it out", name(s, charge), name(s, c))
			}
		}
	}
}

func warnOfLoneConductor(w *frame.Warnings, s *scene.Scene) {
	conductors := scene.All[*scene.Conductor](*s)
	driven := len(model.WithRole(*s, physics.Source)) > 0 || s.AppliedField != (field.Point{})
	if !model.IsOpen(s.Domain) || len(conductors) != 1 || driven {
		return
	}
	lone := conductors[0]
	if !lone.Floating && lone.Potential != 0 {
		w.Add("%s is alone in open 2-D space, where all the plane takes its potential and there is no field: "+
			"add a second conductor, ground the sides, or let it float with a charge", name(s, lone))
	}
}
