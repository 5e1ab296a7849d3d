package frame

// Noise gives, for each kind of reading, the size below which the solver cannot tell it from 0.
type Noise struct {
	Potential float64   // V
	Field     float64   // V/m
	Charge    float64   // C/m
	Flux      float64   // C/m, through a loop
	Force     float64   // N/m, on a conductor
	Forces    []float64 // N/m, on each charge
	Energy    float64
}

// ForceOnCharge returns the noise in the force on a charge, which is 0 if it is not known.
func (n Noise) ForceOnCharge(k int) float64 {
	if k >= len(n.Forces) {
		return 0
	}
	return n.Forces[k]
}

// In returns the noise of a field that has some unit, which is 0 if it is not known.
func (n Noise) In(unit string) float64 {
	return map[string]float64{"V": n.Potential, "V/m": n.Field}[unit]
}
