package cpu

import "fieldlab/internal/backend"

// layerVectors is the number of vectors in a Layer of step_general.h: Keep, Take, and the lanes that absorb.
const layerVectors = 7

// layersOf returns the absorbers' coefficients, in vectors of some width. Those to the west and to the east have a
// Layer for each vector of a row. Those across y have one for each of their rows.
func layersOf[T float](layout backend.MembraneLayout, width int) (layers [3][]T) {
	if width == 0 {
		return layers
	}
	set := func(layers []T, place int, a backend.Absorption) {
		lane := layers[place/width*layerVectors*width+place%width:]
		for k := range a.Keep {
			lane[k*width] = T(a.Keep[k])
			lane[(3+k)*width] = T(a.Take[k])
		}
		lane[6*width] = maskOf[T](true)
	}
	x, y := layout.X, layout.Y
	layers[backend.West] = aligned[T](layerVectors * (x.LowPad + width))
	layers[backend.East] = aligned[T](layerVectors * (x.Samples + width))
	layers[backend.South] = aligned[T](layerVectors * len(y.Absorber) * width)
	for i := range x.LowPad {
		set(layers[backend.West], i, x.Absorber[i])
	}
	for i := x.Samples - x.HighPad; i < x.Samples; i++ {
		set(layers[backend.East], i, x.Absorber[x.Layer(i)])
	}
	for place := range len(y.Absorber) * width {
		set(layers[backend.South], place, y.Absorber[place/width])
	}
	return layers
}
