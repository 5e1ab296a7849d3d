package ui

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/formats"
	"fieldlab/internal/lessons"
	"fieldlab/internal/render"
)

// saver writes something to a file.
type saver func(ctx context.Context, path string) error

// showExports drops a menu of all that the latest result can be saved as.
func (p *lessonPage) showExports() {
	result := p.result
	pictures := func(views ...lessons.View) saver {
		return func(ctx context.Context, path string) error { return result.SaveViews(ctx, path, views...) }
	}
	menu := fyne.NewMenu("",
		p.exportItem("These pictures", ".png", render.Pictures, pictures(p.views.shown())),
		p.exportItem("All pictures", ".pdf", render.Pictures, pictures(result.Views...)),
		p.exportItem("Table", ".csv", formats.Tables, result.SaveTable),
	)
	for _, f := range result.Fields {
		write := func(ctx context.Context, path string) error { return result.Save(ctx, path, f.Name) }
		item := p.exportItem("The field “"+f.Name+"”", "-"+f.Name+".dat", lessons.Extensions, write)
		menu.Items = append(menu.Items, item)
	}
	below := fyne.NewPos(0, p.export.Size().Height)
	widget.ShowPopUpMenuAtRelativePosition(menu, p.window.Canvas(), below, p.export)
}

func (p *lessonPage) exportItem(label, suffix string, extensions []string, write saver) *fyne.MenuItem {
	return fyne.NewMenuItem(label+"…", func() {
		p.dialogs.askPath(label, p.lesson.Name+suffix, extensions, func(path string) { p.save(path, write) })
	})
}

func (p *lessonPage) save(path string, write saver) {
	p.report("Saving "+path+"…", widget.MediumImportance)
	hardware := p.result.Hardware
	p.tasks.Background(func() func() {
		if err := write(p.tasks.Context(), path); err != nil {
			return func() { p.report("Not saved: "+err.Error(), widget.DangerImportance) }
		}
		return func() { p.report("Saved "+path+". "+hardware, widget.MediumImportance) }
	})
}
