package ui

import (
	"context"
	"errors"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	fynelayout "fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/devices"
	"fieldlab/internal/lessons"
	"fieldlab/internal/workspace"
)

// lessonPage is the window of a lesson: the explanation, the code and the controls above, and the results below.
type lessonPage struct {
	tasks   *workspace.Tasks
	lesson  lessons.Lesson
	window  fyne.Window
	dialogs *dialogs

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

func newLessonPage(app fyne.App, tasks *workspace.Tasks, s *workspace.Settings, lesson lessons.Lesson) *lessonPage {
	window := app.NewWindow("GPU lesson: " + lesson.Title)
	p := &lessonPage{
		tasks:   tasks.Child(),
		lesson:  lesson,
		window:  window,
		dialogs: &dialogs{window: window, settings: s},
		status:  oneLine(),
	}
	p.views = newLessonViews(p.tasks, s)
	p.controls = newLessonControls(lesson.Parameters, p.start)
	p.device = widget.NewSelect([]string{devices.Auto, devices.CPU}, func(string) { p.start() })
	p.device.Selected = devices.Auto
	p.run = newIconButton("Run", theme.MediaPlayIcon(), p.startOrStop)
	p.run.Importance = widget.HighImportance
	p.export = newIconButton("Export", theme.DocumentSaveIcon(), p.showExports)
	p.export.Disable()

	window.SetOnClosed(p.tasks.Stop)
	window.Canvas().SetOnTypedKey(func(e *fyne.KeyEvent) { escapeDialog(window.Canvas(), e) })
	window.Canvas().AddShortcut(key("Ctrl+W").shortcut(), func(fyne.Shortcut) { window.Close() })
	window.SetContent(container.NewBorder(p.arrangeTop(), p.status, nil, nil, p.views.box))
	window.Resize(fyne.NewSize(1260, 680))
	return p
}

func (p *lessonPage) arrangeTop() fyne.CanvasObject {
	title := heading(p.lesson.Title)
	title.SizeName = theme.SizeNameSubHeadingText
	actions := container.NewHBox(widget.NewLabel("Device"), p.device, p.run, p.export)
	header := container.NewHBox(title, fynelayout.NewSpacer(), container.NewCenter(actions))
	explanation := newProse(p.lesson.Explanation)
	code := container.NewGridWithColumns(2,
		lessonListing(p.lesson.Wrong, theme.ColorNameError),
		lessonListing(p.lesson.Right, theme.ColorNamePrimary),
	)
	return container.NewBorder(header, nil, nil, container.NewVBox(code, p.controls.box), lessonProse(explanation, 10))
}

// lessonProse gives wrapped text room for so many lines.
// Left to itself, it would stretch the window before it knew its width.
func lessonProse(text fyne.CanvasObject, lines float32) fyne.CanvasObject {
	lineHeight := fyne.MeasureText("M", theme.TextSize(), fyne.TextStyle{}).Height
	scroll := container.NewVScroll(text)
	scroll.SetMinSize(fyne.NewSize(300, lines*lineHeight+2*theme.InnerPadding()))
	return scroll
}

// lessonListing shows some lines of a kernel under a coloured caption.
func lessonListing(l lessons.Listing, colour fyne.ThemeColorName) fyne.CanvasObject {
	captionStyle := widget.RichTextStyle{ColorName: colour, TextStyle: fyne.TextStyle{Bold: true}}
	return widget.NewRichText(
		&widget.TextSegment{Text: l.Caption, Style: captionStyle},
		&widget.TextSegment{Text: l.Code, Style: widget.RichTextStyleCodeBlock},
	)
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
	p.cancel = cancel
	if cancel == nil {
		p.run.Icon = theme.MediaPlayIcon()
		p.run.SetText("Run")
		return
	}
	p.run.Icon = theme.MediaStopIcon()
	p.run.SetText("Stop")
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
	ctx, cancel := context.WithCancel(p.tasks.Context())
	device := p.device.Selected
	settings := p.controls.settings()
	p.setRunning(cancel)
	p.report("Running…", widget.MediumImportance)
	p.tasks.Background(func() func() {
		p.turn.Lock()
		defer p.turn.Unlock()
		result, err := p.lesson.Run(ctx, device, settings)
		gpus, _ := devices.Cards() // the result says why there are none
		return func() {
			if ctx.Err() == nil {
				p.offerGPUs(len(gpus))
				p.finish(result, err)
			}
		}
	})
}

func (p *lessonPage) offerGPUs(count int) {
	p.device.Options = []string{devices.Auto, devices.CPU}
	for k := range count {
		p.device.Options = append(p.device.Options, devices.Numbered(k))
	}
}

func (p *lessonPage) finish(result *lessons.Result, err error) {
	p.setRunning(nil)
	if err != nil {
		p.fail(err)
		return
	}
	p.result = result
	p.views.show(result.Views)
	p.export.Enable()
	p.report(result.Hardware, widget.MediumImportance)
}
