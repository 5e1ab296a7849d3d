package notes

import (
	"html"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// span is text in one style, or a formula.
type span struct {
	text    string
	style   Style
	level   float32 // 1 in a superscript and −1 in a subscript
	formula bool
}

// word is what stands between two spaces.
type word struct {
	spans     []span
	endsLine  bool
	displayed bool // centred, on a line of its own
}

// collector gathers the words of a paragraph.
type collector struct {
	source []byte
	words  []word
	open   bool // whether the next span continues the last word
	level  float32
}

func (s *setter) words(parent ast.Node, style Style) []word {
	c := &collector{source: s.source}
	c.children(parent, style)
	return c.words
}

func (c *collector) children(parent ast.Node, style Style) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		c.inline(n, style)
	}
}

func (c *collector) inline(node ast.Node, style Style) {
	switch n := node.(type) {
	case *ast.Text:
		c.textNode(n, style)
	case *formulaNode:
		c.formula(n, style)
	case *ast.RawHTML:
		c.tag(string(n.Segments.Value(c.source)), style)
	case *ast.AutoLink:
		style.Link = string(n.URL(c.source))
		c.text(string(n.Label(c.source)), style)
	case *ast.Link:
		style.Link = string(n.Destination)
		c.children(n, style)
	case *ast.Emphasis:
		style.Bold = style.Bold || n.Level == 2
		style.Italic = style.Italic || n.Level == 1
		c.children(n, style)
	case *ast.CodeSpan:
		style.Code = true
		style.Size *= 0.92
		c.children(n, style)
	default: // of a picture only the caption is shown, since notes must fetch nothing
		c.children(n, style)
	}
}

func (c *collector) textNode(n *ast.Text, style Style) {
	text := n.Segment.Value(c.source)
	if n.IsRaw() {
		c.text(string(text), style)
	} else {
		c.text(html.UnescapeString(string(util.UnescapePunctuations(text))), style)
	}
	if n.HardLineBreak() {
		c.endLine()
	}
	if n.SoftLineBreak() {
		c.open = false
	}
}

// tag heeds the little HTML that notes may hold. Any other is text, as in "a<b and c>d".
func (c *collector) tag(tag string, style Style) {
	switch strings.ToLower(tag) {
	case "<sub>":
		c.level = -1
	case "<sup>":
		c.level = 1
	case "</sub>", "</sup>":
		c.level = 0
	case "<br>", "<br/>", "<br />":
		c.endLine()
	default:
		c.text(tag, style)
	}
}

func (c *collector) formula(n *formulaNode, style Style) {
	if n.displayed {
		c.endLine()
	}
	c.add(span{text: n.tex, style: style, formula: true})
	if n.displayed {
		c.words[len(c.words)-1].displayed = true
		c.endLine()
	}
}

func breaksWords(r rune) bool { return r != '\u00a0' && (unicode.IsSpace(r) || unicode.IsControl(r)) }

func (c *collector) text(text string, style Style) {
	for text != "" {
		end := strings.IndexFunc(text, breaksWords)
		if end < 0 {
			end = len(text)
		}
		if end > 0 {
			c.add(span{text: text[:end], style: style, level: c.level})
		}
		c.open = end == len(text)
		text = strings.TrimLeftFunc(text[end:], breaksWords)
	}
}

func (c *collector) add(s span) {
	if !c.open {
		c.words = append(c.words, word{})
	}
	last := &c.words[len(c.words)-1]
	last.spans = append(last.spans, s)
	c.open = true
}

func (c *collector) endLine() {
	c.open = false
	if len(c.words) > 0 {
		c.words[len(c.words)-1].endsLine = true
	}
}
