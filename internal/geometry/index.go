package geometry

import (
	"math"
	"slices"

	"fieldlab/sim/field"
)

// Index finds the outlines, of many figures, that pass near a point of a box. It never changes.
type Index struct {
	Edges  []Edge // figure by figure, in order along each outline
	Owners []int  // the figure of each edge
	box    field.Box
	side   float64 // of a bucket
	nx, ny int
	filed  []int32 // the edges, bucket by bucket
	starts []int32 // of each bucket in that list, and then its end
}

// NewIndex takes the outlines within a box. The detail is the distance over which it will be asked,
// and the tolerance that of [Figure.EdgesIn].
func NewIndex(figures []Figure, box field.Box, detail, tolerance float64) *Index {
	const mostBuckets = 128 // along a side
	x := &Index{box: box, side: max(detail, box.Size().X/mostBuckets, box.Size().Y/mostBuckets)}
	x.nx = int(box.Size().X/x.side) + 1
	x.ny = int(box.Size().Y/x.side) + 1
	outlines := make([][]Edge, len(figures))
	for k, f := range figures {
		outlines[k] = f.EdgesIn(box, tolerance)
		x.Owners = append(x.Owners, slices.Repeat([]int{k}, len(outlines[k]))...)
	}
	x.Edges = slices.Concat(outlines...)
	if len(x.Edges) > 0 {
		x.file()
	}
	return x
}

// bucketOf returns the column and the row of the bucket that holds a point, or of the nearest one.
func (x *Index) bucketOf(p field.Point) (i, j int) {
	along := func(offset float64, n int) int { return int(min(max(offset/x.side, 0), float64(n-1))) }
	return along(p.X-x.box.Min.X, x.nx), along(p.Y-x.box.Min.Y, x.ny)
}

// file puts each edge in the buckets that it passes through.
func (x *Index) file() {
	entries := make([]entry, 0, 2*len(x.Edges))
	for k := range x.Edges {
		entries = x.appendEntries(entries, int32(k))
	}
	x.starts = make([]int32, x.nx*x.ny+1)
	for _, e := range entries {
		x.starts[e.bucket]++
	}
	for k := range x.nx * x.ny {
		x.starts[k+1] += x.starts[k]
	}
	x.filed = make([]int32, len(entries))
	for _, e := range slices.Backward(entries) {
		x.starts[e.bucket]--
		x.filed[x.starts[e.bucket]] = e.edge
	}
}

// entry says that an edge passes through a bucket.
type entry struct{ bucket, edge int32 }

func (x *Index) appendEntries(entries []entry, k int32) []entry {
	edge := x.Edges[k]
	pieces := math.Ceil(edge.Length() / x.side)
	i1, j1 := x.bucketOf(edge.From)
	for piece := 1.0; piece <= pieces; piece++ {
		i0, j0 := i1, j1
		i1, j1 = x.bucketOf(edge.At(piece / pieces))
		for j := min(j0, j1); j <= max(j0, j1); j++ {
			for i := min(i0, i1); i <= max(i0, i1); i++ {
				if piece == 1 || i != i0 || j != j0 { // the piece before has that one
					entries = append(entries, entry{int32(j*x.nx + i), k})
				}
			}
		}
	}
	return entries
}

// visit calls a function with each edge that passes within a distance of p, and with the square of its distance.
// An edge may be visited more than once.
func (x *Index) visit(p field.Point, distance float64, found func(k int, squared float64)) {
	if len(x.Edges) == 0 {
		return
	}
	around := Grown(field.Box{Min: p, Max: p}, distance)
	i0, j0 := x.bucketOf(around.Min)
	i1, j1 := x.bucketOf(around.Max)
	for j := j0; j <= j1; j++ {
		for _, k := range x.filed[x.starts[j*x.nx+i0]:x.starts[j*x.nx+i1+1]] {
			gap := x.Edges[k].Nearest(p).Sub(p)
			if gap.Dot(gap) <= distance*distance {
				found(int(k), gap.Dot(gap))
			}
		}
	}
}

// Within returns, in order, the edges that pass within a distance of p.
func (x *Index) Within(p field.Point, distance float64) []int {
	var edges []int
	x.visit(p, distance, func(k int, _ float64) { edges = append(edges, k) })
	slices.Sort(edges)
	return slices.Compact(edges)
}

// Nearest returns the edge that is nearest to p, if one passes within a distance of it.
func (x *Index) Nearest(p field.Point, distance float64) (edge int, ok bool) {
	least := math.Inf(1)
	x.visit(p, distance, func(k int, squared float64) {
		if squared < least {
			least = squared
			edge = k
			ok = true
		}
	})
	return edge, ok
}
