package cpu

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"

	"fieldlab/internal/backend"
	"fieldlab/internal/parallel"
)

// plainSpectral is the definition of the solve: continue the source to a whole period,
// transform it, multiply, and transform back. It works in float64 whatever T is.
type plainSpectral[T float] struct{ *backend.SpectralPlan }

func (plainSpectral[T]) Free() {}

func period(a backend.SpectralAxis) int {
	if a.Low != a.High {
		return 4 * a.Length
	}
	return a.Phases() * a.Length
}

// extend fills a period from the samples at its start.
func extend(a backend.SpectralAxis, line []complex128) {
	last := a.Samples - 1
	line[0] *= complex(a.Low.SourceWeight(), 0)
	line[last] *= complex(a.High.SourceWeight(), 0)
	for j := a.Samples; j < len(line); j++ {
		switch {
		case a.High == backend.Empty:
			line[j] = 0
		case j < 2*last:
			line[j] = complex(a.High.Sign(), 0) * line[2*last-j]
		default:
			line[j] = -line[j-2*last]
		}
	}
}

// frequency returns |m| and the signed wavenumber of bin m, and the factor by which a slope multiplies it.
func frequency(m, period int) (index int, k float64, slope complex128) {
	if 2*m > period {
		m -= period
	}
	k = 2 * math.Pi * float64(m) / float64(period)
	if 2*m != period {
		slope = complex(0, k)
	}
	return max(m, -m), k, slope
}

// transformRows returns the transform of each row, continued to a whole period.
func (s plainSpectral[T]) transformRows(source *array[T]) [][]complex128 {
	rows := make([][]complex128, source.ny)
	parallel.Spans(len(rows), func(lo, hi int) {
		fft := fourier.NewCmplxFFT(period(s.X))
		for j := lo; j < hi; j++ {
			rows[j] = make([]complex128, fft.Len())
			for i, v := range source.row(j) {
				rows[j][i] = complex(float64(v), 0)
			}
			extend(s.X, rows[j])
			fft.Coefficients(rows[j], rows[j])
		}
	})
	return rows
}

// columnChange works on column m of a 2-D transform. fft is of the column's length.
type columnChange func(m int, column []complex128, fft *fourier.CmplxFFT)

// transform calls change on the 2-D transform of each column, and returns the columns as it leaves them.
func (s plainSpectral[T]) transform(source *array[T], change columnChange) [][]complex128 {
	rows := s.transformRows(source)
	parallel.Spans(period(s.X), func(lo, hi int) {
		fft := fourier.NewCmplxFFT(period(s.Y))
		column := make([]complex128, period(s.Y))
		for m := lo; m < hi; m++ {
			for j, row := range rows {
				column[j] = row[m]
			}
			extend(s.Y, column)
			change(m, fft.Coefficients(column, column), fft)
			for j, row := range rows {
				row[m] = column[j]
			}
		}
	})
	return rows
}

// green returns the transform of the Green's function, i and j bins from k = 0.
func (s plainSpectral[T]) green(i, j int, kx, ky float64) float64 {
	if s.Green != nil {
		return s.Green[i*(s.Y.Length+1)+j]
	}
	meanOfSines := i == 0 && s.X.Low == backend.Odd || j == 0 && s.Y.Low == backend.Odd
	if i+j == 0 || meanOfSines {
		return 0
	}
	return 1 / (kx*kx + ky*ky)
}

func (s plainSpectral[T]) Solve(dst, source backend.Array, d backend.Derivative, scale float64) {
	px, py := period(s.X), period(s.Y)
	rows := s.transform(source.(*array[T]), func(m int, column []complex128, fft *fourier.CmplxFFT) {
		i, kx, slopeX := frequency(m, px)
		for n := range column {
			j, ky, slopeY := frequency(n, py)
			gain := s.green(i, j, kx, ky) * scale / float64(px*py)
			slope := [...]complex128{backend.Value: 1, backend.SlopeX: slopeX, backend.SlopeY: slopeY}[d]
			column[n] *= complex(gain, 0) * slope
		}
		fft.Sequence(column, column)
	})
	parallel.Spans(len(rows), func(lo, hi int) {
		fft := fourier.NewCmplxFFT(px)
		for j := lo; j < hi; j++ {
			out := dst.(*array[T]).row(j)
			for i, v := range fft.Sequence(rows[j], rows[j])[:len(out)] {
				out[i] = T(real(v))
				if vanishes(s.X, i, d == backend.SlopeX) || vanishes(s.Y, j, d == backend.SlopeY) {
					out[i] = 0
				}
			}
		}
	})
}

func vanishes(a backend.SpectralAxis, i int, slope bool) bool {
	return i == 0 && a.Low.Vanishes(slope) || i == a.Samples-1 && a.High.Vanishes(slope)
}

func (s plainSpectral[T]) Power(dst, source backend.Array, scale float64) {
	out := dst.(*array[T])
	s.transform(source.(*array[T]), func(m int, column []complex128, _ *fourier.CmplxFFT) {
		i := (m + out.nx/2) % out.nx
		for n, z := range column {
			j := (n + out.ny/2) % out.ny
			out.row(j)[i] = T((real(z)*real(z) + imag(z)*imag(z)) * scale)
		}
	})
}
