package ui

import (
	"context"
	"errors"
	"strings"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/gpu"
	"fieldlab/internal/devices"
	"fieldlab/internal/formats"
	"fieldlab/internal/lessons"
	"fieldlab/internal/render"
)

// lessonItems returns a menu item for each lesson, which opens it in a window of its own.
func (l *lab) lessonItems() []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, lesson := range lessons.All() {
		items = append(items, fyne.NewMenuItem(lesson.Title, func() {
			page := newLessonPage(l, lesson)
			page.window.Show()
			page.start()
		}))
	}
	return items
}

// lessonPage is the window of a lesson: the explanation, the code and the controls above, and the results below.
type lessonPage struct {
	*tasks
	lesson   lessons.Lesson
	window   fyne.Window
	controls *lessonControls
	device   *widget.Select
	run      *button
	export   *button
	views    *lessonViews
	status   *widget.Label

	result *lessons.Result    // of the latest run that finished
	cancel context.CancelFunc // ends the run in progress; nil if there is none
	turn   sync.Mutex         // makes a run wait for a cancelled one, which would disturb its timing
}

func newLessonPage(l *lab, lesson lessons.Lesson) *lessonPage {
	p := &lessonPage{tasks: newTasks(l.ctx, l.do), lesson: lesson, window: l.app.NewWindow("Lesson: " + lesson.Title)}
	p.views = newLessonViews(p.tasks, func() bool { return l.dark })
	p.window.SetOnClosed(p.stop)
	p.window.Canvas().SetOnTypedKey(func(key *fyne.KeyEvent) { escapeDialog(p.window.Canvas(), key) })
	p.window.Canvas().AddShortcut(command{key: "Ctrl+W"}.shortcut(), func(fyne.Shortcut) { p.window.Close() })

	p.controls = newLessonControls(lesson.Parameters, p.start)
	p.device = widget.NewSelect([]string{devices.Auto, devices.CPU}, func(string) { p.start() })
	p.device.Selected = devices.Auto
	p.run = newIconButton("Run", theme.MediaPlayIcon(), p.startOrStop)
	p.run.Importance = widget.HighImportance
	p.export = newIconButton("Export", theme.DocumentSaveIcon(), func() {
		widget.ShowPopUpMenuAtRelativePosition(fyne.NewMenu("", p.exportItems()...), p.window.Canvas(), fyne.NewPos(0, p.export.Size().Height), p.export)
	})
	p.export.Disable()
	p.status = &widget.Label{Truncation: fyne.TextTruncateEllipsis}

	title := &widget.Label{Text: lesson.Title, SizeName: theme.SizeNameSubHeadingText, TextStyle: fyne.TextStyle{Bold: true}}
	actions := container.NewCenter(container.NewHBox(widget.NewLabel("Device"), p.device, p.run, p.export))
	explanation := widget.NewRichTextFromMarkdown(lesson.Explanation)
	explanation.Wrapping = fyne.TextWrapWord
	code := container.NewGridWithColumns(2, lessonListing(lesson.Wrong, theme.ColorNameError), lessonListing(lesson.Right, theme.ColorNamePrimary))
	top := container.NewBorder(container.NewHBox(title, layout.NewSpacer(), actions), nil, nil, container.NewVBox(code, p.controls.box), lessonProse(explanation, 9))
	p.window.SetContent(container.NewBorder(top, p.status, nil, nil, p.views.box))
	p.window.Resize(fyne.NewSize(1260, 680))
	return p
}

// lessonProse gives wrapped text room for so many lines. Left to itself, it would stretch the window before it knew its width.
func lessonProse(text fyne.CanvasObject, lines float32) fyne.CanvasObject {
	scroll := container.NewVScroll(text)
	scroll.SetMinSize(fyne.NewSize(300, lines*fyne.MeasureText("M", theme.TextSize(), fyne.TextStyle{}).Height+2*theme.InnerPadding()))
	return scroll
}

