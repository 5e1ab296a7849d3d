package notes

import (
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
)

const (
	paragraphGap = 0.95 // ems
	narrowest    = 4    // ems, below which a column is not indented any further
)

// blocks sets the children of a node in a column.
func (s *setter) blocks(parent ast.Node, width float32) box {
	var column box
	gap := float32(0)
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		column.stack(s.block(n, width), 0, gap)
		gap = paragraphGap * s.size
		if n.Kind() == ast.KindHeading || n.Kind() == ast.KindTextBlock {
			gap = 0.7 * s.size
		}
	}
	return column
}

func (s *setter) block(node ast.Node, width float32) box {
	switch n := node.(type) {
	case *ast.Heading:
		scale := max(1.45-0.15*float32(n.Level), 1)
		return s.paragraph(s.words(n, Style{Size: scale * s.size, Bold: true}), width)
	case *ast.Paragraph, *ast.TextBlock:
		return s.paragraph(s.words(n, Style{Size: s.size}), width)
	case *ast.List:
		return s.list(n, width)
	case *ast.Blockquote:
		quote := s.indented(n, s.size, width)
		quote.rule(1, 0, 1, quote.descent)
		return quote
	case *ast.ThematicBreak:
		var b box
		b.rule(0, 0, width, 0)
		return b
	case *tables.Table:
		return s.table(n, width)
	}
	return s.verbatim(node, width)
}

func (s *setter) indented(parent ast.Node, indent, width float32) box {
	if s.nested == deepest {
		return s.paragraph([]word{{spans: []span{{text: "…", style: Style{Size: s.size}}}}}, width)
	}
	s.nested++
	defer func() { s.nested-- }()
	if width-indent < narrowest*s.size {
		indent = 0
	}
	var b box
	b.stack(s.blocks(parent, width-indent), indent, 0)
	return b
}

func (s *setter) list(n *ast.List, width float32) box {
	style := Style{Size: s.size}
	mark := func(k int) box {
		if n.IsOrdered() {
			return s.text(fmt.Sprint(n.Start+k, ". "), style)
		}
		return s.text("•  ", style)
	}
	indent := mark(n.ChildCount() - 1).width
	var column box
	k := 0
	for item := n.FirstChild(); item != nil; item = item.NextSibling() {
		row := s.indented(item, indent, width)
		baseline := textAscent * s.size
		row.put(mark(k), 0, baseline)
		column.stack(row, 0, float32(min(k, 1))*0.5*s.size)
		k++
	}
	return column
}

// verbatim sets code, and HTML, line by line as it was typed.
func (s *setter) verbatim(n ast.Node, width float32) box {
	style := Style{Size: 0.92 * s.size, Code: true}
	var words []word
	for k := range n.Lines().Len() {
		segment := n.Lines().At(k)
		line := strings.TrimRight(string(segment.Value(s.source)), "\r\n")
		line = strings.ReplaceAll(line, "\t", "    ")
		words = append(words, word{spans: []span{{text: line + " ", style: style}}, endsLine: true})
	}
	return s.paragraph(words, width)
}
