package render

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/parallel"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const (
	logDecades      = 4 // that an automatic log scale spans at most
	spectrumDecades = 12
	symlogDecades   = 3
)

// Scale maps values to colours.
type Scale struct {
	Kind     string // "linear", "log" or "symlog"
	Min, Max float64
	palette  *palette
}

// NewScale returns the scale on which a view shows a field. A typical peak, if not 0, keeps an automatic range steady.
func NewScale(view scene.View, f *field.Field, r field.Range, typical float64, dark bool) Scale {
	signed := slices.Contains([]string{scene.Potential, scene.Density, scene.FieldX, scene.FieldY, scene.Displacement, scene.Velocity}, f.Name) ||
		strings.HasPrefix(f.Name, "difference") || r.Min < 0 && r.Max > 0
	if f.Name == scene.Potential && r.Min < r.Max && r.Max-r.Min < r.Peak()/4 { // about zero, it would be all one colour
		signed = false
	}
	s, decades := Scale{Kind: view.Scale, Min: r.Min, Max: r.Max}, float64(logDecades)
	if s.Kind != "log" && s.Kind != "symlog" {
		s.Kind = "linear"
	}
	if strings.HasPrefix(f.Name, "power") {
		if decades = spectrumDecades; view.Scale == "auto" {
			s.Kind = "log"
		}
	}
	if r.Min > r.Max {
		s.Min, s.Max = 0, 0
	}
	switch peak := r.Peak(); {
	case !view.Automatic():
		s.Min, s.Max = view.Min, view.Max
	case signed && s.Kind != "log":
		if typical > 0 { // only a wave that has grown tenfold moves it
			peak = typical * math.Pow(10, max(0, math.Floor(math.Log10(peak/typical))))
			peak = min(roundUp(peak), math.MaxFloat64)
		}
		s.Min, s.Max = -peak, peak
	case s.Kind == "log":
		s.Min = max(s.Min, s.Max*math.Pow(10, -decades))
	case f.Name == scene.Strength || f.Name == scene.Intensity:
		s.Min = 0
	}
	s.mend(decades)

	name := view.Colours
	if palettes[name] == nil {
		if name = "ocean"; s.Min < 0 && s.Max > 0 && signed {
			name = map[bool]string{false: "blue-red", true: "night"}[dark && !view.Surface]
		}
	}
	s.palette = palettes[name]()
	return s
}

// mend gives the range a width, and keeps a log scale above zero.
func (s *Scale) mend(decades float64) {
	const tiny = 1e-300
	if s.Kind == "log" {
		if s.Max < tiny {
			s.Max = 1
		}
		if s.Min <= 0 || s.Min > s.Max*0.999 {
			s.Min = s.Max * math.Pow(10, -decades)
		}
	}
	s.Min, s.Max = widened(s.Min, s.Max)
}

// widened returns a range that ticks can be put on.
func widened(lo, hi float64) (float64, float64) {
	const huge = 1e307
	lo, hi = min(max(lo, -huge), huge), min(max(hi, -huge), huge)
	size := max(-lo, hi)
	if size < 1e-300 {
		return -1, 1
	}
	if hi-lo <= 1e-13*size {
		return lo - size/10, hi + size/10
	}
	return lo, hi
}

// roundUp returns the next round number.
func roundUp(v float64) float64 {
	decade := math.Pow(10, math.Floor(math.Log10(v)))
	for _, m := range []float64{1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8} {
		if m*decade >= v*(1-1e-9) {
			return m * decade
		}
	}
	return 10 * decade
}

// threshold is where a symmetric log scale turns from linear to logarithmic.
func (s Scale) threshold() float64 { return max(-s.Min, s.Max) * math.Pow(10, -symlogDecades) }

// warp returns the function that the scale is linear in.
func (s Scale) warp() func(float64) float64 {
	switch threshold := s.threshold(); s.Kind {
	case "log":
		return func(v float64) float64 { return math.Log(max(v, s.Min/2)) }
	case "symlog":
		return func(v float64) float64 { return math.Asinh(v / threshold) }
	}
	return func(v float64) float64 { return v }
}

