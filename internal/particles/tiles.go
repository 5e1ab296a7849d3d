package particles

import (
	"sync/atomic"

	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
)

const (
	tileCells = 32 // along each side
	// A cell is interpolated from the samples that are up to two before its first corner, and three after.
	before, after = 2, 3
	tileSamples   = before + tileCells + after
	// mostTiles take about 100 MB. Then all are dropped, and fetched again as they are needed.
	mostTiles = 8192
)

// tile is a square of cells, with the samples that they are interpolated from.
type tile struct {
	samples [tileSamples * tileSamples]float64
	rough   [tileCells]uint32 // a bit for each cell that has a surface among those samples
}

// tiles copies a potential from its device, a tile at a time, as particles come to it.
//
// Only the goroutine that opened a device may use it. So that one waits in [tiles.during] and fetches for the others.
type tiles struct {
	potential sampled.Field
	mirrored  bool
	mark      func(t *tile, i, j int) // sets the rough cells of a tile that starts at cell (i, j)

	columns  int
	held     []atomic.Pointer[tile]
	count    int
	requests chan tileRequest
}

type tileRequest struct {
	index int
	reply chan *tile
}

func newTiles(potential sampled.Field, mirrored bool, mark func(t *tile, i, j int)) *tiles {
	columns := potential.X.Cells()/tileCells + 1
	rows := potential.Y.Cells()/tileCells + 1
	return &tiles{
		potential: potential,
		mirrored:  mirrored,
		mark:      mark,
		columns:   columns,
		held:      make([]atomic.Pointer[tile], columns*rows),
		requests:  make(chan tileRequest),
	}
}

// room returns the most bytes that more tiles can take.
func (s *tiles) room() int { return (min(len(s.held), mostTiles) - s.count) * tileBytes }

// during does some work in another goroutine, and fetches the tiles that it asks for. It passes a panic on.
func (s *tiles) during(work func()) {
	done := make(chan any, 1)
	go func() {
		defer func() { done <- recover() }()
		work()
	}()
	for {
		select {
		case request := <-s.requests:
			request.reply <- s.fetch(request.index)
		case failure := <-done:
			if failure != nil {
				panic(failure)
			}
			return
		}
	}
}

// holding returns the tile of a cell, and where in its samples the first corner of the cell is.
func (s *tiles) holding(i, j int) (t *tile, corner int) {
	index := j/tileCells*s.columns + i/tileCells
	t = s.held[index].Load()
	if t == nil {
		request := tileRequest{index, make(chan *tile, 1)}
		s.requests <- request
		t = <-request.reply
	}
	return t, (j%tileCells+before)*tileSamples + i%tileCells + before
}

// sample returns the one with an index in the grid.
func (s *tiles) sample(index int) float64 {
	t, corner := s.holding(index%s.potential.X.N, index/s.potential.X.N)
	return t.samples[corner]
}

func (s *tiles) fetch(index int) *tile {
	t := s.held[index].Load()
	if t != nil {
		return t
	}
	if s.count == mostTiles {
		for k := range s.held {
			s.held[k].Store(nil)
		}
		s.count = 0
	}
	i := index % s.columns * tileCells
	j := index / s.columns * tileCells
	t = s.read(i-before, j-before)
	s.mark(t, i, j)
	s.held[index].Store(t)
	s.count++
	return t
}

// read returns the tile whose first sample is (i, j), which may lie beyond a side.
func (s *tiles) read(i, j int) *tile {
	g := s.potential.Grid
	var columns [tileSamples]int32
	for k := range columns {
		column := i + k
		if s.mirrored && column < 0 {
			column = -column
		}
		columns[k] = int32(onAxis(g.X, column))
	}
	indices := make([]int32, 0, tileSamples*tileSamples)
	for k := range tileSamples {
		row := s.potential.ArrayIndex(onAxis(g.Y, j+k) * g.X.N)
		for _, column := range columns {
			indices = append(indices, row+column)
		}
	}
	t := &tile{}
	copy(t.samples[:], s.potential.Array.Gather(indices))
	for k := range tileSamples {
		extend(t.samples[k*tileSamples:], 1, g.X, i, s.mirrored)
	}
	for k := range tileSamples {
		extend(t.samples[k:], tileSamples, g.Y, j, false)
	}
	return t
}

// onAxis returns the sample that stands for one beyond the ends: its periodic image, or else the nearest.
func onAxis(a field.Axis, i int) int {
	if a.Periodic {
		return (i + a.N) % a.N
	}
	return min(max(i, 0), a.N-1)
}

// extend continues a line of a tile beyond the ends of its axis, along a parabola. The line starts at sample first.
func extend(line []float64, stride int, a field.Axis, first int, mirrored bool) {
	if a.Periodic {
		return
	}
	continued := func(k, step int) float64 { return 3*(line[k+step]-line[k+2*step]) + line[k+3*step] }
	for k := -first - 1; k >= 0 && !mirrored; k-- {
		line[k*stride] = continued(k*stride, stride)
	}
	for k := a.N - first; k < tileSamples; k++ {
		line[k*stride] = continued(k*stride, -stride)
	}
}
