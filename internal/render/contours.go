package render

import (
	"math"
	"slices"

	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// maxContourPieces is where contours are given up as noise.
const maxContourPieces = 120000

// contours traces, by marching squares, the lines along which values cross each of some ascending levels.
// It looks at one sample in every stride, and returns nothing if the lines would fill the picture.
func contours(g field.Grid, values, levels []float32, stride int) [][][]field.Point {
	columns, rows := corners(g.X, stride), corners(g.Y, stride)
	value := func(i, j int) float32 { return values[rows[j]%g.Y.N*g.X.N+columns[i]%g.X.N] }
	bandRows := make([][]int16, len(rows)) // how many levels lie at or below each corner, or −1 for NaN
	parallel.For(len(rows), func(j int) {
		bands, k := make([]int16, len(columns)), 0
		for i := range bands {
			v := value(i, j)
			for k > 0 && v < levels[k-1] {
				k--
			}
			for k < len(levels) && v >= levels[k] {
				k++
			}
			if bands[i] = int16(k); math.IsNaN(float64(v)) {
				bands[i] = -1
			}
		}
		bandRows[j] = bands
	})
	// An edge is twice the number of its lower corner, plus one if it runs upwards.
	// Pieces run with the higher values on their left, so each edge starts one at most.
	next, pieces, width := make([]map[int]int, len(levels)), 0, len(columns)
	for k := range next {
		next[k] = map[int]int{}
	}
	for j := range len(rows) - 1 {
		below, above := bandRows[j], bandRows[j+1]
		for i := range width - 1 {
			bands := [4]int16{below[i], below[i+1], above[i+1], above[i]} // anticlockwise
			lo, hi := min(bands[0], bands[1], bands[2], bands[3]), max(bands[0], bands[1], bands[2], bands[3])
			for k := lo; k < hi && lo >= 0; k++ {
				corner := j*width + i
				edges := [4]int{2 * corner, 2*(corner+1) + 1, 2 * (corner + width), 2*corner + 1}
				for side := range 4 {
					if bands[side] <= k || bands[(side+1)%4] > k {
						continue
					}
					exit := (side + 1) % 4
					for bands[(exit+1)%4] <= k {
						exit = (exit + 1) % 4
					}
					next[k][edges[side]] = edges[exit]
					pieces++
				}
			}
		}
		if pieces > maxContourPieces {
			return nil
		}
	}

	lines := make([][][]field.Point, len(levels))
	parallel.For(len(levels), func(k int) {
		lines[k] = chains(next[k], func(edge int) field.Point {
			i, j, up := edge/2%width, edge/2/width, edge%2
			from, to := g.At(columns[i], rows[j]), g.At(columns[i+1-up], rows[j+up])
			return from.Add(to.Sub(from).Scale(float64((levels[k] - value(i, j)) / (value(i+1-up, j+up) - value(i, j)))))
		})
	})
	return lines
}

func corners(a field.Axis, stride int) (indices []int) {
	for i := 0; i < a.Cells(); i += stride {
		indices = append(indices, i)
	}
	return append(indices, a.Cells())
}

// chains joins pieces into lines: first those with ends, and then the loops.
func chains(next map[int]int, locate func(edge int) field.Point) (lines [][]field.Point) {
	starts, entered := make([]int, 0, len(next)), make(map[int]bool, len(next))
	for from, to := range next {
		starts, entered[to] = append(starts, from), true
	}
	slices.Sort(starts)
	for _, loops := range []bool{false, true} {
		for _, edge := range starts {
			if _, unused := next[edge]; !unused || entered[edge] != loops {
				continue
			}
			line := []field.Point{locate(edge)}
			for to, more := next[edge]; more; to, more = next[edge] {
				delete(next, edge)
				edge, line = to, append(line, locate(to))
			}
			lines = append(lines, line)
		}
	}
	return lines
}
