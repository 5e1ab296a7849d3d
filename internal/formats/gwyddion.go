package formats

import (
	"fmt"
	"regexp"

	"fieldlab/sim/field"
)

// Gwyddion writes a matrix for each channel, below remarks in the user's language:
// "# Channel: Potential", "# Width: 8.00 µm", "# Height: 6.00 µm" and "# Value units: V".
var (
	gwyddionChannel = regexp.MustCompile(`^# ?(?:Channel|Kanal|Kanál|Canale?|Канал) ?: *(.*)`)
	gwyddionWidth   = gwyddionSize(`Width|Breite|Šířka|Largeur|Larghezza|Largura|Anchura|Ширина`)
	gwyddionHeight  = gwyddionSize(`Height|Höhe|Výška|Hauteur|Altezza|Altura|Высота`)
)

func gwyddionSize(words string) *regexp.Regexp {
	return regexp.MustCompile(`^# ?(?:` + words + `) ?: *(\d[\d.,]*(?:[eE][-+]?\d+)?) *([^\s,;]*)`)
}

// isGwyddion leaves out a list that happens to have such remarks.
func isGwyddion(t *table) bool {
	hasRemarks := says(gwyddionChannel)(t) || says(gwyddionWidth, gwyddionHeight)(t)
	isList := namesAxes(t) || t.breadth() == 3 && !t.complete || t.complete && fillsGrid(t)
	return hasRemarks && !isList
}

func openGwyddion(t *table) (contents, error) {
	sections, err := t.sections(gwyddionChannel)
	if err != nil {
		return contents{}, err
	}
	if len(sections) == 0 || sections[0].from > t.first { // the first matrix has no name
		unnamed := section{from: 1, end: t.end}
		if len(sections) > 0 {
			unnamed.end = sections[0].from
		}
		sections = append([]section{unnamed}, sections...)
	}
	var columns []Column
	for k, s := range sections {
		var name string
		if found := find(s.comments, gwyddionChannel); found != nil {
			name = trimCells(found[1])
		}
		columns = append(columns, columnOf(k, title{text: name, name: name}))
	}
	read := func(c Column) (*result, error) {
		if len(sections) == 1 {
			return readChannel(t, c)
		}
		s := sections[c.Number-1]
		own, err := openTable(t.source, s.from, s.end)
		if err != nil {
			return nil, err
		}
		return readChannel(own, c)
	}
	return contents{columns: columns, read: read}, nil
}

func readChannel(t *table, channel Column) (*result, error) {
	m, err := plainMatrix(t)
	if err != nil {
		return nil, err
	}
	m.details = append(m.details, "from channel "+channel.String())
	width, height := find(t.preamble, gwyddionWidth), find(t.preamble, gwyddionHeight)
	if width == nil || height == nil || width[2] == "" || height[2] == "" {
		return m.read()
	}
	m.grid.X, err = pixelAxis("the width", width[1], width[2], m.grid.X.N)
	if err != nil {
		return nil, err
	}
	m.grid.Y, err = pixelAxis("the height", height[1], height[2], m.grid.Y.N)
	if err != nil {
		return nil, err
	}
	m.placed = true
	size := fmt.Sprintf("%s %s × %s %s", width[1], width[2], height[1], height[2])
	m.details = append(m.details, "as pixels that fill "+size)
	return m.read()
}

// pixelAxis returns the centres of so many pixels that fill a length from 0.
func pixelAxis(name, number, unit string, pixels int) (field.Axis, error) {
	toMetres, err := positionScale(title{name: name, unit: unit})
	if err != nil {
		return field.Axis{}, err
	}
	length, ok := parseNumber([]byte(number))
	step := toMetres.apply(length / float64(pixels))
	if !ok || !isPosition(length) || !(step > 1e-300) {
		return field.Axis{}, fmt.Errorf("%s, %.40s, is not a length greater than 0", name, number)
	}
	return field.Axis{Origin: step / 2, Step: step, N: pixels}, nil
}
