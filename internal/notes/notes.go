// Package notes sets the notes of a scene in type: Markdown with tables, and with formulas between dollar signs.
// It says where each piece of text and each line goes, and draws nothing.
package notes

import "strings"

// MaxBytes is how much of a text is set. That is some ten pages.
const MaxBytes = 32 << 10

// Style is the look of some text.
type Style struct {
	Size   float32
	Bold   bool
	Italic bool
	Code   bool
	Link   string // the address that it leads to, if any
}

// Text is a piece of one line, whose baseline starts at X, Y. Y grows downwards.
type Text struct {
	X, Y  float32
	Width float32
	Text  string
	Style
}

// Line is a stroke of a formula or, if it is faint, a rule of the page.
type Line struct {
	X1, Y1, X2, Y2 float32
	Faint          bool
}

// Page is notes as they have been set.
type Page struct {
	Texts  []Text
	Lines  []Line
	Height float32
}

// Measure returns the width of a text.
type Measure func(text string, style Style) float32

// Set lays some Markdown out in a column.
func Set(markdown string, width, size float32, measure Measure) Page {
	if len(markdown) > MaxBytes {
		markdown = strings.ToValidUTF8(markdown[:MaxBytes], "") + "\n\n*The notes are too long to be shown whole.*"
	}
	s := &setter{source: []byte(strings.ToValidUTF8(markdown, "\uFFFD")), size: size, measure: measure}
	column := s.blocks(parse(s.source), width)
	return Page{Texts: column.texts, Lines: column.lines, Height: column.descent}
}

// setter turns the parts of one text into boxes.
type setter struct {
	source  []byte
	size    float32
	measure Measure
	nested  int // how many lists and quotations the present block is in
}
