package manuscript

import (
	"cmp"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"fieldlab/internal/spelling"
)

// span is a range of bytes of a text.
type span struct{ from, to int }

type form int

const (
	scalar form = iota
	list
	table
)

// node is a value of a TOML text. A nil node is one that the text lacks.
type node struct {
	name     string // its key, in the standard spelling
	typed    string // the key as it was typed
	form     form
	children []*node

	span           // of a value that stands in one piece, after an equals sign or in a list
	raw     string // the text there; empty for a table that is made of headings or dotted keys
	content string // of a string

	items    []*item    // that give the value: several for a table of dotted keys
	sections []*section // whose headings lead to it or through it
	body     *body      // where its children are written; nil if they all have headings
	prefix   string     // the dotted keys that its children have there
}

// body is a run of items: the lines under a heading, or what stands between a pair of brackets.
type body struct {
	items     []*item
	start     int // after the heading's line, or the opening bracket
	bracketed bool
	padding   string // that an only item has inside the brackets
	front     []string
}

// item is a key with its value, or an element of a list.
type item struct {
	span
	body    *body
	removed bool
	added   []string // new items that follow it
}

// section is a heading and its body. Its span is of whole lines, and includes the comments that are its own.
type section struct {
	span
	heading int // where the line of the heading starts
}

func (n *node) child(name string) *node {
	for _, c := range n.all() {
		if c.name == name {
			return c
		}
	}
	return nil
}

func (n *node) all() []*node {
	if n == nil {
		return nil
	}
	return n.children
}

// text returns the value in one piece.
func (n *node) text() string {
	if n == nil {
		return ""
	}
	if n.raw != "" {
		return n.raw
	}
	return "{ " + strings.Join(assignments(n.children), ", ") + " }"
}

func (n *node) assignment() string { return n.key() + " = " + n.text() }

func (n *node) key() string { return cmp.Or(n.typed, n.name) }

func assignments(nodes []*node) []string { return textsOf(nodes, (*node).assignment) }

func textsOf(nodes []*node, text func(*node) string) []string {
	texts := make([]string, len(nodes))
	for k, n := range nodes {
		texts[k] = text(n)
	}
	return texts
}

// tree is a parsed text.
type tree struct {
	source
	top    *node
	head   *section // what precedes the first heading
	bodies []*body
}

// parse reads a text that ends with a line end.
func parse(text string) (*tree, error) {
	t := &tree{source: source(text), head: &section{}}
	t.top = &node{form: table, body: t.newBody(0)}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	current := t.top
	open := t.head
	for parser.NextExpression() {
		expression := parser.Expression()
		if expression.Kind == unstable.KeyValue {
			open.to = t.lineEnd(t.readPair(current, expression))
			continue
		}
		next := t.newSection(expression, open.to)
		open.to = t.afterComments(open.to, next.from)
		open = next
		current = t.readHeading(expression, open)
	}
	open.to = t.afterComments(open.to, len(text))
	return t, parser.Error()
}

func (t *tree) newBody(start int) *body {
	b := &body{start: start}
	t.bodies = append(t.bodies, b)
	return b
}

func (b *body) newItem(from int) *item {
	it := &item{span: span{from: from}, body: b}
	b.items = append(b.items, it)
	return it
}

func spanOf(n *unstable.Node) span { return span{int(n.Raw.Offset), int(n.Raw.Offset + n.Raw.Length)} }

func (t *tree) newSection(heading *unstable.Node, floor int) *section {
	line := t.lineStart(spanOf(heading.Child()).from)
	return &section{span: span{t.beforeComments(line, floor), t.lineEnd(line)}, heading: line}
}

// enter returns the child of a table that a key names, which is a new table if there was none.
func (t *tree) enter(parent *node, key *unstable.Node) *node {
	name := spelling.Standard(string(key.Data))
	if parent.name == "parameters" { // r and R are two
		name = string(key.Data)
	}
	n := parent.child(name)
	if n == nil {
		n = &node{name: name, typed: t.at(spanOf(key)), form: table}
		parent.children = append(parent.children, n)
	}
	return n
}

// readHeading returns the table that a heading opens.
func (t *tree) readHeading(heading *unstable.Node, s *section) *node {
	n := t.top
	for keys := heading.Key(); keys.Next(); {
		n = t.enter(n, keys.Node())
		n.sections = append(n.sections, s)
		if keys.IsLast() && heading.Kind == unstable.ArrayTable {
			n.form = list
			n.children = append(n.children, &node{form: table})
		}
		if n.form == list && len(n.children) > 0 {
			n = n.children[len(n.children)-1]
			n.sections = append(n.sections, s)
		}
	}
	n.body = t.newBody(s.to)
	return n
}

// readPair adds a key and its value to a table, and returns where they end.
func (t *tree) readPair(parent *node, pair *unstable.Node) int {
	it := parent.body.newItem(spanOf(pair).from)
	n := parent
	keyEnd := it.from
	for keys := pair.Key(); keys.Next(); {
		keyEnd = spanOf(keys.Node()).to
		n = t.enter(n, keys.Node())
		n.items = append(n.items, it)
		if !keys.IsLast() {
			n.body = parent.body
			n.prefix = t.at(span{it.from, keyEnd}) + "."
		}
	}
	t.readValue(n, pair.Value(), t.skip(keyEnd, " \t="))
	it.to = n.to
	return it.to
}

// readValue fills a node with the value that starts at a position. The parser does not say where brackets are.
func (t *tree) readValue(n *node, value *unstable.Node, from int) {
	n.from = from
	switch value.Kind {
	case unstable.Array:
		n.form = list
		t.readBrackets(n, value)
	case unstable.InlineTable:
		n.form = table
		t.readBrackets(n, value)
		n.body.padding = " "
	default:
		n.form = scalar
		n.to = spanOf(value).to
	}
	if value.Kind == unstable.String {
		n.content = string(value.Data)
	}
	n.raw = t.at(n.span)
}

func (t *tree) readBrackets(n *node, value *unstable.Node) {
	end := n.from + 1
	n.body = t.newBody(end)
	n.body.bracketed = true
	for children := value.Children(); children.Next(); {
		if n.form == table {
			end = t.readPair(n, children.Node())
			continue
		}
		it := n.body.newItem(t.nextItem(end))
		element := &node{items: []*item{it}}
		t.readValue(element, children.Node(), it.from)
		n.children = append(n.children, element)
		it.to = element.to
		end = it.to
	}
	n.to = t.nextItem(end) + 1
}
