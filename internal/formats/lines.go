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
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

const (
	maxLineBytes  = 1 << 20
	maxTitleLines = 1000
	// separators may stand between cells. The space stands for any run of spaces and tabs.
	separators   = " \t;|,"
	commentMarks = "#%"
)

// textFile is rows of cells under some lines of words. It is read afresh for each purpose, so that none of it is kept.
type textFile struct {
	io.ReadSeeker
	preamble  []string // the titles and comments above the rows, in plain characters: μ for µ, and 2 for ²
	firstRow  int      // its line
	separator byte
	width     int // cells in the first row
}

// row is a line of cells, which are valid until the next is read.
type row struct {
	line  int
	cells [][]byte
}

// errEnough ends a reading early.
var errEnough = errors.New("enough has been read")

// openText reads up to the first row of numbers.
func openText(source io.ReadSeeker) (*textFile, error) {
	t := &textFile{ReadSeeker: source}
	err := t.eachLine(func(number int, line []byte) error {
		separator, cells := bestSplit(withoutComment(line))
		if numbers, words := tally(cells); len(cells) > 0 && (words == 0 || words < numbers) {
			t.firstRow, t.separator, t.width = number, separator, len(cells)
			return errEnough
		}
		if len(t.preamble) == maxTitleLines {
			return errEnough
		}
		if len(bytes.Trim(line, separators+commentMarks)) > 0 {
			t.preamble = append(t.preamble, norm.NFKC.String(string(line)))
		}
		return nil
	})
	if err == nil && t.width == 0 {
		err = errors.New("it holds no rows of numbers")
	}
	return t, err
}

func (t *textFile) eachLine(visit func(number int, line []byte) error) error {
	if _, err := t.Seek(0, io.SeekStart); err != nil {
		return err
	}
	lines := bufio.NewScanner(transform.NewReader(bufio.NewReaderSize(t, 1<<16), unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxLineBytes)
	lines.Split(scanLines)
	for number := 1; lines.Scan(); number++ {
		if err := visit(number, lines.Bytes()); errors.Is(err, errEnough) {
			return nil
		} else if err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a line is longer than %d MiB", maxLineBytes>>20)
	}
	return lines.Err()
}

// eachRow visits the rows, which must have from least to most cells. It allocates nothing for a row of plain numbers.
func (t *textFile) eachRow(least, most int, visit func(row) error) error {
	var cells [][]byte
	return t.eachLine(func(number int, line []byte) error {
		switch cells = split(cells[:0], withoutComment(line), t.separator); {
		case number < t.firstRow || len(cells) == 0:
			return nil
		case len(cells) < least || len(cells) > most:
			return fmt.Errorf("line %d has %d values, but line %d has %d: %.40q", number, len(cells), t.firstRow, t.width, line)
		}
		return visit(row{number, cells})
	})
}

// read fills values from as many columns.
func (r row) read(values []float64, columns []int) error {
	for k, column := range columns {
		var ok bool
		if values[k], ok = parseNumber(r.cells[column]); !ok {
			return fmt.Errorf("line %d, column %d: %.40q is not a number", r.line, column+1, r.cells[column])
		}
	}
	return nil
}

// scanLines ends a line at LF, CRLF or a lone CR.
func scanLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	advance, token, err = bufio.ScanLines(data, atEOF)
	line := token
	if advance == 0 && len(data) > 0 {
		line = data[:len(data)-1] // an LF may yet follow the last byte
	}
	if end := bytes.IndexByte(line, '\r'); end >= 0 {
		return end + 1, line[:end], nil
	}
	return advance, token, err
}

// noValue matches what spreadsheets and R write in a cell that has no number.
var noValue = regexp.MustCompile(`^(#N/A|#[A-Z]+(/0)?[!?]|(?i:na|n/a|null)$|$)`)

func withoutComment(line []byte) []byte {
	if bytes.HasPrefix(line, []byte("%")) {
		return nil
	}
	if at := bytes.IndexByte(line, '#'); at >= 0 && !noValue.Match(line[at:]) {
		return line[:at]
	}
	return line
}

// split appends the cells of a line, without any empty ones at its end.
func split(cells [][]byte, line []byte, separator byte) [][]byte {
	switch {
	case bytes.IndexByte(line, '"') >= 0 && (separator != ' ' || bytes.IndexByte(line, '\t') < 0):
		reader := csv.NewReader(bytes.NewReader(line))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = rune(separator), true, separator != '\t'
		quoted, _ := reader.Read() // with lazy quotes, any line is valid
		for _, cell := range quoted {
			cells = append(cells, []byte(strings.TrimSpace(cell)))
		}
	case separator == ' ':
		cells = slices.AppendSeq(cells, bytes.FieldsSeq(line))
	default:
		for cell := range bytes.SplitSeq(line, []byte{separator}) {
			cells = append(cells, bytes.TrimSpace(cell))
		}
	}
	for len(cells) > 0 && len(cells[len(cells)-1]) == 0 {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// bestSplit takes the separator that finds the most numbers in a line, and among those the fewest cells.
// So a comma separates cells only if nothing else does; otherwise it marks the decimals.
func bestSplit(line []byte) (separator byte, cells [][]byte) {
	most := -1
	for _, candidate := range []byte(separators) {
		found := split(nil, line, candidate)
		if numbers, _ := tally(found); numbers > most || numbers == most && len(found) < len(cells) {
			separator, cells, most = candidate, found, numbers
		}
	}
	return separator, cells
}

// tally counts the cells that are numbers, and those that are words as opposed to a missing number.
func tally(cells [][]byte) (numbers, words int) {
	for _, cell := range cells {
		if _, ok := parseNumber(cell); ok {
			numbers++
		} else if !noValue.Match(cell) {
			words++
		}
	}
	return numbers, words
}

var numberMarks = strings.NewReplacer(",", ".", "−", "-", "D", "e", "d", "e", "-nan", "nan", `"`, "")

func parseNumber(cell []byte) (float64, bool) {
	v, err := strconv.ParseFloat(string(cell), 64)
	if err != nil && !bytes.HasSuffix(cell, []byte(",")) {
		v, err = strconv.ParseFloat(numberMarks.Replace(string(cell)), 64)
	}
	return v, err == nil
}
