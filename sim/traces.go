package sim

import "fieldlab/internal/frame"

// Traces holds the displacement at each probe, at every step from First on. The values are never changed.
type Traces struct {
	First    int
	TimeStep float64
	Values   [][]float64 // NaN for a probe outside the domain
}

// Traces returns what a membrane's probes have recorded since they were last moved.
func (s *Simulation) Traces() Traces { return Traces(s.run.Traces()) }

// Time returns the time of value k.
func (t Traces) Time(k int) float64 { return frame.Traces(t).Time(k) }

// Spectra transforms at most the last so many steps of each trace, less their mean, under a Hann window.
func (t Traces) Spectra(steps int) Spectra { return Spectra(frame.Traces(t).Spectra(steps)) }

// Spectra holds the amplitude of each probe at the frequencies k·Step. A steady sine peaks at its own amplitude.
type Spectra struct {
	Step       float64
	Amplitudes [][]float64
}

// Frequency returns that of entry k, in Hz.
func (s Spectra) Frequency(k int) float64 { return frame.Spectra(s).Frequency(k) }

// Bandwidth returns how many entries hold all that can be seen on a linear plot.
func (s Spectra) Bandwidth() int { return frame.Spectra(s).Bandwidth() }

// Peaks returns the frequencies of the highest peaks, in ascending order.
func (s Spectra) Peaks(most int) []float64 { return frame.Spectra(s).Peaks(most) }