// lessonListing shows some lines of a kernel under a coloured caption.
func lessonListing(l lessons.Listing, colour fyne.ThemeColorName) fyne.CanvasObject {
	code := strings.ReplaceAll(l.Code, "_", "\u02cd") // Fyne clips an underscore away, and this low line sits higher
	return widget.NewRichText(
		&widget.TextSegment{Text: l.Caption, Style: widget.RichTextStyle{ColorName: colour, TextStyle: fyne.TextStyle{Bold: true}}},
		&widget.TextSegment{Text: code, Style: widget.RichTextStyleCodeBlock})
}

func (p *lessonPage) report(text string, importance widget.Importance) {
	p.status.Importance = importance
	p.status.SetText(text)
}

// setRunning notes how to cancel the run in progress, and cancels the one before.
func (p *lessonPage) setRunning(cancel context.CancelFunc) {
	if p.cancel != nil {
		p.cancel()
	}
	if p.cancel = cancel; cancel == nil {
		p.run.Text, p.run.Icon = "Run", theme.MediaPlayIcon()
	} else {
		p.run.Text, p.run.Icon = "Stop", theme.MediaStopIcon()
	}
	p.run.Refresh()
}

func (p *lessonPage) startOrStop() {
	if p.cancel == nil {
		p.start()
		return
	}
	p.setRunning(nil)
	p.fail(errors.New("stopped"))
}

func (p *lessonPage) fail(err error) {
	text := err.Error() + "."
	if p.result != nil {
		text += " The pictures are of the previous run."
	}
	p.report("Not run: "+text, widget.DangerImportance)
}

// start runs the lesson in the background, in place of any run in progress.
func (p *lessonPage) start() {
	ctx, cancel := context.WithCancel(p.ctx)
	device, settings := p.device.Selected, p.controls.settings()
	p.setRunning(cancel)
	p.report("Running…", widget.MediumImportance)
	p.background(func() func() {
		p.turn.Lock()
		defer p.turn.Unlock()
		result, err := p.lesson.Run(ctx, device, settings)
		gpus, _ := gpu.Devices() // the result says why there are none
		return func() {
			if ctx.Err() == nil {
				p.finish(result, err, len(gpus))
			}
		}
	})
}

func (p *lessonPage) finish(result *lessons.Result, err error, gpus int) {
	p.setRunning(nil)
	p.device.Options = []string{devices.Auto, devices.CPU}
	for k := range gpus {
		p.device.Options = append(p.device.Options, devices.Numbered(k))
	}
	if err != nil {
		p.fail(err)
		return
	}
	p.result = result
	p.views.show(result.Views)
	p.export.Enable()
	p.report(result.Hardware, widget.MediumImportance)
}

// exportItems returns a menu item for each thing that the latest result can be saved as.
func (p *lessonPage) exportItems() []*fyne.MenuItem {
	result, view := p.result, p.views.shown()
	item := func(label, suffix string, extensions []string, save func(ctx context.Context, path string) error) *fyne.MenuItem {
		return fyne.NewMenuItem(label+"…", func() {
			askPath(p.window, label, p.lesson.Name+suffix, extensions, func(path string) { p.save(path, save) })
		})
	}
	items := []*fyne.MenuItem{
		item("These pictures", ".png", render.Pictures, func(ctx context.Context, path string) error { return result.SaveViews(ctx, path, view) }),
		item("All pictures", ".pdf", render.Pictures, func(ctx context.Context, path string) error { return result.SaveViews(ctx, path, result.Views...) }),
		item("Table", ".csv", formats.Readable, result.SaveTable),
	}
	for _, f := range result.Fields {
		items = append(items, item("The field “"+f.Name+"”", "-"+f.Name+".dat", lessons.Extensions, func(ctx context.Context, path string) error { return result.Save(ctx, path, f.Name) }))
	}
	return items
}

func (p *lessonPage) save(path string, write func(ctx context.Context, path string) error) {
	p.report("Saving "+path+"…", widget.MediumImportance)
	hardware := p.result.Hardware
	p.background(func() func() {
		err := write(p.ctx, path)
		return func() {
			if err != nil {
				p.report("Not saved: "+err.Error(), widget.DangerImportance)
			} else {
				p.report("Saved "+path+". "+hardware, widget.MediumImportance)
			}
		}
	})
}
