package notes

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

func parse(source []byte) ast.Node {
	const beforeEmphasis = 450
	ours := parser.WithInlineParsers(
		util.Prioritized(formulaParser{}, beforeEmphasis),
		util.Prioritized(literalParser{}, beforeEmphasis),
	)
	markdown := goldmark.New(goldmark.WithParserOptions(ours))
	if mostCells(source) <= MaxBytes {
		extension.Table.Extend(markdown)
	}
	return markdown.Parser().Parse(text.NewReader(source))
}

// mostCells bounds the cells of a text's tables. Short rows are filled up, so a small text can have millions.
func mostCells(source []byte) int {
	columns := 0
	rows := 0
	for line := range bytes.Lines(source) {
		columns = max(columns, bytes.Count(line, []byte("|")))
		rows++
	}
	return columns * rows
}

// formulaNode is what stands between dollar signs.
type formulaNode struct {
	ast.BaseInline
	tex       string
	displayed bool // between two on each side, and so on a line of its own
}

var formulaKind = ast.NewNodeKind("Formula")

func (n *formulaNode) Kind() ast.NodeKind { return formulaKind }

func (n *formulaNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

type formulaParser struct{}

func (formulaParser) Trigger() []byte { return []byte{'$'} }

// Parse leaves prices alone: no space follows a single opening sign or precedes the closing one, and no digit follows.
func (formulaParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	fence := []byte("$")
	displayed := bytes.HasPrefix(line, []byte("$$"))
	if displayed {
		fence = []byte("$$")
	}
	block.Advance(len(fence))
	tex, closed := readUntil(block, fence)
	trimmed := bytes.TrimSpace(tex)
	looksLikePrices := len(trimmed) < len(tex) || unicode.IsDigit(rune(block.Peek()))
	if !closed || len(trimmed) == 0 || !displayed && looksLikePrices {
		return nil // and the caller goes back
	}
	return &formulaNode{tex: string(trimmed), displayed: displayed}
}

// readUntil reads past a fence, in this line or a later one of the paragraph, and returns what was before it.
func readUntil(block text.Reader, fence []byte) (read []byte, found bool) {
	for {
		line, _ := block.PeekLine()
		if line == nil {
			return nil, false
		}
		before, _, found := bytes.Cut(line, fence)
		read = append(read, before...)
		if found {
			block.Advance(len(before) + len(fence))
			return read, true
		}
		block.AdvanceLine()
	}
}

// literalParser keeps what Markdown would take for emphasis, but physicists do not: any underscore, and 2*a*b.
type literalParser struct{}

func (literalParser) Trigger() []byte { return []byte{'_', '*'} }

func (literalParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	before := block.PrecendingCharacter()
	after, _ := utf8.DecodeRune(line[1:])
	isProduct := (isOperand(before) || before == ')') && (isOperand(after) || after == '(')
	if line[0] == '*' && !isProduct {
		return nil
	}
	block.Advance(1)
	return ast.NewTextSegment(segment.WithStop(segment.Start + 1))
}

// isOperand leaves out the scripts that have no spaces between words, in which emphasis always touches letters.
func isOperand(r rune) bool { return unicode.In(r, unicode.Latin, unicode.Greek, unicode.Number) }
