package manuscript

import "strings"

// source is a valid TOML text that ends with a line end. Its methods take positions that are not within a value.
type source string

const spaces = " \t"

func (s source) at(where span) string { return string(s[where.from:where.to]) }

func (s source) has(position int, oneOf string) bool {
	return position >= 0 && position < len(s) && strings.IndexByte(oneOf, s[position]) >= 0
}

func (s source) skip(position int, anyOf string) int {
	for s.has(position, anyOf) {
		position++
	}
	return position
}

func (s source) skipBack(position int, anyOf string) int {
	for s.has(position-1, anyOf) {
		position--
	}
	return position
}

func (s source) lineStart(position int) int {
	return strings.LastIndexByte(string(s[:position]), '\n') + 1
}

// lineEnd returns where the next line starts.
func (s source) lineEnd(position int) int {
	return position + strings.IndexByte(string(s[position:]), '\n') + 1
}

func (s source) indent(line int) string { return s.at(span{line, s.skip(line, spaces)}) }

func (s source) isComment(line int) bool { return s.has(s.skip(line, spaces), "#") }

func (s source) isBlank(line int) bool { return s.has(s.skip(line, spaces), "\r\n") }

// nextToken skips white space and comments.
func (s source) nextToken(position int) int {
	position = s.skip(position, " \t\r\n")
	for s.has(position, "#") {
		position = s.skip(s.lineEnd(position), " \t\r\n")
	}
	return position
}

// nextItem skips a comma too, and so finds the next item or the closing bracket.
func (s source) nextItem(position int) int { return s.nextToken(s.skip(s.nextToken(position), ",")) }

// before returns the start of the unbroken run of lines of one sort above a line. It looks no further than floor.
func (s source) before(line, floor int, is func(line int) bool) int {
	for line > floor {
		above := s.lineStart(line - 1)
		if above < floor || !is(above) {
			break
		}
		line = above
	}
	return line
}

func (s source) beforeComments(line, floor int) int { return s.before(line, floor, s.isComment) }

// afterComments returns the end of the unbroken run of comments from a line on. It looks no further than ceiling.
func (s source) afterComments(line, ceiling int) int {
	for line < ceiling && s.isComment(line) {
		line = s.lineEnd(line)
	}
	return line
}

// newline returns the line end that the first line has.
func newline(text string) string {
	first, _, _ := strings.Cut(text, "\n")
	if strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}
