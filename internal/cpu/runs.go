package cpu

import (
	"math"
	"unsafe"

	"fieldlab/internal/backend"
)

// The vector kernels step a row as a few runs of whole vectors. All that they need to know of the walls, the media
// and the sides is worked out here, once, so that they never look at a single sample.

// run is a stretch of a row, up to the sample end, that one loop can step. kernels.h has the same fields and traits.
type run struct {
	end      int32
	traits   int32
	material int32 // where its coefficients start in the block's numbers: a vector of each
	grades   int32 // in a graded run, where K starts: a vector for each of the run's
}

// The traits of a run. One that has none is of undamped samples that all move, and have whole links.
const (
	held      = 1 << iota // no sample moves
	damped                // Drag or Gain is not 1
	graded                // K changes from one vector to the next
	edged                 // some samples are held, or lie beyond the row
	cut                   // some links have a weight other than 1
	atEnd                 // a sample has a neighbour in a mirror, or at the other end
	lowLayer              // some samples lie in the absorber to the west,
	highLayer             // or in that to the east,
	rowLayer              // or all lie in that to the south or the north
)

const (
	blockRows = 32
	maxLanes  = 16
	noSample  = math.MaxUint32
)

// block holds the runs of some rows. Blocks are independent, so an edit renews only those that it touches.
type block[T float] struct {
	runs    []run
	first   []int32 // run of each row
	numbers []T
	costs   []int // of a step of each row, roughly, in plain vectors
}

// lanes holds the index of each sample of a vector, or noSample where it is pinned or beyond the row.
type lanes [maxLanes]uint32

// surveyor finds the runs of one block.
type surveyor[T float] struct {
	block[T]
	*membrane[T]
	width  int // samples in a vector
	stored map[lanes]int32
}

func (m *membrane[T]) surveyBlock(k int) block[T] {
	s := surveyor[T]{membrane: m, width: int(m.kernels) / sizeOf[T](), stored: map[lanes]int32{}}
	for j := k * blockRows; j < min((k+1)*blockRows, m.Y.Samples); j++ {
		s.first = append(s.first, int32(len(s.runs)))
		cost := 0
		for i := 0; i < m.X.Samples; {
			r := s.runFrom(i, j)
			s.runs = append(s.runs, r)
			cost += r.cost((int(r.end) - i) / s.width)
			i = int(r.end)
		}
		s.costs = append(s.costs, cost)
	}
	numbers := aligned[T](len(s.numbers))
	copy(numbers, s.numbers)
	s.numbers = numbers
	return s.block
}

func (r run) cost(vectors int) int {
	const start = 2
	switch {
	case r.traits == held:
		return start + vectors/3
	case r.traits >= edged:
		return start + 3*vectors
	}
	return start + vectors
}

// runFrom returns the longest run that starts at sample i of row j.
func (s *surveyor[T]) runFrom(i, j int) run {
	indices := s.lanesAt(i, j)
	r := run{traits: s.traitsOf(&indices, i, j)}
	end := i + s.width
	// Between the absorbers and the ends of a row, only the material tells one vector from the next.
	stop := s.X.Samples - max(s.X.HighPad, 1)
	switch {
	case s.Y.IsPinned(j):
		end = (s.X.Samples + s.width - 1) / s.width * s.width
	case i < max(s.X.LowPad, 1) || end > stop:
		for end < s.X.Samples && s.lanesAt(end, j) == indices && s.traitsOf(&indices, end, j) == r.traits {
			end += s.width
		}
	case s.materialEnd(j, i, end) == end:
		end = s.materialEnd(j, i, stop) / s.width * s.width
	case r.traits&^damped == 0 && s.isGraded(i, j, &s.materials[indices[0]]):
		return s.gradedRun(i, j, stop, r.traits)
	}
	r.end = int32(end)
	if r.traits != held {
		r.material = s.store(indices)
	}
	return r
}

