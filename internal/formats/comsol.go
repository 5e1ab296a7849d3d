package formats

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

// COMSOL starts with remarks such as "% Dimension: 2", or "% Dimension,2" in CSV. Its "spreadsheet" is a list
// whose first columns are the positions. Its "grid" has a line of positions for each axis and then, for each
// expression, the line "% Data", a title, and rows that run along x.
var (
	comsolSign      = regexp.MustCompile(`^% ?(?:Expressions|Nodes)[:,;\t]`)
	comsolDimension = regexp.MustCompile(`^% ?Dimension[:,;\s]+([123])\b`)
	comsolNodes     = regexp.MustCompile(`^% ?Nodes[:,;\s]+(\d+)`)
	comsolUnit      = regexp.MustCompile(`^% ?Length unit[:,;\s]+([^,;\s]+)`)
	comsolGridSign  = regexp.MustCompile(`^% ?Grid[,;\s]*$`)
	comsolMeshSign  = regexp.MustCompile(`^% ?Coordinates[,;\s]*$`)
	comsolData      = regexp.MustCompile(`^% ?Data\b`)

	errCOMSOLMesh = errors.New(`it is a mesh, in COMSOL's "sectionwise" format: export the data on a regular grid`)
)

// remarkedCount returns the whole number that a remark above the rows gives, or 0.
func (t *table) remarkedCount(remark *regexp.Regexp) int {
	count, _ := strconv.Atoi(t.remarked(remark))
	return count
}

func openCOMSOLList(t *table) (contents, error) {
	h := t.titles
	fitting := t.fittingTitles(t.preamble[len(t.preamble)-1])
	if h == nil && len(fitting) > 0 {
		h = fitting[0]
	}
	l := newList(t, h)
	dimension := t.remarkedCount(comsolDimension)
	l.axes = []int{0, 1, 2}[:min(dimension, t.width)]
	if h.namesAxes() {
		l.axes = h.namedAxes()
	}
	l.zIsAxis = dimension == 3
	l.stated = t.remarkedCount(comsolNodes)
	for _, column := range l.axes {
		l.titles[column].unit = cmp.Or(l.titles[column].unit, t.remarked(comsolUnit))
	}
	return l.open()
}

func openCOMSOLGrid(t *table) (contents, error) {
	sections, err := t.sections(comsolData)
	if err != nil {
		return contents{}, err
	}
	if len(sections) == 0 {
		return contents{}, errors.New(`it starts as a COMSOL grid, but has no line "% Data"`)
	}
	axes, err := comsolAxes(t, sections[0].from)
	if err != nil {
		return contents{}, err
	}
	var columns []Column
	for k, s := range sections {
		columns = append(columns, columnOf(k, comsolTitle(s)))
	}
	read := func(c Column) (*result, error) { return readCOMSOLSection(t, sections[c.Number-1], axes) }
	return contents{columns: columns, read: read}, nil
}

// comsolAxes returns the positions along each axis, which are in the rows above a line.
func comsolAxes(t *table, end int) ([][]float64, error) {
	var axes [][]float64
	err := eachLine(t.source, t.first, end, func(number int, text []byte) error {
		_, cells := bestSplit(withoutComment(text))
		if filled(cells) == 0 {
			return nil
		}
		if len(axes) == len(axisLetters) {
			return fmt.Errorf("line %d gives the positions along a fourth axis", number)
		}
		axes = append(axes, numbersOf(asStrings(cells[:filled(cells)])))
		return nil
	})
	return axes, err
}

func comsolTitle(s section) title {
	if len(s.comments) < 2 {
		return title{}
	}
	return parseTitle(trimCells(s.comments[1].words()))
}

func readCOMSOLSection(whole *table, s section, axes [][]float64) (*result, error) {
	plane := slices.DeleteFunc(slices.Clone(axes), func(positions []float64) bool { return len(positions) == 1 })
	if len(plane) < 2 {
		return nil, errLine
	}
	if len(plane) > 2 {
		return nil, errVolume
	}
	unit := whole.remarked(comsolUnit)
	toMetres, err := positionScale(title{unit: unit})
	if err != nil {
		return nil, err
	}
	t, err := openTable(whole.source, s.from, s.end)
	if err != nil {
		return nil, err
	}
	if t.width > len(axes[0]) {
		return nil, fmt.Errorf("line %d has %d values, but x has %d positions", t.widest, t.width, len(axes[0]))
	}
	t.width = len(axes[0])
	t.widest = whole.first
	t.margin = 0
	m := &matrix{table: t, title: comsolTitle(s), count: len(plane[1]), lengthUnit: unit}
	if err := m.place(plane[0], plane[1], toMetres, false); err != nil {
		return nil, err
	}
	if len(axes[0]) == 1 {
		m.withOneValueARow()
	}
	m.details = []string{
		fmt.Sprintf("with its own positions (%s)", cmp.Or(unit, "m")),
		fmt.Sprintf("from %.60q", cmp.Or(m.title.text, "the data")),
	}
	return m.read()
}

// withOneValueARow keeps the order of the values, but expects a line for each.
func (m *matrix) withOneValueARow() {
	offsets, rowStart := m.offsets, m.rowStart
	m.count *= len(offsets)
	m.offsets = []int{0}
	m.rowStart = func(k int) int { return rowStart(k/len(offsets)) + offsets[k%len(offsets)] }
}
