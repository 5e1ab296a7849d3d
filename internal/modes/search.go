package modes

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"fieldlab/internal/backend"
)

const (
	// tolerance bounds the error of a shape before the last step, in the norm of its energy.
	// That of its eigenvalue is the square.
	tolerance = 1e-5
	// roughTolerance is the same for a coarse grid, which only gives a start.
	roughTolerance = 1e-2
	maxSteps       = 2000
	maxRoughSteps  = 40
	// seeding is how much of every low mode is added to a coarse grid's modes. It is far above the tolerance, so that
	// the search cannot end without a mode that the coarse grid lacks, such as that of a piece smaller than its cells.
	seeding = 1e-3
)

var errUnsettled = errors.New("the modes have not settled")

// search is the locally optimal block preconditioned conjugate gradient method (LOBPCG) on one sheet. Its basis holds
// the estimates of the modes, then the directions in which they last moved and, during a step, their corrections.
type search struct {
	*sheet
	device    backend.Device
	springs   *backend.Springs
	basis     backend.Basis
	multigrid backend.Multigrid // for A + shift·M, which is definite even where a piece can move as a whole
	shift     float64

	size   int       // how many modes are followed: those that are wanted, and a few more
	values []float64 // their eigenvalues, ascending
	misses []float64 // their errors, as they were last measured
	used   int       // the number of estimates and directions
	known  *products // of those, or nil if they must be measured
}

// blockSize returns how many modes are followed. The higher ones keep the rest of the spectrum at a distance.
func blockSize(count int) int { return count + max(4, count/4) }

// begin starts a search from the modes of a coarser grid or, if there is none, from noise. The caller frees it.
func begin(ctx context.Context, d backend.Device, h *sheet, size int) (*search, error) {
	coarse, err := roughModes(ctx, d, h, size)
	if err != nil {
		return nil, err
	}
	s := &search{sheet: h, device: d, springs: h.springs(), size: size}
	s.misses = slices.Repeat([]float64{math.Inf(1)}, size)
	s.basis = d.NewBasis(s.springs, 3*size)
	s.multigrid = d.NewMultigrid(h.box.Dx(), h.box.Dy())
	if coarse == nil {
		s.setShift(plainFloor(h.model))
		for k := range size {
			s.basis.Randomise(k)
		}
	} else {
		s.refine(coarse)
		coarse.free()
	}
	if err := s.improve(ctx, s.measure(size), nil); err != nil {
		s.free()
		return nil, err
	}
	return s, nil
}

// roughModes returns a finished search on a coarser grid, or nil if there is no such grid.
func roughModes(ctx context.Context, d backend.Device, h *sheet, size int) (*search, error) {
	coarse, err := h.coarser(size)
	if coarse == nil {
		return nil, err
	}
	s, err := begin(ctx, d, coarse, size)
	if err != nil {
		return nil, err
	}
	err = s.settle(ctx, size, roughTolerance, maxRoughSteps)
	if err != nil && !errors.Is(err, errUnsettled) {
		s.free()
		return nil, err
	}
	return s, nil
}

func (s *search) free() {
	s.basis.Free()
	s.multigrid.Free()
}

// refine sets the estimates to a coarser search's, with some smooth noise.
func (s *search) refine(coarse *search) {
	stepRatio := s.model.DT / coarse.model.DT
	s.setShift(coarse.shift * stepRatio * stepRatio)
	x, y := s.blends(coarse.sheet)
	s.basis.Refine(coarse.basis, len(coarse.values), x, y)
	weights := mat.NewDense(2*s.size, s.size, nil)
	for k := range s.size {
		noise := s.size + k
		s.basis.Randomise(noise)
		s.precondition(noise, noise, 0, 1)
		weights.Set(k, k, 1)
		weights.Set(noise, k, seeding*math.Sqrt(s.shift)) // the estimates have a norm of 1 under A + shift·M
	}
	s.basis.Combine(s.size, weights.RawMatrix().Data)
}

