package model

import (
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/units"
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

// minCellsPerWave is the resolution below which a wave is more than 1% too slow.
const minCellsPerWave = 10

// longestLine, in cells, is where rounding begins to show in the place of a line source.
const longestLine = 1e9

// Tank is the grid and the time step of a membrane.
type Tank struct {
	Scene   scene.Scene
	Grid    field.Grid // of the domain
	Padded  field.Grid // of the domain and its absorbers
	Layout  backend.MembraneLayout
	Fastest float64
	DT      float64
}

// NewTank lays out the membrane of a scene.
func NewTank(s scene.Scene) *Tank {
	d := s.Domain
	t := &Tank{Scene: s, Grid: d.Grid(), Fastest: slices.Max(speeds(s))}
	t.DT = s.Courant * d.Spacing() / t.Fastest
	t.Layout.X, t.Padded.X = t.axis(t.Grid.X, d.Left, d.Right)
	t.Layout.Y, t.Padded.Y = t.axis(t.Grid.Y, d.Bottom, d.Top)
	return t
}

func speeds(s scene.Scene) []float64 {
	all := []float64{s.Speed}
	for _, m := range scene.All[*scene.Medium](s) {
		start, end := mediumSpeeds(s, m)
		all = append(all, start, end)
	}
	return all
}

func (t *Tank) axis(domain field.Axis, low, high string) (backend.MembraneAxis, field.Axis) {
	sides := map[string]backend.End{scene.Free: backend.Mirrored, scene.Periodic: backend.Wrapped} // and otherwise pinned
	a := backend.MembraneAxis{Low: sides[low], High: sides[high]}
	// The layer starts at its first sample, so that the link from the domain, which keeps no memory, needs none.
	if low == scene.Absorbing {
		a.LowPad = absorberCells
		for depth := float64(absorberCells - 1); depth >= 0; depth-- {
			a.Absorber = append(a.Absorber, t.absorption(depth+0.5, depth-0.5, depth))
		}
	}
	if high == scene.Absorbing {
		a.HighPad = absorberCells
		for depth := 0.0; depth < float64(absorberCells); depth++ {
			a.Absorber = append(a.Absorber, t.absorption(depth-0.5, depth+0.5, depth))
		}
	}
	a.Samples = a.LowPad + domain.N + a.HighPad
	domain.Origin, domain.N = domain.At(-a.LowPad), a.Samples
	return a, domain
}

// absorption returns the coefficients of the recursive convolution with 1/s − 1, at three depths in cells.
func (t *Tank) absorption(depths ...float64) (a backend.Absorption) {
	alpha := absorberShift * t.Scene.Courant / float64(max(t.Grid.X.N, t.Grid.Y.N))
	for k, depth := range depths {
		sigma := absorberPeak * t.Scene.Courant * math.Pow(max(depth, 0)/float64(absorberCells-1), absorberPower)
		a.Keep[k], a.Take[k] = math.Exp(-sigma-alpha), sigma/(sigma+alpha)*math.Expm1(-sigma-alpha)
	}
	return a
}

// StepAt returns the step nearest to a time.
func (t *Tank) StepAt(time float64) int { return int(min(math.Round(time/t.DT), 1<<62)) }

// Warnings returns what may make the membrane's result mislead.
func (t *Tank) Warnings() []string {
	var w Warnings
	s, h := &t.Scene, t.Grid.X.Step
	w.checkDomain(s)
	if s.Courant > math.Sqrt2/2 {
		w.Add("the Courant number %g is above 1/√2, so the run is unstable and rounding errors will grow until they overflow", s.Courant)
	}
	slowest := slices.Min(speeds(*s))
	checkWave := func(o scene.Object, wavelength float64) {
		if cells := wavelength / h; cells < minCellsPerWave {
			remedy := "longer waves"
			if needed := math.Ceil(float64(s.Domain.Cells) * minCellsPerWave / cells); needed <= scene.MaxCells {
				remedy = fmt.Sprintf("%.0f cells or more, or longer waves", needed)
			}
			w.Add("the waves of %s have only %.2g cells per wavelength, so they are slowed and distorted: use %s", name{s, o}, cells, remedy)
		}
	}
	checkDamping := func(of any, damping float64) {
		if damping*t.DT > 1 {
			w.Add("the damping of %v acts within less than a time step, which makes the wave flicker instead of fading: "+
				"lower it below %.3g/s, or use more cells", of, 1/t.DT)
		}
	}
	checkDamping("the membrane", s.Damping)
	for _, o := range s.Objects {
		switch o := o.(type) {
		case *scene.Pluck:
			w.checkWidth(name{s, o}, o.Sigma)
		case *scene.Strike:
			w.checkWidth(name{s, o}, o.Sigma)
		case *scene.Medium:
			if o.Damped {
				checkDamping(name{s, o}, o.Damping)
			}
		case *scene.Mode:
			size := t.Grid.Bounds().Size()
			checkWave(o, 2/math.Hypot(float64(o.M)/size.X, float64(o.N)/size.Y))
		case *scene.Source:
			checkWave(o, slowest/o.Frequency)
			if o.Line && o.To.Sub(o.From).Norm() > longestLine*h {
				w.Add("%s is so long that rounding moves or loses it: end it near the domain", name{s, o})
			}
			if _, ok := t.Grid.Stencil(o.At); !ok && !o.Line && o.Velocity == (field.Point{}) {
				w.Add("%s, at %s, is outside the domain: move it inside", name{s, o}, units.Format(o.Frequency, "Hz", 3))
			}
		}
	}
	return w.Texts()
}

// AveragingSteps returns the length of a few whole periods of the slowest source, or 0 if there is no source.
func (t *Tank) AveragingSteps() int {
	period := 0.0
	for _, s := range scene.All[*scene.Source](t.Scene) {
		period = max(period, 1/(s.Frequency*t.DT))
	}
	if period == 0 {
		return 0
	}
	// Take the fewest periods that are, to a part in a thousand, a whole number of steps.
	steps := period
	for math.Abs(steps-math.Round(steps)) > 1e-3*steps && steps < 8*period {
		steps += period
	}
	return max(1, t.StepAt(steps*t.DT))
}
