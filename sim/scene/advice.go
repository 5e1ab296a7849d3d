package scene

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fieldlab/internal/spelling"
)

var (
	headerLine = regexp.MustCompile(`^\s*\[+\s*([A-Za-z][\w.]*)`)
	keyLine    = regexp.MustCompile(`^\s*([\w.-]+)\s*=`)
)

// advise says what to type in place of a fault, and where.
func advise(text string, f fault) (offset int, advice string) {
	start := lineStart(text, f.offset)
	line := strings.TrimSuffix(text[start:lineEnd(text, f.offset)], "\r")
	syntax := outline(text)
	open := openBrackets(syntax[:start])
	statement := start
	if len(open) > 0 {
		statement = lineStart(text, open[0])
	}

	switch {
	case f.excess == tooMany:
		return start, f.excess
	case f.says("already"):
		return start, adviseOnRepeat(line)
	case f.says("escape"), f.says("hexadecimal digits after"):
		return start, adviseOnBackslash(line)
	case f.isAtEnd() && unclosedText(syntax) >= 0:
		return unclosedText(syntax), "this text never ends: put three quotes after its last line"
	}
	advice = cmp.Or(adviseOnEncoding(text, line), adviseOnSlips(text[statement:start], line))
	switch {
	case advice != "":
		return start, advice
	case f.excess != "":
		return start, f.excess + ", so this is not a scene"
	case f.isAtEnd() && len(openBrackets(syntax)) > 0:
		return adviseOnBracket(text, openBrackets(syntax))
	case len(open) > 0 && (keyLine.MatchString(line) || headerLine.MatchString(line)):
		return adviseOnBracket(text, open)
	case len(open) > 0:
		const remedy = "write formulas in quotes, and put a comma after each value, even at the end of a line"
		return start, fmt.Sprintf("%s cannot be read in a list: %s", excerpt(line, f.offset-start), remedy)
	}
	return start, adviseOnForm(line, f.offset-start)
}

func adviseOnBracket(text string, open []int) (offset int, advice string) {
	offset = open[len(open)-1]
	bracket := text[offset]
	return offset, fmt.Sprintf("a %c is never closed: put a %c after its last value", bracket, closers[bracket])
}

var closers = map[byte]byte{'[': ']', '{': '}'}

func adviseOnEncoding(text, line string) string {
	isControl := func(r rune) bool { return unicode.IsControl(r) && r != '\t' }
	switch {
	case strings.HasPrefix(text, `{\rtf`):
		return "this is rich text: save it as plain text"
	case strings.ContainsRune(line, '\r'):
		return "the lines end in a lone carriage return: save the file with Unix or Windows line ends"
	case strings.ContainsFunc(line, isControl):
		return "this is not plain text: a scene is a text file, saved as UTF-8"
	case !utf8.ValidString(line):
		return "a character here is not UTF-8: save the file with the encoding UTF-8"
	}
	return ""
}

// adviseOnRepeat explains a line whose table or key has come before.
func adviseOnRepeat(line string) string {
	header := headerLine.FindStringSubmatch(line)
	if header == nil {
		key, _, _ := strings.Cut(line, "=")
		const remedy = "keep one or, for another object, put its [[heading]] above"
		return fmt.Sprintf("%s is given twice: %s", excerpt(key, 0), remedy)
	}
	name := spelling.Standard(header[1])
	if _, isObject := blanks[name]; isObject {
		return fmt.Sprintf("each %s needs double brackets: type [[%s]] above every one", name, name)
	}
	return fmt.Sprintf("[%s] is given twice: put all of its keys under one such heading", name)
}

func adviseOnBackslash(line string) string {
	const reason = "between double quotes, a backslash has a special meaning"
	before, rest, _ := strings.Cut(line, `"`)
	inside, after, closed := strings.Cut(rest, `"`)
	if closed && inside != "" && !strings.Contains(inside, "'") {
		return fmt.Sprintf("%s. Use single quotes: %s", reason, excerpt(before+"'"+inside+"'"+after, 0))
	}
	doubled := strings.ReplaceAll(strings.ReplaceAll(line, `\\`, `\`), `\`, `\\`)
	return fmt.Sprintf("%s. Double it: %s", reason, excerpt(doubled, strings.Index(doubled, `\`)))
}

// unclosedText returns where the text in triple quotes starts that runs to the end of an outline, or −1.
func unclosedText(outline string) int {
	before := strings.TrimRight(outline, string(hidden))
	hasText := len(before) < len(outline)
	if hasText && (strings.HasSuffix(before, `"""`) || strings.HasSuffix(before, "'''")) {
		return len(before) - 3
	}
	return -1
}

// adviseOnSlips mends one slip of a line after another, until the parser gets past it. It returns nothing if that
// never happens, so what it tells the user to type can be read. The line may continue a statement from above.
func adviseOnSlips(above, line string) string {
	if len(above)+len(line) > longestTyped {
		return ""
	}
	var reasons []string
	mended := line
	for _, s := range slips {
		next := s.mend(mended)
		if next == mended {
			continue
		}
		mended = next
		if !slices.Contains(reasons, s.reason) {
			reasons = append(reasons, s.reason)
		}
		_, f := parseTOML(above + mended + "\n\n\n")
		if f == nil || f.offset > len(above)+len(mended) {
			return fmt.Sprintf("%s. Type: %s", strings.Join(reasons, "; "), excerpt(mended, commonLength(line, mended)))
		}
	}
	return ""
}

// adviseOnForm describes what a line should look like that has a fault in some column.
func adviseOnForm(line string, column int) string {
	assignment := keyLine.FindStringSubmatch(line)
	if assignment == nil {
		const forms = "write key = value, a [heading] or a # comment, each on its own line"
		return fmt.Sprintf("%s cannot be read: %s", excerpt(line, column), forms)
	}
	key := assignment[1]
	p := propertyNamed(key)
	var want string
	switch p.Value.(type) {
	case nil:
		want = `a number such as 2e-9, "text", [x, y] or { key = value, … }`
	case *float64:
		want = "one plain number" + p.inUnit() + ", such as 0.5 or 2e-9, or else a formula in quotes"
	case *int:
		want = "a whole number, such as 1024"
	case *string:
		want = `"text" on one line, or """text""" if it has several lines or quotes of its own`
	default:
		want = p.typeInWords()
	}
	return fmt.Sprintf("%s cannot be read: %s must be %s", excerpt(line, column), excerpt(key, 0), want)
}

func (p Property) inUnit() string {
	if p.Unit == "" {
		return ""
	}
	return " in " + p.Unit
}

func commonLength(a, b string) int {
	length := 0
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

// excerpt returns a line or, if that is long, its part round an offset.
func excerpt(line string, offset int) string {
	const longest = 120
	if len(line) <= longest {
		return strings.TrimSpace(line)
	}
	from := max(min(offset, len(line))-longest/4, 0)
	to := min(from+longest/2, len(line))
	part := strings.ToValidUTF8(line[from:to], "")
	if from > 0 {
		part = "…" + part
	}
	if to < len(line) {
		part += "…"
	}
	return part
}
