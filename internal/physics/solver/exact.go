package solver

import (
	"fieldlab/internal/frame"
	"fieldlab/sim/field"
)

// SetExactCuts gives a frame the values of a closed form along each of its cuts.
func SetExactCuts(f *frame.Frame, valueAt func(field.Point) float64) {
	parity := frame.Parity(f.Scene, f.Scene.View.Field)
	for n, cut := range f.Cuts {
		f.Exact[n] = cut.Filled(func(p field.Point) float64 { return frame.AcrossAxis(parity, p, valueAt) })
	}
}
