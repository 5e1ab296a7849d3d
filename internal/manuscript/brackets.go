package manuscript

import "strings"

// seat is where an item stands between brackets.
type seat struct {
	*item
	comma span // empty if none follows
	lines span // that it has to itself, with the comments on them and just above; empty if it shares one
}

func (s span) isEmpty() bool { return s.from == s.to }

func (p *proof) seats(b *body) []seat {
	seats := make([]seat, len(b.items))
	floor := b.start
	for k, it := range b.items {
		s := seat{item: it}
		next := p.nextToken(it.to)
		if p.has(next, ",") {
			s.comma = span{next, next + 1}
		}
		start := p.skipBack(it.from, spaces)
		end := p.skip(it.to, spaces+",")
		if p.has(start-1, "\n") && p.has(end, "#\r\n") && s.comma.to <= end {
			s.lines = span{p.beforeComments(start, floor), p.lineEnd(end)}
		}
		seats[k] = s
		floor = it.to
	}
	return seats
}

// correctBrackets removes and adds the items of a list or an inline table. The last has a comma only if it had before.
func (p *proof) correctBrackets(b *body) {
	seats := p.seats(b)
	if len(seats) == 0 {
		p.insert(b.start, b.padding+strings.Join(b.front, ", ")+b.padding)
		return
	}
	last := -1 // that stays
	for k, s := range seats {
		if !s.removed {
			last = k
		}
	}
	trailing := !seats[len(seats)-1].comma.isEmpty()
	p.addInFront(seats[0], b.front, last >= 0 || trailing)
	for k, s := range seats {
		if s.removed {
			p.unseat(s, k > last)
		} else {
			p.addBehind(s, k < last || trailing)
		}
	}
}

// unseat removes an item with its comma, and the space on the side where it is no longer needed.
func (p *proof) unseat(s seat, atEnd bool) {
	if !s.lines.isEmpty() {
		p.replace(s.lines, "")
		return
	}
	where := s.span
	where.to = p.skip(s.to, spaces+",")
	if atEnd || p.has(where.to, "#\r\n") {
		where = span{p.skipBack(s.from, spaces), s.to}
	}
	p.replace(where, "")
	p.replace(s.comma, "")
}

// ownLines returns items on a line each, indented like another.
func (p *proof) ownLines(like seat, texts []string, endsInComma bool) string {
	lines := p.lines(p.indent(p.lineStart(like.from)), texts, ",")
	if endsInComma {
		return lines
	}
	return strings.TrimSuffix(lines, ","+p.newline) + p.newline
}

func (p *proof) addInFront(first seat, texts []string, endsInComma bool) {
	switch {
	case len(texts) == 0:
	case !first.lines.isEmpty():
		p.insert(first.lines.from, p.ownLines(first, texts, endsInComma))
	case endsInComma:
		p.insert(first.from, strings.Join(texts, ", ")+", ")
	default:
		p.insert(first.from, first.body.padding+strings.Join(texts, ", "))
	}
}

// addBehind writes the new items that follow one which stays, and sees to the commas.
func (p *proof) addBehind(s seat, endsInComma bool) {
	switch {
	case len(s.added) == 0:
	case s.lines.isEmpty():
		p.insert(s.to, ", "+strings.Join(s.added, ", "))
	default:
		p.insert(s.lines.to, p.ownLines(s, s.added, endsInComma))
		endsInComma = true
	}
	if !endsInComma {
		p.replace(s.comma, "")
	} else if s.comma.isEmpty() {
		p.insert(s.to, ",")
	}
}
