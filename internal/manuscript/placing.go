package manuscript

import "slices"

// rearrange removes the elements of a written list that nothing matches, and adds those of after that match nothing.
func (r *merger) rearrange(written *node, after []*node, matches []int) {
	stays := make([]bool, len(written.children))
	var previous *node
	first := slices.IndexFunc(matches, func(match int) bool { return match >= 0 })
	for k, match := range matches {
		switch {
		case match >= 0:
			stays[match] = true
			previous = written.children[match]
		case written.body != nil:
			written.body.add(lastItem(previous, written.body), after[k].text())
		case k < first:
			r.addSectionBefore(written.children[matches[first]].sections[0], heading(written), r.linesOf(after[k]))
		case previous != nil:
			r.addSectionAfter(lastSection(previous), heading(written), r.linesOf(after[k]))
		default:
			r.addSectionAfter(r.sectionNear(written.name), heading(written), r.linesOf(after[k]))
		}
	}
	for k, c := range written.children {
		if !stays[k] {
			r.remove(c)
		}
	}
}

func heading(objects *node) string { return "[[" + objects.typed + "]]" }

func (r *merger) linesOf(n *node) []string { return textsOf(n.children, r.line) }

// line returns a new key with its value.
func (r *merger) line(n *node) string { return n.key() + " = " + requoted("", n, r.newline) }

func lastSection(n *node) *section { return n.sections[len(n.sections)-1] }

// sectionNear returns the section that a new one follows: the last of its name, or of what precedes it in plain text.
func (r *merger) sectionNear(name string) *section {
	near := r.head
	for _, c := range r.plain.children {
		written := r.top.child(c.name)
		if written != nil && len(written.sections) > 0 {
			near = lastSection(written)
		}
		if c.name == name {
			break
		}
	}
	return near
}

// addKeys writes new keys into a table.
func (r *merger) addKeys(v versions, fresh []*node) {
	written := v.written
	title := "[" + written.typed + "]"
	switch {
	case len(fresh) == 0:
	case written.body != nil:
		for _, n := range fresh {
			written.body.add(neighbour(v, n), written.prefix+r.line(n))
		}
	case len(written.sections) > 0:
		r.addSectionBefore(written.sections[0], title, textsOf(fresh, r.line))
	default:
		r.addSectionAfter(r.sectionNear(written.name), title, textsOf(fresh, r.line))
	}
}

// neighbour returns the item that a new key follows: that of the nearest key before it in the plain text, or else the
// first after it, or else the table's last. It is nil if the table has none.
func neighbour(v versions, fresh *node) *item {
	k := slices.Index(v.after.children, fresh)
	kin := slices.Clone(v.after.children)
	slices.Reverse(kin[:k])
	for _, c := range kin {
		it := lastItem(v.written.child(c.name), v.written.body)
		if it != nil {
			return it
		}
	}
	for _, c := range slices.Backward(v.written.children) {
		it := lastItem(c, v.written.body)
		if it != nil {
			return it
		}
	}
	return nil
}

// lastItem returns the last item of a value that stays in a body, or nil.
func lastItem(n *node, in *body) *item {
	if n == nil {
		return nil
	}
	for _, it := range slices.Backward(n.items) {
		if it.body == in && !it.removed {
			return it
		}
	}
	return nil
}
