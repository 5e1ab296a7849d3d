// Package contour finds, by marching squares, the lines along which samples cross a level.
// A line runs with the higher values on its left, and stops at a cell that has a NaN.
package contour

import (
	"math"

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
	bands := make([][]int16, len(m.rows))
	parallel.For(len(bands), func(j int) { bands[j] = m.bands(values, levels, j) })

	pieces := make([][]piece, len(levels))
	count := 0
	for j := range len(m.rows) - 1 {
		below, above := bands[j], bands[j+1]
		for i := range len(m.columns) - 1 {
			corners := [4]int16{below[i], below[i+1], above[i+1], above[i]}
			lowest := min(corners[0], corners[1], corners[2], corners[3])
			highest := max(corners[0], corners[1], corners[2], corners[3])
			if lowest == noBand {
				continue
			}
			for k := lowest; k < highest; k++ {
				high := [4]bool{corners[0] > k, corners[1] > k, corners[2] > k, corners[3] > k}
				count -= len(pieces[k])
				pieces[k] = m.appendPieces(pieces[k], i, j, high)
				count += len(pieces[k])
			}
		}
		if count > maxPieces {
			return nil
		}
	}

	lines := make([][][]field.Point, len(levels))
	parallel.For(len(levels), func(k int) { lines[k] = m.join(pieces[k], height, levels[k]) })
	return lines
}

// noBand is the band of NaN.
const noBand = -1

// bands returns how many levels lie at or below each corner in a row.
func (m mesh) bands(values, levels []float32, j int) []int16 {
	bands := make([]int16, len(m.columns))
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
	return bands
}
