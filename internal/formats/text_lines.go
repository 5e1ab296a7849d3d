package formats

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

const (
	maxLineBytes = 1 << 20
	// separators may stand between cells. The space stands for any run of spaces and tabs.
	separators   = " \t;|,"
	commentMarks = "#%"
	// unreadable stands for bytes that are not UTF-8.
	unreadable = "\uFFFD"
)

// errEnough ends a reading early.
var errEnough = errors.New("enough has been read")

// eachLine visits the lines with numbers in [from, end). The text is valid only during the visit.
func eachLine(source io.ReadSeeker, from, end int, visit func(number int, text []byte) error) error {
	if _, err := source.Seek(0, io.SeekStart); err != nil {
		return err
	}
	decoded := transform.NewReader(bufio.NewReaderSize(source, 1<<16), unicode.BOMOverride(transform.Nop))
	lines := bufio.NewScanner(decoded)
	lines.Buffer(nil, maxLineBytes)
	lines.Split(scanLines)
	number := 1
	for ; number < end && lines.Scan(); number++ {
		if number < from {
			continue
		}
		err := visit(number, lines.Bytes())
		if errors.Is(err, errEnough) {
			return nil
		}
		if err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than %d MiB", number, maxLineBytes>>20)
	}
	return lines.Err()
}

// scanLines ends a line at LF, CRLF or a lone CR.
func scanLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	advance, token, err = bufio.ScanLines(data, atEOF)
	text := token
	if advance == 0 && len(data) > 0 {
		text = data[:len(data)-1] // an LF may yet follow the last byte
	}
	end := bytes.IndexByte(text, '\r')
	if end >= 0 {
		return end + 1, text[:end], nil
	}
	return advance, token, err
}

// line is a title or a comment, in [plainText].
type line struct {
	number int
	text   string
}

// plainText gives each character one spelling: μ for µ, and 2 for ².
func plainText(text string) string { return norm.NFKC.String(strings.ToValidUTF8(text, unreadable)) }

func (l line) isComment() bool { return isComment([]byte(l.text)) }

// words returns the text without its comment mark.
func (l line) words() string { return strings.TrimLeft(l.text, commentMarks+" ") }

// trimCells drops the empty cells that a spreadsheet adds to a remark.
func trimCells(text string) string { return strings.TrimRight(text, separators) }

// find returns the submatches of a pattern in the first line that it matches, or nil.
func find(lines []line, pattern *regexp.Regexp) []string {
	for _, l := range lines {
		found := pattern.FindStringSubmatch(l.text)
		if found != nil {
			return found
		}
	}
	return nil
}

func isComment(text []byte) bool {
	text = bytes.TrimSpace(text)
	return len(text) > 0 && len(withoutComment(text)) == 0
}

// hashInValue matches, from its #, a spreadsheet's error or a special value of Microsoft's C, such as 1.#INF.
var hashInValue = regexp.MustCompile(`^(?:` + spreadsheetError + `|#(?:INF|IND|[QS]NAN)0*(?:e\+0+)?(?:[\s,;|"]|$))`)

func withoutComment(text []byte) []byte {
	if len(text) > 0 && text[0] == '%' {
		return nil
	}
	for at := 0; ; at++ {
		distance := bytes.IndexByte(text[at:], '#')
		if distance < 0 {
			return text
		}
		at += distance
		if !hashInValue.Match(text[at:]) {
			return text[:at]
		}
	}
}

// split appends the cells of a line. It allocates nothing for a line without quotes.
func split(cells [][]byte, text []byte, separator byte) [][]byte {
	hasQuotes := bytes.IndexByte(text, '"') >= 0
	if hasQuotes && (separator != ' ' || bytes.IndexByte(text, '\t') < 0) {
		return splitQuoted(cells, text, separator)
	}
	if separator == ' ' {
		return splitSpaced(cells, text)
	}
	for {
		end := bytes.IndexByte(text, separator)
		if end < 0 {
			return append(cells, bytes.TrimSpace(text))
		}
		cells = append(cells, bytes.TrimSpace(text[:end]))
		text = text[end+1:]
	}
}

// splitSpaced is [bytes.FieldsSeq], but quicker on printable ASCII.
func splitSpaced(cells [][]byte, text []byte) [][]byte {
	before := len(cells)
	start := 0
	for k, c := range text {
		if c > ' ' && c <= '~' {
			continue
		}
		if c != ' ' && c != '\t' {
			return slices.AppendSeq(cells[:before], bytes.FieldsSeq(text))
		}
		if k > start {
			cells = append(cells, text[start:k])
		}
		start = k + 1
	}
	if start < len(text) {
		cells = append(cells, text[start:])
	}
	return cells
}

func splitQuoted(cells [][]byte, text []byte, separator byte) [][]byte {
	reader := csv.NewReader(bytes.NewReader(bytes.TrimRight(text, " ")))
	reader.Comma = rune(separator)
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = separator != '\t'
	quoted, _ := reader.Read() // with lazy quotes, any line is valid
	for _, cell := range quoted {
		cells = append(cells, []byte(strings.TrimSpace(cell)))
	}
	return cells
}

// filled returns how many cells there are without any empty ones at the end.
func filled(cells [][]byte) int {
	n := len(cells)
	for n > 0 && len(cells[n-1]) == 0 {
		n--
	}
	return n
}

// splitText returns the cells of a line of words, without any empty ones at its end.
func splitText(text string, separator byte) []string {
	cells := split(nil, []byte(text), separator)
	return asStrings(cells[:filled(cells)])
}

func asStrings(cells [][]byte) []string {
	texts := make([]string, len(cells))
	for k, cell := range cells {
		texts[k] = string(cell)
	}
	return texts
}

// bestSplit takes the separator that finds the most values in a line, and among those the fewest cells.
// So a comma separates cells only if nothing else does; otherwise it marks the decimals.
// A tab wins where it can, since unlike a space it shows where a cell is empty.
func bestSplit(text []byte) (separator byte, cells [][]byte) {
	most := -1
	for _, candidate := range []byte(separators) {
		found := split(nil, text, candidate)
		values := tallyOf(found).values()
		if values > most || values == most && filled(found) < filled(cells) {
			separator, cells = candidate, found
			most = values
		}
	}
	tabbed := split(nil, text, '\t')
	count := tallyOf(tabbed)
	if len(tabbed) > 1 && (count.values() == most || count.values() > 1 && count.words == 0) {
		return '\t', tabbed
	}
	return separator, cells
}
