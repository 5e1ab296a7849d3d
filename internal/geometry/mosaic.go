package geometry

import (
	"cmp"
	"slices"

	"fieldlab/sim/field"
)

// Piece is a trapezium with a level bottom and top, in which one layer of a pile shows.
type Piece struct {
	Y           Interval
	Bottom, Top Interval // of x
	Layer       int
	// Part is the same for open pieces that are joined within their box, and is the index of one of them.
	Part int
}

// Area returns the area.
func (p *Piece) Area() float64 { return p.Y.Length() * (p.Bottom.Length() + p.Top.Length()) / 2 }

// Middle returns a point well inside the piece.
func (p *Piece) Middle() field.Point {
	return field.Point{X: (p.Bottom.Lo + p.Bottom.Hi + p.Top.Lo + p.Top.Hi) / 4, Y: (p.Y.Lo + p.Y.Hi) / 2}
}

// Holds reports whether a point lies in the piece, or within a hair of it.
func (p *Piece) Holds(at field.Point) bool {
	t := min(max((at.Y-p.Y.Lo)/p.Y.Length(), 0), 1)
	left := p.Bottom.Lo + t*(p.Top.Lo-p.Bottom.Lo)
	right := p.Bottom.Hi + t*(p.Top.Hi-p.Bottom.Hi)
	return at.Y >= p.Y.Lo-hair && at.Y <= p.Y.Hi+hair && at.X >= left-hair && at.X <= right+hair
}

// Faces returns what the piece takes up of the left, right, bottom and top of its box.
func (p *Piece) Faces(box field.Box) (faces [4]Interval) {
	if max(p.Bottom.Lo, p.Top.Lo) <= box.Min.X+hair {
		faces[0] = p.Y
	}
	if min(p.Bottom.Hi, p.Top.Hi) >= box.Max.X-hair {
		faces[1] = p.Y
	}
	if p.Y.Lo <= box.Min.Y+hair {
		faces[2] = p.Bottom
	}
	if p.Y.Hi >= box.Max.Y-hair {
		faces[3] = p.Top
	}
	return faces
}

// Length returns the distance between the ends.
func (c Interval) Length() float64 { return c.Hi - c.Lo }

// Shared returns the length that two intervals have in common.
func (c Interval) Shared(other Interval) float64 {
	return max(0, min(c.Hi, other.Hi)-max(c.Lo, other.Lo))
}

// Mosaic divides a box into pieces. It keeps its memory from one box to the next.
type Mosaic struct {
	Pieces []Piece // band by band upwards, and from left to right

	edges    []Edge // clipped to the box, and pointing up
	heights  []float64
	dividers []divider
}

// divider is the x of an edge at the bottom and the top of a band.
type divider struct{ bottom, top float64 }

// Cut divides a box of a patch, and joins the pieces whose layers are open into parts.
func (m *Mosaic) Cut(p *Patch, box field.Box, open func(layer int) bool) {
	m.findHeights(p, box)
	m.Pieces = m.Pieces[:0]
	below := 0 // the first piece of the last band
	lo := box.Min.Y
	for _, hi := range m.heights {
		if hi-lo <= hair {
			continue
		}
		first := len(m.Pieces)
		m.cutBand(p, box, Interval{lo, hi})
		m.joinBand(below, first, open)
		below = first
		lo = hi
	}
	for k := range m.Pieces {
		m.Pieces[k].Part = m.partOf(k)
	}
}

// findHeights lists the y at which an edge ends, or crosses another. A scribble's crossings are left out.
func (m *Mosaic) findHeights(p *Patch, box field.Box) {
	const mostHeights = 256
	m.edges = m.edges[:0]
	m.heights = append(m.heights[:0], box.Max.Y)
	for _, border := range p.Borders {
		e, ok := border.Clipped(box)
		if !ok {
			continue
		}
		if e.From.Y > e.To.Y {
			e = Edge{e.To, e.From}
		}
		m.heights = append(m.heights, e.From.Y, e.To.Y)
		for k := 0; k < len(m.edges) && len(m.heights) < mostHeights; k++ {
			if t, ok := m.edges[k].crosses(e); ok {
				m.heights = append(m.heights, e.At(t).Y)
			}
		}
		m.edges = append(m.edges, e)
	}
	slices.Sort(m.heights)
}

func (m *Mosaic) cutBand(p *Patch, box field.Box, y Interval) {
	middle := (y.Lo + y.Hi) / 2
	m.dividers = m.dividers[:0]
	for _, e := range m.edges {
		if e.From.Y < middle && e.To.Y > middle {
			m.dividers = append(m.dividers, divider{e.xAt(y.Lo), e.xAt(y.Hi)})
		}
	}
	slices.SortFunc(m.dividers, func(a, b divider) int { return cmp.Compare(a.bottom+a.top, b.bottom+b.top) })
	m.dividers = append(m.dividers, divider{box.Max.X, box.Max.X})
	left := divider{box.Min.X, box.Min.X}
	for _, right := range m.dividers {
		piece := Piece{
			Y:      y,
			Bottom: Interval{left.bottom, right.bottom},
			Top:    Interval{left.top, right.top},
			Part:   len(m.Pieces),
		}
		if piece.Bottom.Length()+piece.Top.Length() > 2*hair {
			piece.Layer = p.At(piece.Middle())
			m.Pieces = append(m.Pieces, piece)
			left = right
		}
	}
}

// xAt returns where an edge that points up comes nearest to a height.
func (e Edge) xAt(y float64) float64 {
	switch {
	case y <= e.From.Y+hair:
		return e.From.X
	case y >= e.To.Y-hair:
		return e.To.X
	}
	return e.From.X + (y-e.From.Y)/(e.To.Y-e.From.Y)*(e.To.X-e.From.X)
}

// joinBand joins the open pieces from first on to each other, and to those of the band below.
func (m *Mosaic) joinBand(below, first int, open func(layer int) bool) {
	for k := first; k < len(m.Pieces); k++ {
		if !open(m.Pieces[k].Layer) {
			continue
		}
		if k > first && open(m.Pieces[k-1].Layer) {
			m.join(k, k-1)
		}
		for under := below; under < first; under++ {
			if m.Pieces[under].Top.Shared(m.Pieces[k].Bottom) > hair && open(m.Pieces[under].Layer) {
				m.join(k, under)
			}
		}
	}
}

func (m *Mosaic) join(a, b int) {
	a, b = m.partOf(a), m.partOf(b)
	m.Pieces[max(a, b)].Part = min(a, b)
}

func (m *Mosaic) partOf(k int) int {
	for m.Pieces[k].Part != k {
		k = m.Pieces[k].Part
	}
	return k
}
