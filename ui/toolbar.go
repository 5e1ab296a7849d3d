package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/editor"
	"fieldlab/internal/workspace"
)

// toolBar shows the tools that suit the scene.
type toolBar struct {
	draft  *workspace.Draft
	box    fyne.CanvasObject
	column *fyne.Container
	rows   []toolRow
	shape  *picker[editor.Shape]
}

// toolRow is a tool's button, beside its key.
type toolRow struct {
	tool   *editor.Tool
	box    fyne.CanvasObject
	button *button
	icons  map[bool]fyne.Resource // by whether the tool is chosen
}

func newToolBar(draft *workspace.Draft, done func()) *toolBar {
	b := &toolBar{draft: draft, column: container.NewVBox()}
	for _, tool := range editor.Tools {
		row := newToolRow(tool, with(thenDone(draft.Use, done), tool.ID))
		b.rows = append(b.rows, row)
		b.column.Add(row.box)
	}
	b.shape = newPicker(editor.FreehandArea.String(), editor.Shape.String, thenDone(draft.UseShape, done))
	b.column.Add(b.shape)
	b.box = container.NewVScroll(b.column)
	return b
}

func newToolRow(tool *editor.Tool, choose func()) toolRow {
	icons := map[bool]fyne.Resource{false: toolIcon(tool.ID, false), true: toolIcon(tool.ID, true)}
	b := newIconButton(tool.Name, icons[false], choose)
	b.Alignment = widget.ButtonAlignLeading
	letter := &widget.Label{Text: key(tool.Key).name(), SizeName: theme.SizeNameCaptionText}
	box := container.NewBorder(nil, nil, nil, atLeast(22, 0, container.NewCenter(letter)), b)
	return toolRow{tool: tool, box: box, button: b, icons: icons}
}

func (b *toolBar) refresh() {
	e := b.draft.Editor
	for _, row := range b.rows {
		chosen := row.tool == e.Tool
		row.button.Icon = row.icons[chosen]
		setButton(row.button, row.tool.Name, chosen, widget.LowImportance)
		setVisible(row.box, b.draft.Offers(row.tool), b.column)
	}
	b.shape.show(e.Shape, editor.Shapes)
	setVisible(b.shape, e.Tool.Shaped, b.column)
}
