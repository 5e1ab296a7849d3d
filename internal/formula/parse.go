package formula

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"fieldlab/internal/spelling"
)

// The limits on a formula, which may be evaluated at millions of samples.
const (
	maxParts   = 2000 // numbers, names and operations
	maxNesting = 100  // of brackets
	maxBytes   = 1 << 16
)

var (
	typed = strings.NewReplacer("−", "-", "×", "*", "·", "*")
	// foreign matches what the parser would take for text, a list, a comment, a pipe or a member.
	foreign = regexp.MustCompile(`[^\pL\d_\s.,+\-*/^()<>=!?:&|]|//|/\*|::|\?:`)
)

// Parse reads a formula.
func Parse(text string) (*Formula, error) {
	f := &Formula{text: typed.Replace(text)}
	if err := f.checkCharacters(); err != nil {
		return nil, err
	}
	tree, err := parser.Parse(f.text)
	if refusal, ok := errors.AsType[*file.Error](err); ok {
		return nil, f.syntaxError(refusal)
	}
	if err != nil {
		return nil, err
	}
	r := reader{Formula: f}
	f.root, err = r.read(tree.Node)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(f.names, func(a, b *node) int { return a.offset - b.offset })
	f.names = slices.CompactFunc(f.names, func(a, b *node) bool { return a.offset == b.offset })
	return f, nil
}

func (f *Formula) checkCharacters() error {
	if strings.TrimSpace(f.text) == "" {
		return errors.New("it is empty: give a number or a formula")
	}
	if len(f.text) > maxBytes {
		return f.errorAt(0, "the formula is too long")
	}
	if place := foreign.FindStringIndex(f.text); place != nil {
		offset := utf8.RuneCountInString(f.text[:place[0]])
		found := f.text[place[0]:place[1]]
		if strings.ContainsAny(found, "²³⁴⁻") {
			return f.errorAt(offset, "write a power with ^, as in r^2")
		}
		return f.errorAt(offset, "%q has no meaning in a formula", found)
	}
	var open []int
	for offset, r := range []rune(f.text) {
		switch {
		case r == '(' && len(open) == maxNesting:
			return f.errorAt(offset, "brackets are nested more than %d deep", maxNesting)
		case r == '(':
			open = append(open, offset)
		case r == ')' && len(open) == 0:
			return f.errorAt(offset, "this bracket was never opened")
		case r == ')':
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		return f.errorAt(open[len(open)-1], "this bracket is never closed")
	}
	return nil
}

// syntaxError puts the parser's refusal in a user's words.
func (f *Formula) syntaxError(refusal *file.Error) error {
	says := func(words string) bool { return strings.Contains(refusal.Message, words) }
	problem := "this cannot be read as arithmetic"
	switch {
	case says("EOF") || says("end of expression"):
		problem = "the formula ends too soon"
	case says("exceeds maximum"):
		problem = "the formula is too long"
	case says("literal"):
		problem = "the number is too long or too large: write it as 1.5e20 is written"
	case says("bad number") || says("token Identifier") || says("token Number") || says(`token Bracket("(")`):
		problem = "an operator is missing: write 2*a for a product, and leave out units"
	case says(`Operator(",")`):
		problem = "a comma cannot mark decimals in a formula: use a point"
	}
	return f.errorAt(max(refusal.From, 0), "%s", problem)
}

// reader turns the parser's tree into nodes, and refuses all of its language but arithmetic.
type reader struct {
	*Formula
	parts int
}

func (r *reader) read(from ast.Node) (*node, error) {
	offset := from.Location().From
	r.parts++
	if r.parts > maxParts {
		return nil, r.errorAt(offset, "the formula has more than %d numbers, names and operations", maxParts)
	}
	switch n := from.(type) {
	case *ast.IntegerNode:
		return &node{number: float64(n.Value)}, nil
	case *ast.FloatNode:
		return &node{number: n.Value}, nil
	case *ast.IdentifierNode:
		return r.name(offset, n.Value), nil
	case *ast.UnaryNode:
		return r.apply(offset, signs[n.Operator], n.Node)
	case *ast.BinaryNode:
		return r.apply(offset, operators[n.Operator], n.Left, n.Right)
	case *ast.ConditionalNode:
		return r.apply(offset, choice, n.Cond, n.Exp1, n.Exp2)
	case *ast.BuiltinNode:
		return r.call(offset, n.Name, n.Arguments)
	case *ast.CallNode:
		if callee, ok := n.Callee.(*ast.IdentifierNode); ok {
			return r.call(offset, callee.Value, n.Arguments)
		}
	}
	return r.apply(offset, nil)
}

func (r *reader) name(offset int, name string) *node {
	if v, ok := constants[name]; ok {
		return &node{number: v}
	}
	n := &node{offset: offset, name: name}
	r.names = append(r.names, n)
	return n
}

func (r *reader) apply(offset int, o *operation, operands ...ast.Node) (*node, error) {
	if o == nil {
		return nil, r.errorAt(offset, "this cannot be read as arithmetic")
	}
	n := &node{offset: offset, operation: o}
	for _, operand := range operands {
		inner, err := r.read(operand)
		if err != nil {
			return nil, err
		}
		n.operands = append(n.operands, inner)
	}
	return n, nil
}

func (r *reader) call(offset int, name string, arguments []ast.Node) (*node, error) {
	o := functions[name]
	takesMany := name == "min" || name == "max"
	switch {
	case name == "ln":
		return nil, r.errorAt(offset, "write log for the natural logarithm")
	case o == nil:
		hint := spelling.Hint(name, slices.Sorted(maps.Keys(functions)))
		return nil, r.errorAt(offset, "there is no function %q%s", name, hint)
	case o.ofOne != nil && len(arguments) != 1:
		return nil, r.errorAt(offset, "%s takes one number", name)
	case o.ofTwo != nil && (len(arguments) < 2 || len(arguments) > 2 && !takesMany):
		return nil, r.errorAt(offset, "%s takes two numbers", name)
	}
	n, err := r.apply(offset, o, arguments...)
	if err != nil {
		return nil, err
	}
	for len(n.operands) > 2 {
		first := &node{offset: offset, operation: o, operands: n.operands[:2]}
		n.operands = append([]*node{first}, n.operands[2:]...)
	}
	return n, nil
}
