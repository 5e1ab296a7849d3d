package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/document"
	"fieldlab/internal/formats"
	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
)

var layoutLabels = map[string]string{
	formats.List:     "A list, with a point in each row",
	formats.Matrix:   "A matrix of values",
	formats.Labelled: "A labelled matrix: x above, y beside",
}

func layoutLabel(layout string) string { return layoutLabels[layout] }

func columnLabel(c formats.Column) string {
	if c.Key == "" {
		return "Choose one"
	}
	return c.String()
}

// importPanel shows the start of a text file beside the field that a choice of layout and column makes of it.
type importPanel struct {
	tasks *workspace.Tasks
	path  string
	ready func(ok bool) // is told whether there is a result

	box       *fyne.Container
	layout    *picker[string]
	column    *picker[formats.Column]
	columnRow fyne.CanvasObject
	text      *widget.Label
	outcome   *widget.Label
	picture   *picture

	choice formats.Choice    // the latest
	result document.Document // without Data while there is none
}

func newImportPanel(tasks *workspace.Tasks, settings *workspace.Settings, path string) *importPanel {
	p := &importPanel{tasks: tasks.Child(), path: path}
	p.layout = newPicker(" ", layoutLabel, func(layout string) { p.try(formats.Choice{Layout: layout}) })
	p.column = newPicker(" ", columnLabel, func(c formats.Column) {
		p.try(formats.Choice{Layout: p.choice.Layout, Column: c.Key})
	})
	p.columnRow = labelled("Column", p.column)
	p.text = &widget.Label{TextStyle: fyne.TextStyle{Monospace: true}, SizeName: theme.SizeNameCaptionText}
	p.outcome = paragraph("", widget.MediumImportance)
	p.picture = newPicture(p.tasks, fyne.NewSize(400, 300), func() (render.Drawing, render.Style) {
		return p.drawing(), render.Style{Dark: settings.Dark, Em: textSize - 1}
	})
	choices := container.NewVBox(labelled("Layout", p.layout), p.columnRow, widget.NewSeparator())
	left := atLeast(430, 0, container.NewBorder(choices, nil, nil, nil, container.NewScroll(p.text)))
	below := atLeast(0, 84, container.NewVScroll(p.outcome))
	p.box = container.NewBorder(nil, below, left, nil, p.picture)
	return p
}

func (p *importPanel) drawing() render.Drawing {
	data := p.result.Data
	if data == nil {
		return nil
	}
	return lazy(func() render.Drawing { return render.OfField(data, "") })
}

// try reads the file with a choice, in the background.
func (p *importPanel) try(choice formats.Choice) {
	p.choice = choice
	p.show(document.Document{}, "Reading…", widget.MediumImportance)
	p.tasks.Background(func() func() {
		offer, _ := formats.Inspect(p.path, choice) // where this fails, so does the reading
		d, err := document.OpenField(p.path, choice)
		return func() {
			if choice != p.choice {
				return
			}
			p.showOffer(offer)
			if err != nil {
				reason := workspace.Sentence(withoutPath(err.Error(), p.path))
				p.show(document.Document{}, reason, widget.WarningImportance)
				return
			}
			p.show(d, account(d.Origin), widget.MediumImportance)
		}
	})
}

func (p *importPanel) show(result document.Document, outcome string, importance widget.Importance) {
	p.result = result
	p.outcome.Importance = importance
	p.outcome.SetText(outcome)
	p.picture.redraw()
	p.ready(result.Data != nil)
}

func (p *importPanel) showOffer(offer formats.Offer) {
	setText(p.text, strings.Join(clipped(offer.Lines), "\n"))
	p.layout.show(offer.Layout, offer.Layouts)
	var taken formats.Column
	var likely, spare []formats.Column
	for _, c := range offer.Columns {
		if c.Key == offer.Column {
			taken = c
		}
		if c.Spare {
			spare = append(spare, c)
		} else {
			likely = append(likely, c)
		}
	}
	p.column.show(taken, slices.Concat(likely, spare))
	setVisible(p.columnRow, len(offer.Columns) > 0, p.box)
}

// clipped cuts long lines short, since each becomes a texture, and a row of a matrix can be longer than any.
func clipped(lines []string) []string {
	const most = 160
	var short []string
	for _, line := range lines {
		letters := []rune(line)
		if len(letters) > most {
			line = string(letters[:most]) + "…"
		}
		short = append(short, line)
	}
	return short
}
