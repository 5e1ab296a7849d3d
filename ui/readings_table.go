package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	fynelayout "fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
)

// table shows rows of readings, with a heading for each object.
type table struct {
	box *fyne.Container
}

func newTable() *table { return &table{box: container.New(fynelayout.NewCustomPaddedVBoxLayout(0))} }

// tableLine is a heading if it has no value.
type tableLine struct{ name, value string }

func tableLines(rows []workspace.Row) []tableLine {
	const digits = 4
	var lines []tableLine
	for k, row := range rows {
		value := render.Typeset(row.Format(digits))
		if row.Awaited {
			value = "…"
		}
		starts := k == 0 || row.Object != rows[k-1].Object
		if starts && row.Object != "" {
			lines = append(lines, tableLine{name: row.Object})
		}
		if unsure, ok := strings.CutSuffix(value, " (does not converge)"); ok { // which would crowd out the name
			lines = append(lines, tableLine{row.Quantity, unsure}, tableLine{value: "does not converge"})
			continue
		}
		lines = append(lines, tableLine{row.Quantity, value})
	}
	return lines
}

func (t *table) show(rows []workspace.Row) {
	lines := tableLines(rows)
	resized := len(lines) != len(t.box.Objects)
	for len(t.box.Objects) < len(lines) {
		line := newPair()
		line.rule.Show()
		t.box.Objects = append(t.box.Objects, line)
	}
	t.box.Objects = t.box.Objects[:len(lines)]
	for k, line := range lines {
		line.showIn(t.box.Objects[k].(*pair))
	}
	if resized {
		t.box.Refresh()
	}
}

func (line tableLine) showIn(p *pair) {
	nameColour := colourMuted
	valueColour := theme.ColorNameForeground
	switch {
	case line.value == "":
		nameColour = theme.ColorNameForeground
	case line.name == "":
		valueColour = theme.ColorNameWarning
	}
	if p.name.colour != nameColour || p.value.colour != valueColour || p.name.bold != (line.value == "") {
		p.name.colour = nameColour
		p.name.bold = line.value == ""
		p.value.colour = valueColour
		p.Refresh()
	}
	p.set(line.name, line.value)
}