// place returns a function that takes Min to 0 and Max to 1. Its results are finite, or NaN for a value that is not.
func (s Scale) place() func(float64) float32 {
	warp := s.warp()
	lo, gain := warp(s.Min), 1/(warp(s.Max)-warp(s.Min))
	return func(v float64) float32 {
		if math.IsInf(v, 0) {
			return float32(math.NaN())
		}
		t := (warp(v) - lo) * gain
		if t > 1e3 || t < -1e3 {
			t = math.Copysign(1e3, t)
		}
		return float32(t)
	}
}

// places returns the place on the scale of each sample.
func (s Scale) places(f *field.Field) []float32 {
	places, place := make([]float32, len(f.Values)), s.place()
	parallel.Spans(len(places), func(lo, hi int) {
		for k := lo; k < hi; k++ {
			places[k] = place(f.Values[k])
		}
	})
	return places
}

type tick struct {
	value float64
	label string
}

// ticks returns at most about so many round values on the scale, and the unit that their labels are in.
func (s Scale) ticks(count int, unit string) ([]tick, string) {
	if s.Kind == "linear" || s.Kind == "log" && s.Max < 30*s.Min {
		return linearTicks(s.Min, s.Max, count, unit)
	}
	if s.Kind == "log" {
		return logTicks(s.Min, s.Max, count), unit
	}
	ticks := []tick{{0, "0"}}
	for _, t := range decadeTicks(2*s.threshold(), max(-s.Min, s.Max), count/2) {
		ticks = append(ticks, t, tick{-t.value, "−" + t.label})
	}
	if ticks = slices.DeleteFunc(ticks, func(t tick) bool { return t.value < s.Min || t.value > s.Max }); len(ticks) < 2 {
		return linearTicks(s.Min, s.Max, count, unit)
	}
	return ticks, unit
}

// levels returns the values of contours, which are evenly spaced on the colour bar.
func (s Scale) levels(count int) (levels []float64) {
	if s.Kind == "linear" {
		ticks, _ := linearTicks(s.Min, s.Max, count, "")
		for _, t := range ticks {
			levels = append(levels, t.value)
		}
		return levels
	}
	lo, hi := math.Log10(s.Min), math.Log10(max(-s.Min, s.Max))
	if s.Kind == "symlog" {
		lo, count = math.Log10(2*s.threshold()), count/2
	}
	ticks, _ := linearTicks(lo, hi, count, "")
	for _, t := range ticks {
		if levels = append(levels, math.Pow(10, t.value)); s.Kind == "symlog" {
			levels = append(levels, -math.Pow(10, t.value))
		}
	}
	slices.Sort(levels)
	return levels
}

// RoundStep returns the smallest of 1, 2 or 5 times a power of ten that is at least some size.
func RoundStep(size float64) float64 {
	decade := math.Pow(10, math.Floor(math.Log10(size)))
	for _, m := range []float64{1, 2, 5} {
		if m*decade >= size*(1-1e-9) {
			return m * decade
		}
	}
	return 10 * decade
}

func linearTicks(lo, hi float64, count int, unit string) (ticks []tick, prefixed string) {
	step, size := RoundStep((hi-lo)/float64(max(count, 2))), max(-lo, hi)
	if hi-lo < 1e-4*size {
		return offsetTicks(lo, hi, count, unit)
	}
	if math.Floor(hi/step) <= math.Ceil(lo/step) { // one tick gives no scale
		step = RoundStep(step / 3)
	}
	exponent, prefixed := units.Scale(size, unit)
	if size >= 0.1 && size < 1 || step < 1e-4*size && size > 1 && size < 1e9 {
		exponent, prefixed = 0, unit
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
		for _, m := range []float64{2, 5} {
			if v := m * decade.value; v >= lo && v <= hi {
				ticks = append(ticks, tick{v, strconv.Itoa(int(m)) + "×" + decade.label})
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

func decadeTicks(lo, hi float64, count int) (ticks []tick) {
	first, last := int(math.Ceil(math.Log10(lo)-1e-9)), int(math.Floor(math.Log10(hi)+1e-9))
	stride := (last-first)/max(count, 2) + 1
	for e := first; e <= last; e++ {
		if e%stride == 0 {
			ticks = append(ticks, tick{math.Pow(10, float64(e)), units.Power(e)})
		}
	}
	return ticks
}
