package notes

import (
	"slices"
	"unicode"
)

// smallestScale is how far a formula or a table may shrink, so as to fit its column unbroken.
const smallestScale = 0.7

// line sets some words side by side, at a multiple of their size.
func (s *setter) line(words []word, scale float32) box {
	var b box
	for k, w := range words {
		if k > 0 {
			b.follow(s.space(words[k-1], scale))
		}
		for _, part := range w.spans {
			part.style.Size *= scale
			b.follow(s.span(part, w.displayed))
		}
	}
	return b
}

func (s *setter) space(after word, scale float32) box {
	style := after.spans[len(after.spans)-1].style
	style.Size *= scale
	return s.text(" ", style)
}

func (s *setter) span(part span, displayed bool) box {
	if part.formula {
		return s.formula(part.text, part.style, displayed)
	}
	if part.level == 0 {
		return s.text(part.text, part.style)
	}
	script := s.text(part.text, smaller(part.style))
	if part.level > 0 {
		return scripts(box{}, script, part.style.Size)
	}
	return scripts(script, box{}, part.style.Size)
}

// filler breaks words into lines.
type filler struct {
	*setter
	width, shift float32
	column, row  box
	gap          box // the space that is due before the next word of the row
	started      bool
	baseline     float32 // of the last row
}

// paragraph sets words in a column whose origin is at its top.
func (s *setter) paragraph(words []word, width float32) box {
	var b box
	b.stack(s.lines(words, width, 0), 0, 0)
	return b
}

// lines sets words in a column whose origin is on its first baseline. A shift of 1 aligns it to the right.
func (s *setter) lines(words []word, width, shift float32) box {
	f := &filler{setter: s, width: width, shift: shift}
	for _, group := range groups(words) {
		f.addGroup(group)
		last := group[len(group)-1]
		if last.displayed {
			f.endRow(0.5)
		}
		if last.endsLine {
			f.endRow(shift)
		}
	}
	f.endRow(shift)
	return f.column
}

// addGroup keeps a formula whole, if need be in smaller type. Only what is too long even then is broken.
func (f *filler) addGroup(group []word) {
	whole := f.line(group, 1)
	scale := 0.96 * f.width / whole.width
	switch {
	case whole.width <= f.width:
		f.add(whole)
	case scale >= smallestScale && (len(group) > 1 || group[0].hasFormula()):
		f.add(f.line(group, scale))
	case len(group) > 1:
		for k := range group {
			f.addGroup(group[k : k+1])
		}
	default:
		f.addPieces(group[0])
	}
	f.gap = f.space(group[len(group)-1], 1)
}

func (w word) hasFormula() bool {
	return slices.ContainsFunc(w.spans, func(part span) bool { return part.formula })
}

// addPieces breaks a word anywhere, as a long address or a Chinese sentence needs.
func (f *filler) addPieces(w word) {
	for _, part := range w.spans {
		if part.formula {
			for _, piece := range f.formulaPieces(part.text, part.style, false) {
				f.add(piece)
			}
			continue
		}
		for _, letter := range letters(part.text) {
			f.add(f.span(span{text: letter, style: part.style, level: part.level}, false))
		}
	}
}

// letters divides a text, and leaves each accent with its letter.
func letters(text string) []string {
	var all []string
	for _, r := range text {
		if unicode.IsMark(r) && len(all) > 0 {
			all[len(all)-1] += string(r)
		} else {
			all = append(all, string(r))
		}
	}
	return all
}

func (f *filler) add(b box) {
	if f.row.width+f.gap.width+b.width > f.width {
		f.endRow(f.shift)
	}
	if f.row.width > 0 {
		f.row.follow(f.gap)
	}
	f.gap = box{}
	f.row.follow(b)
}

func (f *filler) endRow(shift float32) {
	if f.row.width == 0 {
		return
	}
	x := shift * max(f.width-f.row.width, 0)
	if f.started {
		// A script may reach into the gap, so that the lines stay evenly spaced.
		f.baseline = max(f.column.descent+f.row.ascent+lineGap*f.size/3, f.baseline+f.pitch())
	}
	f.column.put(f.row, x, f.baseline)
	f.started = true
	f.row = box{}
}

func (f *filler) pitch() float32 { return (textAscent + textDescent + lineGap) * f.size }
