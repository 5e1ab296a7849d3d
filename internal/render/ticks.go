package render

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/angle"
	"fieldlab/internal/units"
)

type tick struct {
	value float64
	label string
}

// ticks returns at most about so many round values on the scale, and the unit that their labels are in.
func (s Scale) ticks(count int, unit string) ([]tick, string) {
	if s.Kind == log && s.Max >= 6.5*s.Min && s.Max < 30*s.Min { // where even steps would crowd one end
		return shortLogTicks(s.Min, s.Max, unit)
	}
	if s.Kind == linear || s.Kind == log && s.Max < 30*s.Min {
		return linearTicks(s.Min, s.Max, count, unit)
	}
	if s.Kind == log {
		return logTicks(s.Min, s.Max, count), unit
	}
	ticks := []tick{{0, "0"}}
	for _, t := range decadeTicks(2*s.threshold(), s.peak(), count/2) {
		ticks = append(ticks, t, tick{-t.value, "−" + t.label})
	}
	ticks = slices.DeleteFunc(ticks, func(t tick) bool { return t.value < s.Min || t.value > s.Max })
	if len(ticks) < 2 {
		return linearTicks(s.Min, s.Max, count, unit)
	}
	return ticks, unit
}

// shortLogTicks marks 1, 2, 3 and 5 times each decade, and returns the prefixed unit that their labels are in.
func shortLogTicks(lo, hi float64, unit string) ([]tick, string) {
	exponent, prefixed := units.Scale(3*lo, unit)
	var ticks []tick
	for value := roundUp(lo, 1, 2, 3, 5); value <= hi; value = roundUp(1.2*value, 1, 2, 3, 5) {
		ticks = append(ticks, tick{value, units.Format(units.Shift(value, -exponent), "", 1)})
	}
	return ticks, prefixed
}

// levels returns the values of contours, which are evenly spaced on the colour bar.
func (s Scale) levels(count int) []float64 {
	var levels []float64
	switch s.Kind {
	case log:
		for _, exponent := range roundValues(math.Log10(s.Min), math.Log10(s.peak()), count) {
			levels = append(levels, math.Pow(10, exponent))
		}
	case symlog:
		for _, exponent := range roundValues(math.Log10(2*s.threshold()), math.Log10(s.peak()), count/2) {
			levels = append(levels, math.Pow(10, exponent), -math.Pow(10, exponent))
		}
		slices.Sort(levels)
	default:
		levels = roundValues(s.Min, s.Max, count)
	}
	return levels
}

func roundValues(lo, hi float64, count int) []float64 {
	ticks, _ := linearTicks(lo, hi, count, "")
	values := make([]float64, len(ticks))
	for k, t := range ticks {
		values[k] = t.value
	}
	return values
}

// roundUp returns the smallest of some ascending factors, times a power of ten, that is at least a size.
func roundUp(size float64, factors ...float64) float64 {
	decade := math.Pow(10, math.Floor(math.Log10(size)))
	for _, factor := range factors {
		if factor*decade >= size*(1-1e-9) {
			return factor * decade
		}
	}
	return 10 * decade
}

// RoundStep returns the smallest of 1, 2 or 5 times a power of ten that is at least some size.
func RoundStep(size float64) float64 { return roundUp(size, 1, 2, 5) }

// linearTicks returns evenly spaced ticks, and the unit with the prefix that their labels are in.
func linearTicks(lo, hi float64, count int, unit string) (ticks []tick, prefixed string) {
	size := max(-lo, hi)
	if hi-lo < 1e-4*size {
		return offsetTicks(lo, hi, count, unit)
	}
	step := RoundStep((hi - lo) / float64(max(count, 2)))
	if unit == angle.Unit && step >= 10 {
		step = degreeStep((hi - lo) / float64(max(count, 2)))
	}
	if math.Floor(hi/step) <= math.Ceil(lo/step) { // one tick gives no scale
		step = RoundStep(step / 3)
	}
	exponent, prefixed := units.Scale(size, unit)
	tenths := size >= 0.1 && size < 1
	manyDigits := step < 1e-4*size && size > 1 && size < 1e9
	if tenths || manyDigits { // these read better without a prefix
		exponent = 0
		prefixed = unit
	}
	shown := step / math.Pow(10, float64(exponent))
	decimals := max(0, int(-math.Floor(math.Log10(shown)+1e-9)))
	for k := math.Ceil(lo/step - 1e-6); k <= hi/step+1e-6 && len(ticks) <= 2*count+4; k++ {
		label := strconv.FormatFloat(k*shown, 'f', decimals, 64)
		if k == 0 {
			label = "0"
		}
		ticks = append(ticks, tick{k * step, strings.Replace(label, "-", "−", 1)})
	}
	return ticks, prefixed
}

// offsetTicks labels a range that is far from zero by the distance from a round number, which its unit names.
func offsetTicks(lo, hi float64, count int, unit string) ([]tick, string) {
	decade := math.Pow(10, math.Ceil(math.Log10(hi-lo)))
	base := math.Round(lo/decade) * decade
	ticks, prefixed := linearTicks(lo-base, hi-base, count, unit)
	for k := range ticks {
		ticks[k].value += base
	}
	return ticks, strings.TrimSpace(prefixed + " from " + Typeset(units.Format(base, unit, 15)))
}

// logTicks marks the decades and, if they are few, 2 and 5 times each.
func logTicks(lo, hi float64, count int) []tick {
	ticks := decadeTicks(lo, hi, count)
	if 3*math.Log10(hi/lo) > float64(min(count, 9)) {
		return ticks
	}
	for _, decade := range decadeTicks(lo/10, hi, count) {
		for _, factor := range []int{2, 5} {
			value := float64(factor) * decade.value
			if value >= lo && value <= hi {
				ticks = append(ticks, tick{value, strconv.Itoa(factor) + "×" + decade.label})
			}
		}
	}
	if lo >= 0.005 && hi < 1e5 {
		for k, t := range ticks {
			ticks[k].label = units.Format(t.value, "", 1)
		}
	}
	return ticks
}

func decadeTicks(lo, hi float64, count int) []tick {
	first := int(math.Ceil(math.Log10(lo) - 1e-9))
	last := int(math.Floor(math.Log10(hi) + 1e-9))
	stride := (last-first)/max(count, 2) + 1
	var ticks []tick
	for exponent := first; exponent <= last; exponent++ {
		if exponent%stride == 0 {
			ticks = append(ticks, tick{math.Pow(10, float64(exponent)), units.Power(exponent)})
		}
	}
	return ticks
}
