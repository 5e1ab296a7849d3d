package formula

import (
	"fmt"
	"math"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/floats"
)

// operation is a function or an operator, of one number or of two.
type operation struct {
	name   string
	ofOne  func(a float64) float64
	ofTwo  func(a, b float64) float64
	ofRows func(a, b []float64) // leaves ofTwo of each pair in a, more quickly; or nil
}

// choice is c ? a : b, which looks at only one of a and b.
var choice = &operation{name: "?"}

var constants = map[string]float64{
	"pi":   math.Pi,
	"π":    math.Pi,
	"eps0": 8.8541878188e-12,
	"qe":   1.602176634e-19,
	"me":   9.1093837139e-31,
	"mp":   1.67262192595e-27,
}

var functions = byName(
	operation{name: "sin", ofOne: math.Sin},
	operation{name: "cos", ofOne: math.Cos},
	operation{name: "tan", ofOne: math.Tan},
	operation{name: "asin", ofOne: math.Asin},
	operation{name: "acos", ofOne: math.Acos},
	operation{name: "atan", ofOne: math.Atan},
	operation{name: "atan2", ofTwo: math.Atan2},
	operation{name: "sinh", ofOne: math.Sinh},
	operation{name: "cosh", ofOne: math.Cosh},
	operation{name: "tanh", ofOne: math.Tanh},
	operation{name: "exp", ofOne: math.Exp},
	operation{name: "log", ofOne: math.Log},
	operation{name: "sqrt", ofOne: math.Sqrt},
	operation{name: "abs", ofOne: math.Abs},
	operation{name: "min", ofTwo: func(a, b float64) float64 { return min(a, b) }},
	operation{name: "max", ofTwo: func(a, b float64) float64 { return max(a, b) }},
	operation{name: "floor", ofOne: math.Floor},
	operation{name: "erf", ofOne: math.Erf},
	operation{name: "j0", ofOne: math.J0},
	operation{name: "j1", ofOne: math.J1},
)

var signs = byName(
	operation{name: "-", ofOne: func(a float64) float64 { return -a }},
	operation{name: "+", ofOne: func(a float64) float64 { return a }},
)

var operators = byName(
	operation{name: "+", ofTwo: func(a, b float64) float64 { return a + b }, ofRows: floats.Add},
	operation{name: "-", ofTwo: func(a, b float64) float64 { return a - b }, ofRows: floats.Sub},
	operation{name: "*", ofTwo: func(a, b float64) float64 { return a * b }, ofRows: floats.Mul},
	operation{name: "/", ofTwo: func(a, b float64) float64 { return a / b }, ofRows: floats.Div},
	operation{name: "^", ofTwo: power},
	operation{name: "**", ofTwo: power},
	comparison("<", func(a, b float64) bool { return a < b }),
	comparison("<=", func(a, b float64) bool { return a <= b }),
	comparison(">", func(a, b float64) bool { return a > b }),
	comparison(">=", func(a, b float64) bool { return a >= b }),
	comparison("==", func(a, b float64) bool { return a == b }),
	comparison("!=", func(a, b float64) bool { return a != b }),
	comparison("&&", func(a, b float64) bool { return a != 0 && b != 0 }),
	comparison("||", func(a, b float64) bool { return a != 0 || b != 0 }),
)

func byName(operations ...operation) map[string]*operation {
	named := map[string]*operation{}
	for _, o := range operations {
		named[o.name] = &o
	}
	return named
}

func power(a, b float64) float64 {
	if b == 2 { // by far the commonest, and ten times quicker this way
		return a * a
	}
	return math.Pow(a, b)
}

// comparison returns an operator that gives 1 or 0. It passes NaN on, so that no mistake hides behind it.
func comparison(name string, holds func(a, b float64) bool) operation {
	return operation{name: name, ofTwo: func(a, b float64) float64 {
		switch {
		case math.IsNaN(a) || math.IsNaN(b):
			return math.NaN()
		case holds(a, b):
			return 1
		default:
			return 0
		}
	}}
}

// applyToRows leaves an operation of each pair of numbers in the first row.
func (o *operation) applyToRows(a, b []float64) {
	if o.ofRows != nil {
		o.ofRows(a, b)
		return
	}
	for i := range a {
		a[i] = o.ofTwo(a[i], b[i])
	}
}

// applied writes the operation with its operands.
func (o *operation) applied(operands []string) string {
	if operators[o.name] == o {
		return strings.Join(operands, " "+o.name+" ")
	}
	return o.name + "(" + strings.Join(operands, ", ") + ")"
}

// CheckName reports why a word cannot stand for a number in formulas, if it cannot.
func CheckName(name string) error {
	_, isConstant := constants[name]
	switch {
	case isCoordinate(name):
		return fmt.Errorf("%s is a coordinate: choose another name, such as %[1]s0", name)
	case isConstant || functions[name] != nil:
		return fmt.Errorf("%s already has a meaning in formulas: choose another name", name)
	case name == "" || unicode.IsDigit([]rune(name)[0]) || strings.ContainsFunc(name, isNotInName):
		return fmt.Errorf("%q cannot be a name: use letters, digits and _, and begin with a letter", name)
	}
	f, err := Parse(name)
	if err != nil || f.root.name != name {
		return fmt.Errorf("%s is a reserved word: choose another name", name)
	}
	return nil
}

func isNotInName(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
