package glyphs

import (
	"bytes"
	"io"
	"log"
	"os"
	"slices"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
)

// fonts is the program's own font, and the system's.
type fonts struct {
	own      *font.Face
	system   func() *fontscan.FontMap // scans them when it is first called
	scanErr  error
	families map[*font.Face]string // of the system's fonts that have been used
}

func newFonts(own []byte) (*fonts, error) {
	face, err := font.ParseTTF(bytes.NewReader(own))
	if err != nil {
		return nil, err
	}
	f := &fonts{own: face, families: map[*font.Face]string{}}
	f.system = sync.OnceValue(func() *fontscan.FontMap {
		system := emptyFontMap()
		f.scanErr = system.UseSystemFonts("")
		return system
	})
	return f, nil
}

func emptyFontMap() *fontscan.FontMap { return fontscan.NewFontMap(log.New(io.Discard, "", 0)) }

// The fonts of Linux, macOS and Windows for languages that write the same Chinese characters in different ways.
var (
	chinese  = []string{"Noto Sans CJK SC", "PingFang SC", "Hiragino Sans GB", "Microsoft YaHei"}
	japanese = []string{"Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Meiryo"}
	korean   = []string{"Noto Sans CJK KR", "Apple SD Gothic Neo", "Malgun Gothic"}
)

// preferred returns the families in which a rune of a line is looked for first.
func preferred(r rune, line []rune) []string {
	has := func(scripts ...*unicode.RangeTable) bool {
		return slices.ContainsFunc(line, func(r rune) bool { return unicode.In(r, scripts...) })
	}
	var families []string
	for name, script := range unicode.Scripts {
		if unicode.Is(script, r) {
			families = []string{"Noto Sans " + name}
		}
	}
	switch {
	case has(unicode.Hiragana, unicode.Katakana):
		families = append(families, japanese...)
	case has(unicode.Hangul):
		families = append(families, korean...)
	case has(unicode.Han):
		families = append(families, chinese...)
	}
	return append(families, fontscan.SansSerif)
}

// regular is the weight for a variable font, whose own default may be its thinnest.
var regular = []font.Variation{{Tag: opentype.MustNewTag("wght"), Value: float32(font.WeightNormal)}}

// find returns a font of the system that draws a rune of a line, or nil.
func (f *fonts) find(r rune, line []rune) *font.Face {
	system := f.system()
	system.SetQuery(fontscan.Query{Families: preferred(r, line)})
	face := system.ResolveFace(r)
	if !draws(face, r) {
		return nil
	}
	if _, ok := f.families[face]; !ok {
		f.families[face] = familyAt(system.FontLocation(face.Font))
		face.SetVariations(regular)
	}
	return face
}

// familyAt returns a font's family as it is spelt in its file, or "" if that cannot be read.
func familyAt(location fontscan.Location) string {
	file, err := os.Open(location.File)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // it was only read
	loaders, err := opentype.NewLoaders(file)
	if err != nil || int(location.Index) >= len(loaders) {
		return ""
	}
	description, _ := font.Describe(loaders[location.Index], nil)
	return description.Family
}

// choice picks the font for each rune of a line. It keeps a script in one font, since letters join only within one.
type choice struct {
	*fonts
	line     []rune
	byScript map[language.Script]*font.Face // for each script that our own font does not write in full
	last     *font.Face
}

func (f *fonts) chooseFor(line []rune) *choice {
	c := &choice{fonts: f, line: line, byScript: map[language.Script]*font.Face{}}
	for _, r := range line {
		script := language.LookupScript(r)
		_, chosen := c.byScript[script]
		if !chosen && !shared(r) && visible(r) && !draws(f.own, r) {
			c.byScript[script] = f.find(r, line)
		}
	}
	return c
}

// visible reports whether a rune leaves any ink.
func visible(r rune) bool { return !unicode.IsSpace(r) && !harfbuzz.IsDefaultIgnorable(r) }

// shared reports whether a rune belongs to no one script, as digits, punctuation and most accents do.
func shared(r rune) bool {
	script := language.LookupScript(r)
	return script == language.Common || script == language.Inherited
}

// ResolveFace implements shaping.Fontmap. It is called for the runes of a run in order.
func (c *choice) ResolveFace(r rune) *font.Face {
	c.last = c.faceFor(r)
	return c.last
}

func (c *choice) faceFor(r rune) *font.Face {
	if !visible(r) {
		return c.own
	}
	ofScript := c.byScript[language.LookupScript(r)]
	attached := unicode.In(r, unicode.Mark, unicode.Lm) // such as a vowel sign, or Arabic's lengthening stroke
	switch {
	case attached && draws(c.last, r):
		return c.last
	case draws(ofScript, r):
		return ofScript
	case draws(c.own, r):
		return c.own
	case draws(c.last, r):
		return c.last
	}
	found := c.find(r, c.line)
	if found == nil {
		return c.own
	}
	return found
}
