package electrostatics

import (
	"iter"
	"math"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// scan is a set of parallel lines across a window.
type scan struct {
	window  field.Box
	axis    int     // along which the lines run: 0 for x, 1 for y
	spacing float64 // at most
	fewest  float64 // lines across the figure
}

// oriented exchanges x and y if the lines run along y.
func (s scan) oriented(p field.Point) field.Point {
	if s.axis == 1 {
		return field.Point{X: p.Y, Y: p.X}
	}
	return p
}

// crossings yields the points at which the lines enter and leave the part of a figure that is in the window.
// Each comes with its share of ∮n dl along the lines.
func (s scan) crossings(f geometry.Figure) iter.Seq2[field.Point, float64] {
	if s.axis == 1 {
		f = f.Transposed()
	}
	lo, hi := s.oriented(s.window.Min), s.oriented(s.window.Max)
	levels := cornerLevels(f, lo.Y, hi.Y)
	spacing := min(s.spacing, (levels[len(levels)-1]-levels[0])/s.fewest)
	return func(yield func(field.Point, float64) bool) {
		for y, width := range linesBetween(levels, spacing) {
			for _, chord := range f.Chords(y, 0) {
				enter := field.Point{X: max(chord.Lo, lo.X), Y: y}
				leave := field.Point{X: min(chord.Hi, hi.X), Y: y}
				if enter.X > leave.X {
					continue
				}
				if !yield(s.oriented(enter), -width) || !yield(s.oriented(leave), width) {
					return
				}
			}
		}
	}
}

// linesBetween yields the middle and the width of strips, no wider than spacing, that fill the gaps between levels.
func linesBetween(levels []float64, spacing float64) iter.Seq2[float64, float64] {
	return func(yield func(y, width float64) bool) {
		for k, top := range levels[1:] {
			lines := math.Ceil((top - levels[k]) / spacing)
			width := (top - levels[k]) / lines
			for line := 0.5; line < lines; line++ {
				if !yield(levels[k]+line*width, width) {
					return
				}
			}
		}
	}
}

// cornerLevels returns, in order, the heights from lo to hi at which the chords of a figure begin, end or may jump.
// A polygon of very many corners counts as a smooth curve.
func cornerLevels(f geometry.Figure, lo, hi float64) []float64 {
	const mostCorners = 256
	levels := []float64{f.Bounds().Min.Y, f.Bounds().Max.Y}
	if f.Outside {
		levels = append(levels, lo, hi)
	}
	corners := slices.Concat(f.Polygons...)
	if len(corners) <= mostCorners {
		for _, p := range corners {
			levels = append(levels, p.Y)
		}
	}
	for k, y := range levels {
		levels[k] = min(max(y, lo), hi)
	}
	slices.Sort(levels)
	return slices.Compact(levels)
}
