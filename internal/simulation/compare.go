package simulation

import (
	"fmt"
	"math"

	"fieldlab/internal/angle"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// differenceIn begins the name of a difference.
const differenceIn = "difference in "

// Compare subtracts two fields, which have been through so many steps of a scene.
// A field without coordinates takes those of the other.
func Compare(a, b *field.Field, s scene.Scene, steps int) (frame.Difference, error) {
	return origin{scene: s, steps: steps}.compare(a, b)
}

func (o origin) compare(a, b *field.Field) (frame.Difference, error) {
	out, err := commonHeader(a, b)
	if err != nil {
		return frame.Difference{}, err
	}
	if err := memory.ReserveHost(8 * len(a.Values)); err != nil {
		return frame.Difference{}, err
	}
	out.Values = make([]float64, len(a.Values))
	rows := make([]rowDifference, out.Y.N)
	minus := o.subtraction(a, b)
	parallel.For(len(rows), func(j int) { rows[j] = subtractRow(out.Row(j), a.Row(j), b.Row(j), out.X, minus) })

	d := frame.Difference{Field: &out, At: out.At(0, 0), Verdict: frame.Identical}
	for j, row := range rows {
		if row.differing > 0 && d.Differing == 0 || worse(row.worst, d.MaxAbs) {
			d.MaxAbs = row.worst
			d.At = out.At(row.at, j)
			d.Verdict = frame.Rounding
		}
		d.Differing += row.differing
	}
	if d.MaxAbs == 0 {
		return d, nil
	}
	squares := 0.0
	for j, row := range rows {
		squares += out.Y.Weight(j) * row.squares * (row.worst / d.MaxAbs) * (row.worst / d.MaxAbs)
	}
	d.RMS = d.MaxAbs * math.Sqrt(squares/float64(out.X.Cells()*out.Y.Cells()))
	d.Relative = d.MaxAbs / field.RangeOf(b.Values).Peak()
	d.Verdict = o.judge(d, max(a.Precision.Epsilon(), b.Precision.Epsilon()))
	return d, nil
}

// subtraction returns how the values of two fields are subtracted. Phases are, the short way round. Where one of two
// engines cannot tell the wave from its rounding, it has no phase that could differ.
func (o origin) subtraction(a, b *field.Field) func(u, v float64) float64 {
	if !angle.IsPhase(a.Name, a.Unit) && !angle.IsPhase(b.Name, b.Unit) {
		return func(u, v float64) float64 { return u - v }
	}
	return func(u, v float64) float64 {
		if o.both && (u == 0 || v == 0) {
			return 0
		}
		return angle.Wrapped(u - v)
	}
}

// rowDifference sums up one row of a difference.
type rowDifference struct {
	worst     float64
	at        int
	differing int
	squares   float64 // relative to the worst, so that they cannot overflow
}

func subtractRow(out, a, b []float64, x field.Axis, minus func(u, v float64) float64) rowDifference {
	var row rowDifference
	for i := range out {
		if sameBits(a[i], b[i]) {
			continue
		}
		out[i] = minus(a[i], b[i])
		if row.differing == 0 || worse(out[i], row.worst) {
			row.worst = math.Abs(out[i])
			row.at = i
		}
		row.differing++
	}
	if row.worst == 0 {
		return row
	}
	for i, v := range out {
		row.squares += x.Weight(i) * (v / row.worst) * (v / row.worst)
	}
	return row
}

func sameBits(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

func worse(difference, worst float64) bool {
	return math.Abs(difference) > worst || math.IsNaN(difference) && !math.IsNaN(worst)
}

func commonHeader(a, b *field.Field) (field.Field, error) {
	if a.X.N != b.X.N || a.Y.N != b.Y.N {
		return *a, fmt.Errorf("the sides have different shapes, (%d, %d) and (%d, %d), and do not cover one "+
			"domain: an axis of n cells has n + 1 samples, or n if it is periodic", a.Y.N, a.X.N, b.Y.N, b.X.N)
	}
	bothPlaced := a.AxisUnit != "" && b.AxisUnit != ""
	if bothPlaced && (!sameEnds(a.X, b.X) || !sameEnds(a.Y, b.Y)) {
		return *a, fmt.Errorf("the sides lie on different grids: one has samples from %v to %v, "+
			"and the other from %v to %v", a.At(0, 0), a.At(a.X.N-1, a.Y.N-1), b.At(0, 0), b.At(b.X.N-1, b.Y.N-1))
	}
	header := *a
	if a.AxisUnit == "" || a.Unit == "" && b.Unit != "" {
		header = *b
	}
	// A file does not record which axes are periodic.
	header.X.Periodic = a.X.Periodic || b.X.Periodic
	header.Y.Periodic = a.Y.Periodic || b.Y.Periodic
	header.Name = differenceIn + header.Name
	header.Precision = field.Float64
	return header, nil
}

func sameEnds(a, b field.Axis) bool {
	return max(math.Abs(a.Origin-b.Origin), math.Abs(a.At(a.N-1)-b.At(b.N-1))) <= a.Step/10
}
