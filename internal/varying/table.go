// Package varying evaluates formulas of x and y over a grid or over an object, and finds where they fail.
package varying

import (
	"encoding/binary"
	"math"
	"runtime"
	"sync"
	"weak"

	"fieldlab/internal/formula"
	"fieldlab/internal/memory"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// Table is a quantity at the points of a lattice, row by row. It is shared, and must not be changed.
type Table struct {
	Values []float64 // which may be NaN or infinite
	Width  int
}

// Row returns row j, without copying it.
func (t *Table) Row(j int) []float64 { return t.Values[j*t.Width:][:t.Width] }

// tableKey is all that a table depends on.
type tableKey struct{ formula, xs, ys string }

// tables leads from a key to its table, for as long as anything else holds that.
var tables sync.Map

// OnGrid returns a formula at the samples of a grid. It is not evaluated again while the result is held.
func OnGrid(text string, g field.Grid) (*Table, error) {
	f, err := parse(text)
	if err != nil {
		return nil, err
	}
	return tabulate(text, f, positions(g.X.N, g.X.At), positions(g.Y.N, g.Y.At))
}

func parse(text string) (*formula.Field, error) {
	f, err := formula.Parse(text)
	if err != nil {
		return nil, err
	}
	return f.Field()
}

func positions(n int, at func(int) float64) []float64 {
	all := make([]float64, n)
	for k := range all {
		all[k] = at(k)
	}
	return all
}

func tabulate(text string, f *formula.Field, xs, ys []float64) (*Table, error) {
	const leastChecked = 1 << 20 // so that thousands of small tables cannot add up unseen
	key := tableKey{text, bitsOf(xs), bitsOf(ys)}
	if known, ok := tables.Load(key); ok {
		if t := known.(weak.Pointer[Table]).Value(); t != nil {
			return t, nil
		}
	}
	if err := memory.ReserveHost(max(8*len(xs)*len(ys), leastChecked)); err != nil {
		return nil, err
	}
	t := &Table{Values: make([]float64, len(xs)*len(ys)), Width: len(xs)}
	parallel.For(len(ys), func(j int) { f.Row(t.Row(j), xs, ys[j]) })
	pointer := weak.Make(t)
	tables.Store(key, pointer)
	runtime.AddCleanup(t, func(key tableKey) { tables.CompareAndDelete(key, pointer) }, key)
	return t, nil
}

func bitsOf(values []float64) string {
	bits := make([]byte, 0, 8*len(values))
	for _, v := range values {
		bits = binary.LittleEndian.AppendUint64(bits, math.Float64bits(v))
	}
	return string(bits)
}
