package manuscript

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/check"
	"fieldlab/sim/scene"
)

// typist writes a scene in a random layout, with numbered comments.
type typist struct {
	*rand.Rand
	owner    int   // the object that is being written, or −1
	comments []int // the owner of each
	objects  int
	values   map[string]float64 // of the parameters, whose names have one spelling
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (w *typist) sometimes() bool { return w.IntN(3) == 0 }

func mark(comment int) string { return fmt.Sprintf("# <%d> [a], {b} = 'c", comment) }

func (w *typist) comment() string {
	w.comments = append(w.comments, w.owner)
	return mark(len(w.comments)-1) + "\n"
}

func (w *typist) lineEnd() string {
	if w.sometimes() {
		return " " + w.comment()
	}
	return "\n"
}

func (w *typist) above() string {
	if w.sometimes() {
		return w.comment()
	}
	return ""
}

func (w *typist) key(name string) string {
	if _, ok := w.values[name]; ok {
		return pick(w.Rand, name, `"`+name+`"`)
	}
	american := strings.ReplaceAll(name, "colour", "color")
	return pick(w.Rand, name, name, american, strings.ToUpper(name), `"`+name+`"`, "'"+name+"'")
}

func (w *typist) equals() string { return pick(w.Rand, " = ", "=", "\t=  ") }

func (w *typist) shuffled(nodes []*node) []*node {
	nodes = slices.Clone(nodes)
	w.Shuffle(len(nodes), func(i, j int) { nodes[i], nodes[j] = nodes[j], nodes[i] })
	return nodes
}

func (w *typist) value(n *node) string {
	switch n.form {
	case list:
		return "[" + w.joined(textsOf(n.children, w.value)) + "]"
	case table:
		pairs, _ := w.pairs(n.children, "", "")
		return "{" + w.joined(pairs) + "}"
	}
	if number, err := strconv.ParseFloat(n.raw, 64); err == nil && w.sometimes() {
		return fmt.Sprintf("%+.17E", number)
	}
	if n.content != "" && !strings.ContainsAny(n.content, "'\n\r") {
		quote := pick(w.Rand, "'", "'''")
		return pick(w.Rand, n.raw, quote+n.content+quote)
	}
	return n.raw
}

func (w *typist) joined(items []string) string {
	if w.IntN(4) > 0 {
		space := pick(w.Rand, "", " ")
		return space + strings.Join(items, pick(w.Rand, ",", ", ", " , ", ",\n", "\n, ")) + space
	}
	return "\n  " + strings.Join(items, ",\n  ") + pick(w.Rand, "", ",") + "\n"
}

// pairs returns the assignments of a table, and those of its tables that are to have a heading after path, if any.
func (w *typist) pairs(nodes []*node, prefix, path string) (pairs []string, headed []*node) {
	for _, n := range w.shuffled(nodes) {
		key := prefix + w.key(n.name)
		switch {
		case n.form == table && path != "" && w.sometimes():
			headed = append(headed, n)
		case n.form == table && w.sometimes():
			dotted, _ := w.pairs(n.children, key+pick(w.Rand, ".", " . "), "")
			pairs = append(pairs, dotted...)
		default:
			pairs = append(pairs, key+w.equals()+w.value(n))
		}
	}
	return pairs, headed
}

func (w *typist) lines(pairs []string) string {
	indent := pick(w.Rand, "", "", "  ")
	var out strings.Builder
	for _, pair := range pairs {
		out.WriteString(w.above() + indent + pair + w.lineEnd())
	}
	return out.String()
}

func (w *typist) section(format, path string, n *node) string {
	owner := w.owner
	w.owner = -1
	text := pick(w.Rand, "", "\n", "\n\n")
	if w.sometimes() {
		text = "\n" + w.comment() + "\n"
	}
	w.owner = owner
	pairs, headed := w.pairs(n.children, "", path)
	if len(pairs) > 0 || format != "[%s]" {
		text += w.above() + fmt.Sprintf(format, path) + w.lineEnd() + w.lines(pairs)
	}
	for _, inner := range headed {
		text += w.section("[ %s ]", path+"."+w.key(inner.name), inner)
	}
	return text
}

// kind returns the objects of one kind, as an assignment or as sections.
func (w *typist) kind(n *node) (pair string, sections []string) {
	key := w.key(n.name)
	inline := w.sometimes()
	var rows strings.Builder
	for _, object := range n.children {
		w.owner = w.objects
		w.objects++
		if inline {
			rows.WriteString(w.above() + "  " + w.value(object) + "," + w.lineEnd())
		} else {
			sections = append(sections, w.section("[[%s]]", key, object))
		}
	}
	w.owner = -1
	if inline {
		return key + " = [\n" + rows.String() + "]", nil
	}
	return "", sections
}

func (w *typist) write(t check.T, s scene.Scene) string {
	w.values = s.Values()
	w.owner = -1
	var pairs []string
	var queues [][]string
	for _, n := range check.Must(parse(s.Text()))(t).top.children {
		if n.name == "domain" { // whose keys may be left out
			n.children = slices.DeleteFunc(n.children, func(c *node) bool { return c.raw == "[-0.5, 0.5]" })
		}
		switch {
		case n.form == list:
			pair, sections := w.kind(n)
			pairs = append(pairs, pair)
			queues = append(queues, sections)
		case n.form == table && !w.sometimes():
			queues = append(queues, []string{w.section("[%s]", w.key(n.name), n)})
		default:
			own, _ := w.pairs([]*node{n}, "", "")
			pairs = append(pairs, own...)
		}
	}
	text := w.lines(slices.DeleteFunc(pairs, func(pair string) bool { return pair == "" }))
	for {
		queues = slices.DeleteFunc(queues, func(q []string) bool { return len(q) == 0 })
		if len(queues) == 0 {
			return text
		}
		k := w.IntN(len(queues))
		text += queues[k][0]
		queues[k] = queues[k][1:]
	}
}
