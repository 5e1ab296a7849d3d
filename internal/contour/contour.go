// Package contour finds, by marching squares, the lines along which samples cross a level.
// A line runs with the higher values on its left, and stops at a cell that has a NaN.
package contour

import (
	"math"
	"slices"
	"sync/atomic"

	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// maxPieces is where contours are given up as noise.
const maxPieces = 120000

// Lines returns the lines at each of some ascending levels. It looks at one sample in every stride,
// and returns nothing if the lines would fill the picture.
func Lines(g field.Grid, values, levels []float32, stride int) [][][]field.Point {
	m := newMesh(g, stride)
	height := func(i, j int) float32 { return values[m.index(i, j)] }
	strips := make([][][]piece, min(len(m.rows)-1, 2*parallel.Workers()))
	var count atomic.Int64
	parallel.For(len(strips), func(k int) {
		first, end := k*(len(m.rows)-1)/len(strips), (k+1)*(len(m.rows)-1)/len(strips)
		strips[k] = m.march(values, levels, first, end, &count)
	})
	if count.Load() > maxPieces {
		return nil
	}

	lines := make([][][]field.Point, len(levels))
	parallel.For(len(levels), func(k int) {
		parts := make([][]piece, len(strips))
		for n, strip := range strips {
			parts[n] = strip[k]
		}
		lines[k] = m.join(slices.Concat(parts...), height, levels[k])
	})
	return lines
}

// march returns the pieces at each level, in some rows of cells. It adds to their count, and stops if that is too high.
func (m mesh) march(values, levels []float32, first, end int, count *atomic.Int64) [][]piece {
	pieces := make([][]piece, len(levels))
	below, above := make([]int16, len(m.columns)), make([]int16, len(m.columns))
	m.findBands(above, values, levels, first)
	for j := first; j < end && count.Load() <= maxPieces; j++ {
		below, above = above, below
		m.findBands(above, values, levels, j+1)
		added := 0
		for i := range len(m.columns) - 1 {
			a, b, c, d := below[i], below[i+1], above[i+1], above[i]
			if a == b && b == c && c == d {
				continue
			}
			lowest := min(a, b, c, d)
			for k := lowest; lowest != noBand && k < max(a, b, c, d); k++ {
				added -= len(pieces[k])
				pieces[k] = m.appendPieces(pieces[k], i, j, [4]bool{a > k, b > k, c > k, d > k})
				added += len(pieces[k])
			}
		}
		count.Add(int64(added))
	}
	return pieces
}

// noBand is the band of NaN.
const noBand = -1

// findBands counts the levels that lie at or below each corner in a row.
func (m mesh) findBands(bands []int16, values, levels []float32, j int) {
	k := 0 // neighbours are alike, so each search starts where the last ended
	for i := range bands {
		v := values[m.index(i, j)]
		for k > 0 && v < levels[k-1] {
			k--
		}
		for k < len(levels) && v >= levels[k] {
			k++
		}
		bands[i] = int16(k)
		if math.IsNaN(float64(v)) {
			bands[i] = noBand
		}
	}
}
