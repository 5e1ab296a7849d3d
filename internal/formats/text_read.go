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

	"fieldlab/sim/field"
)

const (
	maxLineBytes  = 1 << 20
	maxTitleLines = 1000
)

// numbers is the rectangle of numbers in a text file, with the last line of words above it.
type numbers struct {
	header []string
	width  int
	values []float64
}

func readText(r io.Reader, size int64) (*field.Field, error) {
	if size > MaxTextBytes {
		return nil, fmt.Errorf("a text file may have at most %d GiB: use .npy", MaxTextBytes>>30)
	}
	n, err := readNumbers(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	x, y := n.column("x"), n.column("y")
	named := x >= 0 && y >= 0
	if named && n.width != 3 {
		return nil, fmt.Errorf("its rows have %d values under the header %q, and a field has three: x, y and the value", n.width, strings.Join(n.header, ", "))
	}
	if n.width != 3 && n.startsWithGrid() {
		return nil, fmt.Errorf("its rows start with the coordinates of a grid, but have %d values, and a field has three: x, y and the value", n.width)
	}
	if !named {
		x, y = 0, 1
	}
	rows := len(n.values) / n.width
	if n.width == 3 && (named || len(n.header) == 3 || looksLikeCoordinates(n.values)) {
		return gridded(n.values, x, y)
	}
	return indexed(n.width, rows, n.values), checkShape(n.width, rows)
}

// startsWithGrid reports whether the first two columns pair every x with every y, as no matrix is likely to.
func (n numbers) startsWithGrid() bool {
	const fewestRows = 6
	rows := len(n.values) / n.width
	if n.width < 2 || rows < fewestRows {
		return false
	}
	xs, ys, pairs := map[float64]bool{}, map[float64]bool{}, map[[2]float64]bool{}
	for row := range slices.Chunk(n.values, n.width) {
		xs[row[0]], ys[row[1]], pairs[[2]float64(row)] = true, true, true
	}
	return min(len(xs), len(ys)) > 1 && len(pairs) == rows && len(xs)*len(ys) == rows
}

// column returns the column that the header calls name, perhaps with a unit after it, or −1.
func (n numbers) column(name string) int {
	return slices.IndexFunc(n.header, func(title string) bool {
		rest, ok := strings.CutPrefix(strings.ToLower(title), name)
		return ok && (rest == "" || strings.ContainsAny(rest[:1], " ([_/"))
	})
}

func readNumbers(r io.Reader) (numbers, error) {
	var n numbers
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLineBytes)
	lines.Split(scanLines)
	for number, titles := 1, 0; lines.Scan(); number++ {
		cells := split(withoutComment(lines.Text()))
		if len(cells) == 0 {
			continue
		}
		if n.width == 0 && isTitle(cells) {
			if n.header, titles = cells, titles+1; titles > maxTitleLines {
				break
			}
			continue
		}
		if n.width == 0 {
			n.width = len(cells)
		}
		if len(cells) != n.width {
			return n, fmt.Errorf("line %d has %d values, but the lines before it have %d", number, len(cells), n.width)
		}
		for k, cell := range cells {
			v, ok := parseNumber(cell)
			if !ok {
				return n, fmt.Errorf("line %d, column %d: %.40q is not a number", number, k+1, cell)
			}
			n.values = append(n.values, v)
		}
		if n.width != 3 && max(n.width, len(n.values)/n.width) > MaxSamples {
			return n, fmt.Errorf("line %d: a matrix may have at most %d rows and columns, and a list of samples must have three columns", number, MaxSamples)
		}
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return n, fmt.Errorf("a line is longer than %d MiB", maxLineBytes>>20)
	} else if err != nil {
		return n, err
	}
	if n.width == 0 {
		return n, errors.New("it holds no rows of numbers")
	}
	return n, nil
}

// noValue matches what spreadsheets and R write in a cell that has no number.
var noValue = regexp.MustCompile(`^(#N/A|#[A-Z]+(/0)?[!?]|(?i:na|n/a|null)$|$)`)

func withoutComment(line string) string {
	if at := strings.IndexByte(line, '#'); at >= 0 && !noValue.MatchString(line[at:]) {
		return line[:at]
	}
	return line
}

// scanLines ends a line at LF, CRLF or a lone CR.
func scanLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 && end+1 < len(data) && data[end] == '\r' && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// split returns the cells of a line, without any empty ones at its end.
// A comma separates cells only if nothing else does; otherwise it marks the decimals.
func split(line string) []string {
	cells := strings.Fields(line)
	separator := ""
	besideSpace := func(word string) bool { return word[0] == ',' || word[len(word)-1] == ',' }
	for _, mark := range []string{";", "|"} {
		if strings.Contains(line, mark) {
			separator = mark
		}
	}
	if separator == "" && strings.Contains(line, ",") && (len(cells) == 1 || slices.ContainsFunc(cells, besideSpace) || isTitle(cells)) {
		separator = ","
	}
	if separator == "" && (isTitle(cells) || strings.Contains(strings.TrimSpace(line), "\t\t")) && strings.Contains(line, "\t") {
		separator = "\t"
	}
	if separator != "" {
		cells = strings.Split(line, separator)
		if strings.Contains(line, `"`) {
			reader := csv.NewReader(strings.NewReader(line))
			reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = rune(separator[0]), true, true
			cells, _ = reader.Read() // with lazy quotes, any line is valid
		}
	}
	for k, cell := range cells {
		cells[k] = strings.Trim(strings.TrimSpace(cell), `"`)
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// isTitle reports whether cells are words, as opposed to numbers with a mistake among them.
func isTitle(cells []string) bool {
	words, numbers := 0, 0
	for _, cell := range cells {
		if _, ok := parseNumber(cell); ok {
			numbers++
		} else if !noValue.MatchString(cell) {
			words++
		}
	}
	return words > 0 && words >= numbers
}

var numberMarks = strings.NewReplacer(",", ".", "−", "-", "D", "e", "d", "e", "-nan", "nan", `"`, "")

func parseNumber(cell string) (float64, bool) {
	v, err := strconv.ParseFloat(cell, 64)
	if err != nil {
		v, err = strconv.ParseFloat(numberMarks.Replace(cell), 64)
	}
	return v, err == nil
}
