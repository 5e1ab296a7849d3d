package formats

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"fieldlab/internal/units"
)

// title is what a header says of a column.
type title struct{ name, unit string }

// header holds a title for each column.
type header []title

const commonUnit = `(?i:[kcmuμnp]m)|m|[kmuμ]?V(?:/[cm]?m)?`

var (
	// titleWithUnit matches "x (mm)" and "x[mm]", "x/mm", and "x_mm", "x mm" and "x in mm".
	titleWithUnit = regexp.MustCompile(`^(.+?)[ /]*(?:[(\[](.*)[)\]]|/ *(\S+)|(?:_| in | )(` + commonUnit + `))$`)
	// spacedTitle matches one such title in a line where spaces also separate the titles.
	spacedTitle = regexp.MustCompile(`"[^"]*"|[^\s(\[]*(?: *[(\[][^)\]]*[)\]]| +/ +\S+|(?: in)? (?:` + commonUnit + `)\b)\S*|\S+`)
	// unitOfX and unitOfY match remarks such as "Length unit: mm", "column 1: x position (mm)" and "x, y in mm".
	unitOfX, unitOfY = remarkOn(`x(?:(?:,| and) ?y)?`), remarkOn("y")
)

func remarkOn(axis string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:length units?[\s:=,;]+|\b` + axis + `(?: positions?| coordinates?| are| is)*(?: ?[(\[]| in ))([kcmuμnp]?m)(?:[^\w/]|$)`)
}

func parseHeader(line string, separator byte) (h header) {
	text := []byte(strings.TrimLeft(line, commentMarks+" "))
	cells := split(nil, text, separator)
	if separator == ' ' {
		cells = spacedTitle.FindAll(text, -1)
	}
	for _, cell := range cells {
		t := title{name: strings.Trim(string(cell), `" `)}
		if parts := titleWithUnit.FindStringSubmatch(t.name); parts != nil {
			t = title{parts[1], strings.TrimSpace(cmp.Or(parts[2:]...))}
		}
		h = append(h, t)
	}
	return h
}

// axis returns the column that is called name, or else the first whose title starts with that word, or −1.
func (h header) axis(name string) int {
	if k := slices.IndexFunc(h, func(t title) bool { return strings.EqualFold(t.name, name) }); k >= 0 {
		return k
	}
	return slices.IndexFunc(h, func(t title) bool {
		rest, ok := strings.CutPrefix(strings.ToLower(t.name), name)
		return ok && strings.IndexAny(rest, " _-") == 0
	})
}

func (h header) namesAxes() bool { return h.axis("x") >= 0 && h.axis("y") >= 0 }

// list names some columns, as "3 (ex) and 4 (ey)".
func (h header) list(columns []int) string {
	var names []string
	for _, k := range columns {
		names = append(names, strings.TrimSuffix(fmt.Sprintf("%d (%s)", k+1, h[k].name), " ()"))
	}
	return english.PluralWord(len(names), "column", "") + " " + english.WordSeries(names, "and")
}

// header returns the titles of the columns, or nil. Those that name x and y may be in any line of the preamble, a comment
// too; others must be in its last line. Counted says that the first column counts the rows, for which R writes no title.
func (t *textFile) header(counted bool) (header, error) {
	var unnamed header
	for k, line := range slices.Backward(t.preamble) {
		var misfit header
		isComment := len(withoutComment([]byte(strings.TrimSpace(line)))) == 0
		for _, separator := range slices.Backward([]byte(separators)) {
			h := parseHeader(line, separator)
			if counted && len(h) == t.width-1 && h.axis("x") != 1 && h.namesAxes() {
				h = slices.Insert(h, 0, title{})
			}
			if separator == ' ' && t.width == 3 && len(h) > 3 && h[:2].namesAxes() { // the value has a title of several words
				h = append(h[:2], h[len(h)-1])
			}
			hasUnit := slices.ContainsFunc(h, func(t title) bool { return t.unit != "" })
			switch fits := len(h) == t.width || len(h) > t.width && separator == t.separator && separator != ' '; {
			case fits && h.namesAxes():
				return h, nil
			case unnamed == nil && len(h) == t.width && k == len(t.preamble)-1 && (!isComment || hasUnit):
				unnamed = h
			case h.namesAxes() && !isComment:
				misfit = h
			}
		}
		if misfit != nil && k == len(t.preamble)-1 && unnamed == nil {
			return nil, fmt.Errorf("its rows have %d values under the %d titles %.60q", t.width, len(misfit), line)
		}
	}
	return unnamed, nil
}

var brackets = strings.NewReplacer("(", "", ")", "", "[", "", "]", "")

// addUnits gives titles the units that stand in a line of their own. The coordinates are in the columns x and y.
func (t *textFile) addUnits(h header, x, y int) {
	for _, line := range t.preamble {
		for column, remark := range map[int]*regexp.Regexp{x: unitOfX, y: unitOfY} {
			if found := remark.FindStringSubmatch(line); found != nil {
				h[column].unit = cmp.Or(h[column].unit, found[1])
			}
		}
		cells := split(nil, []byte(strings.TrimLeft(brackets.Replace(line), commentMarks+" ")), t.separator)
		if max(x, y) < len(cells) && len(cells) <= len(h) && isLength(string(cells[x])) && isLength(string(cells[y])) {
			for k, cell := range cells {
				h[k].unit = string(cell)
			}
		}
	}
	h[x].unit, h[y].unit = strings.ToLower(h[x].unit), strings.ToLower(h[y].unit) // MM is not meant as megametres
}

func isLength(unit string) bool {
	_, plain := units.Unprefixed(strings.ToLower(unit))
	return plain == "m"
}
