package contour

import (
	"math"
	"slices"

	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// tileCells is the width and the height of a tile.
const tileCells = 8

// Finder finds one level of a field after another. It knows the range of each tile of cells, and looks only into
// those that a line may cross, so that a level takes about as long as its lines are.
type Finder struct {
	mesh
	values []float64
	tiles  [][]field.Range // by row
	peak   float64
}

// NewFinder prepares a field, which must not change afterwards. Many goroutines may use the finder at once.
func NewFinder(f *field.Field) *Finder {
	finder := &Finder{mesh: newMesh(f.Grid, 1), values: f.Values, peak: 1e-300}
	finder.tiles = make([][]field.Range, (f.Y.Cells()+tileCells-1)/tileCells)
	parallel.For(len(finder.tiles), func(row int) {
		for i := 0; i < f.X.Cells(); i += tileCells {
			finder.tiles[row] = append(finder.tiles[row], finder.tileRange(i, row*tileCells))
		}
	})
	for _, tile := range slices.Concat(finder.tiles...) {
		finder.peak = max(finder.peak, tile.Peak())
	}
	return finder
}

// tileEnd returns the last corner of the tile that starts at a corner.
func (f *Finder) tileEnd(left, bottom int) (right, top int) {
	return min(left+tileCells, f.grid.X.Cells()), min(bottom+tileCells, f.grid.Y.Cells())
}

func (f *Finder) tileRange(left, bottom int) field.Range {
	right, top := f.tileEnd(left, bottom)
	values := make([]float64, 0, (tileCells+1)*(tileCells+1))
	for j := bottom; j <= top; j++ {
		for i := left; i <= right; i++ {
			values = append(values, f.values[f.index(i, j)])
		}
	}
	return field.RangeOf(values)
}

// gauge measures values in float32, on a scale as wide as the field's that has a level in its middle.
// What differs from the level only by the rounding of float64 is then on it, and draws no lines of its own.
type gauge struct{ zero, gain float64 }

const middle = 0.5

func (g gauge) read(v float64) float32 {
	if math.IsInf(v, 0) {
		return float32(math.NaN())
	}
	return float32((v - g.zero) * g.gain)
}

// Lines returns the lines at a level, or nothing if they would fill the picture.
func (f *Finder) Lines(level float64) [][]field.Point {
	lo, hi := level-f.peak, level+f.peak
	g := gauge{zero: lo, gain: 1 / (hi - lo)}
	var pieces []piece
	for row, tiles := range f.tiles {
		for column, tile := range tiles {
			if tile.Min <= level && g.read(tile.Min) < middle && g.read(tile.Max) >= middle {
				pieces = f.appendTile(pieces, column*tileCells, row*tileCells, g)
			}
		}
		if len(pieces) > maxPieces {
			return nil
		}
	}
	height := func(i, j int) float32 { return g.read(f.values[f.index(i, j)]) }
	return f.join(pieces, height, middle)
}

// appendTile adds the pieces in the tile that starts at a corner.
func (f *Finder) appendTile(pieces []piece, left, bottom int, g gauge) []piece {
	right, top := f.tileEnd(left, bottom)
	var below, above [tileCells + 1]float32
	for j := bottom; j <= top; j++ {
		below = above
		for i := left; i <= right; i++ {
			above[i-left] = g.read(f.values[f.index(i, j)])
		}
		if j == bottom {
			continue
		}
		for k := range right - left {
			a, b, c, d := below[k], below[k+1], above[k+1], above[k]
			high := [4]bool{a >= middle, b >= middle, c >= middle, d >= middle}
			crossed := high != [4]bool{} && high != [4]bool{true, true, true, true}
			if crossed && !math.IsNaN(float64(a+b+c+d)) {
				pieces = f.appendPieces(pieces, left+k, j-1, high)
			}
		}
	}
	return pieces
}
