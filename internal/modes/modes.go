// Package modes finds the lowest natural frequencies and shapes of a closed membrane.
//
// It uses subspace iteration with a Chebyshev filter. A leapfrog step is the Chebyshev recurrence, so stepping a
// membrane whose operator is shifted damps nothing and amplifies just the modes below the shift. The filter
// therefore runs on the same kernels as the wave, and on any device.
package modes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/parallel"
	"fieldlab/internal/physics"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const (
	// growth is the logarithm of the most that one round may amplify a mode by. Its square must stay far
	// below 1/rounding, or the vectors' Gram matrix becomes singular.
	growth    = 12.0
	tolerance = 1e-6  // of a residual, relative to the highest wanted eigenvalue
	rounding  = 2e-14 // below this, a residual or an eigenvalue is 0
	maxRounds = 100
)

// Mode is a standing wave, as package sim exports it.
type Mode frame.Mode

func blockSize(count int) int { return count + max(6, count/2) }

// Find returns the lowest modes, degenerate ones as often as they occur. The device must work in float64.
func Find(ctx context.Context, d backend.Device, s scene.Scene, count int) ([]frame.Mode, error) {
	if err := checkRequest(s, count); err != nil {
		return nil, err
	}
	if err := reserve(d, s.Domain.Grid().Len(), count); err != nil {
		return nil, err
	}
	s.Courant = 0.7 // the largest steps make the shortest filter
	m := model.NewMembrane(s)
	if err := checkSpeeds(m); err != nil {
		return nil, err
	}
	o, err := newOperator(d, m)
	if err != nil {
		return nil, err
	}
	defer o.membrane.Free()
	if count > o.moving {
		return nil, fmt.Errorf("the membrane has only %d samples that can move, and so no more modes than that",
			o.moving)
	}

	return o.search(ctx, d, count)
}

// search filters a block of vectors until the lowest are modes.
func (o *operator) search(ctx context.Context, d backend.Device, count int) ([]frame.Mode, error) {
	basis := o.randomBasis(min(blockSize(count), o.moving))
	shifts := newShifter(o.model, len(basis))
	for range maxRounds {
		values, residuals, ok := o.rayleighRitz(ctx, basis)
		if err := cmp.Or(ctx.Err(), d.Err()); err != nil {
			return nil, err
		}
		if !ok {
			return nil, errors.New("the modes cannot be told apart in float64: ask for fewer, or use more cells")
		}
		top := values[len(values)-1]
		residual := slices.Max(residuals[:count])
		if residual <= max(tolerance*max(values[count-1], top/100), rounding) {
			return o.modes(values[:count], basis, top), nil
		}
		// A cluster that fills the block would never separate from a shift that lies inside it.
		shift, ok := shifts.next(min(max(top, 1.2*values[count-1]), 3), residual)
		if !ok {
			return nil, tooSlow(o.model.Scene)
		}
		if err := o.filter(ctx, basis, shift); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("mode %d is one of many with almost the same frequency, as in a row of like drums, "+
		"and they did not come apart: ask for more modes, so that the whole group is among them", count)
}

func checkRequest(s scene.Scene, count int) error {
	if err := s.Validate(); err != nil {
		return err
	}
	if count < 1 || count > scene.MaxModes {
		return fmt.Errorf("the number of modes is %d, and must be from 1 to %d", count, scene.MaxModes)
	}
	return checkClosed(s)
}

// reserve counts the basis and its images, the masses, a weighted vector for each worker, and one that is being read.
// The materials, and the gaps that dropped vectors leave in the heap, count as two more.
func reserve(d backend.Device, samples, count int) error {
	const membraneArrays = 4
	size := blockSize(count)
	vectors := 2*size + 1 + min(parallel.Workers(), size) + 1 + 2
	return memory.Modes.Reserve(d, (8*membraneArrays+2)*samples, 8*vectors*samples)
}

func checkClosed(s scene.Scene) error {
	if !physics.Of(s.Physics).Has((*scene.Eigenmode)(nil).Kind()) {
		return errors.New(`only a membrane has modes: use a scene with physics = "membrane"`)
	}
	if model.HasSide(s.Domain, scene.Absorbing) {
		return errors.New("a membrane with an absorbing side has no natural modes: " +
			"make the sides fixed, free or periodic")
	}
	for _, w := range scene.All[*scene.Wall](s) {
		if w.Side == scene.Absorbing {
			return fmt.Errorf("%s is absorbing, so the membrane has no natural modes: make it fixed or free", s.Name(w))
		}
	}
	return nil
}

// randomBasis returns so many seeded vectors, which are 0 where a sample is held.
func (o *operator) randomBasis(size int) [][]float64 {
	random := rand.New(rand.NewPCG(1, 2))
	basis := make([][]float64, size)
	for k := range basis {
		basis[k] = make([]float64, len(o.mass))
		for sample, mass := range o.mass {
			basis[k][sample] = random.NormFloat64() * min(math.Ceil(mass), 1)
		}
	}
	return basis
}

func (o *operator) modes(values []float64, basis [][]float64, top float64) []frame.Mode {
	found := make([]frame.Mode, len(values))
	for k, value := range values {
		if value < max(1e-9*top, rounding) { // on a membrane that can move as a whole
			value = 0
		}
		peak := floats.Max(basis[k])
		low := floats.Min(basis[k])
		if -low > peak*(1+1e-3) {
			peak = low
		}
		floats.Scale(1/peak, basis[k])
		found[k] = frame.Mode{
			Frequency: math.Sqrt(value) / (2 * math.Pi * o.model.DT),
			Shape: &field.Field{
				Grid:     o.model.Grid,
				Values:   basis[k],
				Name:     fmt.Sprint("mode ", k+1),
				AxisUnit: "m",
			},
		}
	}
	return found
}