func (s *search) setShift(shift float64) {
	s.shift = shift
	s.multigrid.SetNetwork(shifted(s.springs, shift))
	s.known = nil // their rounding errors belong to the old scale
}

// followShift keeps the shift well below the highest eigenvalue, but not so far that float32 would lose it.
func (s *search) followShift() {
	wanted := max(s.values[len(s.values)-1]/10, leastShift(s.model))
	if wanted > 4*s.shift || wanted < s.shift/4 {
		s.setShift(wanted)
	}
}

// precondition sets one vector to about (A + shift·M)⁻¹·(stiffness·A + mass·M) times another.
func (s *search) precondition(dst, src int, stiffness, mass float64) {
	s.basis.Load(s.multigrid, src, stiffness, mass)
	s.multigrid.Descend()
	s.multigrid.Ascend()
	s.basis.Store(s.multigrid, dst)
}

// settle takes steps until the lowest count modes are within a tolerance.
func (s *search) settle(ctx context.Context, count int, tolerance float64, steps int) error {
	for range steps {
		active := s.unsettled(count, tolerance)
		if len(s.values) >= count && (len(active) == 0 || active[0] >= count) {
			return nil
		}
		s.followShift()
		if err := s.step(ctx, active); err != nil {
			return err
		}
	}
	return errUnsettled
}

// unsettled returns the estimates that are worth correcting. One beyond the count need only be good beside its
// distance from those.
func (s *search) unsettled(count int, tolerance float64) (active []int) {
	last := s.values[min(count, len(s.values))-1]
	for k, value := range s.values {
		distance := (value - last) / (value + s.shift)
		if !(s.misses[k] <= max(tolerance, distance/100)) || len(s.values) < count {
			active = append(active, k)
		}
	}
	return active
}

// step improves some estimates by their preconditioned residuals, and notes the errors that they had before.
func (s *search) step(ctx context.Context, active []int) error {
	first := s.used
	for place, k := range active {
		if err := ctx.Err(); err != nil {
			return err
		}
		s.precondition(first+place, k, 1, -s.values[k])
	}
	p := s.measure(first + len(active))
	for place, k := range active {
		// This is the residual times its correction.
		excess := p.stiffness.At(k, first+place) - s.values[k]*p.mass.At(k, first+place)
		s.misses[k] = math.Sqrt(math.Abs(excess) / (p.stiffness.At(k, k) + s.shift*p.mass.At(k, k)))
	}
	return s.improve(ctx, p, active)
}

// measure returns the products of the first n vectors.
func (s *search) measure(n int) *products {
	const batch = 24 // which bounds the partial sums, and the time of a launch
	p := s.known.grown(n)
	for first := s.known.count(); first < n; first += batch {
		end := min(first+batch, n)
		p.setColumns(first, end, s.basis.Products(first, end))
	}
	return p
}

// improve replaces the basis by the best estimates within it, and the directions in which the active ones have moved.
func (s *search) improve(ctx context.Context, p *products, active []int) error {
	if err := cmp.Or(ctx.Err(), s.device.Err()); err != nil {
		return err
	}
	r, ok := rayleighRitz(p, s.shift, s.size, active)
	if !ok {
		return errors.New("the modes cannot be told apart in float64: ask for fewer, or use more cells")
	}
	// An estimate whose eigenvalue has moved was at least that wrong, or has made way for a mode that was missing.
	for k, value := range s.values[:min(len(s.values), len(r.values))] {
		s.misses[k] = max(s.misses[k], math.Sqrt(math.Abs(value-r.values[k])/(value+s.shift))/2)
	}
	s.values = r.values
	_, s.used = r.weights.Dims()
	s.basis.Combine(s.used, r.weights.RawMatrix().Data)
	s.known = nil
	if r.sound {
		s.known = p.combined(r.weights)
	}
	return nil
}
