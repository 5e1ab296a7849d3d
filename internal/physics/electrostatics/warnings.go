package electrostatics

import (
	"fmt"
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
		unit := physics.GeometryOf(e.scene.Geometry).Unit("C/m")
		w.Add("nothing in this box is grounded, so its net charge of %s is cancelled by a uniform neutralising "+
			"background: balance the charges, or use open or grounded sides", units.Format(charge, unit, 3))
	}
	if e.network != nil {
		s := e.solved
		e.network.warnOfResidual(&w)
		e.network.warnOfTouching(&w, &s)
		warnOfCutOff(&w, &s)
		e.network.warnOfUnseen(&w, &s)
		e.network.warnOfDetail(&w, &s)
		e.network.warnOfBuriedCharges(&w, &s)
		warnOfLoneConductor(&w, &s)
	}
	return slices.Concat(e.charges.Warnings, e.files.warnings, e.shapes.warnings, w)
}

// netCharge returns the charge in the domain, or 0 if that is only rounding.
func (e *electrostatics) netCharge() float64 {
	total := e.charges.Total + e.files.total + e.shapes.total
	magnitude := e.charges.Magnitude + e.files.magnitude + e.shapes.magnitude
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
	return !e.hasGround() && !slices.ContainsFunc(scene.All[*scene.Conductor](e.scene), held)
}

func name(s *scene.Scene, o scene.Object) frame.Name { return frame.Name{Scene: s, Object: o} }

func (n *network) warnOfResidual(w *frame.Warnings) {
	solved := n.result.Conductors != nil && !n.isDraft
	if solved && !n.result.Converged {
		w.Add("the solver has not converged (its residual is %.1g after %d iterations), so the field and the readings "+
			"may be far off: %s", n.result.Residual, n.result.Iterations, n.obstacle())
	} else if !n.matrixConverged {
		w.Add("the solver has not converged for the capacitances, so they may be far off: %s", n.obstacle())
	}
}

// obstacle names what keeps the solver from converging, with its remedy.
func (n *network) obstacle() fmt.Stringer {
	const highContrast, manyFloating = 1000, 20
	lowest, highest := n.circuit.Permittivities()
	contrast := highest / lowest
	floating := 0
	for _, c := range n.result.Conductors {
		if c.Floating {
			floating++
		}
	}
	switch {
	case contrast >= highContrast:
		return frame.Warning{
			Format: "the permittivities differ by a factor of %.3g. Lessen that, or use a floating conductor " +
				"in place of a dielectric of very high permittivity",
			Values: []any{contrast},
		}
	case floating >= manyFloating:
		return frame.Warning{
			Format: "%d conductors float, and shield each other. Hold some at a potential, or use fewer",
			Values: []any{floating},
		}
	}
	return frame.Warning{Format: "the shapes leave long passages that are only a cell or so wide. Use more cells"}
}

// warnOfDetail names what is finer than the grid can represent.
func (n *network) warnOfDetail(w *frame.Warnings, s *scene.Scene) {
	conductors := scene.All[*scene.Conductor](*s)
	for _, gap := range n.circuit.NarrowGaps() {
		var other any = "a side of the domain"
		if gap.B < len(conductors) {
			other = name(s, conductors[gap.B])
			if heldAlike(conductors[gap.A], conductors[gap.B]) {
				continue
			}
		}
		w.Add("the gap between %s and %s is too narrow for the grid, so the charge there is only rough: "+
			"use more cells", name(s, conductors[gap.A]), other)
	}
	for _, k := range n.circuit.WiresAtFaces() {
		w.Add("%s is thinner than a cell, and within two cells of a dielectric's face, so its charge is only rough: "+
			"use more cells", name(s, conductors[k]))
	}
	for _, k := range n.circuit.SpecksAtAxis() {
		w.Add("%s is far smaller than a cell, and at the axis, so its charge is only rough: use more cells",
			name(s, conductors[k]))
	}
	for _, k := range n.circuit.Intricate() {
		w.Add("%s has corners that are too many or too fine for the grid, so its readings are only first order "+
			"in the cell size: simplify it, or use more cells", name(s, conductors[k]))
	}
	dielectrics := scene.All[*scene.Dielectric](*s)
	for _, k := range n.circuit.FineDielectrics() {
		w.Add("%s has detail finer than a cell, so its effect is only rough: use more cells", name(s, dielectrics[k]))
	}
}

