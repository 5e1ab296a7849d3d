package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/notebook"
	"fieldlab/internal/render"
)

const (
	columnWidth  = 92
	rowHeight    = 18
	shownColumns = 5
)

// rowList shows the notebook's rows. A click or the arrow keys select one, and Delete takes it away.
type rowList struct {
	widget.BaseWidget
	list     *rowScroller
	header   *fyne.Container
	rows     []notebook.Row
	columns  []notebook.Quantity
	selected int // or −1
	remove   func(row int)
}

// rowScroller is the part of a rowList that scrolls, and has the focus.
type rowScroller struct {
	widget.List
	typedKey func(*fyne.KeyEvent)
	focused  func()
}

func (s *rowScroller) TypedRune(r rune) { passRune(s, r) }

func (s *rowScroller) TypedKey(e *fyne.KeyEvent) {
	passKey(s, e, s.typedKey, fyne.KeyUp, fyne.KeyDown, fyne.KeyDelete, fyne.KeyBackspace)
}

// FocusGained leaves out the mark of Fyne's own, since the selection shows where the keys are.
func (s *rowScroller) FocusGained() { s.focused() }
func (s *rowScroller) FocusLost()   {}

func newRowList(remove func(row int)) *rowList {
	l := &rowList{selected: -1, remove: remove}
	l.header = l.newLine(colourMuted)
	l.list = &rowScroller{typedKey: l.typedKey, focused: func() { l.choose(max(l.selected, 0)) }}
	l.list.Length = func() int { return len(l.rows) }
	l.list.CreateItem = func() fyne.CanvasObject { return l.newLine(theme.ColorNameForeground) }
	l.list.UpdateItem = l.fill
	l.list.HideSeparators = true
	l.list.OnSelected = func(row int) {
		l.list.UnselectAll()
		l.choose(row)
		c := windowCanvas(l)
		if c != nil {
			c.Focus(l.list)
		}
	}
	l.list.ExtendBaseWidget(l.list)
	return extended(l)
}

func (l *rowList) CreateRenderer() fyne.WidgetRenderer {
	top := container.NewVBox(l.header, widget.NewSeparator())
	return widget.NewSimpleRenderer(inset(4, 2, tight(top, nil, nil, nil, l.list)))
}

// width returns what all columns would like to have.
func (l *rowList) width() float32 { return float32(len(l.columns))*columnWidth + 2*gap }

// newLine returns a background, and then a cell for each column that there could be.
func (l *rowList) newLine(colour fyne.ThemeColorName) *fyne.Container {
	parts := []fyne.CanvasObject{&canvas.Rectangle{CornerRadius: cornerSize}}
	for range shownColumns {
		cell := newCaption("", colour)
		cell.size = captionSize
		cell.align = fyne.TextAlignTrailing
		parts = append(parts, cell)
	}
	arrange := func(size fyne.Size) {
		parts[0].Resize(size)
		width := (size.Width - gap) / float32(max(len(l.columns), 1))
		for k, cell := range parts[1:] {
			place(cell, float32(k)*width+2, 0, width-2, size.Height)
			setVisible(cell, k < len(l.columns))
		}
	}
	return container.New(arrangement{arrange, fixedSize(0, rowHeight)}, parts...)
}

func (l *rowList) write(line *fyne.Container, text func(notebook.Quantity) string) {
	for k, q := range l.columns {
		line.Objects[k+1].(*caption).set(text(q))
	}
	line.Refresh()
}

func (l *rowList) fill(row int, o fyne.CanvasObject) {
	const digits = 4
	if row >= len(l.rows) {
		return
	}
	line := o.(*fyne.Container)
	line.Objects[0].(*canvas.Rectangle).FillColor = colourIf(row == l.selected, colourTint)
	l.write(line, func(q notebook.Quantity) string { return render.Typeset(q.Text(l.rows[row], digits)) })
}

// show takes the plot, which is nil while there is none. It follows the rows that are added.
func (l *rowList) show(plot *notebook.Plot) {
	before := len(l.rows)
	l.rows = nil
	l.columns = nil
	if plot != nil {
		l.rows = plot.Table.Rows
		l.columns = plot.Shown()
	}
	extra := len(l.columns) - shownColumns
	if extra > 0 { // what is plotted comes first and last
		l.columns = append(l.columns[:1], l.columns[1+extra:]...)
	}
	l.selected = min(l.selected, len(l.rows)-1)
	l.write(l.header, func(q notebook.Quantity) string { return q.Name })
	l.list.Refresh()
	if len(l.rows) == before+1 {
		l.list.ScrollTo(before)
	}
}

func (l *rowList) choose(row int) {
	l.selected = min(max(row, 0), len(l.rows)-1)
	l.list.Refresh()
	l.list.ScrollTo(l.selected)
}

func (l *rowList) typedKey(e *fyne.KeyEvent) {
	if direction, ok := arrows[e.Name]; ok {
		l.choose(l.selected - int(direction.Y))
		return
	}
	l.remove(l.selected)
}
