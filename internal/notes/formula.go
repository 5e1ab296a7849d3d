package notes

import (
	"regexp"
	"strings"
	"unicode"
)

// A formula is set as TeX would, but knows only scripts, fractions, roots, upright text and the names of symbols.

const deepest = 12 // braces within braces, or lists within lists

var texToken = regexp.MustCompile(`(?s)\\[a-zA-Z]+|\\.|\b(?:` + functionNames + `)\b|\s+|\PM\pM*`)

// formulaReader sets a formula as it reads it.
type formulaReader struct {
	*setter
	tokens []string
	depth  int
}

// manner is how a part of a formula is set.
type manner struct {
	Style
	displayed bool // with fractions at full size
	tight     bool // without space round signs, as in a script
	upright   bool
}

func smaller(style Style) Style {
	style.Size *= 0.75
	return style
}

func (s *setter) formula(tex string, style Style, displayed bool) box {
	return joined(s.formulaPieces(tex, style, displayed))
}

func (s *setter) formulaPieces(tex string, style Style, displayed bool) []box {
	r := &formulaReader{setter: s, tokens: texToken.FindAllString(tex, -1)}
	style.Italic = false
	return r.pieces(manner{Style: style, displayed: displayed}, "")
}

func joined(pieces []box) box {
	var b box
	for _, piece := range pieces {
		b.follow(piece)
	}
	return b
}

func (r *formulaReader) peek() string {
	if len(r.tokens) == 0 {
		return ""
	}
	return r.tokens[0]
}

func (r *formulaReader) next() string {
	token := r.peek()
	r.tokens = r.tokens[min(len(r.tokens), 1):]
	return token
}

func isSpace(token string) bool { return token != "" && strings.TrimSpace(token) == "" }

// pieces reads up to a closing token, or to the end.
func (r *formulaReader) pieces(m manner, closing string) []box {
	var pieces []box
	before := ""    // the last symbol
	spaced := false // whether a space has been typed since
	for r.peek() != "" && r.peek() != closing {
		if isSpace(r.peek()) {
			r.next()
			spaced = symbolOf(before) == before || m.upright // after a symbol's name, a space only ends that
			continue
		}
		token := r.peek()
		pieces = append(pieces, box{width: m.gap(symbolOf(before), symbolOf(token), spaced) * m.Size})
		if token == "_" || token == "^" {
			pieces = append(pieces, r.scripts(m))
		} else {
			pieces = append(pieces, r.atom(m))
			before = spacedAs(before, token)
		}
		spaced = false
	}
	r.next()
	return pieces
}

// spacedAs returns the token that decides the space after another. A leading sign clings to what follows.
func spacedAs(before, token string) string {
	if isSign(symbolOf(token)) && startsTerm(symbolOf(before)) {
		return "("
	}
	return token
}

// among reports whether a symbol is one of the letters of a text.
func among(text, symbol string) bool { return symbol != "" && strings.Contains(text, symbol) }

func isRelation(symbol string) bool { return among("=≈≠≤≥<>∝→≡∼≪≫", symbol) }

func isSign(symbol string) bool { return among("+−±∓×", symbol) }

func isLarge(symbol string) bool { return among("∫∮", symbol) }

func startsTerm(after string) bool {
	return after == "" || isRelation(after) || isSign(after) || among("([,/", after)
}

// gap returns the space between two symbols, in ems.
func (m manner) gap(left, right string, spaced bool) float32 {
	switch {
	case m.upright && spaced:
		return 0.28
	case left == "" || m.tight || m.upright || right == "_" || right == "^":
		return 0
	case isRelation(left) || isRelation(right):
		return 0.28
	case isSign(left) || isSign(right) && !startsTerm(left):
		return 0.22
	case left == "·" || right == "·":
		return 0.1
	case spaced, isLarge(left), isLarge(right), left == ",", function.MatchString(left) && right != "(":
		return 0.2
	case function.MatchString(right) && !startsTerm(left):
		return 0.2
	}
	return 0
}

// atom reads one symbol, a group in braces, or a command with its arguments.
func (r *formulaReader) atom(m manner) box {
	for isSpace(r.peek()) {
		r.next()
	}
	token := r.next()
	r.depth++
	defer func() { r.depth-- }()
	if r.depth > deepest {
		return r.text(token, m.Style)
	}
	switch token {
	case "", `\left`, `\right`, `\!`:
		return box{}
	case "{":
		return joined(r.pieces(m, "}"))
	case `\frac`, `\tfrac`, `\dfrac`:
		return r.fraction(m)
	case `\sqrt`:
		return root(r.atom(m), m.Size)
	case `\text`, `\mathrm`, `\operatorname`:
		m.upright = true
		return r.atom(m)
	case `\mathbf`, `\vec`:
		m.Bold = true
		return r.atom(m)
	}
	symbol := symbolOf(token)
	m.Italic = !m.upright && isVariable(symbol)
	return r.text(symbol, m.Style)
}

// isVariable reports whether a symbol is one letter that print sets in italics. Greek capitals stay upright.
func isVariable(symbol string) bool {
	if len(letters(symbol)) != 1 {
		return false
	}
	r := []rune(symbol)[0]
	return unicode.IsLetter(r) && (r < unicode.MaxASCII || unicode.In(r, unicode.Ll))
}

// scripts reads a subscript, a superscript or both.
func (r *formulaReader) scripts(m manner) box {
	small := manner{Style: smaller(m.Style), tight: true, upright: m.upright}
	read := map[string]box{}
	for r.peek() == "_" || r.peek() == "^" {
		if _, twice := read[r.peek()]; twice {
			break
		}
		mark := r.next()
		if r.peek() == "" || r.peek() == "}" { // it marks nothing, and so stays
			return r.text(mark, m.Style)
		}
		read[mark] = r.atom(small)
	}
	return scripts(read["_"], read["^"], m.Size)
}

func scripts(below, above box, size float32) box {
	var b box
	if below.width > 0 {
		b.put(below, 0, 0.22*size)
	}
	if above.width > 0 {
		b.put(above, 0.04*size, -0.4*size)
	}
	return b
}

func (r *formulaReader) fraction(m manner) box {
	axis := -0.3 * m.Size // the height of a minus sign
	margin := 0.12 * m.Size
	part := m
	part.displayed = false
	if !m.displayed {
		part.Size *= 0.88
	}
	above := r.atom(part)
	below := r.atom(part)
	width := max(above.width, below.width) + 4*margin
	b := box{width: width}
	b.put(above, (width-above.width)/2, axis-margin-above.descent)
	b.put(below, (width-below.width)/2, axis+margin+below.ascent)
	b.stroke(margin, axis, width-margin, axis)
	return b
}

// root draws the sign with lines, so that it fits whatever is under it.
func root(under box, size float32) box {
	top := -under.ascent - 0.14*size
	bottom := under.descent - 0.12*size
	hook := bottom - 0.42*size
	b := box{ascent: 0.06*size - top}
	b.put(under, 0.8*size, 0)
	b.width += 0.12 * size
	b.stroke(0.12*size, hook+0.08*size, 0.26*size, hook)
	b.stroke(0.26*size, hook, 0.44*size, bottom)
	b.stroke(0.44*size, bottom, 0.72*size, top)
	b.stroke(0.72*size, top, b.width-0.04*size, top)
	return b
}
