package contour

import (
	"cmp"
	"slices"

	"fieldlab/sim/field"
)

// mesh is the cells that are marched through. Its corner (i, j) is the grid's sample (columns[i], rows[j]).
type mesh struct {
	grid          field.Grid
	columns, rows []int
}

func newMesh(g field.Grid, stride int) mesh {
	return mesh{g, everyNth(g.X, stride), everyNth(g.Y, stride)}
}

// everyNth returns one sample in every stride, and the one at which the last cell ends.
func everyNth(a field.Axis, stride int) []int {
	var samples []int
	for i := 0; i < a.Cells(); i += stride {
		samples = append(samples, i)
	}
	return append(samples, a.Cells())
}

// index returns where a corner's value is stored. The last corner of a periodic axis is its first sample again.
func (m mesh) index(i, j int) int {
	column, row := m.columns[i], m.rows[j]
	if column == m.grid.X.N {
		column = 0
	}
	if row == m.grid.Y.N {
		row = 0
	}
	return row*m.grid.X.N + column
}

// edge joins two corners. It is twice the number of the lower one, plus one if it runs upwards.
type edge int

// piece is the part of a line within one cell. Since pieces have a direction, an edge starts one at most.
type piece struct{ from, to edge }

// appendPieces adds the pieces in a cell. It is told which corners reach the level, anticlockwise from the lower left.
func (m mesh) appendPieces(pieces []piece, i, j int, high [4]bool) []piece {
	width := edge(len(m.columns))
	corner := edge(j)*width + edge(i)
	edges := [4]edge{2 * corner, 2*(corner+1) + 1, 2 * (corner + width), 2*corner + 1} // each from its corner on
	for entry := range 4 {
		if !high[entry] || high[(entry+1)%4] {
			continue
		}
		exit := (entry + 1) % 4
		for !high[(exit+1)%4] {
			exit = (exit + 1) % 4
		}
		pieces = append(pieces, piece{edges[entry], edges[exit]})
	}
	return pieces
}

// heights gives the value at a corner.
type heights func(i, j int) float32

// crossing returns where on an edge the level is reached.
func (m mesh) crossing(e edge, height heights, level float32) field.Point {
	corner, up := int(e)/2, int(e)%2
	i, j := corner%len(m.columns), corner/len(m.columns)
	from := m.grid.At(m.columns[i], m.rows[j])
	to := m.grid.At(m.columns[i+1-up], m.rows[j+up])
	start, end := height(i, j), height(i+1-up, j+up)
	return from.Add(to.Sub(from).Scale(float64((level - start) / (end - start))))
}

// join makes lines of pieces: first those with ends, and then the loops.
func (m mesh) join(pieces []piece, height heights, level float32) [][]field.Point {
	next, continues := link(pieces)
	used := make([]bool, len(pieces))
	var lines [][]field.Point
	points := make([]field.Point, 0, len(pieces)+8) // of all lines, each of which has one more than its pieces
	for _, loops := range []bool{false, true} {
		for first := range pieces {
			if used[first] || continues[first] != loops {
				continue
			}
			start := len(points)
			points = append(points, m.crossing(pieces[first].from, height, level))
			for k := first; k != none && !used[k]; k = next[k] {
				used[k] = true
				points = append(points, m.crossing(pieces[k].to, height, level))
			}
			lines = append(lines, slices.Clip(points[start:]))
		}
	}
	return lines
}

// none follows the last piece of a line.
const none = -1

// link sorts the pieces. For each it returns the one that follows, and whether it continues another.
func link(pieces []piece) (next []int, continues []bool) {
	slices.SortFunc(pieces, func(a, b piece) int { return cmp.Compare(a.from, b.from) })
	starts := make([]edge, len(pieces))
	for k, p := range pieces {
		starts[k] = p.from
	}
	next = make([]int, len(pieces))
	continues = make([]bool, len(pieces))
	for k, p := range pieces {
		next[k] = none
		if following, ok := slices.BinarySearch(starts, p.to); ok {
			next[k] = following
			continues[following] = true
		}
	}
	return next, continues
}
