package sampled

import (
	"math"

	"fieldlab/sim/field"
)

// Term is one sample of an interpolation.
type Term struct {
	Sample int
	Weight float64
}

// CubicAt returns Lagrange's weights of the four samples nearest to a position. Beyond an end, it reads that end.
func CubicAt(a field.Axis, position float64) []Term {
	at := min(max((position-a.Origin)/a.Step, 0), float64(a.Cells()))
	if math.Abs(at-math.Round(at)) < 1e-9 {
		return []Term{{int(math.Round(at)) % a.N, 1}}
	}
	count := min(4, a.N)
	first := int(at) - 1
	if !a.Periodic {
		first = min(max(first, 0), a.N-count)
	}
	var terms []Term
	for i := first; i < first+count; i++ {
		weight := 1.0
		for k := first; k < first+count; k++ {
			if k != i {
				weight *= (at - float64(k)) / float64(i-k)
			}
		}
		terms = append(terms, Term{(i + a.N) % a.N, weight})
	}
	return terms
}
