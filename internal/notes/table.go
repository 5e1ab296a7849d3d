package notes

import (
	"slices"
	"sort"

	tables "github.com/yuin/goldmark/extension/ast"
)

// tableRows holds the words of each cell, row by row.
type tableRows [][][]word

func (s *setter) cells(table *tables.Table, size float32) tableRows {
	var rows tableRows
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		var cells [][]word
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, s.words(cell, Style{Size: size, Bold: row.Kind() == tables.KindTableHeader}))
		}
		rows = append(rows, cells)
	}
	return rows
}

// columnWidths returns what each column needs for its widest word or formula, and to have each cell on one line.
func (s *setter) columnWidths(rows tableRows) (least, most []float32) {
	const slack = 0.01 // so that rounding breaks no line
	least = make([]float32, len(rows[0]))
	most = make([]float32, len(rows[0]))
	for _, row := range rows {
		for k, cell := range row[:min(len(row), len(least))] {
			most[k] = max(most[k], s.line(cell, 1).width+slack)
			for _, group := range groups(cell) {
				least[k] = max(least[k], s.line(group, 1).width+slack)
			}
		}
	}
	return least, most
}

func sum(values []float32) (total float32) {
	for _, v := range values {
		total += v
	}
	return total
}

// share gives each column what it needs, and the rest of some room to the narrowest that can use it.
func share(least, most []float32, room float32) []float32 {
	widths := slices.Clone(least)
	if sum(least) >= room {
		for k := range widths {
			widths[k] *= room / sum(least)
		}
		return widths
	}
	upTo := func(level float32) {
		for k := range widths {
			widths[k] = min(max(level, least[k]), most[k])
		}
	}
	tooWide := sort.Search(int(room)+1, func(level int) bool {
		upTo(float32(level))
		return sum(widths) > room
	})
	upTo(float32(tooWide - 1))
	return widths
}

// table has a rule below each row. If it is too wide, it is set in smaller type.
func (s *setter) table(table *tables.Table, width float32) box {
	gutters := float32(len(table.Alignments) - 1)
	least, _ := s.columnWidths(s.cells(table, s.size))
	size := s.size * min(max(0.97*width/(sum(least)+gutters*s.size), smallestScale), 1)
	rows := s.cells(table, size)
	least, most := s.columnWidths(rows)
	widths := share(least, most, max(width-gutters*size, size))

	var column box
	padding := 0.35 * size
	for _, row := range rows {
		column.stack(s.tableRow(row, widths, table.Alignments, size), 0, padding)
		column.descent += padding
		column.rule(0, column.descent, sum(widths)+gutters*size, column.descent)
	}
	return column
}

func (s *setter) tableRow(cells [][]word, widths []float32, alignments []tables.Alignment, gutter float32) box {
	shifts := map[tables.Alignment]float32{tables.AlignCenter: 0.5, tables.AlignRight: 1}
	var row box
	x := float32(0)
	for k, cell := range cells[:min(len(cells), len(widths))] {
		set := s.lines(cell, widths[k], shifts[alignments[k]])
		row.put(set, x, 0)
		x += widths[k] + gutter
	}
	return row
}
