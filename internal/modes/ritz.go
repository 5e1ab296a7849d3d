package modes

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// products holds u·M·v and u·A·v for all pairs of some vectors. A nil one is of no vectors.
type products struct{ mass, stiffness *mat.SymDense }

func (p *products) count() int {
	if p == nil {
		return 0
	}
	return p.mass.SymmetricDim()
}

// grown returns a copy with room for n vectors.
func (p *products) grown(n int) *products {
	grown := &products{mat.NewSymDense(n, nil), mat.NewSymDense(n, nil)}
	if p != nil {
		grown.mass.CopySym(p.mass)
		grown.stiffness.CopySym(p.stiffness)
	}
	return grown
}

// setColumns takes in what [backend.Basis.Products] returns.
func (p *products) setColumns(first, end int, sums []float64) {
	for v := first; v < end; v++ {
		for u := range v + 1 {
			at := 2 * (u*(end-first) + v - first)
			p.mass.SetSym(u, v, sums[at])
			p.stiffness.SetSym(u, v, sums[at+1])
		}
	}
}

// combined returns the products of the combinations in the columns of a matrix.
func (p *products) combined(weights *mat.Dense) *products {
	return &products{projected(p.mass, weights), projected(p.stiffness, weights)}
}

// projected returns wᵀ·a·w.
func projected(a *mat.SymDense, w *mat.Dense) *mat.SymDense {
	var half, whole mat.Dense
	half.Mul(mat.DenseCopyOf(a), w)
	whole.Mul(w.T(), &half)
	n, _ := whole.Dims()
	return mat.NewSymDense(n, whole.RawMatrix().Data)
}

// ritz is the best that can be made of some vectors.
type ritz struct {
	values  []float64  // ascending
	weights *mat.Dense // a column for each estimate, and then for each direction; orthonormal under A + shift·M
	sound   bool       // whether the vectors were so independent that the new ones' products can be computed
}

// rayleighRitz finds the lowest modes, at most size of them, within the span of some vectors, and the directions
// in which they have moved from the active ones. It solves M·v = (A + shift·M)·v/(λ + shift), where the lowest modes
// have the largest eigenvalues, and so are found to their own precision however stiff the other vectors are.
func rayleighRitz(p *products, shift float64, size int, active []int) (r ritz, ok bool) {
	var energy mat.SymDense
	energy.ScaleSym(shift, p.mass)
	energy.AddSym(&energy, p.stiffness)
	frame, independence, ok := orthonormal(&energy)
	if !ok {
		return r, false
	}
	inverses, turn, ok := descending(projected(p.mass, frame))
	if !ok {
		return r, false
	}
	var all mat.Dense
	all.Mul(frame, turn)
	n, rank := all.Dims()
	size = min(size, rank)
	for _, inverse := range inverses[:size] {
		r.values = append(r.values, 1/inverse-shift)
	}
	r.sound = independence > 1e-4
	r.weights = mat.DenseCopyOf(all.Slice(0, n, 0, size))
	if len(active) > 0 && rank > size {
		var both mat.Dense
		both.Augment(r.weights, directions(all.Slice(0, n, size, rank), &energy, active))
		r.weights = &both
	}
	return r, true
}

// orthonormal returns combinations of some vectors that are orthonormal, leaving out what rounding hides.
// Their independence is 1 if the vectors were orthogonal, and near 0 if one was almost a sum of others.
func orthonormal(gram *mat.SymDense) (weights *mat.Dense, independence float64, ok bool) {
	const hidden = 1e-11
	n := gram.SymmetricDim()
	scales := mat.NewDense(n, n, nil)
	for k := range n {
		if gram.At(k, k) > 0 {
			scales.Set(k, k, 1/math.Sqrt(gram.At(k, k)))
		}
	}
	squares, axes, ok := descending(projected(gram, scales))
	if !ok || !(squares[0] > hidden) {
		return nil, 0, false
	}
	rank := n
	for !(squares[rank-1] > hidden) {
		rank--
	}
	weights = mat.NewDense(n, rank, nil)
	weights.Apply(func(u, v int, _ float64) float64 {
		return scales.At(u, u) * axes.At(u, v) / math.Sqrt(squares[v])
	}, weights)
	return weights, squares[rank-1], true
}

// directions returns orthonormal combinations of the rejected vectors that span what those hold of the active ones.
func directions(rejected mat.Matrix, energy *mat.SymDense, active []int) mat.Matrix {
	n, count := rejected.Dims()
	if count <= len(active) {
		return rejected
	}
	images := mat.NewDense(n, len(active), nil)
	images.Apply(func(u, v int, _ float64) float64 { return energy.At(u, active[v]) }, images)
	var overlaps, axes, found mat.Dense
	overlaps.Mul(rejected.T(), images)
	var qr mat.QR
	qr.Factorize(&overlaps)
	qr.QTo(&axes)
	found.Mul(rejected, axes.Slice(0, count, 0, len(active)))
	return &found
}

// descending returns the eigenvalues of a matrix from the highest down, and its eigenvectors as columns.
func descending(a *mat.SymDense) (values []float64, vectors *mat.Dense, ok bool) {
	var eigen mat.EigenSym
	if math.IsNaN(mat.Sum(a)) || !eigen.Factorize(a, true) {
		return nil, nil, false
	}
	values = eigen.Values(nil)
	slices.Reverse(values)
	vectors = &mat.Dense{}
	eigen.VectorsTo(vectors)
	for k := range values {
		slices.Reverse(vectors.RawRowView(k))
	}
	return values, vectors, true
}
