package membrane

import (
	"math"
	"slices"

	"fieldlab/internal/model"
	"fieldlab/internal/physics/solver"
	"fieldlab/sim/scene"
)

// rounding bounds what rounding does to a quantity in so many steps.
func rounding(s scene.Scene, quantity string, steps int, peak float64) solver.Rounding {
	m := model.NewMembrane(s)
	n := float64(steps)
	gamma, omega := s.Damping, slowestRate(s)
	// The wave may have left, or be passing through zero, while what it stirred up remains in the slowest mode.
	fading := math.Exp(-(gamma - math.Sqrt(max(gamma*gamma-omega*omega, 0))) * n * m.DT)
	displacement, velocity := typicalAmplitude(m)
	displacement *= fading
	// Where the rounded coefficients of a sample do not add up, they act as a weak spring. That pulls the same way at
	// every step, so its effect grows as steps², for as long as the slowest mode takes to answer a force.
	answering := min(n, 1/(max(gamma, omega)*m.DT))
	pull := unbalancedShare(s) * answering / 2 // relative to the displacement, at each step
	r := solver.Rounding{Size: peak}
	switch quantity {
	case scene.Displacement, scene.Amplitude:
		r.Size = max(peak, displacement)
	case scene.Velocity:
		r.Size = max(peak, velocity*fading)
		r.Scatter = (4*math.Sqrt(n+1) + pull) * max(displacement/m.DT, peak*answering)
	case scene.Phase:
		r.Size = 100 * peak // beside a node, a small error turns the phase far
	case scene.Intensity:
		r.Size = 2 * max(peak, math.Sqrt(peak)*displacement)
	}
	r.Drift = pull * n * r.Size
	return r
}

// unbalancedShare returns about the share of the samples whose coefficients are rounded.
func unbalancedShare(s scene.Scene) float64 {
	switch {
	case isDamped(s):
		return 1
	case len(scene.All[*scene.Wall](s)) > 0:
		return min(1, 16/float64(s.Domain.Cells))
	}
	return 0
}

// slowestRate returns an angular frequency that is below that of the lowest mode. It is 0 unless a side holds all of
// the membrane.
func slowestRate(s scene.Scene) float64 {
	isFree := func(wall *scene.Wall) bool { return wall.Side == scene.Free }
	if !model.HasSide(s.Domain, scene.Fixed) || slices.ContainsFunc(scene.All[*scene.Wall](s), isFree) {
		return 0
	}
	size := s.Domain.Size()
	return s.Speed / max(size.X, size.Y)
}
