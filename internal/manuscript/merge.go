package manuscript

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/physics"
	"fieldlab/sim/scene"
)

// versions is one value in the three texts. Any of them may lack it.
type versions struct{ written, before, after *node }

func (v versions) child(name string) versions {
	return versions{v.written.child(name), v.before.child(name), v.after.child(name)}
}

func (v versions) isChanged() bool { return v.before.text() != v.after.text() }

// merger carries the differences between the plain texts over to the written one.
type merger struct {
	proof
	plain *node // the top of the plain text of the scene as it is now

	otherPhysics bool // whether the defaults have changed with the physics
	olderVersion bool // whether the scene now suits an older program, which must not meet the keys that it lacks
}

// merged returns the manuscript's text changed to say s. It is given the plain texts of its own scene and of s.
func (m *Manuscript) merged(s scene.Scene, before, after string) (string, error) {
	text := m.File.Text
	lineEnd := newline(text)
	unfinished := !strings.HasSuffix(text, "\n")
	if unfinished {
		text += lineEnd
	}
	written, errWritten := parse(text)
	old, errBefore := parse(before)
	plain, errAfter := parse(after)
	if err := errors.Join(errWritten, errBefore, errAfter); err != nil {
		return "", err
	}
	r := merger{
		proof:        proof{tree: written, newline: lineEnd},
		plain:        plain.top,
		otherPhysics: s.Physics != m.Scene.Physics,
	}
	top := versions{written.top, old.top, plain.top}
	r.version(top.child("version"))
	r.settings(top, s)
	r.allObjects(top, m, s)
	text = r.corrected()
	if unfinished {
		text = strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")
	}
	return text, nil
}

// version follows a change in the version that the scene needs. A file that names none is always of the newest.
func (r *merger) version(v versions) {
	number := func(n *node) float64 {
		value, _ := strconv.ParseFloat(n.text(), 64)
		return value
	}
	if v.written == nil || !v.isChanged() {
		return
	}
	r.olderVersion = number(v.after) < number(v.before)
	if r.olderVersion || number(v.written) < number(v.after) {
		r.replace(v.written.span, v.after.raw)
	}
}

// settings merges all but the version and the objects.
func (r *merger) settings(top versions, s scene.Scene) {
	only := func(n *node) *node {
		rest := *n
		rest.children = slices.DeleteFunc(slices.Clone(n.children), func(c *node) bool {
			return c.name == "version" || c.form == list
		})
		return &rest
	}
	v := versions{only(top.written), top.before, only(top.after)}
	for _, c := range v.after.children {
		if c.form == table && v.written.child(c.name) == nil {
			v.written.children = append(v.written.children, &node{name: c.name, typed: c.name, form: table})
		}
	}
	r.table(v, scopeOf(s))
}

func (r *merger) table(v versions, properties scope) {
	var fresh []*node
	for _, c := range v.after.all() {
		if v.written.child(c.name) == nil && v.child(c.name).isChanged() {
			fresh = append(fresh, c)
		}
	}
	for _, c := range v.written.children {
		inner := v.child(c.name)
		property := properties.find(c.name)
		switch {
		case c.name == "repeat" && inner.before != nil && inner.after == nil:
			r.remove(c)
		case inner.after != nil || c.form == table && property.Value != nil:
			r.value(inner, properties.under(c.name))
		case property.Value != nil:
			r.reset(inner, property)
		default:
			fresh = r.exchange(c, fresh, properties)
		}
	}
	r.addKeys(v, fresh)
}

// reset sees to a written key that now has its default.
func (r *merger) reset(v versions, p scene.Property) {
	if v.before == nil && !r.otherPhysics {
		return
	}
	v.after = defaultOf(p)
	if v.after == nil || r.olderVersion {
		r.remove(v.written)
		return
	}
	r.value(v, nil)
}

// exchange removes a key that an object has lost, and returns the fresh keys that still need a place.
// One that the object needs instead, as a charge for a potential, takes over its place and its comment.
func (r *merger) exchange(lost *node, fresh []*node, properties scope) []*node {
	k := slices.IndexFunc(fresh, func(n *node) bool {
		return properties.find(n.name).Required && (n.form == scalar) == (lost.form == scalar)
	})
	if k < 0 || lost.raw == "" {
		r.remove(lost)
		return fresh
	}
	key := span{lost.items[0].from, r.skipBack(lost.from, " \t=")}
	key.from = key.to - len(lost.typed)
	r.replace(key, fresh[k].key())
	r.replace(lost.span, fresh[k].text())
	lost.name = fresh[k].name
	return slices.Delete(fresh, k, k+1)
}

func (r *merger) value(v versions, properties scope) {
	isList := func(n *node) bool { return n != nil && n.form == list }
	switch {
	case v.written.form == table:
		r.table(versions{v.written, asTable(v.before, properties), asTable(v.after, properties)}, properties)
	case !v.isChanged():
	case isList(v.written) && isList(v.after):
		r.list(v)
	default:
		r.replace(v.written.span, requoted(v.written.raw, v.after, r.newline))
	}
}

// list merges a pair of numbers or a list of points.
func (r *merger) list(v versions) {
	written := v.written.children
	after := v.after.children
	before := v.before.all()
	if len(before) != len(written) { // a default, which the plain text leaves out
		before = written
	}
	matches := make([]int, len(after))
	for k := range matches {
		matches[k] = k
	}
	if len(before) != len(after) {
		matches = inOrder(align(textsOf(before, (*node).text), textsOf(after, (*node).text)))
	}
	for k, match := range matches {
		if match >= 0 && !sameNumber(before[match], after[k]) {
			r.value(versions{written[match], before[match], after[k]}, nil)
		}
	}
	r.rearrange(v.written, after, matches)
}

// sameNumber reports whether two values are spellings of one number.
func sameNumber(a, b *node) bool {
	x, errA := strconv.ParseFloat(a.raw, 64)
	y, errB := strconv.ParseFloat(b.raw, 64)
	return errA == nil && errB == nil && x == y && strings.HasPrefix(a.raw, "-") == strings.HasPrefix(b.raw, "-")
}

func (r *merger) allObjects(top versions, m *Manuscript, s scene.Scene) {
	old := indicesByKind(m.Scene)
	now := indicesByKind(s)
	for _, kind := range physics.AllKinds() {
		v := top.child(kind.Name)
		if v.written != nil && !physics.Of(s.Physics).Has(kind.Name) {
			r.remove(v.written)
			continue
		}
		matches := make([]int, len(now[kind.Name]))
		for k, index := range now[kind.Name] {
			matches[k] = m.placeOf(s, index)
			if matches[k] >= 0 {
				matches[k] -= old[kind.Name][0]
			}
		}
		matches = inOrder(matches)
		for k, match := range matches {
			if match < 0 {
				continue
			}
			object := versions{v.written.children[match], v.before.children[match], v.after.children[k]}
			if object.isChanged() {
				entry := s.Entry(now[kind.Name][k])
				r.table(object, entry.Properties())
			}
		}
		if v.written == nil {
			v.written = &node{name: kind.Name, typed: kind.Name}
		}
		r.rearrange(v.written, v.after.all(), matches)
	}
}