// gradedRun returns a run in which only K changes. It goes on across a few vectors of one material, which
// is quicker than starting again.
func (s *surveyor[T]) gradedRun(i, j, stop int, traits int32) run {
	const longestGap = 6 // vectors
	var alike lanes
	for lane := range s.width {
		alike[lane] = s.indexAt(i, j)
	}
	r := run{traits: traits | graded, material: s.store(alike)}
	r.grades = int32(len(s.numbers))
	c := &s.materials[alike[0]]
	for ; i+s.width <= stop && s.isGraded(i, j, c); i += s.width {
		if s.materialEnd(j, i, i+s.width) < i+s.width {
			r.end = int32(i + s.width)
		} else if i-int(r.end) >= longestGap*s.width {
			break
		}
		for _, index := range s.index[j*s.X.Samples+i:][:s.width] {
			s.numbers = append(s.numbers, s.materials[index].k)
		}
	}
	s.numbers = s.numbers[:len(s.numbers)-(i-int(r.end))]
	return r
}

// isGraded reports whether the vector at sample i differs from a material with whole links in nothing but K.
func (s *surveyor[T]) isGraded(i, j int, like *material[T]) bool {
	for _, index := range s.index[j*s.X.Samples+i:][:s.width] {
		c := &s.materials[index]
		if c.centre != like.centre || c.drag != like.drag || c.gain != like.gain || c.cut {
			return false
		}
	}
	return true
}

func (s *surveyor[T]) lanesAt(i, j int) (indices lanes) {
	for lane := range s.width {
		indices[lane] = noSample
		if i+lane < s.X.Samples && !s.X.IsPinned(i+lane) && !s.Y.IsPinned(j) {
			indices[lane] = s.indexAt(i+lane, j)
		}
	}
	return indices
}

// traitsOf returns the traits of the vector at sample i of row j.
func (s *surveyor[T]) traitsOf(indices *lanes, i, j int) (traits int32) {
	note := func(trait int32, has bool) {
		if has {
			traits |= trait
		}
	}
	moving := 0
	for _, index := range indices[:s.width] {
		c := s.materialOf(index)
		if c.gain != 0 {
			moving++
			note(damped, c.gain != 1 || c.drag != 1)
			note(cut, c.cut)
		}
	}
	if moving == 0 {
		return held
	}
	x := &s.X
	note(edged, moving < s.width)
	note(atEnd, i == 0 && x.Low != backend.Pinned)
	note(atEnd, i+s.width >= x.Samples && x.High != backend.Pinned)
	note(lowLayer, i < x.LowPad)
	note(highLayer, x.HighPad > 0 && i+s.width > x.Samples-x.HighPad)
	note(rowLayer, s.Y.Layer(j) >= 0)
	return traits
}

func (s *surveyor[T]) materialOf(index uint32) material[T] {
	if index == noSample {
		return material[T]{}
	}
	return s.materials[index]
}

// store returns where the coefficients of a vector start, and adds them to the numbers if they are new.
func (s *surveyor[T]) store(indices lanes) int32 {
	start, known := s.stored[indices]
	if known {
		return start
	}
	const coefficients = 9
	start = int32(len(s.numbers))
	s.stored[indices] = start
	s.numbers = append(s.numbers, make([]T, coefficients*s.width)...)
	vectors := s.numbers[start:]
	for lane, index := range indices[:s.width] {
		c := s.materialOf(index)
		w, moving := c.weights, maskOf[T](c.gain != 0)
		for k, value := range [coefficients]T{c.k, c.centre, c.drag, c.gain, w[0], w[1], w[2], w[3], moving} {
			vectors[k*s.width+lane] = value
		}
	}
	return start
}

// maskOf returns a lane of a Mask, which has all its bits set or none.
func maskOf[T float](set bool) T {
	if !set {
		return 0
	}
	bits := uint64(math.MaxUint64)
	return *(*T)(unsafe.Pointer(&bits))
}

// materialEnd returns the first sample of row j with another material than sample start, or else stop.
func (m *membrane[T]) materialEnd(j, start, stop int) int {
	if m.index == nil {
		return stop
	}
	row := m.index[j*m.X.Samples:]
	end := start + 1
	for end < stop && row[end] == row[start] {
		end++
	}
	return end
}
