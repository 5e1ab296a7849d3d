package modes

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"fieldlab/internal/parallel"
)

// rayleighRitz turns a basis into the best eigenvectors within its span.
// It returns their eigenvalues, ascending, and the norms of their residuals. It stops when the context ends.
func (o *operator) rayleighRitz(ctx context.Context, basis [][]float64) (values, residuals []float64, ok bool) {
	n := len(basis)
	o.setShift(-2)
	images := make([][]float64, n)
	for k, v := range basis {
		if ctx.Err() != nil {
			return nil, nil, false
		}
		o.firstStep(v)
		images[k] = o.read()
		floats.Scale(-1, images[k])
	}
	gram := mat.NewSymDense(n, nil)
	stiffness := mat.NewSymDense(n, nil)
	for len(o.weighted) < min(parallel.Workers(), n) {
		o.weighted = append(o.weighted, make([]float64, len(o.mass)))
	}
	parallel.Each(len(o.weighted), n, func(worker, a int) {
		heavy := floats.MulTo(o.weighted[worker], o.mass, basis[a])
		for b := a; b < n && ctx.Err() == nil; b++ {
			gram.SetSym(a, b, floats.Dot(heavy, basis[b]))
			stiffness.SetSym(a, b, floats.Dot(heavy, images[b]))
		}
	})
	values, rotation, ok := generalisedEigen(stiffness, gram)
	if !ok || ctx.Err() != nil {
		return nil, nil, false
	}
	rotate(basis, rotation)
	rotate(images, rotation)
	residuals = make([]float64, n)
	parallel.Each(len(o.weighted), n, func(worker, k int) {
		floats.AddScaled(images[k], -values[k], basis[k])
		heavy := floats.MulTo(o.weighted[worker], o.mass, images[k])
		residuals[k] = math.Sqrt(floats.Dot(images[k], heavy))
	})
	return values, residuals, true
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
	copies := make([][][]float64, parallel.Workers())
	parallel.Each(len(copies), (length+chunk-1)/chunk, func(worker, part int) {
		lo, hi := part*chunk, min((part+1)*chunk, length)
		if copies[worker] == nil {
			copies[worker] = make([][]float64, len(vectors))
		}
		old := copies[worker]
		for k, v := range vectors {
			old[k] = append(old[k][:0], v[lo:hi]...)
			clear(v[lo:hi])
		}
		for k, v := range vectors {
			for from := range old {
				floats.AddScaled(v[lo:hi], by.At(from, k), old[from])
			}
		}
	})
}
