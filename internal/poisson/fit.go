package poisson

import (
	"math"

	"fieldlab/internal/frame"
)

// terms is the number of functions that a field is fitted with.
const terms = 8

// basis is the values of those functions at a point.
type basis [terms]float64

// fit is a weighted least-squares fit whose result is linear in samples that have not been read yet.
type fit struct {
	normal  [terms]basis
	samples []int
	rows    []basis // for each sample, times its weight
	known   basis   // the like, summed over the values that are known
}

func (f *fit) weigh(b basis, weight float64) (weighted basis) {
	for i := range b {
		weighted[i] = weight * b[i]
		for j := range i + 1 {
			f.normal[i][j] += weighted[i] * b[j]
		}
	}
	return weighted
}

func (f *fit) addSample(sample int, b basis, weight float64) {
	f.samples = append(f.samples, sample)
	f.rows = append(f.rows, f.weigh(b, weight))
}

func (f *fit) addKnown(value float64, b basis, weight float64) {
	for i, weighted := range f.weigh(b, weight) {
		f.known[i] += weighted * value
	}
}

// factorise replaces the normal matrix by its Cholesky factor. Each term is damped, so that one which the data leave
// open is 0.
func (f *fit) factorise(damping basis) {
	l := &f.normal
	for i := range terms {
		l[i][i] += damping[i]
		for j := range i + 1 {
			sum := l[i][j]
			for k := range j {
				sum -= l[i][k] * l[j][k]
			}
			if i == j {
				l[i][i] = math.Sqrt(max(sum, damping[i]))
			} else {
				l[i][j] = sum / l[j][j]
			}
		}
	}
}

// solve returns the inverse of the normal matrix times a vector.
func (f *fit) solve(v basis) basis {
	l := &f.normal
	for i := range terms {
		for k := range i {
			v[i] -= l[i][k] * v[k]
		}
		v[i] /= l[i][i]
	}
	for i := terms - 1; i >= 0; i-- {
		for k := i + 1; k < terms; k++ {
			v[i] -= l[k][i] * v[k]
		}
		v[i] /= l[i][i]
	}
	return v
}

// variance says how little the data fix a combination of the terms, in units of the variance of one datum.
func (f *fit) variance(combination basis) float64 { return combination.dot(f.solve(combination)) }

// blend returns a combination of the fitted terms.
func (f *fit) blend(combination basis) frame.Blend {
	v := f.solve(combination)
	blend := frame.Blend{Samples: f.samples, Weights: make([]float64, len(f.rows)), Constant: v.dot(f.known)}
	for k, row := range f.rows {
		blend.Weights[k] = v.dot(row)
	}
	return blend
}

func (b basis) dot(other basis) float64 {
	sum := 0.0
	for i, v := range b {
		sum += v * other[i]
	}
	return sum
}

// towards returns what lies a share of the way from one basis to another.
func (b basis) towards(other basis, share float64) basis {
	for k := range b {
		b[k] += share * (other[k] - b[k])
	}
	return b
}

func (b basis) over(divisor float64) basis {
	for k := range b {
		b[k] /= divisor
	}
	return b
}
