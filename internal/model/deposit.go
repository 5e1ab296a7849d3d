package model

import (
	"cmp"
	"image"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// gaussPoints are the shares of an interval at which two equal weights integrate any cubic.
var gaussPoints = [2]float64{0.21132486540518713, 0.78867513459481287}

// deposit shares the length, area or volume of a figure out among the samples round it.
// On a periodic axis the last sample is, for now, not the first again.
type deposit struct {
	surroundings // with only the metal that is near
	reached      image.Rectangle
	rows         [][]float64 // of those samples; nil until something lands there

	kept, buried float64 // in the field, and in the metal
	crease       float64 // the sum of [creaseOf] over the sheet
}

// samplesRound returns those at the corners of the cells that a box meets.
func samplesRound(g field.Grid, box field.Box) image.Rectangle {
	cell := func(a field.Axis, x float64) int {
		return int(min(max(math.Floor((x-a.Origin)/a.Step), 0), float64(a.Cells()-1)))
	}
	return image.Rect(cell(g.X, box.Min.X), cell(g.Y, box.Min.Y), cell(g.X, box.Max.X)+2, cell(g.Y, box.Max.Y)+2)
}

func (a surroundings) lay(f geometry.Figure, thin bool) *deposit {
	box := f.Bounds()
	a.metal = slices.DeleteFunc(slices.Clone(a.metal), func(m geometry.Figure) bool {
		return !geometry.Overlap(m.Extent(), box)
	})
	d := &deposit{surroundings: a, reached: samplesRound(a.grid, box)}
	d.rows = make([][]float64, d.reached.Dy())
	if thin {
		d.layOutline(f)
	} else {
		d.layArea(f)
	}
	return d
}

func (d *deposit) row(j int) []float64 {
	row := &d.rows[j-d.reached.Min.Y]
	if *row == nil {
		*row = make([]float64, d.reached.Dx())
	}
	return *row
}

// blobs returns the samples times a scale.
func (d *deposit) blobs(scale float64) []backend.Blob {
	var blobs []backend.Blob
	for k, row := range d.rows {
		if row == nil {
			continue
		}
		floats.Scale(scale, row)
		first := image.Pt(d.reached.Min.X, (d.reached.Min.Y+k)%d.grid.Y.N)
		if d.reached.Max.X > d.grid.X.N {
			last := len(row) - 1
			blobs = append(blobs, backend.Blob{Min: image.Pt(0, first.Y), X: row[last:], Y: []float64{1}})
			row = row[:last]
		}
		blobs = append(blobs, backend.Blob{Min: first, X: row, Y: []float64{1}})
	}
	return blobs
}

func (d *deposit) depth(x float64) float64 {
	if d.turned {
		return 2 * math.Pi * max(x, 0)
	}
	return 1
}

// locate returns the cell of an axis that holds x, among those between some samples, and how far along it x lies.
func locate(a field.Axis, x float64, first, end int) (cell int, t float64) {
	cells := (x - a.Origin) / a.Step
	cell = min(max(int(cells), first), end-2)
	return cell, min(max(cells-float64(cell), 0), 1)
}

// outerShare returns the part of a charge in column i of cells that goes to the samples on its right. Round an axis
// it bulges a little, so that an even density gives each sample just the charge of its own volume.
func (d *deposit) outerShare(i int, t float64) float64 {
	if d.turned {
		return t + t*(1-t)/float64(4*i+2)
	}
	return t
}

// layOutline follows each edge through the cells.
func (d *deposit) layOutline(f geometry.Figure) {
	g := d.grid
	slack := geometry.Slack * g.X.Step
	box := geometry.Grown(g.Bounds(), slack)
	// What lies just on a periodic side is laid once, on the lower one.
	if g.X.Periodic {
		box.Max.X -= 2 * slack
	}
	if g.Y.Periodic {
		box.Max.Y -= 2 * slack
	}
	inMetal := func(field.Point) bool { return false }
	parts := 1
	if len(d.metal) > 0 {
		stack := geometry.NewStack(d.metal, box)
		inMetal = func(p field.Point) bool { return stack.Top(p) >= 0 }
		parts = 16 // which find where the outline enters the metal
	}
	for _, edge := range f.EdgesIn(box, g.X.Step) {
		cuts := slices.Concat([]float64{0, 1}, cutsOf(g.X, edge.From.X, edge.To.X), cutsOf(g.Y, edge.From.Y, edge.To.Y))
		slices.Sort(cuts)
		normal := field.Point{X: edge.Tangent().Y, Y: -edge.Tangent().X}
		for k, to := range cuts[1:] {
			step := (to - cuts[k]) / float64(parts)
			middle, aside := edge.At((cuts[k]+to)/2), normal.Scale(g.X.Step/4)
			relative := (d.relative(middle.Add(aside)) + d.relative(middle.Sub(aside))) / 2
			for n := range 2 * parts {
				p := edge.At(cuts[k] + step*(float64(n/2)+gaussPoints[n%2]))
				size := step / 2 * edge.Length() * d.depth(p.X)
				if inMetal(p) {
					d.buried += size
					continue
				}
				d.crease += size * creaseOf(d.layPoint(p, size), normal) / relative
			}
		}
	}
}

// cutsOf returns the shares of the way from one place to another at which it passes the samples of an axis.
func cutsOf(a field.Axis, from, to float64) []float64 {
	var cuts []float64
	for i := int((min(from, to)-a.Origin)/a.Step) + 1; a.At(i) < max(from, to); i++ {
		if a.At(i) > min(from, to) {
			cuts = append(cuts, (a.At(i)-from)/(to-from))
		}
	}
	return cuts
}

// layPoint returns where in its cell the point lies.
func (d *deposit) layPoint(p field.Point, size float64) field.Point {
	i, tx := locate(d.grid.X, p.X, d.reached.Min.X, d.reached.Max.X)
	j, ty := locate(d.grid.Y, p.Y, d.reached.Min.Y, d.reached.Max.Y)
	outer := d.outerShare(i, tx)
	for up, share := range [2]float64{1 - ty, ty} {
		row := d.row(j + up)[i-d.reached.Min.X:]
		row[0] += size * share * (1 - outer)
		row[1] += size * share * outer
	}
	d.kept += size
	return field.Point{X: tx, Y: ty}
}

// creaseOf returns how far the interpolated potential on a sheet falls short of the true one, in units of σh/ε, at
// some place in a cell. It is exact for a sheet along an axis. The last term fits the mean over slanting ones, which
// the Fourier transform of the network gives.
func creaseOf(t, normal field.Point) float64 {
	const slanting = 0.14
	xx, yy := normal.X*normal.X, normal.Y*normal.Y
	return t.X*(1-t.X)*xx + t.Y*(1-t.Y)*yy + slanting*xx*yy
}

// layArea integrates exactly along level lines, and by Gauss's rule between the heights at which the outline turns or
// passes from cell to cell.
func (d *deposit) layArea(f geometry.Figure) {
	const mostWork = 8192 // the strips in a row of cells, times the corners there
	g := d.grid
	levels := d.levelsOf(f)
	line := make([]float64, d.reached.Dx())
	for j := d.reached.Min.Y; j < d.reached.Max.Y-1; j++ {
		bottom, top := g.Y.At(j), g.Y.At(j+1)
		first, _ := slices.BinarySearch(levels, bottom)
		end, _ := slices.BinarySearch(levels, top)
		band := f.Between(bottom, top)
		var metal []geometry.Figure
		corners := len(slices.Concat(band.Polygons...))
		for _, m := range d.metal {
			metal = append(metal, m.Between(bottom, top))
		}
		stride := 1 + (end-first)/max(mostWork/(corners+len(metal)+1), 2)
		for k := first; bottom < top; k += stride {
			next := top
			if k < end {
				next = levels[k]
			}
			for n := 0; n < 2 && next > bottom; n++ {
				y := bottom + (next-bottom)*gaussPoints[n]
				d.layLine(line, band, metal, y, (next-bottom)/2)
				up := (y - g.Y.At(j)) / g.Y.Step
				floats.AddScaled(d.row(j), 1-up, line)
				floats.AddScaled(d.row(j+1), up, line)
			}
			bottom = next
		}
	}
}

// levelsOf returns, in order, the heights at which an outline has a corner or crosses a column of samples.
func (d *deposit) levelsOf(f geometry.Figure) []float64 {
	const mostLevels = 1 << 20
	g := d.grid
	box := field.Box{Min: g.At(d.reached.Min.X, d.reached.Min.Y), Max: g.At(d.reached.Max.X-1, d.reached.Max.Y-1)}
	tolerance := min(g.X.Step/100, f.Bounds().Size().Norm()/1e4)
	var levels []float64
	for _, outline := range append([]geometry.Figure{f}, d.metal...) {
		levels = append(levels, outline.Bounds().Min.Y, outline.Bounds().Max.Y)
		for _, edge := range outline.EdgesIn(box, tolerance) {
			levels = append(levels, edge.From.Y, edge.To.Y)
			if len(levels) > mostLevels {
				continue
			}
			for _, cut := range cutsOf(g.X, edge.From.X, edge.To.X) {
				levels = append(levels, edge.At(cut).Y)
			}
		}
	}
	slices.Sort(levels)
	return slices.Compact(levels)
}

// layLine sets a row to the shares of the part of a strip, at the height y, that is in a figure and not in metal.
func (d *deposit) layLine(row []float64, f geometry.Figure, metal []geometry.Figure, y, height float64) {
	clear(row)
	var covers []geometry.Interval
	for _, m := range metal {
		covers = append(covers, m.Chords(y, 0)...)
	}
	slices.SortFunc(covers, func(a, b geometry.Interval) int { return cmp.Compare(a.Lo, b.Lo) })
	size := func(lo, hi float64) float64 { return height * (hi - lo) * d.depth((lo+hi)/2) }
	for _, chord := range f.Chords(y, 0) {
		lo, hi := max(chord.Lo, d.grid.X.Origin), min(chord.Hi, d.grid.X.End())
		for _, cover := range covers {
			enter, leave := max(cover.Lo, lo), min(cover.Hi, hi)
			if enter < leave {
				d.layChord(row, lo, enter, height)
				d.buried += size(enter, leave)
				lo = leave
			}
		}
		d.layChord(row, lo, hi, height)
	}
}

func (d *deposit) layChord(row []float64, lo, hi, height float64) {
	if !(lo < hi) {
		return
	}
	x := d.grid.X
	first, start := locate(x, lo, d.reached.Min.X, d.reached.Max.X)
	last, end := locate(x, hi, d.reached.Min.X, d.reached.Max.X)
	for i := first; i <= last; i++ {
		stop := 1.0
		if i == last {
			stop = end
		}
		for _, share := range gaussPoints {
			t := start + (stop-start)*share
			size := height * (stop - start) / 2 * x.Step * d.depth(x.At(i)+t*x.Step)
			outer := size * d.outerShare(i, t)
			row[i-d.reached.Min.X] += size - outer
			row[i-d.reached.Min.X+1] += outer
			d.kept += size
		}
		start = 0
	}
}
