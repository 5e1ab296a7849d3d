package solver

import (
	"fieldlab/internal/frame"
	"fieldlab/sim/field"
)

// SetExactCuts gives a frame the values of a closed form along each of its cuts.
func SetExactCuts(f *frame.Frame, valueAt func(field.Point) float64) {
	parity := frame.Parity(f.Scene, f.Scene.View.Field)
	for n, cut := range f.Cuts {
		values := make([]float64, len(cut.Values))
		for k := range values {
			values[k] = frame.AcrossAxis(parity, cut.At(k), valueAt)
		}
		f.Exact[n].Values = values
	}
}
