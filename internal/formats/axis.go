package formats

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"fieldlab/sim/field"
)

// isPosition reports whether a number is finite, with room for the distances to others.
func isPosition(v float64) bool { return math.Abs(v) < 1e299 }

// index returns the sample that is nearest to a position.
func index(a field.Axis, x float64) int { return int(math.Round((x - a.Origin) / a.Step)) }

func tooManyPositions(name string) error {
	const causes = "so the grid is too large, or the points are scattered or lie along a curve"
	return fmt.Errorf("%s takes more than %d values, %s", name, MaxSamples, causes)
}

// fitAxis returns the evenly spaced axis that some sorted positions lie on, up to their rounding.
func fitAxis(name string, positions []float64) (field.Axis, error) {
	first, last := positions[0], positions[len(positions)-1]
	if last-first < 1e-300 {
		const fault = "%s runs from %g to %g, and a field needs two positions at least"
		return field.Axis{}, fmt.Errorf(fault, name, first, last)
	}
	gaps := make([]float64, len(positions)-1)
	for k := range gaps {
		gaps[k] = positions[k+1] - positions[k]
	}
	// Positions far closer than their neighbours are one position, written with different rounding.
	rounding := slices.Max(gaps) / 100
	steps := slices.DeleteFunc(slices.Clone(gaps), func(gap float64) bool { return gap <= rounding })
	if len(steps) >= MaxSamples {
		return field.Axis{}, tooManyPositions(name)
	}
	shortest := slices.Min(steps)
	wide := slices.IndexFunc(gaps, func(gap float64) bool { return gap > 1.5*shortest })
	if wide >= 0 {
		const fault = "%s is not evenly spaced: rows are missing between %[1]s = %g and %g, " +
			"or it must be resampled on a regular grid"
		return field.Axis{}, fmt.Errorf(fault, name, positions[wide], positions[wide+1])
	}
	fitted := field.Spanning(first, last, len(steps)+1)
	if worstMiss(fitted, positions) > fitted.Step/20 {
		return field.Axis{}, fmt.Errorf("%s is not evenly spaced: resample it on a regular grid", name)
	}
	return withPlainStep(fitted, positions), nil
}

// worstMiss returns how far any of some positions is from its sample.
func worstMiss(a field.Axis, positions []float64) float64 {
	worst := 0.0
	for _, x := range positions {
		worst = max(worst, math.Abs(x-a.At(index(a, x))))
	}
	return worst
}

// withPlainStep prefers a step that is a short decimal, or one over a whole number, if it fits the positions as well.
func withPlainStep(fitted field.Axis, positions []float64) field.Axis {
	last := positions[len(positions)-1]
	allowed := worstMiss(fitted, positions)
	reciprocal := 1 / math.Round(1/fitted.Step)
	for digits := range 16 {
		short, _ := strconv.ParseFloat(strconv.FormatFloat(fitted.Step, 'e', digits, 64), 64)
		for _, step := range []float64{short, reciprocal} {
			a := fitted
			a.Step = step
			if index(a, last) == a.N-1 && worstMiss(a, positions) <= allowed {
				return a
			}
		}
	}
	return fitted
}

// labelledAxis returns the axis of some labels, which may rise or fall, and the sample that each one names.
func labelledAxis(name string, labels []float64, toMetres scale) (field.Axis, []int, error) {
	positions := make([]float64, len(labels))
	for k, label := range labels {
		positions[k] = toMetres.apply(label)
		if !isPosition(positions[k]) {
			return field.Axis{}, nil, fmt.Errorf("label %d of %s is not a finite position", k+1, name)
		}
	}
	if !isMonotonic(positions) {
		return field.Axis{}, nil, fmt.Errorf("the labels of %s neither rise nor fall throughout", name)
	}
	a, err := fitAxis(name, slices.Sorted(slices.Values(positions)))
	if err != nil {
		return a, nil, err
	}
	if a.N != len(positions) {
		return a, nil, fmt.Errorf("%s is not evenly spaced: resample it on a regular grid", name)
	}
	samples := make([]int, len(positions))
	for k, x := range positions {
		samples[k] = index(a, x)
	}
	return a, samples, nil
}
