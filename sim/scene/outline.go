package scene

import "strings"

// hidden stands in an outline for each byte of a string.
const hidden = '\x00'

// outline returns TOML with its comments blanked, and with what is between its quotes hidden. Every byte keeps its
// place, and the brackets, dots and commas that are left are all syntax.
func outline(text string) string {
	out := []byte(text)
	fill := func(from, to int, with byte) {
		for k := from; k < to; k++ {
			out[k] = with
		}
	}
	for k := 0; k < len(text); {
		switch text[k] {
		case '#':
			end := lineEnd(text, k)
			fill(k, end, ' ')
			k = end
		case '"', '\'':
			from, to, next := stringAt(text, k)
			fill(from, to, hidden)
			k = next
		default:
			k++
		}
	}
	return string(out)
}

// stringAt returns the span between the quotes of the string that starts at an offset, and the offset after it.
// A string that is never closed ends with its line or, if it has triple quotes, with the text.
func stringAt(text string, start int) (from, to, next int) {
	quote := text[start : start+1]
	quotes := quote
	if strings.HasPrefix(text[start:], quote+quote+quote) {
		quotes = quote + quote + quote
	}
	manyLines := len(quotes) == 3
	from = start + len(quotes)
	for k := from; k < len(text); k++ {
		switch {
		case text[k] == '\\' && quote == `"` && !strings.HasPrefix(text[k+1:], "\n"):
			k++
		case text[k] == '\n' && !manyLines:
			return from, k, k
		case manyLines && strings.HasPrefix(text[k+1:], quotes) && text[k] == quote[0]:
			continue // a quote just before the closing three belongs to the string
		case strings.HasPrefix(text[k:], quotes):
			return from, k, k + len(quotes)
		}
	}
	return from, len(text), len(text)
}

func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

func lineEnd(text string, offset int) int {
	length := strings.IndexByte(text[offset:], '\n')
	if length < 0 {
		return len(text)
	}
	return offset + length
}

func lineNumber(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

// openBrackets returns the offsets of the brackets that an outline leaves open, the outermost first.
func openBrackets(outline string) []int {
	var open []int
	for k := range len(outline) {
		switch outline[k] {
		case '[', '{':
			open = append(open, k)
		case ']', '}':
			open = open[:max(len(open)-1, 0)]
		}
	}
	return open
}
