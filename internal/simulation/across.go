package simulation

import (
	"math"

	"fieldlab/internal/angle"
	"fieldlab/internal/backend"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/parallel"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
)

// Subtract compares a field of the simulation, a, with one of another, b. If they lie on two grids of one domain, it
// does so at the samples of the coarser.
func (s *Simulation) Subtract(other *Simulation, a, b *field.Field) (frame.Difference, error) {
	o := origin{
		scene: s.scene,
		steps: max(s.fieldSteps(), other.fieldSteps()),
		exact: s.Engine.Device == Exact || other.Engine.Device == Exact,
		both:  s.Engine.Data == nil && other.Engine.Data == nil,
	}
	first, second := *a, *b
	if a.X.N == b.X.N && a.Y.N == b.Y.N || !align(&first, &second) {
		d, err := o.compare(a, b)
		if d.Verdict == frame.Rounding && (backend.Flushes(s.device) || backend.Flushes(other.device)) {
			d.Verdict = frame.Flushed
		}
		return d, err
	}
	grids := &[2]field.Grid{first.Grid, second.Grid}
	coarse, fine := &first, &second
	if fine.Len() < coarse.Len() {
		coarse, fine = fine, coarse
	}
	if err := memory.ReserveHost(8 * coarse.Len()); err != nil {
		return frame.Difference{}, err
	}
	fine.Values = resampled(fine, coarse.Grid)
	fine.Grid = coarse.Grid
	d, err := o.compare(&first, &second)
	if err != nil {
		return frame.Difference{}, err
	}
	d.Grids = grids
	d.Verdict = o.judgeAcross(d, coarse)
	return d, nil
}

// align reports whether two fields cover one domain. It gives one without positions those of the other, and marks the
// axes that are periodic, which a file does not record.
func align(a, b *field.Field) bool {
	if a.AxisUnit == "" {
		a, b = b, a
	}
	if b.AxisUnit == "" {
		stretch := spanLike(&b.X, a.X) / spanLike(&b.Y, a.Y)
		b.AxisUnit = a.AxisUnit
		// Cells have one shape in both, but for the rounding of the number of rows.
		slack := 0.5/float64(a.Y.Cells()) + 0.5/float64(b.Y.Cells())
		return math.Abs(stretch-1) <= min(slack, 0.1)
	}
	// The top of a domain moves by up to half a cell, to hold a whole number of them.
	return a.AxisUnit == b.AxisUnit && alignAxes(&a.X, &b.X, 0) && alignAxes(&a.Y, &b.Y, (a.Y.Step+b.Y.Step)/2)
}

// spanLike makes an axis span another, and returns the ratio of their cells.
func spanLike(axis *field.Axis, other field.Axis) float64 {
	axis.Periodic = other.Periodic
	ratio := float64(other.Cells()) / float64(axis.Cells())
	axis.Origin = other.Origin
	axis.Step = other.Step * ratio
	return ratio
}

// alignAxes reports whether two axes begin together, and end together but for some slack.
func alignAxes(a, b *field.Axis, slack float64) bool {
	rounding := min(a.Step, b.Step) / 10
	samePeriod := math.Abs(a.At(a.N)-b.At(b.N)) <= rounding/100
	a.Periodic = a.Periodic || b.Periodic || samePeriod && !sameEnds(*a, *b)
	b.Periodic = a.Periodic
	return math.Abs(a.Origin-b.Origin) <= rounding && math.Abs(a.End()-b.End()) <= slack+rounding
}

// resampled returns the values of a field at the samples of a grid. They are interpolated by cubics, whose error is
// far below that of a scheme of second order.
func resampled(f *field.Field, g field.Grid) []float64 {
	if angle.IsPhase(f.Name, f.Unit) {
		return resampledPhase(f, g)
	}
	columns := make([][]sampled.Term, g.X.N)
	for i := range columns {
		columns[i] = sampled.CubicAt(f.X, g.X.At(i))
	}
	values := make([]float64, g.Len())
	parallel.For(g.Y.N, func(j int) {
		for _, y := range sampled.CubicAt(f.Y, g.Y.At(j)) {
			row := f.Row(y.Sample)
			for i, column := range columns {
				for _, x := range column {
					values[j*g.X.N+i] += y.Weight * x.Weight * row[x.Sample]
				}
			}
		}
	})
	return values
}

// resampledPhase interpolates the short way round.
func resampledPhase(f *field.Field, g field.Grid) []float64 {
	box := f.Bounds()
	values := make([]float64, g.Len())
	parallel.For(g.Y.N, func(j int) {
		y := min(max(g.Y.At(j), box.Min.Y), box.Max.Y)
		for i := range g.X.N {
			values[j*g.X.N+i] = f.Value(field.Point{X: min(max(g.X.At(i), box.Min.X), box.Max.X), Y: y})
		}
	})
	return values
}
