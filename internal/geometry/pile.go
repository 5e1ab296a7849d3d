package geometry

import (
	"math"
	"slices"
	"sync"

	"fieldlab/sim/field"
)

// Pile is a heap of flattened figures, in which each layer hides those before it. Its unit of length is a cell.
// It says what shows at a point, along a line or in a box. Any goroutine may use it.
type Pile struct {
	layerOf  []int // each polygon's
	outside  []bool
	outsides []int // the layers that are the outside of their polygons
	root     branch
}

// Bare stands for the layer where no figure lies.
const Bare = -1

// Border is a side of one of a pile's polygons.
type Border struct {
	Edge
	polygon int
}

// NewPile piles up some figures, which lie within a box.
func NewPile(figures []Figure, box field.Box) *Pile {
	s := &Pile{}
	all := Patch{pile: s, anchor: box.Min.Sub(anchorPlace)}
	for layer, f := range figures {
		s.outside = append(s.outside, f.Outside)
		if f.Outside {
			s.outsides = append(s.outsides, layer)
		}
		for k, polygon := range f.Polygons {
			if k == 0 || !f.Together { // polygons that are filled together count as one
				s.layerOf = append(s.layerOf, layer)
			}
			for a, b := range sides(polygon) {
				if a != b {
					all.Borders = append(all.Borders, Border{Edge{a, b}, len(s.layerOf) - 1})
				}
			}
		}
	}
	s.root = branch{core: box, patch: all}
	return s
}

// branch is a part of the plane, which is halved when it is first looked into.
type branch struct {
	core   field.Box
	patch  Patch // of the core and its margin
	once   sync.Once
	halves *[2]branch
}

// branchMargin is how far a box may reach out of a branch's core, and still be looked up there.
const branchMargin = 20

func (b *branch) split() {
	size := b.core.Size()
	if len(b.patch.Borders) == 0 || max(size.X, size.Y) < 2*branchMargin {
		return
	}
	low, high := b.core, b.core
	if size.X > size.Y {
		low.Max.X = b.core.Centre().X
		high.Min.X = low.Max.X
	} else {
		low.Max.Y = b.core.Centre().Y
		high.Min.Y = low.Max.Y
	}
	b.halves = &[2]branch{{core: low}, {core: high}}
	for k := range b.halves {
		half := &b.halves[k]
		half.patch.Narrow(&b.patch, Grown(half.core, branchMargin))
	}
}

// Around returns a patch that covers a box, and usually more. It must not be changed.
func (s *Pile) Around(box field.Box) *Patch {
	b := &s.root
	for {
		b.once.Do(b.split)
		if b.halves == nil {
			return &b.patch
		}
		half := &b.halves[0]
		if !half.core.Contains(box.Centre()) {
			half = &b.halves[1]
		}
		reach := Grown(half.core, branchMargin)
		if !reach.Contains(box.Min) || !reach.Contains(box.Max) {
			return &b.patch
		}
		b = half
	}
}

// Patch is the part of a pile that lies in a box, and may be asked about that box alone.
// It knows which polygons hold one point, and finds the rest by counting the borders on the way from there.
type Patch struct {
	Borders []Border // that meet the box
	pile    *Pile
	anchor  field.Point
	holders []int // the polygons that hold the anchor, in order
}

// anchorPlace is where in its box an anchor lies: at no place that an outline is likely to pass through.
var anchorPlace = field.Point{X: math.Sqrt2 - 1, Y: 1 / math.Pi}

// Narrow makes the patch the part of a wider one that lies in a box. It reuses the patch's memory.
func (p *Patch) Narrow(wider *Patch, box field.Box) {
	size := box.Size()
	p.pile = wider.pile
	p.anchor = box.Min.Add(field.Point{X: anchorPlace.X * size.X, Y: anchorPlace.Y * size.Y})
	p.holders = wider.appendHolders(p.holders[:0], p.anchor)
	p.Borders = p.Borders[:0]
	for k := range wider.Borders {
		if wider.Borders[k].touches(&box) {
			p.Borders = append(p.Borders, wider.Borders[k])
		}
	}
}

