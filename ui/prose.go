package ui

import (
	"net/url"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/notes"
)

// prose shows Markdown with formulas and tables. It is as tall as its text needs at its width.
type prose struct {
	widget.BaseWidget
	markdown string
	inset    float32 // round the text

	page  notes.Page
	setAs proseSetting
}

// proseSetting is all that a page depends on.
type proseSetting struct {
	markdown    string
	width, size float32
}

func newProse(markdown string) *prose {
	return extended(&prose{markdown: markdown, inset: theme.InnerPadding()})
}

func (p *prose) show(markdown string) {
	if markdown != p.markdown {
		p.markdown = markdown
		p.Refresh()
	}
}

func textStyle(s notes.Style) fyne.TextStyle {
	return fyne.TextStyle{Bold: s.Bold, Italic: s.Italic, Monospace: s.Code}
}

func measureText(text string, s notes.Style) float32 {
	return fyne.MeasureText(text, s.Size, textStyle(s)).Width
}

// set brings the page up to date, and reports whether it has changed.
func (p *prose) set() bool {
	wanted := proseSetting{markdown: p.markdown, width: p.Size().Width - 2*p.inset, size: theme.TextSize()}
	if wanted == p.setAs || wanted.width < 3*wanted.size { // it has not been given its width yet
		return false
	}
	p.setAs = wanted
	p.page = notes.Set(wanted.markdown, wanted.width, wanted.size, measureText)
	return true
}

// CreateRenderer implements fyne.Widget.
func (p *prose) CreateRenderer() fyne.WidgetRenderer {
	r := &proseRenderer{prose: p}
	r.Refresh()
	return r
}

type proseRenderer struct {
	prose   *prose
	objects []fyne.CanvasObject
}

func (r *proseRenderer) Destroy()                     {}
func (r *proseRenderer) Objects() []fyne.CanvasObject { return r.objects }

func (r *proseRenderer) MinSize() fyne.Size {
	return fyne.NewSize(0, r.prose.page.Height+2*r.prose.inset)
}

func (r *proseRenderer) Layout(fyne.Size) {
	if r.prose.set() {
		r.Refresh()
	}
}

func (r *proseRenderer) Refresh() {
	r.prose.set()
	r.objects = nil
	for _, t := range r.prose.page.Texts {
		r.objects = append(r.objects, r.text(t))
	}
	for _, l := range r.prose.page.Lines {
		r.objects = append(r.objects, r.line(l))
	}
	canvas.Refresh(r.prose)
}

func (r *proseRenderer) at(x, y float32) fyne.Position {
	return fyne.NewPos(x, y).AddXY(r.prose.inset, r.prose.inset)
}

func (r *proseRenderer) text(t notes.Text) fyne.CanvasObject {
	style := textStyle(t.Style)
	size, baseline := fyne.CurrentApp().Driver().RenderedTextSize(t.Text, t.Size, style, nil)
	text := &canvas.Text{Text: t.Text, TextSize: t.Size, TextStyle: style, Color: theme.Color(theme.ColorNameForeground)}
	text.Move(r.at(t.X, t.Y-baseline))
	text.Resize(size)
	address, err := url.Parse(t.Link)
	if err != nil || !slices.Contains([]string{"http", "https", "mailto"}, address.Scheme) {
		return text
	}
	text.Color = theme.Color(theme.ColorNameHyperlink)
	return newLink(text, address)
}

func (r *proseRenderer) line(l notes.Line) fyne.CanvasObject {
	colour := theme.Color(theme.ColorNameForeground)
	if l.Faint {
		colour = theme.Color(theme.ColorNameInputBorder)
	}
	return &canvas.Line{Position1: r.at(l.X1, l.Y1), Position2: r.at(l.X2, l.Y2), StrokeColor: colour, StrokeWidth: 1}
}

// link is a piece of prose that opens an address.
type link struct {
	widget.BaseWidget
	text    *canvas.Text
	address *url.URL
}

// newLink returns one that takes the place of a text.
func newLink(text *canvas.Text, address *url.URL) *link {
	l := extended(&link{text: text, address: address})
	l.Move(text.Position())
	l.Resize(text.Size())
	text.Move(fyne.Position{})
	return l
}

func (l *link) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(l.text) }

func (l *link) Tapped(*fyne.PointEvent) {
	if err := fyne.CurrentApp().OpenURL(l.address); err != nil {
		fyne.LogError("The link could not be opened", err)
	}
}
