package modes

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"fieldlab/internal/frame"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// modes returns the lowest of those that the search has found.
func (s *search) modes(count int) []frame.Mode {
	top := s.values[len(s.values)-1]
	noise := max(1e-9*top, rounding)
	shapes := make([][]float64, 0, count)
	for len(shapes) < count {
		first := len(shapes)
		var alike [][]float64
		for k := first; k < len(s.values) && s.values[k]-s.values[first] <= max(1e-9*s.values[k], rounding); k++ {
			alike = append(alike, s.basis.Read(k))
		}
		s.orient(alike)
		shapes = append(shapes, alike...)
	}
	found := make([]frame.Mode, count)
	parallel.For(count, func(k int) {
		found[k].Shape = s.shape(shapes[k])
		found[k].Shape.Name = fmt.Sprint("mode ", k+1)
		shapes[k] = nil
		if s.values[k] >= noise { // or else a piece moves as a whole
			found[k].Frequency = math.Sqrt(s.values[k]) / (2 * math.Pi * s.model.DT)
		}
	})
	return found
}

// orient mixes modes of one frequency, which any mixture of them shares, so that they are orthogonal under a weight
// that rises to the right and, less, upwards. The shapes then depend on neither the device nor the grid: nodal lines
// follow the axes, and each of several like pieces rings alone.
func (s *search) orient(alike [][]float64) {
	n := len(alike)
	if n == 1 {
		return
	}
	moments := mat.NewSymDense(n, nil)
	weights := s.tiltedMasses()
	parallel.For(n, func(u int) {
		for v := u; v < n; v++ {
			sum := 0.0
			for k, weight := range weights {
				sum += weight * alike[u][k] * alike[v][k]
			}
			moments.SetSym(u, v, sum)
		}
	})
	if _, turn, ok := descending(moments); ok {
		rotate(alike, turn)
	}
}

func (s *search) tiltedMasses() []float64 {
	const steepness = 4.0
	nx, ny := s.springs.NX, s.springs.NY
	across := make([]float64, nx)
	for i := range across {
		across[i] = math.Exp(steepness * float64(i) / float64(nx))
	}
	weights := make([]float64, nx*ny)
	for j := range ny {
		up := math.Exp(steepness*float64(j)/float64(ny)) / math.Pi
		for i, mass := range s.springs.Mass[j*nx:][:nx] {
			weights[j*nx+i] = mass * (across[i] + up)
		}
	}
	return weights
}

// rotate replaces vectors by their combinations in the columns of a matrix.
func rotate(vectors [][]float64, by *mat.Dense) {
	const chunk = 512
	parallel.Spans(len(vectors[0]), func(first, end int) {
		old := make([][]float64, len(vectors))
		for lo := first; lo < end; lo += chunk {
			hi := min(lo+chunk, end)
			for k, v := range vectors {
				old[k] = append(old[k][:0], v[lo:hi]...)
				clear(v[lo:hi])
			}
			for k, v := range vectors {
				for from := range old {
					floats.AddScaled(v[lo:hi], by.At(from, k), old[from])
				}
			}
		}
	})
}

// shape returns a vector on the whole grid, with a peak of +1. Where a crest and a trough are alike, the first counts.
func (s *search) shape(values []float64) *field.Field {
	high, low := floats.Max(values), floats.Min(values)
	nearly := max(high, -low) * (1 - 1e-3)
	peak := high
	first := slices.IndexFunc(values, func(v float64) bool { return math.Abs(v) >= nearly })
	if values[max(first, 0)] < 0 {
		peak = low
	}
	f := field.New(s.model.Grid)
	f.AxisUnit = "m"
	nx := s.box.Dx()
	for j := range s.box.Dy() {
		floats.ScaleTo(f.Row(s.box.Min.Y + j)[s.box.Min.X:][:nx], 1/peak, values[j*nx:][:nx])
	}
	return f
}
