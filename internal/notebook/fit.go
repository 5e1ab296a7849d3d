package notebook

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"fieldlab/internal/units"
)

// The curves that can be fitted, as a scene file names them.
const (
	Line  = "line"
	Power = "power"
)

// Uncertain is a number with its standard error, which is NaN if too few points leave it unknown.
type Uncertain struct{ Value, Error float64 }

// Fit is the line y = A + B·x, or the power law y = A·|x|^B, that is nearest to some points by least squares.
// A power law is fitted as a line through the logarithms. The errors come from the scatter about the curve.
type Fit struct {
	Kind string
	A, B Uncertain
}

// NewFit fits a curve to those of some points that are finite. If that fails, its numbers are NaN.
func NewFit(kind string, xs, ys []float64) (Fit, error) {
	unknown := Uncertain{math.NaN(), math.NaN()}
	failed := Fit{Kind: kind, A: unknown, B: unknown}
	xs, ys = finitePairs(xs, ys)
	if len(xs) < 2 || slices.Min(xs) == slices.Max(xs) {
		return failed, errors.New("a fit needs points at two or more places along the x axis")
	}
	if kind == Line {
		a, b := fitLine(xs, ys)
		return Fit{Kind: kind, A: a, B: b}, nil
	}
	if signOf(xs) == 0 || signOf(ys) == 0 {
		return failed, errors.New("a power law cannot be fitted to values that are 0 or change sign")
	}
	logFactor, exponent := fitLine(logarithms(xs), logarithms(ys))
	factor := math.Exp(logFactor.Value)
	return Fit{Kind: kind, A: Uncertain{signOf(ys) * factor, factor * logFactor.Error}, B: exponent}, nil
}

func finitePairs(xs, ys []float64) (keptX, keptY []float64) {
	for k, x := range xs {
		if isFinite(x) && isFinite(ys[k]) {
			keptX = append(keptX, x)
			keptY = append(keptY, ys[k])
		}
	}
	return keptX, keptY
}

// signOf returns the sign that all of some values have, or else 0.
func signOf(values []float64) float64 {
	switch {
	case len(values) == 0:
		return 0
	case slices.Min(values) > 0:
		return 1
	case slices.Max(values) < 0:
		return -1
	}
	return 0
}

func logarithms(values []float64) []float64 {
	out := make([]float64, len(values))
	for k, v := range values {
		out[k] = math.Log(math.Abs(v))
	}
	return out
}

// fitLine has the errors s·√(1/n + x̄²/Sxx) and s/√Sxx, where s² is the sum of the squared residuals over n − 2.
func fitLine(xs, ys []float64) (intercept, slope Uncertain) {
	intercept.Value, slope.Value = stat.LinearRegression(xs, ys, nil, false)
	n := float64(len(xs))
	mean, variance := stat.MeanVariance(xs, nil)
	sxx := variance * (n - 1)
	residuals := make([]float64, len(xs))
	for k, x := range xs {
		residuals[k] = ys[k] - intercept.Value - slope.Value*x
	}
	scatter := math.NaN()
	if n > 2 {
		scatter = floats.Norm(residuals, 2) / math.Sqrt(n-2)
	}
	intercept.Error = scatter * math.Sqrt(1/n+mean*mean/sxx)
	slope.Error = scatter / math.Sqrt(sxx)
	return intercept, slope
}

// At returns the curve's value.
func (f Fit) At(x float64) float64 {
	if f.Kind == Line {
		return f.A.Value + f.B.Value*x
	}
	return f.A.Value * math.Pow(math.Abs(x), f.B.Value)
}

func (u Uncertain) format(unit string) string {
	const digits = 6
	if u.Error > 0 {
		return units.FormatWithError(u.Value, u.Error, unit, digits)
	}
	return units.Format(u.Value, unit, digits)
}

// phrase describes the fit of one column against another.
func (f Fit) phrase(x, y Column) string {
	if f.Kind == Power {
		const format = "the best power law has the exponent %s, and the factor %s in SI units"
		return fmt.Sprintf(format, f.B.format(""), f.A.format(""))
	}
	slope := f.B.format(y.Unit)
	switch {
	case x.Source == "" || y.Source == "": // a formula's unit is not known
		slope = f.B.format("") + " in SI units"
	case x.Unit == y.Unit:
		slope = f.B.format("")
	case x.Unit != "":
		slope += " per " + x.Unit
	}
	return fmt.Sprintf("the best line has the slope %s, and the intercept %s", slope, f.A.format(y.Unit))
}

func deviation(values, expected []float64) (share float64, ofPeak bool) {
	values, expected = finitePairs(values, expected)
	peak := floats.Norm(expected, math.Inf(1))
	if peak == 0 {
		return math.NaN(), false
	}
	isSmall := func(v float64) bool { return math.Abs(v) < peak/1000 }
	ofPeak = signOf(expected) == 0 || slices.ContainsFunc(expected, isSmall)
	for k, want := range expected {
		size := math.Abs(want)
		if ofPeak {
			size = peak
		}
		share = max(share, math.Abs(values[k]-want)/size)
	}
	return share, ofPeak
}

// agreement says what the result of [Plot.Deviation] means.
func agreement(share float64, ofPeak bool) string {
	const finest = 1e-6 // below which a difference may be that of the solver's tolerance
	if math.IsNaN(share) {
		return "the formula gives nothing to compare these points with"
	}
	text := "the points differ from the formula by up to " + percent(share)
	if share < finest {
		text = "the points agree with the formula to a millionth"
	}
	if ofPeak {
		return text + " of its peak"
	}
	return text
}

// percent writes a share to two digits, and with no exponent.
func percent(share float64) string {
	decimals := max(0, -int(math.Floor(math.Log10(100*share)))+1)
	return strconv.FormatFloat(100*share, 'f', min(decimals, 6), 64) + "%"
}