// surfaceWarnings names the conductors whose peak field cannot be trusted.
func (n *network) surfaceWarnings(s *scene.Scene) []frame.Warning {
	var w frame.Warnings
	conductors := scene.All[*scene.Conductor](*s)
	for k, surface := range n.surfaces {
		if math.IsNaN(surface.Force.X) {
			w.Add("%s has too many corners for its force and surface charge to be measured: "+
				"draw it as several conductors", name(s, conductors[k]))
		}
	}
	curved := map[int]bool{}
	for _, f := range n.circuit.Features {
		curved[f.Conductor] = true
	}
	for k, surface := range n.surfaces {
		peak := surface.PeakField
		if peak > 0 && !math.IsInf(peak, 1) && curved[k] {
			w.Add("%s curves within a cell or two, so its peak field is only rough, although its charge is right: "+
				"use more cells", name(s, conductors[k]))
		}
	}
	return w
}

func heldAlike(a, b *scene.Conductor) bool {
	return !a.Floating && !b.Floating && !model.Varies(a) && !model.Varies(b) && a.Potential == b.Potential
}

func (n *network) warnOfTouching(w *frame.Warnings, s *scene.Scene) {
	ground := &scene.Conductor{}
	conductors := append(scene.All[*scene.Conductor](*s), ground)
	seen := map[[2]int]bool{}
	for _, bridge := range n.circuit.Bridges {
		pair := [2]int{min(bridge.A, bridge.B), max(bridge.A, bridge.B)}
		first, second := conductors[pair[0]], conductors[pair[1]]
		if !bridge.Touching || seen[pair] || n.isLevel(bridge, conductors) {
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
	// Only an open side cuts anything off that matters.
	if s.Domain.Left != scene.Open {
		box.Min.X = math.Inf(-1)
	}
	if s.Domain.Bottom != scene.Open {
		box.Min.Y = math.Inf(-1)
	}
	if s.Domain.Top != scene.Open {
		box.Max.Y = math.Inf(1)
	}
	for _, material := range model.MaterialsOf(*s) {
		extent := material.Area().Figure().Extent()
		if !box.Contains(extent.Min) || !box.Contains(extent.Max) {
			w.Add("%s reaches past the domain, and in open space it is cut off there: "+
				"enlarge the domain, or close its sides", name(s, material))
		}
	}
}

func (n *network) warnOfUnseen(w *frame.Warnings, s *scene.Scene) {
	linked := n.circuit.Linked()
	for k, c := range scene.All[*scene.Conductor](*s) {
		switch {
		case linked[k]:
		case model.IsTurned(*s) && c.Figure().Extent().Max.X <= 0:
			w.Add("%s has no effect, since only what lies at x > 0 is turned: move it there, or give it a width",
				name(s, c))
		default:
			w.Add("%s has no effect: it has no size, or is hidden by another, or lies outside the domain", name(s, c))
		}
	}
}

func (n *network) warnOfBuriedCharges(w *frame.Warnings, s *scene.Scene) {
	conductors := scene.All[*scene.Conductor](*s)
	for _, charge := range scene.All[*scene.Charge](*s) {
		if k, buried := n.circuit.ConductorAt(model.Home(*s, charge.At)); buried {
			w.Add("%s is inside %s, where it has no effect: move it out", name(s, charge), name(s, conductors[k]))
		}
	}
}

func warnOfLoneConductor(w *frame.Warnings, s *scene.Scene) {
	conductors := scene.All[*scene.Conductor](*s)
	driven := len(model.WithRole(*s, physics.Source)) > 0 || s.AppliedField != (field.Point{})
	if !model.IsOpen(s.Domain) || model.IsTurned(*s) || len(conductors) != 1 || driven {
		return
	}
	lone := conductors[0]
	if !lone.Floating && !model.Varies(lone) && lone.Potential != 0 {
		w.Add("%s is alone in open 2-D space, where all the plane takes its potential and there is no field: "+
			"add a second conductor, ground the sides, or let it float with a charge", name(s, lone))
	}
}
