package varying

import (
	"fmt"
	"image"
	"iter"
	"math"
	"slices"
	"sync/atomic"

	"fieldlab/internal/formula"
	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// Value is a formula over an object. It may be used from many goroutines at once.
//
// Only the places that are asked for must obey its rule. It keeps the first that does not for [Value.Err], and gives 1
// there, so callers check once, after a batch of work.
type Value struct {
	Text string

	field  *formula.Field
	rule   Rule
	grid   field.Grid
	figure geometry.Figure // with its periodic images
	extent field.Box       // without them
	fault  atomic.Pointer[RuleError]
}

// New returns a formula over a figure on a grid.
func New(text string, rule Rule, figure geometry.Figure, g field.Grid) (*Value, error) {
	f, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", rule.Key, err)
	}
	return &Value{Text: text, field: f, rule: rule, grid: g, figure: figure.Wrapped(g), extent: figure.Extent()}, nil
}

// Err returns the lowest of the places so far where the formula has broken its rule, or nil. So does a nil value.
func (v *Value) Err() error {
	if v == nil || v.fault.Load() == nil {
		return nil
	}
	return v.fault.Load()
}

// onObject returns the coordinate that stands for another in the formula. An object that crosses a periodic side takes
// its values with it, and beyond any other side they stay as they are on it.
func onObject(a field.Axis, x, lo, hi float64) float64 {
	period := a.End() - a.Origin
	switch {
	case !a.Periodic:
		return min(max(x, a.Origin), a.End())
	case hi-lo > period+geometry.Slack*a.Step:
		return x - period*math.Floor((x-a.Origin)/period)
	case x >= lo && x <= hi:
		return x
	}
	return x - period*math.Round((x-(lo+hi)/2)/period)
}

func (v *Value) x(x float64) float64 { return onObject(v.grid.X, x, v.extent.Min.X, v.extent.Max.X) }
func (v *Value) y(y float64) float64 { return onObject(v.grid.Y, y, v.extent.Min.Y, v.extent.Max.Y) }

// Unchecked returns the formula at a point where it need not obey its rule.
func (v *Value) Unchecked(p field.Point) float64 { return v.field.At(v.x(p.X), v.y(p.Y)) }

// At returns the value at a point of the object.
func (v *Value) At(p field.Point) float64 {
	value := v.Unchecked(p)
	if v.rule.Allows(value) {
		return value
	}
	at := field.Point{X: v.x(p.X), Y: v.y(p.Y)}
	for {
		known := v.fault.Load()
		if known != nil && known.precedes(at) {
			return 1
		}
		if inside, ok := v.justInside(p); ok && math.IsNaN(value) {
			return inside
		}
		if v.fault.CompareAndSwap(known, &RuleError{Rule: v.rule, At: at, Value: value}) {
			return 1
		}
	}
}

// justInside returns a value from beside a point of the outline, which rounding may have put out of a root's reach.
func (v *Value) justInside(p field.Point) (value float64, ok bool) {
	const reach = 0.005 // cells
	onOutline := false
	for k := range 8 {
		sin, cos := math.Sincos(float64(k) * math.Pi / 4)
		beside := p.Add(field.Point{X: cos, Y: sin}.Scale(reach * v.grid.X.Step))
		onOutline = onOutline || !v.figure.Contains(beside)
		if !ok {
			value = v.Unchecked(beside)
			ok = v.rule.Allows(value)
		}
	}
	return value, ok && onOutline
}

// Outline yields points about a cell apart along the object's outline, as far as that lies on the grid.
func (v *Value) Outline() iter.Seq[field.Point] {
	h := v.grid.X.Step
	return func(yield func(field.Point) bool) {
		for _, edge := range v.figure.EdgesIn(v.grid.Bounds(), h/100) {
			pieces := math.Ceil(edge.Length() / h)
			for k := 0.0; k <= pieces; k++ {
				if !yield(edge.At(k / pieces)) {
					return
				}
			}
		}
	}
}

// Lattice is a value at the samples round its object, or at points that are all shifted alike from those.
type Lattice struct {
	Region image.Rectangle // the samples

	value *Value
	shift field.Point
	table *Table
}

// Lattice evaluates the formula at the samples round the object, shifted by so many cells.
// It is not evaluated again while the result is held.
func (v *Value) Lattice(cells field.Point) (*Lattice, error) {
	g := v.grid
	box := geometry.Grown(v.figure.Extent(), g.X.Step)
	columns := geometry.Interval{Lo: box.Min.X, Hi: box.Max.X}.Samples(g.X)
	rows := geometry.Interval{Lo: box.Min.Y, Hi: box.Max.Y}.Samples(g.Y)
	l := &Lattice{value: v, shift: cells.Scale(g.X.Step)}
	if columns.Lo < columns.Hi && rows.Lo < rows.Hi {
		l.Region = image.Rect(columns.Lo, rows.Lo, columns.Hi, rows.Hi)
	}
	xs := positions(l.Region.Dx(), func(i int) float64 { return v.x(g.X.At(columns.Lo+i) + l.shift.X) })
	ys := positions(l.Region.Dy(), func(j int) float64 { return v.y(g.Y.At(rows.Lo+j) + l.shift.Y) })
	var err error
	l.table, err = tabulate(v.Text, v.field, xs, ys)
	return l, err
}

// Unchecked is [Value.Unchecked] for sample (i, j).
func (l *Lattice) Unchecked(i, j int) float64 {
	if !image.Pt(i, j).In(l.Region) {
		return l.value.Unchecked(l.value.grid.At(i, j).Add(l.shift))
	}
	return l.table.Values[(j-l.Region.Min.Y)*l.table.Width+i-l.Region.Min.X]
}

// At is [Value.At] for sample (i, j).
func (l *Lattice) At(i, j int) float64 {
	value := l.Unchecked(i, j)
	if l.value.rule.Allows(value) {
		return value
	}
	return l.value.At(l.value.grid.At(i, j).Add(l.shift))
}

// Range returns the lowest and the highest value over the object's samples and its outline, where no other figure
// covers them. If there is no such place, the lowest is +Inf and the highest −Inf.
func (l *Lattice) Range(covers []geometry.Figure) (lowest, highest float64) {
	v := l.value
	lowest, highest = math.Inf(1), math.Inf(-1)
	note := func(value float64) {
		lowest = min(lowest, value)
		highest = max(highest, value)
	}
	extent := v.figure.Extent()
	covers = slices.DeleteFunc(slices.Clone(covers), func(f geometry.Figure) bool {
		return !geometry.Overlap(f.Extent(), extent)
	})
	open := make([]bool, v.grid.X.N)
	for j := l.Region.Min.Y; j < l.Region.Max.Y; j++ {
		clear(open)
		v.mark(open, v.figure, j, true)
		for _, cover := range covers {
			v.mark(open, cover, j, false)
		}
		for i := l.Region.Min.X; i < l.Region.Max.X; i++ {
			if open[i] {
				note(l.At(i, j))
			}
		}
	}
	for p := range v.Outline() {
		if !slices.ContainsFunc(covers, func(f geometry.Figure) bool { return f.Contains(p) }) {
			note(v.At(p))
		}
	}
	return lowest, highest
}

// mark sets the samples of row j that lie in a figure.
func (v *Value) mark(row []bool, f geometry.Figure, j int, to bool) {
	for _, chord := range f.Chords(v.grid.Y.At(j), geometry.Slack*v.grid.X.Step) {
		run := chord.Samples(v.grid.X)
		for i := run.Lo; i < run.Hi; i++ {
			row[i] = to
		}
	}
}
