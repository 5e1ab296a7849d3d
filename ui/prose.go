package ui

import (
	"fmt"
	"hash/crc32"
	"math"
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

	page  notes.Page
	setAs proseSetting
}

// proseSetting is all that a page depends on.
type proseSetting struct {
	markdown    string
	width, size float32
}

func newProse(markdown string) *prose {
	return extended(&prose{markdown: markdown})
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
	width := p.Size().Width - 2*theme.InnerPadding()
	wanted := proseSetting{markdown: p.markdown, width: width, size: theme.TextSize()}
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
	return fyne.NewSize(0, r.prose.page.Height+2*theme.InnerPadding())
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

// at returns the nearest whole place to one on the page, since Fyne stretches a text that starts between pixels.
func (r *proseRenderer) at(x, y float32) fyne.Position {
	round := func(v float32) float32 { return float32(math.Round(float64(v + theme.InnerPadding()))) }
	return fyne.NewPos(round(x), round(y))
}

func (r *proseRenderer) text(t notes.Text) fyne.CanvasObject {
	style := textStyle(t.Style)
	size, baseline := fyne.CurrentApp().Driver().RenderedTextSize(t.Text, t.Size, style, nil)
	text := canvas.NewText(t.Text, theme.Color(theme.ColorNameForeground))
	text.TextSize = t.Size
	text.TextStyle = style
	text.Move(r.at(t.X, t.Y).SubtractXY(0, float32(math.Ceil(float64(baseline))))) // as Fyne rounds it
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
	if l.X1 != l.X2 && l.Y1 != l.Y2 {
		return r.slant(l)
	}
	line := canvas.NewLine(colour)
	line.Position1 = r.at(l.X1, l.Y1)
	line.Position2 = r.at(l.X2, l.Y2)
	return line
}

// slant draws a line as a small picture, since Fyne's own are ragged unless they are level or upright.
func (r *proseRenderer) slant(l notes.Line) fyne.CanvasObject {
	const format = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %g %g">` +
		`<path d="M%g %gL%g %g" fill="none" stroke="#%02x%02x%02x" stroke-width="1.1"/></svg>`
	corner := r.at(min(l.X1, l.X2)-1, min(l.Y1, l.Y2)-1)
	size := r.at(max(l.X1, l.X2)+1, max(l.Y1, l.Y2)+1).Subtract(corner)
	from := r.at(l.X1, l.Y1).Subtract(corner)
	to := r.at(l.X2, l.Y2).Subtract(corner)
	red, green, blue, _ := theme.Color(theme.ColorNameForeground).RGBA()
	svg := fmt.Sprintf(format, size.X, size.Y, from.X, from.Y, to.X, to.Y, red>>8, green>>8, blue>>8)
	name := fmt.Sprintf("slant-%x.svg", crc32.ChecksumIEEE([]byte(svg))) // by which Fyne remembers it
	picture := canvas.NewImageFromResource(fyne.NewStaticResource(name, []byte(svg)))
	place(picture, corner.X, corner.Y, size.X, size.Y)
	return picture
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