// Touches reports whether any border meets a box.
func (p *Patch) Touches(box field.Box) bool {
	for k := range p.Borders {
		if p.Borders[k].touches(&box) {
			return true
		}
	}
	return false
}

func (e *Edge) touches(box *field.Box) bool {
	a, b := e.From, e.To
	switch {
	case a.X < box.Min.X && b.X < box.Min.X, a.X > box.Max.X && b.X > box.Max.X:
		return false
	case a.Y < box.Min.Y && b.Y < box.Min.Y, a.Y > box.Max.Y && b.Y > box.Max.Y:
		return false
	}
	d, size := b.Sub(a), box.Size()
	return 2*math.Abs(Cross(d, box.Centre().Sub(a))) <= math.Abs(d.X)*size.Y+math.Abs(d.Y)*size.X
}

// crosses reports whether the edge crosses a path, and how far along the path.
// A corner that lies on the path counts for exactly one of two edges that pass through it.
func (e *Edge) crosses(path Edge) (t float64, ok bool) {
	along := path.To.Sub(path.From)
	if (Cross(along, e.From.Sub(path.From)) > 0) == (Cross(along, e.To.Sub(path.From)) > 0) {
		return 0, false
	}
	d := e.To.Sub(e.From)
	start := Cross(d, path.From.Sub(e.From))
	end := Cross(d, path.To.Sub(e.From))
	if (start > 0) == (end > 0) {
		return 0, false
	}
	return start / (start - end), true
}

// appendHolders fills an empty list with the polygons that hold a point.
func (p *Patch) appendHolders(holders []int, at field.Point) []int {
	holders = append(holders, p.holders...)
	for k := range p.Borders {
		border := &p.Borders[k]
		if _, ok := border.crosses(Edge{p.anchor, at}); !ok {
			continue
		}
		place, held := slices.BinarySearch(holders, border.polygon)
		if held {
			holders = slices.Delete(holders, place, place+1)
		} else {
			holders = slices.Insert(holders, place, border.polygon)
		}
	}
	return holders
}

// LayerOf returns the layer that a border belongs to.
func (p *Patch) LayerOf(b Border) int { return p.pile.layerOf[b.polygon] }

// At returns the layer that shows at a point. On an outline it may be that of either side.
func (p *Patch) At(at field.Point) int {
	s := p.pile
	holders := p.appendHolders(make([]int, 0, few), at)
	top := Bare
	for _, polygon := range holders {
		if !s.outside[s.layerOf[polygon]] {
			top = s.layerOf[polygon]
		}
	}
	for _, layer := range s.outsides {
		inHole := slices.ContainsFunc(holders, func(polygon int) bool { return s.layerOf[polygon] == layer })
		if layer > top && !inHole {
			top = layer
		}
	}
	return top
}

// hair is the width, in cells, below which a gap or an overlap is put down to rounding.
const hair = 1e-7

// Stretch is a part of a path, in shares of its length, along which one layer shows.
type Stretch struct {
	Interval
	Layer int
}

// AppendStretches adds, in order, what shows along a path.
func (p *Patch) AppendStretches(stretches []Stretch, path Edge) []Stretch {
	ends := make([]float64, 0, 2*few)
	for k := range p.Borders {
		if t, ok := p.Borders[k].crosses(path); ok {
			ends = append(ends, t)
		}
	}
	slices.Sort(ends)
	ends = append(ends, 1)
	d := path.To.Sub(path.From)
	shortest := hair / math.Sqrt(d.Dot(d))
	lo := 0.0
	for _, hi := range ends {
		if hi-lo > shortest {
			stretches = append(stretches, Stretch{Interval{lo, hi}, p.At(path.At((lo + hi) / 2))})
			lo = hi
		}
	}
	return stretches
}
