package sampled

import (
	"image"

	"fieldlab/internal/backend"
	"fieldlab/internal/memory"
)

// Spectrum keeps what the power spectra of one size of field need.
type Spectrum struct {
	size      image.Point
	transform backend.Spectral
	power     backend.Array
}

// Free releases the device's memory. The spectrum can be used again.
func (s *Spectrum) Free() {
	if s.transform != nil {
		s.transform.Free()
		s.power.Free()
	}
	*s = Spectrum{}
}

// Of returns the power spectrum of a field, divided by divisor or, if that is 0, by (samples)².
// It is valid until the next call.
func (s *Spectrum) Of(d backend.Device, f Field, divisor float64) (Field, error) {
	if err := s.prepare(d, f); err != nil {
		return Field{}, err
	}
	source := f.Array
	hasAbsorbers := f.Width != f.X.N || f.Region.Min.Y != 0
	if hasAbsorbers || f.isPhase() { // which the host works out
		if err := memory.ReserveHost(8 * f.Len()); err != nil {
			return Field{}, err
		}
		s.power.Write(f.Whole().Values)
		source = s.power
	}
	if divisor == 0 {
		divisor = float64(f.Len()) * float64(f.Len())
	}
	s.transform.Power(s.power, source, 1/divisor)
	return New(f.SpectrumHeader(), s.power), nil
}

func (s *Spectrum) prepare(d backend.Device, f Field) error {
	size := f.Region.Size()
	if s.size == size {
		return nil
	}
	s.Free()
	if err := memory.Reserve(d, 2*f.Len()*f.Precision.Bytes()); err != nil {
		return err
	}
	s.size = size
	s.transform = d.NewSpectral(&backend.SpectralPlan{
		X: backend.NewSpectralAxis(size.X, backend.Wrap, backend.Wrap),
		Y: backend.NewSpectralAxis(size.Y, backend.Wrap, backend.Wrap),
	})
	s.power = d.NewArray(size.X, size.Y)
	return nil
}
