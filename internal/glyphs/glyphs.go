// Package glyphs turns a line of text in any script into outlines. It orders the two directions of writing, finds the
// system's fonts for what the program's own lacks, and lets letters join and combine.
package glyphs

import (
	"slices"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"

	"fieldlab/sim/field"
)

// Line is text that has been shaped. Its lengths are in ems, from the left end of the baseline, with y downwards.
type Line struct {
	Outlines    []Outline // to be filled by the non-zero winding rule
	Width       float64
	RightToLeft bool     // whether its first letter is written so
	Families    []string // of the system's fonts that it uses
}

// Shaper shapes lines. Many goroutines may use it at once.
type Shaper struct {
	mutex     sync.Mutex
	fonts     *fonts
	segmenter shaping.Segmenter
	harfbuzz  shaping.HarfbuzzShaper
}

// NewShaper returns a shaper that prefers a font. It looks at the system's fonts only once that lacks a letter.
func NewShaper(fontFile []byte) (*Shaper, error) {
	fonts, err := newFonts(fontFile)
	if err != nil {
		return nil, err
	}
	return &Shaper{fonts: fonts}, nil
}

// oneLine returns as many runes of a text as any page could hold, with a space for each that would end the line.
func oneLine(text string) []rune {
	const longest = 1000
	runes := []rune(text)
	runes = runes[:min(len(runes), longest)]
	for k, r := range runes {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) {
			runes[k] = ' '
		}
	}
	return runes
}

// unitsPerEm is the size at which text is shaped, which is large enough that rounding does not show.
const unitsPerEm = 1024

func ems(length fixed.Int26_6) float64 { return float64(length) / 64 / unitsPerEm }

// Shape returns a text as outlines. A letter that no font has is a box.
func (s *Shaper) Shape(text string) Line {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	runes := oneLine(text)
	line := Line{RightToLeft: startsRightToLeft(runes)}
	choice := s.fonts.chooseFor(runes)
	for _, run := range visualRuns(runes) {
		for _, piece := range s.split(runes, run, choice) {
			s.extend(&line, s.harfbuzz.Shape(piece))
		}
	}
	return line
}

// split returns, from left to right, the pieces of a run that have one script and one font.
func (s *Shaper) split(runes []rune, r run, choice *choice) []shaping.Input {
	input := shaping.Input{Text: runes, RunStart: r.start, RunEnd: r.end, Size: fixed.I(unitsPerEm)}
	if r.rightToLeft() {
		input.Direction = di.DirectionRTL
	}
	pieces := s.segmenter.Split(input, choice)
	for k := range pieces {
		pieces[k].Direction = input.Direction // the segmenter has seen too little of the line to know it
	}
	if r.rightToLeft() {
		slices.Reverse(pieces)
	}
	return pieces
}

// extend adds glyphs at the right end of a line.
func (s *Shaper) extend(line *Line, shaped shaping.Output) {
	for _, g := range shaped.Glyphs {
		at := field.Point{X: line.Width + ems(g.XOffset), Y: -ems(g.YOffset)}
		line.Outlines = append(line.Outlines, outlinesOf(shaped.Face, g.GlyphID, at)...)
		line.Width += ems(g.XAdvance)
	}
	family := s.fonts.families[shaped.Face]
	if family != "" && !slices.Contains(line.Families, family) {
		line.Families = append(line.Families, family)
	}
}

// Missing returns the different letters of a text that no font has.
// The error is the reason why the system's fonts could not be looked at, if they were needed.
func (s *Shaper) Missing(text string) ([]rune, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	runes := oneLine(text)
	choice := s.fonts.chooseFor(runes)
	var missing []rune
	seen := map[rune]bool{}
	for _, r := range runes {
		if !seen[r] && visible(r) && !draws(choice.ResolveFace(r), r) {
			missing = append(missing, r)
		}
		seen[r] = true
	}
	if missing == nil {
		return nil, nil
	}
	return missing, s.fonts.scanErr
}

// draws reports whether a font has an outline for a rune. Colour emoji are often only bitmaps.
func draws(face *font.Face, r rune) bool {
	if face == nil {
		return false
	}
	glyph, ok := face.NominalGlyph(r)
	return ok && len(segmentsOf(face, glyph)) > 0
}
