// Package modes finds the lowest natural frequencies and shapes of a closed membrane.
//
// It uses subspace iteration with a Chebyshev filter. A leapfrog step is the Chebyshev recurrence, so stepping a
// membrane whose operator is shifted damps nothing and amplifies just the modes below the shift. The filter
// therefore runs on the same kernels as the wave, and on any device.
package modes

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"fieldlab/internal/backend"
	"fieldlab/internal/model"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const (
	// growth is the logarithm of the most that one round may amplify a mode by. Its square must stay far
	// below 1/rounding, or the vectors' Gram matrix becomes singular.
	growth    = 12.0
	tolerance = 1e-6 // of a residual, relative to the highest wanted eigenvalue
	maxRounds = 100
)

// Mode is a standing wave.
type Mode struct {
	Frequency float64      // Hz
	Shape     *field.Field // with a peak of +1
}

// Vectors returns how many arrays of the grid's size, in float64, finding so many modes takes on the host.
func Vectors(count int) int { return 2 * blockSize(count) }

func blockSize(count int) int { return count + max(6, count/2) }

// Find returns the lowest modes, degenerate ones as often as they occur. The device must work in float64.
func Find(ctx context.Context, d backend.Device, s scene.Scene, count int) ([]Mode, error) {
	if err := checkClosed(s); err != nil {
		return nil, err
	}
	s.Courant = 0.7 // the largest steps make the shortest filter
	o, err := newOperator(d, model.NewTank(s))
	if err != nil {
		return nil, err
	}
	defer o.membrane.Free()
	if count > o.moving {
		return nil, fmt.Errorf("the membrane has only %d samples that can move, and so no more modes than that", o.moving)
	}

	basis, random := make([][]float64, min(blockSize(count), o.moving)), rand.New(rand.NewPCG(1, 2))
	for k := range basis {
		for _, mass := range o.mass {
			basis[k] = append(basis[k], random.NormFloat64()*min(math.Ceil(mass), 1))
		}
	}
	for range maxRounds {
		values, residuals, ok := o.rayleighRitz(basis)
		if err := d.Err(); err != nil {
			return nil, err
		} else if !ok {
			break
		}
		top := values[len(values)-1]
		if slices.Max(residuals[:count]) <= tolerance*max(values[count-1], top/100) {
			return o.modes(values[:count], basis, top), nil
		}
		// A cluster that fills the block would never separate from a shift that lies inside it.
		if err := o.filter(ctx, basis, min(max(top, 1.2*values[count-1]), 3)); err != nil {
			return nil, err
		}
	}
	return nil, errors.New("the modes did not converge: ask for more of them, or make the speeds less unequal")
}

func checkClosed(s scene.Scene) error {
	if s.Physics != scene.Membrane {
		return errors.New(`only a membrane has modes: use a scene with physics = "membrane"`)
	}
	d := s.Domain
	if slices.Contains([]string{d.Left, d.Right, d.Bottom, d.Top}, scene.Absorbing) {
		return errors.New("a membrane with an absorbing side has no natural modes: make the sides fixed, free or periodic")
	}
	for _, w := range scene.All[*scene.Wall](s) {
		if w.Side == scene.Absorbing {
			return fmt.Errorf("%s is absorbing, so the membrane has no natural modes: make it fixed or free", s.Name(w))
		}
	}
	return nil
}

// operator is −K·lap, whose eigenvalues are (ω·dt)². It is symmetric under the masses.
type operator struct {
	tank      *model.Tank
	materials model.Materials
	membrane  backend.Membrane
	mass      []float64 // 0 where a sample is held
	moving    int
}

func newOperator(d backend.Device, t *model.Tank) (*operator, error) {
	o := &operator{tank: t, mass: make([]float64, t.Grid.Len())}
	if _, err := o.materials.Update(t); err != nil {
		return nil, err
	}
	for k := range o.mass {
		i, j := k%t.Grid.X.N, k/t.Grid.X.N
		if c := o.materials.At(k); c.Gain != 0 && !t.Layout.X.IsPinned(i) && !t.Layout.Y.IsPinned(j) {
			o.mass[k] = t.Grid.X.Weight(i) * t.Grid.Y.Weight(j) / c.K
			o.moving++
		}
	}
	o.membrane = d.NewMembrane(t.Layout)
	return o, nil
}

// setShift makes a step compute (2 + shift − operator)·u − prev.
func (o *operator) setShift(shift float64) {
	table := slices.Clone(o.materials.Table)
	for k, c := range table {
		if c.Gain != 0 {
			table[k] = backend.Material{K: c.K, Centre: c.Centre - shift/c.K, Drag: 1, Gain: 1}
		}
	}
	o.membrane.SetMaterials(table, o.materials.Index, o.tank.Layout.Bounds())
}

// firstStep leaves (2 + shift − operator)·v in the present, and v in the past.
func (o *operator) firstStep(v []float64) {
	o.membrane.Now().Write(v)
	o.membrane.Before().Paint(nil, nil)
	o.membrane.Step(1, backend.Drive{})
}

func (o *operator) read() []float64 { return o.membrane.Now().Read(o.tank.Layout.Bounds(), 1) }

func (o *operator) filter(ctx context.Context, basis [][]float64, shift float64) error {
	const batch = 96
	o.setShift(shift)
	steps := int(growth / math.Acosh(1+shift/2))
	for k, v := range basis {
		o.firstStep(v)
		o.membrane.Now().Subtract(o.membrane.Now(), nil, 0.5)
		for done := 1; done < steps; done += batch {
			if err := ctx.Err(); err != nil {
				return err
			}
			o.membrane.Step(min(batch, steps-done), backend.Drive{})
		}
		basis[k] = o.read()
	}
	return nil
}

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
	gram, stiffness := mat.NewSymDense(n, nil), mat.NewSymDense(n, nil)
	parallel.Each(parallel.Workers(), n, func(_, a int) {
		heavy := floats.MulTo(make([]float64, len(o.mass)), o.mass, basis[a])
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
		residuals[k] = math.Sqrt(floats.Dot(images[k], floats.MulTo(make([]float64, len(o.mass)), o.mass, images[k])))
	})
	return values, residuals, true
}

// generalisedEigen solves a·v = λ·b·v. Its vectors are orthonormal under b.
func generalisedEigen(a, b *mat.SymDense) (values []float64, vectors *mat.Dense, ok bool) {
	var cholesky mat.Cholesky
	var inverse mat.TriDense
	if !cholesky.Factorize(b) || inverse.InverseTri(cholesky.RawU()) != nil {
		return nil, nil, false
	}
	var reduced, inner mat.Dense
	reduced.Product(inverse.T(), a, &inverse)
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(a.SymmetricDim(), reduced.RawMatrix().Data), true) {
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

func (o *operator) modes(values []float64, basis [][]float64, top float64) []Mode {
	found := make([]Mode, len(values))
	for k, value := range values {
		if value < 1e-9*top { // rounding, on a membrane that can move as a whole
			value = 0
		}
		peak := floats.Max(basis[k])
		if low := floats.Min(basis[k]); -low > peak*(1+1e-3) {
			peak = low
		}
		floats.Scale(1/peak, basis[k])
		found[k] = Mode{
			Frequency: math.Sqrt(value) / (2 * math.Pi * o.tank.DT),
			Shape:     &field.Field{Grid: o.tank.Grid, Values: basis[k], Name: fmt.Sprint("mode ", k+1), AxisUnit: "m"},
		}
	}
	return found
}
