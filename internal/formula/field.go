package formula

import (
	"math"
	"slices"
	"sync"
)

// Field is a formula of x and y alone. It may be used from many goroutines at once.
type Field struct {
	formula *Formula
	row     rowFunction
}

// rowFunction sets dst[i] to a node's value at (xs[i], y), for at most [piece] samples.
type rowFunction func(dst, xs []float64, y float64)

// piece is how many samples each operation takes in one go: enough to repay the call, few enough to stay in the cache.
const piece = 512

var pieces = sync.Pool{New: func() any { return new([piece]float64) }}

// Field returns the formula as a function of the position. It may need no other name.
func (f *Formula) Field() (*Field, error) {
	for _, n := range f.names {
		if !isCoordinate(n.name) {
			return nil, f.unknownName(n, map[string]float64{"x": 0, "y": 0})
		}
	}
	return &Field{formula: f, row: f.root.rowFunction()}, nil
}

// At returns the value at a point, which may be NaN or infinite.
func (f *Field) At(x, y float64) float64 { return f.formula.root.value(position(x, y)) }

func position(x, y float64) func(string) float64 {
	return func(name string) float64 {
		if name == "x" {
			return x
		}
		return y
	}
}

// Row sets dst[i] to At(xs[i], y), several times more quickly. The two slices must not overlap.
func (f *Field) Row(dst, xs []float64, y float64) {
	for from := 0; from < len(dst); from += piece {
		to := min(from+piece, len(dst))
		f.row(dst[from:to], xs[from:to], y)
	}
}

func (n *node) needsX() bool {
	return n.name == "x" || slices.ContainsFunc(n.operands, (*node).needsX)
}

func (n *node) rowFunction() rowFunction {
	switch {
	case !n.needsX():
		return n.constantRow
	case n.name == "x":
		return func(dst, xs []float64, _ float64) { copy(dst, xs) }
	case n.operation == choice:
		return choiceRow(n.operands[0].rowFunction(), n.operands[1].rowFunction(), n.operands[2].rowFunction())
	case n.operation.ofOne != nil:
		return rowOfOne(n.operation.ofOne, n.operands[0].rowFunction())
	default:
		return rowOfTwo(n.operation, n.operands[0].rowFunction(), n.operands[1].rowFunction())
	}
}

func (n *node) constantRow(dst, _ []float64, y float64) {
	v := n.value(position(0, y))
	for i := range dst {
		dst[i] = v
	}
}

func rowOfOne(apply func(float64) float64, operand rowFunction) rowFunction {
	return func(dst, xs []float64, y float64) {
		operand(dst, xs, y)
		for i, a := range dst {
			dst[i] = apply(a)
		}
	}
}

func rowOfTwo(o *operation, left, right rowFunction) rowFunction {
	return func(dst, xs []float64, y float64) {
		left(dst, xs, y)
		other := pieces.Get().(*[piece]float64)
		right(other[:len(dst)], xs, y)
		o.applyToRows(dst, other[:len(dst)])
		pieces.Put(other)
	}
}

func choiceRow(condition, ifTrue, ifFalse rowFunction) rowFunction {
	return func(dst, xs []float64, y float64) {
		condition(dst, xs, y)
		yes := pieces.Get().(*[piece]float64)
		no := pieces.Get().(*[piece]float64)
		ifTrue(yes[:len(dst)], xs, y)
		ifFalse(no[:len(dst)], xs, y)
		for i, c := range dst {
			switch {
			case c == 0:
				dst[i] = no[i]
			case !math.IsNaN(c):
				dst[i] = yes[i]
			}
		}
		pieces.Put(yes)
		pieces.Put(no)
	}
}
