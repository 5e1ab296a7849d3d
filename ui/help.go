package ui

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/editor"
)

// gestures lists the keys and moves that are not commands.
var gestures = [][2]string{
	{"Arrows", "Nudge, or move a cursor"}, {"Shift+arrows", "Nudge further"}, {"Enter", "Use the tool at the cursor"},
	{"Escape", "Cancel, let go or deselect"}, {"} then ]", "Add any other object"}, {"> then arrows", "Move a corner or handle"},
	{"> then Ctrl+D", "Add a corner"}, {"> then Del", "Remove a corner"}, {"Tab", "Go to the next control"}, {"Alt", "Open the menus"},
	{"Shift+click", "Add to the selection"}, {"Scroll", "Zoom"}, {"Ctrl+drag", "Pan, as the middle button does"},
}

// keyTable sets keys beside their meanings, a line apart.
func keyTable(title string, rows [][2]string) fyne.CanvasObject {
	var keys, meanings []string
	for _, row := range rows {
		keys, meanings = append(keys, row[0]), append(meanings, row[1])
	}
	return container.NewVBox(&widget.Label{Text: title, Importance: widget.HighImportance},
		container.NewHBox(heading(strings.Join(keys, "\n")), widget.NewLabel(strings.Join(meanings, "\n")), widget.NewLabel(" ")))
}

func (l *lab) showHelp() {
	menu := func(title, name string) fyne.CanvasObject {
		var rows [][2]string
		for _, c := range l.commands {
			if c.menu == name && c.label != "" && c.key != "" {
				rows = append(rows, [2]string{c.keyName(), c.label})
			}
		}
		return keyTable(title, rows)
	}
	var tools [][2]string
	for k := range editor.Tools {
		if tool := &editor.Tools[k]; l.offers(tool) {
			tools = append(tools, [2]string{strings.ToUpper(string(tool.Key)), tool.Name})
		}
	}
	content := container.NewHBox(
		container.NewVBox(menu("File", "File"), menu("Edit", "Edit")),
		container.NewVBox(menu("View", "View"), menu("Run", "Run"), menu("Examples", "Examples")),
		container.NewVBox(keyTable("In the field", gestures), menu("Panels", "")),
		keyTable("Tools", tools))
	size := content.MinSize().Min(l.window.Canvas().Size().SubtractWidthHeight(60, 130))
	ask(l.window, "Keys and pointer", atLeast(size.Width, size.Height, container.NewScroll(content)), nil, answer{"Close", nil})
}

func (l *lab) showAbout() {
	text := fmt.Sprintf("Fieldlab %s, a lab for 2-D fields, under the MIT licence.", l.app.Metadata().Version)
	if why := l.status.WhyCPU; why != nil {
		text += "\n\nIt is using the CPU: " + why.Error() + "."
	}
	askText(l.window, "About Fieldlab", text, answer{"Close", nil})
}
