package ui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/editor"
	"fieldlab/internal/workspace"
)

// keyRow is a line of the help page.
type keyRow struct{ key, meaning string }

// gestures lists the keys and moves that are not commands.
var gestures = []keyRow{
	{"Arrows", "Nudge, or move a cursor"},
	{"Shift+arrows", "Nudge further"},
	{"Enter", "Use the tool at the cursor"},
	{"Escape", "Cancel, let go or deselect"},
	{"} then ]", "Add any other object"},
	{"> then arrows", "Move a corner or handle"},
	{"> then Ctrl+D", "Add a corner"},
	{"> then Del", "Remove a corner"},
	{"Tab", "Go to the next control"},
	{"Alt", "Open the menus"},
	{"Shift+click", "Add to the selection"},
	{"Scroll", "Zoom"},
	{"Ctrl+drag", "Pan, as the middle button does"},
}

// keyTable sets keys beside their meanings, a line apart.
func keyTable(title string, rows []keyRow) fyne.CanvasObject {
	var keys, meanings []string
	for _, row := range rows {
		keys = append(keys, row.key)
		meanings = append(meanings, row.meaning)
	}
	columns := container.NewHBox(
		heading(strings.Join(keys, "\n")),
		widget.NewLabel(strings.Join(meanings, "\n")),
		widget.NewLabel(" "),
	)
	return container.NewVBox(&widget.Label{Text: title, Importance: widget.HighImportance}, columns)
}

func commandRows(c *commands, groups ...[]commandID) []keyRow {
	var rows []keyRow
	for _, id := range slices.Concat(groups...) {
		if id == divider {
			continue
		}
		entry := c.get(id)
		if entry.key != "" {
			rows = append(rows, keyRow{entry.key.name(), entry.label})
		}
	}
	return rows
}

func toolRows(draft *workspace.Draft) []keyRow {
	var rows []keyRow
	for _, tool := range editor.Tools {
		if draft.Offers(tool) {
			rows = append(rows, keyRow{key(tool.Key).name(), draft.Editor.Reworded(tool.Name)})
		}
	}
	return rows
}

func showKeys(d *dialogs, c *commands, draft *workspace.Draft) {
	content := container.NewHBox(
		container.NewVBox(
			keyTable("File", commandRows(c, openGroup, saveGroup)),
			keyTable("Edit", commandRows(c, editGroup)),
		),
		container.NewVBox(
			keyTable("View", commandRows(c, viewGroup)),
			keyTable("Run", commandRows(c, slices.Concat(runGroup, tableGroup))),
			keyTable("Examples", commandRows(c, exampleGroup)),
		),
		container.NewVBox(
			keyTable("In the field", gestures),
			keyTable("Panels", commandRows(c, panelGroup)),
		),
		keyTable("Tools", toolRows(draft)),
	)
	room := d.window.Canvas().Size().SubtractWidthHeight(60, 130)
	size := content.MinSize().Min(room)
	d.ask("Keys and pointer", atLeast(size.Width, size.Height, container.NewScroll(content)), nil, dismiss("Close"))
}

func showVersion(d *dialogs, version string, run *workspace.Run) {
	text := fmt.Sprintf("Fieldlab %s, a lab for 2-D fields, under the MIT licence.", version)
	if run.Status.WhyCPU != nil {
		text += "\n\nIt is using the CPU: " + run.Status.WhyCPU.Error() + "."
	}
	if run.Status.Advice != "" {
		text += "\n\n" + workspace.Sentence(run.Status.Advice) + "."
	}
	d.askText("About Fieldlab", text, dismiss("Close"))
}
