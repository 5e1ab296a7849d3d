// Package formula reads and evaluates arithmetic on named numbers. A formula can reach nothing else.
package formula

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/spelling"
)

// Formula is arithmetic that has been read. It never changes.
type Formula struct {
	text  string
	root  *node
	names []*node // in the order of the text
}

// node is a number, a name, or an operation on other nodes.
type node struct {
	offset    int // in the text, in characters
	number    float64
	name      string
	operation *operation
	operands  []*node
}

// Error says what is wrong with a formula, and where.
type Error struct {
	Text    string
	Offset  int // in characters, from 0
	Problem string
}

func (e *Error) Error() string {
	const reach = 30
	text := []rune(e.Text)
	from := max(0, min(e.Offset, len(text))-reach)
	to := min(len(text), e.Offset+reach)
	excerpt := string(text[from:to])
	if from > 0 {
		excerpt = "…" + excerpt
	}
	if to < len(text) {
		excerpt += "…"
	}
	return fmt.Sprintf("at character %d of %q, %s", e.Offset+1, excerpt, e.Problem)
}

func (f *Formula) errorAt(offset int, format string, values ...any) error {
	return &Error{Text: f.text, Offset: offset, Problem: fmt.Sprintf(format, values...)}
}

// Names returns the names that the formula needs, each once, in the order of its text.
func (f *Formula) Names() []string {
	var names []string
	for _, n := range f.names {
		if !slices.Contains(names, n.name) {
			names = append(names, n.name)
		}
	}
	return names
}

// Varies reports whether the formula is one of x or y.
func (f *Formula) Varies() bool {
	return slices.ContainsFunc(f.names, func(n *node) bool { return isCoordinate(n.name) })
}

func isCoordinate(name string) bool { return name == "x" || name == "y" }

// Value evaluates the formula. A name without a value, and a result that is not finite, are errors.
func (f *Formula) Value(values map[string]float64) (float64, error) {
	for _, n := range f.names {
		if _, ok := values[n.name]; !ok {
			return 0, f.unknownName(n, values)
		}
	}
	valueOf := func(name string) float64 { return values[name] }
	v := f.root.value(valueOf)
	if !isFinite(v) {
		return 0, f.notFinite(f.root, valueOf)
	}
	return v, nil
}

func isFinite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

func (n *node) value(valueOf func(name string) float64) float64 {
	switch {
	case n.name != "":
		return valueOf(n.name)
	case n.operation == nil:
		return n.number
	case n.operation == choice:
		return n.branch(valueOf).value(valueOf)
	case n.operation.ofOne != nil:
		return n.operation.ofOne(n.operands[0].value(valueOf))
	default:
		return n.operation.ofTwo(n.operands[0].value(valueOf), n.operands[1].value(valueOf))
	}
}

// branch returns the operand that a choice takes. A condition that is no number is itself the result.
func (n *node) branch(valueOf func(string) float64) *node {
	condition := n.operands[0].value(valueOf)
	switch {
	case math.IsNaN(condition):
		return n.operands[0]
	case condition != 0:
		return n.operands[1]
	default:
		return n.operands[2]
	}
}

// notFinite points at the operation, within a node, whose result is the first that is not finite.
func (f *Formula) notFinite(n *node, valueOf func(string) float64) error {
	if n.operation == choice {
		return f.notFinite(n.branch(valueOf), valueOf)
	}
	if n.operation == nil {
		return f.errorAt(n.offset, "%s is not a finite number", n.name)
	}
	var operands []string
	for _, operand := range n.operands {
		v := operand.value(valueOf)
		if !isFinite(v) {
			return f.notFinite(operand, valueOf)
		}
		operands = append(operands, fmt.Sprintf("%.4g", v))
	}
	return f.errorAt(n.offset, "%s is not a finite number", n.operation.applied(operands))
}

func (f *Formula) unknownName(n *node, values map[string]float64) error {
	if isCoordinate(n.name) {
		return f.errorAt(n.offset, "%s cannot be used, since this value is the same everywhere", n.name)
	}
	if functions[n.name] != nil {
		return f.errorAt(n.offset, "%s needs brackets, as in %[1]s(2)", n.name)
	}
	known := slices.Concat(slices.Sorted(maps.Keys(values)), slices.Sorted(maps.Keys(constants)))
	return f.errorAt(n.offset, "the name %q is unknown%s", n.name, spelling.Hint(n.name, known))
}

// Bind returns the text with a value in place of every name but x and y.
func (f *Formula) Bind(values map[string]float64) (string, error) {
	for _, n := range f.names {
		if _, ok := values[n.name]; !ok && !isCoordinate(n.name) {
			return "", f.unknownName(n, values)
		}
	}
	return f.Reworded(func(name string) string {
		if isCoordinate(name) {
			return name
		}
		return "(" + strconv.FormatFloat(values[name], 'e', -1, 64) + ")"
	}), nil
}

// Reworded returns the text with other words in place of its names.
func (f *Formula) Reworded(words func(name string) string) string {
	text := []rune(f.text)
	var out strings.Builder
	done := 0
	for _, n := range f.names {
		out.WriteString(string(text[done:n.offset]))
		out.WriteString(words(n.name))
		done = n.offset + len([]rune(n.name))
	}
	out.WriteString(string(text[done:]))
	return out.String()
}
