package modes

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"fieldlab/internal/parallel"
)

// rayleighRitz turns a basis into the best eigenvectors within its span.
// It returns their eigenvalues, ascending, and the norms of their residuals.
func (o *operator) rayleighRitz(basis [][]float64) (values, residuals []float64, ok bool) {
	n := len(basis)
	o.setShift(-2)
	images := make([][]float64, n)
	for k, v := range basis {
		o.firstStep(v)
		images[k] = o.read()
		floats.Scale(-1, images[k])
	}
	gram := mat.NewSymDense(n, nil)
	stiffness := mat.NewSymDense(n, nil)
	parallel.Each(parallel.Workers(), n, func(_, a int) {
		heavy := o.timesMass(basis[a])
		for b := a; b < n; b++ {
			gram.SetSym(a, b, floats.Dot(heavy, basis[b]))
			stiffness.SetSym(a, b, floats.Dot(heavy, images[b]))
		}
	})
	values, rotation, ok := generalisedEigen(stiffness, gram)
	if !ok {
		return nil, nil, false
	}
	rotate(basis, rotation)
	rotate(images, rotation)
	residuals = make([]float64, n)
	parallel.For(n, func(k int) {
		floats.AddScaled(images[k], -values[k], basis[k])
		residuals[k] = math.Sqrt(floats.Dot(images[k], o.timesMass(images[k])))
	})
	return values, residuals, true
}

func (o *operator) timesMass(v []float64) []float64 {
	return floats.MulTo(make([]float64, len(v)), o.mass, v)
}

// generalisedEigen solves a·v = λ·b·v. Its vectors are orthonormal under b.
func generalisedEigen(a, b *mat.SymDense) (values []float64, vectors *mat.Dense, ok bool) {
	var cholesky mat.Cholesky
	if ok := cholesky.Factorize(b); !ok {
		return nil, nil, false
	}
	var inverse mat.TriDense
	if err := inverse.InverseTri(cholesky.RawU()); err != nil {
		return nil, nil, false
	}
	var reduced, inner mat.Dense
	reduced.Product(inverse.T(), a, &inverse)
	var eigen mat.EigenSym
	symmetric := mat.NewSymDense(a.SymmetricDim(), reduced.RawMatrix().Data)
	if ok := eigen.Factorize(symmetric, true); !ok {
		return nil, nil, false
	}
	eigen.VectorsTo(&inner)
	vectors = &mat.Dense{}
	vectors.Mul(&inverse, &inner)
	return eigen.Values(nil), vectors, true
}

// rotate replaces vectors by their combinations in the columns of a matrix.
func rotate(vectors [][]float64, by *mat.Dense) {
	const chunk = 512
	length := len(vectors[0])
	parallel.For((length+chunk-1)/chunk, func(part int) {
		lo, hi := part*chunk, min((part+1)*chunk, length)
		old := make([][]float64, len(vectors))
		for k, v := range vectors {
			old[k] = slices.Clone(v[lo:hi])
			clear(v[lo:hi])
		}
		for k, v := range vectors {
			for from := range old {
				floats.AddScaled(v[lo:hi], by.At(from, k), old[from])
			}
		}
	})
}
