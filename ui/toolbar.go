package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/editor"
)

// toolBar shows the tools that suit the scene.
type toolBar struct {
	lab     *lab
	box     fyne.CanvasObject
	column  *fyne.Container
	buttons []*button
	icons   []map[bool]fyne.Resource // by whether the tool is chosen
	rows    []fyne.CanvasObject
	shape   *choice
}

func newToolBar(l *lab) *toolBar {
	b := &toolBar{lab: l, column: container.NewVBox()}
	for k := range editor.Tools {
		tool := &editor.Tools[k]
		b.icons = append(b.icons, map[bool]fyne.Resource{false: toolIcon(tool.Name, false), true: toolIcon(tool.Name, true)})
		control := newIconButton(tool.Name, b.icons[k][false], func() { l.chooseTool(tool) })
		control.Alignment = widget.ButtonAlignLeading
		key := &widget.Label{Text: strings.ToUpper(string(tool.Key)), SizeName: theme.SizeNameCaptionText}
		b.buttons, b.rows = append(b.buttons, control), append(b.rows, container.NewBorder(nil, nil, nil, atLeast(22, 0, container.NewCenter(key)), control))
	}
	b.shape = newChoice("freehand area", func(shape string) {
		l.editor.Shape = shape
		l.focusField()
	})
	b.column.Objects = append(slices.Clone(b.rows), b.shape)
	b.box = atLeast(152, 0, container.NewVScroll(b.column))
	return b
}

func (l *lab) offers(tool *editor.Tool) bool {
	return tool.Suits(l.scene().Physics) && (tool.Physics == "" || !l.isFile())
}

func (l *lab) chooseTool(tool *editor.Tool) {
	l.editor.Tool = tool
	l.focusField()
	l.refresh()
}

func (l *lab) focusField() { l.window.Canvas().Focus(l.view) }

func (b *toolBar) refresh() {
	e := b.lab.editor
	for k, control := range b.buttons {
		chosen := e.Tool == &editor.Tools[k]
		control.Icon = b.icons[k][chosen]
		setButton(control, control.Text, chosen, widget.LowImportance)
		setVisible(b.rows[k], b.lab.offers(&editor.Tools[k]), b.column)
	}
	setChoice(b.shape, e.Shape, editor.Shapes)
	setVisible(b.shape, e.Tool.Shaped, b.column)
}
