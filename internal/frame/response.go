package frame

// Response is the steady state at each probe, for some frequencies that are given to all sources in turn.
type Response struct {
	Frequencies []float64  // in Hz, ascending
	Probes      [][]Phasor // for each probe, at each frequency
	Broadband   bool       // whether one run with a pulse gave all of them
	Steps       int        // that were taken, in all runs
	Warnings    []Warning
}

// Amplitudes returns those at a probe.
func (r *Response) Amplitudes(probe int) []float64 {
	return r.part(probe, func(p Phasor) float64 { return p.Amplitude })
}

// Phases returns those at a probe.
func (r *Response) Phases(probe int) []float64 {
	return r.part(probe, func(p Phasor) float64 { return p.Phase })
}

func (r *Response) part(probe int, of func(Phasor) float64) []float64 {
	values := make([]float64, len(r.Frequencies))
	for k, p := range r.Probes[probe] {
		values[k] = of(p)
	}
	return values
}
