package ui

import (
	"math"
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	fynelayout "fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// These change a widget only if it differs, since every change repaints the window, and never call it back.

func setText(l *widget.Label, text string) {
	if l.Text != text {
		l.SetText(text)
	}
}

func setChecked(c *checkBox, on bool) {
	if c.Checked != on {
		c.Checked = on
		c.Refresh()
	}
}

func setButton(b *button, text string, lit bool, importance widget.Importance) {
	if b.Text != text || b.lit != lit || b.Importance != importance {
		b.Text = text
		b.lit = lit
		b.Importance = importance
		b.Refresh()
	}
}

func setLit(b *button, lit bool) { setButton(b, b.Text, lit, b.Importance) }

func setLabel(b *button, text string) { setButton(b, text, b.lit, b.Importance) }

func setIcon(b *button, i icon) {
	if b.Icon != i {
		b.SetIcon(i)
	}
}

func setEnabled(b *button, enabled bool) {
	switch {
	case enabled && b.Disabled():
		b.Enable()
	case !enabled && !b.Disabled():
		b.Disable()
	}
}

func setPlaying(b *button, playing bool) {
	if playing {
		setIcon(b, pauseIcon)
		setLabel(b, "Pause")
		return
	}
	setIcon(b, playIcon)
	setLabel(b, "Play")
}

// setVisible also lays out again the containers round the object.
func setVisible(o fyne.CanvasObject, visible bool, around ...fyne.CanvasObject) {
	if o.Visible() == visible {
		return
	}
	if visible {
		o.Show()
	} else {
		o.Hide()
	}
	for _, c := range around {
		c.Refresh()
	}
}

// atLeast gives an object a least size.
func atLeast(width, height float32, o fyne.CanvasObject) *fyne.Container {
	strut := canvas.NewRectangle(nil)
	strut.SetMinSize(fyne.NewSize(width, height))
	return container.NewStack(strut, o)
}

// inset leaves a margin round an object.
func inset(across, down float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(fynelayout.NewCustomPaddedLayout(down, down, across, across), o)
}

// scrolling lets a form be taller than its panel.
func scrolling(o fyne.CanvasObject) fyne.CanvasObject { return container.NewVScroll(inset(gap, 4, o)) }

// inRow sets objects side by side, close together.
func inRow(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(fynelayout.NewCustomPaddedHBoxLayout(2), objects...)
}

// inColumn sets objects below each other, close together.
func inColumn(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(fynelayout.NewCustomPaddedVBoxLayout(2), objects...)
}

// upright returns a short line that parts the groups of a row.
func upright() fyne.CanvasObject { return inset(5, 5, widget.NewSeparator()) }

func textWidth(text string, size float32, bold bool) float32 {
	width := fyne.MeasureText(text, size, fyne.TextStyle{Bold: bold}).Width
	return float32(math.Ceil(float64(width)))
}

// shortened returns as much of a text as fits a width.
func shortened(text string, width, size float32, bold bool) string {
	if textWidth(text, size, bold) <= width {
		return text
	}
	letters := []rune(text)
	cut := func(end int) string { return strings.TrimSpace(string(letters[:end])) + "…" }
	tooLong := sort.Search(len(letters), func(end int) bool { return textWidth(cut(end), size, bold) > width })
	if tooLong == 0 {
		return ""
	}
	return cut(tooLong - 1)
}

func paragraph(text string, importance widget.Importance) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord, Importance: importance}
}

// hint returns a paragraph in small type.
func hint(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord, SizeName: theme.SizeNameCaptionText}
}

func heading(text string) *widget.Label {
	return &widget.Label{Text: text, TextStyle: fyne.TextStyle{Bold: true}}
}

// oneLine returns a label that cuts a long text short.
func oneLine() *widget.Label { return &widget.Label{Truncation: fyne.TextTruncateEllipsis} }

// problemLabel says what is wrong with an input, and takes no room while nothing is.
type problemLabel struct {
	label  *widget.Label
	around fyne.CanvasObject
}

func newProblemLabel(around fyne.CanvasObject) *problemLabel {
	p := &problemLabel{label: paragraph("", widget.DangerImportance), around: around}
	p.label.Hide()
	return p
}

func (p *problemLabel) report(err error) {
	if err != nil {
		p.label.SetText(sentence(err))
	}
	setVisible(p.label, err != nil, p.around)
}
