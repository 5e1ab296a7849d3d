package ui

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/editor"
)

func (l *lab) showHelp() {
	table := func(title string, rows ...[2]string) fyne.CanvasObject {
		grid := container.New(layout.NewFormLayout())
		for _, row := range rows {
			grid.Objects = append(grid.Objects, heading(row[0]), widget.NewLabel(row[1]))
		}
		return container.NewVBox(&widget.Label{Text: title, Importance: widget.HighImportance}, grid)
	}
	var commands, tools [][2]string
	for _, c := range l.commands {
		if c.label != "" && c.key != "" {
			commands = append(commands, [2]string{c.keyName(), c.label})
		}
	}
	for k := range editor.Tools {
		if tool := &editor.Tools[k]; l.offers(tool) {
			tools = append(tools, [2]string{strings.ToUpper(string(tool.Key)), tool.Name})
		}
	}
	moving := table("In the field", [][2]string{
		{"Arrows", "Nudge the selection, or move a cursor"}, {"Shift+arrows", "Nudge further"}, {"Enter", "Use the tool at the cursor"},
		{"Escape", "Cancel a drag, or select nothing"}, {"Tab", "Go to the next control"}, {"Shift+click", "Add to the selection"},
		{"Scroll", "Zoom"}, {"Ctrl+drag", "Pan; so does the middle button"}, {"Drag a surface", "Turn it"},
	}...)
	size := l.window.Canvas().Size()
	content := container.NewHBox(table("Commands", commands...), container.NewVBox(moving, table("Tools", tools...)))
	ask(l.window, "Keys and pointer", atLeast(content.MinSize().Width+20, size.Height-170, container.NewVScroll(content)), nil, answer{"Close", nil})
}

func (l *lab) showAbout() {
	text := fmt.Sprintf("Fieldlab %s, a lab for 2-D fields, under the MIT licence.", l.app.Metadata().Version)
	if why := l.status.WhyCPU; why != nil {
		text += "\n\nIt is using the CPU: " + why.Error() + "."
	}
	askText(l.window, "About Fieldlab", text, answer{"Close", nil})
}
