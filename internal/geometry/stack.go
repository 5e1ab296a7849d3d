package geometry

import (
	"slices"

	"fieldlab/sim/field"
)

// stackTiles is how many tiles a [Stack] has along each side.
const stackTiles = 32

// Stack is figures that lie on each other, the later on top. It never changes.
type Stack struct {
	box   field.Box
	tiles [][]layer
}

// layer is as much of a figure as decides which points of a tile it covers.
type layer struct {
	figure Figure
	number int
	extent field.Box
}

// NewStack returns a stack that is quick to ask about points in a box.
func NewStack(figures []Figure, box field.Box) *Stack {
	s := &Stack{box: box, tiles: make([][]layer, stackTiles*stackTiles)}
	height := box.Size().Y / stackTiles
	for k, f := range figures {
		extent := f.Extent()
		i0, j0 := s.tileOf(extent.Min)
		i1, j1 := s.tileOf(extent.Max)
		for j := j0; j <= j1; j++ {
			band := f
			if j > 0 && j < stackTiles-1 { // the outer tiles also answer for what lies beyond the box
				bottom := box.Min.Y + float64(j)*height
				band = f.Between(bottom-height/8, bottom+height+height/8)
			}
			for i := i0; i <= i1; i++ {
				s.tiles[j*stackTiles+i] = append(s.tiles[j*stackTiles+i], layer{band, k, extent})
			}
		}
	}
	return s
}

// Between returns a figure with fewer corners, which is the same as this one from one height to another.
func (f Figure) Between(bottom, top float64) Figure {
	band := Figure{Ellipses: f.Ellipses, Outside: f.Outside, Together: f.Together}
	for _, polygon := range f.Polygons {
		var kept []field.Point
		for k, p := range polygon {
			before := polygon[(k+len(polygon)-1)%len(polygon)]
			after := polygon[(k+1)%len(polygon)]
			if max(before.Y, p.Y, after.Y) >= bottom && min(before.Y, p.Y, after.Y) <= top {
				kept = append(kept, p)
			}
		}
		if kept != nil {
			band.Polygons = append(band.Polygons, kept)
		}
	}
	return band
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

// Top returns the last figure that covers p, or −1 if there is none. A point on an outline may count or not.
func (s *Stack) Top(p field.Point) int {
	i, j := s.tileOf(p)
	layers := s.tiles[j*stackTiles+i]
	for k := len(layers) - 1; k >= 0; k-- {
		if layers[k].extent.Contains(p) && layers[k].figure.encloses(p) != layers[k].figure.Outside {
			return layers[k].number
		}
	}
	return -1
}

// encloses reports whether p lies in any polygon or ellipse. It is quicker than Contains, and careless of outlines.
func (f Figure) encloses(p field.Point) bool {
	inside := false
	for _, polygon := range f.Polygons {
		for a, b := range sides(polygon) {
			if (a.Y <= p.Y) != (b.Y <= p.Y) && (Cross(b.Sub(a), p.Sub(a)) > 0) == (b.Y > a.Y) {
				inside = !inside
			}
		}
		if inside && !f.Together {
			return true
		}
	}
	return inside || slices.ContainsFunc(f.Ellipses, func(e Ellipse) bool {
		d := p.Sub(e.Centre)
		area := Cross(e.U, e.V)
		s, t := Cross(d, e.V)/area, Cross(e.U, d)/area
		return s*s+t*t <= 1
	})
}

// Near returns the figure without the polygons that lie wholly outside a box.
func (f Figure) Near(box field.Box) Figure {
	near := Figure{Ellipses: f.Ellipses, Outside: f.Outside, Together: f.Together}
	for _, polygon := range f.Polygons {
		if Overlap(BoundsOf(polygon), box) {
			near.Polygons = append(near.Polygons, polygon)
		}
	}
	return near
}
