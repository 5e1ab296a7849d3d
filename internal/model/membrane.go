package model

import (
	"math"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// The perfectly matched layer stretches space by 1 + σ/(α + iω), where σ grows with a power of the depth.
const (
	absorberCells = 16
	absorberPower = 3.0
	absorberPeak  = 2.0 // σ·h/c at the far end
	// absorberShift is α·L/c for a domain of size L. It lets a static displacement drain away.
	absorberShift = 0.05
)

// Membrane is the grid and the time step of a wave scene.
type Membrane struct {
	Scene            scene.Scene
	Grid             field.Grid // of the domain
	Padded           field.Grid // of the domain and its absorbers
	Layout           backend.MembraneLayout
	Slowest, Fastest float64
	DT               float64

	formulas map[scene.Object]*speedFormula // by medium
	figures  []geometry.Figure              // of the materials, if there is such a formula
	fault    error                          // of those formulas
}

// NewMembrane lays out the membrane of a scene.
func NewMembrane(s scene.Scene) *Membrane {
	d := s.Domain
	m := &Membrane{Scene: s, Grid: d.Grid()}
	m.surveySpeeds()
	m.DT = s.Courant * d.Spacing() / m.Fastest
	m.Layout.X = m.axis(m.Grid.X, d.Left, d.Right)
	m.Layout.Y = m.axis(m.Grid.Y, d.Bottom, d.Top)
	m.Padded.X = padded(m.Grid.X, m.Layout.X)
	m.Padded.Y = padded(m.Grid.Y, m.Layout.Y)
	return m
}

// TimeStep returns the dt of a wave scene, which its highest speed sets.
func TimeStep(s scene.Scene) float64 { return NewMembrane(s).DT }

// NearestStep returns the step of length dt that is nearest to a time.
func NearestStep(time, dt float64) int { return int(min(math.Round(time/dt), 1<<62)) }

var ends = map[string]backend.End{
	scene.Fixed:     backend.Pinned,
	scene.Absorbing: backend.Pinned,
	scene.Free:      backend.Mirrored,
	scene.Periodic:  backend.Wrapped,
}

func (m *Membrane) axis(domain field.Axis, low, high string) backend.MembraneAxis {
	a := backend.MembraneAxis{Low: ends[low], High: ends[high]}
	// The layer starts at its first sample, so that the link from the domain, which keeps no memory, needs none.
	if low == scene.Absorbing {
		a.LowPad = absorberCells
		for depth := float64(absorberCells - 1); depth >= 0; depth-- {
			a.Absorber = append(a.Absorber, m.absorption(depth+0.5, depth-0.5, depth))
		}
	}
	if high == scene.Absorbing {
		a.HighPad = absorberCells
		for depth := 0.0; depth < float64(absorberCells); depth++ {
			a.Absorber = append(a.Absorber, m.absorption(depth-0.5, depth+0.5, depth))
		}
	}
	a.Samples = a.LowPad + domain.N + a.HighPad
	return a
}

func padded(domain field.Axis, layout backend.MembraneAxis) field.Axis {
	domain.Origin = domain.At(-layout.LowPad)
	domain.N = layout.Samples
	return domain
}

// absorption returns the coefficients of the recursive convolution with 1/s − 1, at three depths in cells.
func (m *Membrane) absorption(depths ...float64) backend.Absorption {
	var a backend.Absorption
	alpha := absorberShift * m.Scene.Courant / float64(max(m.Grid.X.N, m.Grid.Y.N))
	for k, depth := range depths {
		sigma := absorberPeak * m.Scene.Courant * math.Pow(max(depth, 0)/float64(absorberCells-1), absorberPower)
		a.Keep[k] = math.Exp(-sigma - alpha)
		a.Take[k] = sigma / (sigma + alpha) * math.Expm1(-sigma-alpha)
	}
	return a
}

// HasFreeWall reports whether any wall is free.
func HasFreeWall(s scene.Scene) bool {
	return slices.ContainsFunc(scene.All[*scene.Wall](s), func(w *scene.Wall) bool { return w.Side == scene.Free })
}

// AveragingSteps returns the length of a few whole periods of the slowest source, or 0 if there is no source.
func (m *Membrane) AveragingSteps() int {
	period := 0.0
	for _, s := range scene.All[*scene.Source](m.Scene) {
		period = max(period, 1/(s.Frequency*m.DT))
	}
	if period == 0 {
		return 0
	}
	// Take the fewest periods that are, to a part in a thousand, a whole number of steps.
	steps := period
	for math.Abs(steps-math.Round(steps)) > 1e-3*steps && steps < 8*period {
		steps += period
	}
	return max(1, NearestStep(steps*m.DT, m.DT))
}
