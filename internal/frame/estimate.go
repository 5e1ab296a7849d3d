package frame

// Results is all the numbers that are read from one run. What was not asked for is empty.
type Results struct {
	Report      Report
	Capacitance *Capacitance
	Probes      []float64 // the values of the field that the scene's view selects
	ProbeNoise  float64   // the size below which those cannot be told from 0
	ProbesWrap  bool      // whether they are phases
	Frequencies []float64 // of the modes, in Hz
}

// Estimate says how far results are from those of an infinitely fine grid. Its three sets have one structure.
// Where a reading does not converge, or is not finite, its error and its extrapolation are NaN.
type Estimate struct {
	Value        Results // on the scene's own grid
	Error        Results // absolute, of Value
	Extrapolated Results // the best estimate
	Cells        []int   // along x, of each grid that was used, ascending
	Warnings     []Warning
}
