package render

import (
	"math"
	"strings"

	"fieldlab/internal/parallel"
	"fieldlab/internal/physics"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// The words of a scene's view.
const (
	automatic = "auto"
	linear    = "linear"
	log       = "log"
	symlog    = "symlog"
)

// The decades that an automatic scale spans at most.
const (
	logDecades      = 4
	spectrumDecades = 12
	symlogDecades   = 3
)

// Scale maps values to colours.
type Scale struct {
	Kind     string // linear, log or symlog
	Min, Max float64
	palette  *palette
}

// NewScale returns the scale on which a view shows a field.
// A typical peak, if not 0, keeps an automatic range steady.
func NewScale(view scene.View, f *field.Field, r field.Range, typical float64, dark bool) Scale {
	if isPhase(f) {
		return phaseScale(view)
	}
	n := natureOf(f, r)
	s := Scale{Kind: n.kind(view.Scale), Min: r.Min, Max: r.Max}
	if r.Min > r.Max { // no value is finite
		s.Min, s.Max = 0, 0
	}
	switch {
	case !view.Automatic():
		s.Min, s.Max = view.Min, view.Max
	case s.Kind == log:
		s.Min = max(s.Min, s.Max*math.Pow(10, -n.decades()))
	case n.arbitraryZero:
	case n.oneSigned:
		s.Min, s.Max = min(s.Min, 0), max(s.Max, 0)
	case n.signed:
		s.Max = steadied(r.Peak(), typical)
		s.Min = -s.Max
	case n.magnitude:
		s.Min = 0
		if s.Max == 0 {
			s.Max = 1
		}
	}
	s.mend(n.decades())
	s.palette = paletteFor(view, n.signed && s.Kind != log, s, dark)
	return s
}

// nature is what the choice of a scale rests on.
type nature struct {
	signed        bool // its colours tell its sign
	oneSigned     bool // it could change sign, but is steady and does not
	arbitraryZero bool // it is one-signed, and its scale need not reach zero
	magnitude     bool // zero belongs at the bottom
	spectrum      bool
}

// natureOf goes by a field's name, which is all that one from a file has.
func natureOf(f *field.Field, r field.Range) nature {
	n := nature{
		signed:   r.Min < 0 && r.Max > 0 || strings.HasPrefix(f.Name, "difference"),
		spectrum: strings.HasPrefix(f.Name, "power"),
	}
	for _, p := range physics.All {
		if q, ok := p.Quantity(f.Name); ok && (!q.Steady || q.Unit == f.Unit) { // files use those names freely
			n.signed = n.signed || q.Signed
			n.magnitude = !q.Signed
			n.oneSigned = q.Signed && !p.Evolves && (r.Min >= 0) != (r.Max <= 0)
		}
	}
	n.arbitraryZero = n.oneSigned && f.Name == scene.Potential
	return n
}

func (n nature) kind(asked string) string {
	switch {
	case asked == log || asked == symlog:
		return asked
	case asked == automatic && n.spectrum:
		return log
	}
	return linear
}

func (n nature) decades() float64 {
	if n.spectrum {
		return spectrumDecades
	}
	return logDecades
}

// steadied returns a round number near the typical peak, which only a wave that has grown tenfold moves.
func steadied(peak, typical float64) float64 {
	if !(typical > 0) {
		return peak
	}
	tenfolds := max(0, math.Floor(math.Log10(peak/typical)))
	round := roundUp(typical*math.Pow(10, tenfolds), 1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
	return min(round, math.MaxFloat64)
}

// mend gives the range a width, and keeps a log scale above zero.
func (s *Scale) mend(decades float64) {
	const tiny, huge = 1e-300, 1e307
	if s.Kind == log && s.Max < tiny {
		s.Max = 1
	}
	if s.Kind == log && (s.Min <= 0 || s.Min > s.Max*0.999) {
		s.Min = s.Max * math.Pow(10, -decades)
	}
	s.Min = min(max(s.Min, -huge), huge)
	s.Max = min(max(s.Max, -huge), huge)
	peak := s.peak()
	switch {
	case peak < tiny:
		s.Min, s.Max = -1, 1
	case s.Max-s.Min <= 1e-13*peak:
		s.Min -= peak / 10
		s.Max += peak / 10
	}
}

func (s Scale) peak() float64 { return max(-s.Min, s.Max) }

// digits returns how many it takes to tell a hundred values on the scale apart.
func (s Scale) digits() int {
	narrowness := s.peak() / (s.Max - s.Min) / 2
	return 3 + int(max(0, math.Ceil(math.Log10(narrowness))))
}

// threshold is where a symmetric log scale turns from linear to logarithmic.
func (s Scale) threshold() float64 { return s.peak() * math.Pow(10, -symlogDecades) }

// warp returns the function that the scale is linear in.
func (s Scale) warp() func(float64) float64 {
	switch s.Kind {
	case log:
		return func(v float64) float64 { return math.Log(max(v, s.Min/2)) }
	case symlog:
		threshold := s.threshold()
		return func(v float64) float64 { return math.Asinh(v / threshold) }
	}
	return func(v float64) float64 { return v }
}

// place returns a function that takes Min to 0 and Max to 1. Its results are finite, or NaN for a value that is not.
func (s Scale) place() func(float64) float32 {
	warp := s.warp()
	r := s.ruler()
	return func(v float64) float32 {
		if math.IsInf(v, 0) {
			return float32(math.NaN())
		}
		return r.place(warp(v))
	}
}

// ruler places values that have been warped.
type ruler struct{ lo, gain float64 }

func (s Scale) ruler() ruler {
	warp := s.warp()
	return ruler{warp(s.Min), 1 / (warp(s.Max) - warp(s.Min))}
}

func (r ruler) place(warped float64) float32 {
	const farthest = 1e3
	t := (warped - r.lo) * r.gain
	switch {
	case t > farthest:
		return farthest
	case t < -farthest:
		return -farthest
	}
	return float32(t)
}

// places returns the place on the scale of each sample.
func (s Scale) places(f *field.Field) []float32 {
	place := s.place()
	r := s.ruler()
	warped := s.Kind == log || s.Kind == symlog
	places := make([]float32, len(f.Values))
	parallel.Spans(len(places), func(lo, hi int) {
		part := places[lo:hi]
		for k, v := range f.Values[lo:hi] {
			if warped || math.IsInf(v, 0) {
				part[k] = place(v)
			} else {
				part[k] = r.place(v) // which spares two calls
			}
		}
	})
	return places
}
