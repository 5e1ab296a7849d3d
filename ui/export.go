package ui

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/export"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
)

// exporter writes figures and data from the run.
type exporter struct {
	tasks    *workspace.Tasks
	draft    *workspace.Draft
	run      *workspace.Run
	listen   *workspace.Listen
	display  *workspace.Display
	settings *workspace.Settings
	notices  *workspace.Notices
	dialogs  *dialogs
}

// newOrder returns the order for a figure of the view or, if the scene has no result, tells the user why.
func (x *exporter) newOrder() (order workspace.Order, ok bool) {
	result, err := x.run.Result()
	if err != nil {
		x.dialogs.alert(fmt.Errorf("there is nothing to export, because %w", err))
		return order, false
	}
	order = workspace.NewOrder(result, x.display)
	order.History = x.run.Status.History
	order.Pitch = x.listen.Pitch
	return order, true
}

func (x *exporter) showDialog() { x.showDialogOn(workspace.Figure) }

// showDialogOn starts with some content chosen.
func (x *exporter) showDialogOn(content workspace.Content) {
	x.showDialogAbout(workspace.Subject{Content: content})
}

func (x *exporter) showDialogAbout(subject workspace.Subject) {
	order, ok := x.newOrder()
	if !ok {
		return
	}
	order.Choose(subject)
	x.ask(order)
}

// ask shows the dialog, in which an order is edited and then written.
func (x *exporter) ask(order workspace.Order) *orderPanel {
	_ = order.Settle() // a new order has no value that could be wrong
	x.run.SetPlaying(false)
	panel := x.newOrderPanel(order)
	askPath := func() {
		panel.preview.cancel()
		order := panel.order
		name := order.FileName(x.draft.BaseName())
		x.dialogs.askPath("Export", name, order.Extensions(), func(path string) { x.write(order, path) })
	}
	cancel := answer{"Cancel", func() { panel.preview.cancel() }}
	x.dialogs.ask("Export", panel.box, nil, cancel, answer{"Export…", askPath})
	return panel
}

// saveAs asks for a file, and then writes it in the background.
func (x *exporter) saveAs(suffix string, extensions []string, write func(ctx context.Context, path string) error) {
	x.dialogs.askPath("Export", x.draft.BaseName()+suffix+extensions[0], extensions, func(path string) {
		x.tasks.Background(func() func() {
			if err := write(x.tasks.Context(), path); err != nil {
				return with(x.dialogs.alert, err)
			}
			return func() { x.notices.Tell("Wrote "+path, workspace.Success) }
		})
	})
}

func (x *exporter) saveReadings(rows []workspace.Row) {
	x.saveAs("-readings", []string{".csv"}, func(ctx context.Context, path string) error {
		return workspace.SaveRows(ctx, path, rows)
	})
}

// tableExtensions returns what columns of numbers can be saved as. The first is offered.
func tableExtensions() []string {
	others := slices.DeleteFunc(slices.Clone(export.TableExtensions), func(e string) bool { return e == ".csv" })
	return append([]string{".csv"}, others...)
}

func (x *exporter) saveSurfaceCharge(conductors []frame.ConductorReading) {
	x.saveAs("-surface-charge", tableExtensions(), func(ctx context.Context, path string) error {
		return export.SaveSurfaceCharge(ctx, path, conductors, render.DefaultPage)
	})
}

func (x *exporter) saveShapes(modes []frame.Mode) {
	x.saveAs("-modes", []string{".npy"}, func(ctx context.Context, path string) error {
		return export.SaveShapes(ctx, path, modes)
	})
}

// screenshot saves the view as a figure under the next free name, without asking.
func (x *exporter) screenshot() {
	order, ok := x.newOrder()
	if !ok {
		return
	}
	order.Page.Dark = x.settings.Dark
	for number := 1; ; number++ {
		path := filepath.Join(x.settings.Folder(), fmt.Sprintf("%s-%d.png", x.draft.BaseName(), number))
		if _, err := os.Lstat(path); err != nil {
			x.write(order, path)
			return
		}
	}
}

// write fulfils an order in the background. If that takes a while, it shows its progress and can be cancelled.
func (x *exporter) write(order workspace.Order, path string) {
	ctx, cancel := context.WithCancel(x.tasks.Context())
	var percent atomic.Int64
	hide := func() {}
	x.tasks.After(time.Second/2, func() {
		if ctx.Err() != nil {
			return
		}
		bar := widget.NewProgressBar()
		title := "Writing " + filepath.Base(path)
		hide = x.dialogs.ask(title, atLeast(360, 0, bar), nil, answer{"Cancel", cancel}).Hide
		x.followProgress(ctx, bar, &percent)
	})
	x.tasks.Background(func() func() {
		defer cancel()
		warnings, err := order.Fulfil(ctx, x.run, path, func(share float64) { percent.Store(int64(100 * share)) })
		cancelled := ctx.Err() != nil
		return func() {
			hide()
			switch {
			case err != nil && cancelled:
				x.notices.Tell("The export was cancelled, and nothing was written", workspace.Plain)
			case err != nil:
				x.dialogs.alert(err)
			case len(warnings) > 0:
				faults := strings.Join(warnings, "; and ")
				x.notices.Tell("Wrote "+filepath.Base(path)+", but "+faults, workspace.Warning)
			default:
				x.notices.Tell("Wrote "+path, workspace.Success)
			}
		}
	})
}

func (x *exporter) followProgress(ctx context.Context, bar *widget.ProgressBar, percent *atomic.Int64) {
	if ctx.Err() != nil {
		return
	}
	bar.SetValue(float64(min(percent.Load(), 99)) / 100) // the file has yet to be finished
	x.tasks.After(readoutInterval, func() { x.followProgress(ctx, bar, percent) })
}
