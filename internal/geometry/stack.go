package geometry

import (
	"slices"

	"fieldlab/sim/field"
)

// stackTiles is how many tiles a [Stack] has along each side.
const stackTiles = 32

// Stack is figures that lie on each other, the later on top. It never changes.
type Stack struct {
	Figures []Figure
	Extents []field.Box
	box     field.Box
	tiles   [][]int32 // the figures that may cover a part of each
}

// NewStack returns a stack that is quick to ask about points in a box.
func NewStack(figures []Figure, box field.Box) *Stack {
	s := &Stack{Figures: figures, box: box, tiles: make([][]int32, stackTiles*stackTiles)}
	for k, f := range figures {
		extent := f.Extent()
		s.Extents = append(s.Extents, extent)
		i0, j0 := s.tileOf(extent.Min)
		i1, j1 := s.tileOf(extent.Max)
		for j := j0; j <= j1; j++ {
			for i := i0; i <= i1; i++ {
				s.tiles[j*stackTiles+i] = append(s.tiles[j*stackTiles+i], int32(k))
			}
		}
	}
	return s
}

func (s *Stack) tileOf(p field.Point) (i, j int) {
	along := func(share float64) int {
		if !(share > 0) {
			return 0
		}
		return int(min(share*stackTiles, stackTiles-1))
	}
	offset := p.Sub(s.box.Min)
	return along(offset.X / s.box.Size().X), along(offset.Y / s.box.Size().Y)
}

// Top returns the last figure that p belongs to, or −1 if there is none.
func (s *Stack) Top(p field.Point) int {
	i, j := s.tileOf(p)
	for _, k := range slices.Backward(s.tiles[j*stackTiles+i]) {
		if s.Extents[k].Contains(p) && s.Figures[k].Contains(p) {
			return int(k)
		}
	}
	return -1
}

// Near returns the figure without the polygons that lie wholly outside a box.
func (f Figure) Near(box field.Box) Figure {
	near := Figure{Ellipses: f.Ellipses, Outside: f.Outside}
	for _, polygon := range f.Polygons {
		if Overlap(BoundsOf(polygon), box) {
			near.Polygons = append(near.Polygons, polygon)
		}
	}
	return near
}
