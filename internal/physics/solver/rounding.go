package solver

// Rounding bounds the errors that a machine epsilon of 1 would leave in a field, in the field's own unit.
type Rounding struct {
	Size    float64 // of the numbers that have been rounded: at least the field's peak
	Scatter float64 // what a difference between neighbouring samples or steps adds
	Drift   float64 // what the rounding of the equation's coefficients adds
}
