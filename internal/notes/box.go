package notes

// The extents of a line of text from its baseline, and the spacing of such lines, in ems.
const (
	textAscent  = 0.8
	textDescent = 0.25
	lineGap     = 0.38
)

// box is type that has been set. Its origin is the left end of its baseline or, in a column of lines, the top left.
type box struct {
	width, ascent, descent float32
	texts                  []Text
	lines                  []Line
}

func (s *setter) text(text string, style Style) box {
	width := s.measure(text, style)
	return box{
		width:   width,
		ascent:  textAscent * style.Size,
		descent: textDescent * style.Size,
		texts:   []Text{{Width: width, Text: text, Style: style}},
	}
}

// put copies another box into this one, with its origin at x, y. This one grows to hold it.
func (b *box) put(other box, x, y float32) {
	for _, t := range other.texts {
		t.X += x
		t.Y += y
		b.write(t)
	}
	for _, l := range other.lines {
		b.lines = append(b.lines, Line{l.X1 + x, l.Y1 + y, l.X2 + x, l.Y2 + y, l.Faint})
	}
	b.width = max(b.width, x+other.width)
	b.ascent = max(b.ascent, other.ascent-y)
	b.descent = max(b.descent, other.descent+y)
}

// write joins a text to the one before if it continues that, since each costs the window a texture.
func (b *box) write(t Text) {
	if len(b.texts) > 0 {
		last := &b.texts[len(b.texts)-1]
		gap := t.X - last.X - last.Width
		if last.Style == t.Style && last.Y == t.Y && gap*gap < 1e-3 {
			last.Text += t.Text
			last.Width += t.Width
			return
		}
	}
	b.texts = append(b.texts, t)
}

// follow adds a box at the right.
func (b *box) follow(other box) { b.put(other, b.width, 0) }

// stack adds a box below, after a gap.
func (b *box) stack(other box, x, gap float32) { b.put(other, x, b.descent+gap+other.ascent) }

func (b *box) stroke(x1, y1, x2, y2 float32) {
	b.lines = append(b.lines, Line{X1: x1, Y1: y1, X2: x2, Y2: y2})
}

func (b *box) rule(x1, y1, x2, y2 float32) { b.lines = append(b.lines, Line{x1, y1, x2, y2, true}) }
