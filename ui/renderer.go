package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// renderer draws a widget from a few objects.
type renderer struct {
	objects []fyne.CanvasObject
	update  func()          // brings the objects up to date with the widget and the theme
	arrange func(fyne.Size) // places them
	least   func() fyne.Size
	size    fyne.Size
}

func (r *renderer) ready() fyne.WidgetRenderer {
	r.update()
	return r
}

func (r *renderer) Objects() []fyne.CanvasObject { return r.objects }
func (r *renderer) MinSize() fyne.Size           { return r.least() }
func (r *renderer) Destroy()                     {}

func (r *renderer) Layout(size fyne.Size) {
	r.size = size
	r.arrange(size)
}

func (r *renderer) Refresh() {
	r.update()
	r.arrange(r.size)
	for _, o := range r.objects {
		o.Refresh()
	}
}

// surface is a patch of one of the theme's colours.
type surface struct {
	widget.BaseWidget
	colour fyne.ThemeColorName
	raised bool // whether it has round corners and a rim
}

func (s *surface) CreateRenderer() fyne.WidgetRenderer {
	patch := &canvas.Rectangle{}
	update := func() {
		patch.FillColor = theme.Color(s.colour)
		if s.raised {
			patch.CornerRadius = cornerSize + 2
			patch.StrokeColor = theme.Color(theme.ColorNameInputBorder)
			patch.StrokeWidth = 1
		}
	}
	r := &renderer{objects: []fyne.CanvasObject{patch}, update: update, arrange: patch.Resize, least: fixedSize(1, 1)}
	return r.ready()
}

// onBar gives an object the background of a bar.
func onBar(o fyne.CanvasObject) *fyne.Container {
	return container.NewStack(extended(&surface{colour: colourBar}), o)
}

// floating puts an object on a card that lies over others.
func floating(o fyne.CanvasObject) *fyne.Container {
	return container.NewStack(extended(&surface{colour: theme.ColorNameMenuBackground, raised: true}), inset(3, 3, o))
}

// caption is one line of text, which is cheaper than a label and has no margin. It is cut short to fit its width.
type caption struct {
	widget.BaseWidget
	text   string
	colour fyne.ThemeColorName
	size   float32
	bold   bool
	align  fyne.TextAlign
}

func newCaption(text string, colour fyne.ThemeColorName) *caption {
	return extended(&caption{text: text, colour: colour, size: textSize})
}

func (c *caption) set(text string) {
	if c.text != text {
		c.text = text
		c.Refresh()
	}
}

// width returns that of the whole text.
func (c *caption) width() float32 { return textWidth(c.text, c.size, c.bold) }

func (c *caption) CreateRenderer() fyne.WidgetRenderer {
	line := &canvas.Text{}
	update := func() {
		line.Color = theme.Color(c.colour)
		line.TextSize = c.size
		line.TextStyle.Bold = c.bold
		line.Alignment = c.align
	}
	arrange := func(size fyne.Size) {
		line.Text = shortened(c.text, size.Width, c.size, c.bold)
		line.Resize(size)
	}
	r := &renderer{objects: []fyne.CanvasObject{line}, update: update, arrange: arrange, least: fixedSize(0, c.size+4)}
	return r.ready()
}
