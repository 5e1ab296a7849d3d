package ui

import (
	"context"
	"io"
	"strings"

	"fyne.io/fyne/v2"

	"fieldlab/internal/formats"
	"fieldlab/internal/notebook"
	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
)

func (p *notebookPanel) exports() []*fyne.MenuItem {
	return []*fyne.MenuItem{
		{Label: "Copy the table", Action: p.copyTable},
		{Label: "Export the table…", Action: p.exportTable},
		{Label: "Export the plot…", Action: p.exportPlot, Disabled: p.plot == nil},
	}
}

// sheet returns a function that writes every column as the table is now, with those on show first.
func (p *notebookPanel) sheet(separator rune) func(io.Writer) error {
	table := p.book.Table
	var first []notebook.Quantity
	if p.plot != nil {
		first = p.plot.Shown()
	}
	return func(w io.Writer) error { return table.WriteSheet(w, table.Everything(first), separator) }
}

func (p *notebookPanel) copyTable() {
	var text strings.Builder
	_ = p.sheet('\t')(&text) // a builder cannot fail
	fyne.CurrentApp().Clipboard().SetContent(text.String())
	p.notices.Tell("The table is on the clipboard", workspace.Success)
}

func (p *notebookPanel) exportTable() {
	write := p.sheet(',')
	p.exporter.saveAs("-table", []string{".csv"}, func(ctx context.Context, path string) error {
		return formats.Write(ctx, path, write)
	})
}

func (p *notebookPanel) exportPlot() {
	plot := *p.plot
	plot.Title = p.draft.Scene().Title
	p.exporter.saveAs("-plot", render.Pictures, func(ctx context.Context, path string) error {
		return render.DefaultPage.Save(ctx, path, plot.Drawing(), "")
	})
}
