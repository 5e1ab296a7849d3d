package backend

import "fieldlab/sim/field"

// Speed is roughly what a device does in a second. The zero value stands for a speed that is not known.
type Speed struct {
	Float32, Float64 float64 // operations
	Bytes            float64 // to and from its memory
}

// Work is a kind of computation, as far as that decides which device is the fastest.
type Work struct {
	Name          string  // of what needs float64, if it always does
	Intensity     float64 // operations for each number that goes to or from memory
	AlwaysFloat64 bool
}

// The kinds of work.
var (
	Stepping     = Work{Intensity: 18}
	Transforming = Work{Intensity: 13}
	Iterating    = Work{Name: "conductors, dielectrics and turned scenes", Intensity: 1, AlwaysFloat64: true}
	Projecting   = Work{Name: "natural modes", Intensity: 4, AlwaysFloat64: true}
	SummingBalls = Work{Name: "point charges", Intensity: 1000, AlwaysFloat64: true}
)

// Rate returns how many numbers a second some work gets through, as the arithmetic or the memory allows.
// It is 0 if the speed is not known, or the device lacks the precision.
func (s Speed) Rate(w Work, p field.Precision) float64 {
	if p == field.Float32 && !w.AlwaysFloat64 {
		return min(s.Float32/w.Intensity, s.Bytes/4)
	}
	return min(s.Float64/w.Intensity, s.Bytes/8)
}
