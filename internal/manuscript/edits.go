package manuscript

import (
	"cmp"
	"slices"
	"strings"
)

// edit puts a text in place of a span, either of which may be empty.
type edit struct {
	span
	text string
}

// proof is a written text with the corrections that are to be made to it. Those to items are marked on the items.
type proof struct {
	*tree
	newline  string
	edits    []edit
	sections []edit // new ones, which follow whatever else is inserted at the same place
}

func (p *proof) replace(where span, text string) { p.edits = append(p.edits, edit{where, text}) }

func (p *proof) insert(position int, text string) { p.replace(span{position, position}, text) }

func (p *proof) remove(n *node) {
	for _, it := range n.items {
		it.removed = true
	}
	for _, s := range n.sections {
		where := s.span
		if s.to == len(p.source) || p.isBlank(s.to) { // one gap is enough
			where.from = p.before(s.from, 0, p.isBlank)
		}
		p.replace(where, "")
	}
}

// add puts a new item after another, or if that is nil at the front of a body.
func (b *body) add(after *item, text string) {
	if after == nil {
		b.front = append(b.front, text)
		return
	}
	after.added = append(after.added, text)
}

// sectionText returns the lines of a new section, indented like those of another.
func (p *proof) sectionText(like *section, heading string, lines []string) string {
	outer := p.indent(like.heading)
	inner := outer
	first := p.nextToken(p.lineEnd(like.heading))
	if like != p.head && first < like.to {
		inner = p.indent(p.lineStart(first))
	}
	return outer + heading + p.newline + p.lines(inner, lines, "")
}

func (p *proof) addSectionAfter(s *section, heading string, lines []string) {
	p.sections = append(p.sections, edit{span{s.to, s.to}, p.newline + p.sectionText(s, heading, lines)})
}

func (p *proof) addSectionBefore(s *section, heading string, lines []string) {
	p.sections = append(p.sections, edit{span{s.from, s.from}, p.sectionText(s, heading, lines) + p.newline})
}

func (p *proof) lines(indent string, texts []string, ending string) string {
	var out strings.Builder
	for _, text := range texts {
		out.WriteString(indent + text + ending + p.newline)
	}
	return out.String()
}

// corrected returns the text with all corrections made.
func (p *proof) corrected() string {
	for _, b := range p.bodies {
		switch {
		case !b.isMarked():
		case b.bracketed:
			p.correctBrackets(b)
		default:
			p.correctLines(b)
		}
	}
	edits := slices.Concat(p.edits, p.sections)
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	var out strings.Builder
	done := 0
	for _, e := range edits {
		out.WriteString(p.at(span{done, max(done, e.from)})) // two removals may both claim the space between them
		out.WriteString(e.text)
		done = max(done, e.to)
	}
	return out.String() + p.at(span{done, len(p.source)})
}

func (b *body) isMarked() bool {
	marked := func(it *item) bool { return it.removed || len(it.added) > 0 }
	return len(b.front) > 0 || slices.ContainsFunc(b.items, marked)
}

func (p *proof) correctLines(b *body) {
	p.insert(b.start, p.lines("", b.front, ""))
	for _, it := range b.items {
		line := span{p.lineStart(it.from), p.lineEnd(it.to)}
		if it.removed {
			p.replace(line, "")
		}
		p.insert(line.to, p.lines(p.indent(line.from), it.added, ""))
	}
}
