package ui

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/lessons"
	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
)

const stillTime = time.Second / 3

// lessonViews shows the results of a lesson, one view at a time:
// a finding above its pictures, and the controls of a film.
type lessonViews struct {
	box     fyne.CanvasObject
	tabs    *fyne.Container
	finding *widget.Label
	picture *picture

	transport *fyne.Container
	play      *button
	scrubber  *widget.Slider
	caption   *widget.Label

	views       []lessons.View
	selected    int
	still       int // of the selected view's film
	playing     bool
	advanceSoon func()
}

func newLessonViews(tasks *workspace.Tasks, settings *workspace.Settings) *lessonViews {
	v := &lessonViews{
		tabs:    container.NewHBox(),
		finding: paragraph("", widget.MediumImportance),
		caption: widget.NewLabel(""),
	}
	v.advanceSoon = tasks.Delayed(stillTime, v.advance)
	v.picture = newPicture(tasks, fyne.NewSize(600, 200), func() (render.Drawing, render.Style) {
		size := v.picture.Size()
		em := max(min(size.Width/105, size.Height/24), 10)
		return v.drawing(), screenStyle(settings.Dark, float64(em))
	})
	v.play = newIconButton("Play", theme.MediaPlayIcon(), v.togglePlay)
	v.scrubber = &widget.Slider{Max: 1, Step: 1, OnChanged: v.scrub}
	buttons := container.NewHBox(widget.NewSeparator(), atLeast(78, 0, v.play))
	v.transport = container.NewBorder(nil, nil, buttons, atLeast(90, 0, v.caption), v.scrubber)
	v.transport.Hide()
	bar := atLeast(0, v.transport.MinSize().Height, container.NewBorder(nil, nil, v.tabs, nil, v.transport))
	top := container.NewVBox(widget.NewSeparator(), bar, lessonProse(v.finding, 2))
	v.box = container.NewBorder(top, nil, nil, nil, v.picture)
	return v
}

func (v *lessonViews) current() lessons.View { return v.views[v.selected] }

// shown returns the current view with the pictures that are on the screen, which in a film are those of one still.
func (v *lessonViews) shown() lessons.View {
	view := v.current()
	if view.Film != nil {
		still := view.Film[v.still]
		view.Title = still.Title
		view.Panels = still.Panels
	}
	return view
}

func (v *lessonViews) drawing() render.Drawing {
	if v.views == nil {
		return nil
	}
	return v.shown()
}

// show takes the views of a new run, which are those of the one before with other pictures.
func (v *lessonViews) show(views []lessons.View) {
	for k := len(v.views); k < len(views); k++ {
		v.tabs.Add(newButton(views[k].Title, with(v.open, k)))
	}
	v.views = views
	v.open(v.selected)
}

// open shows a view, and starts its film if it has one.
func (v *lessonViews) open(view int) {
	v.selected = view
	v.still = 0
	v.playing = len(v.current().Film) > 1
	v.refresh()
}

func (v *lessonViews) lastStill() int { return len(v.current().Film) - 1 }

func (v *lessonViews) togglePlay() {
	v.playing = !v.playing
	if v.playing && v.still == v.lastStill() {
		v.still = 0
	}
	v.refresh()
}

func (v *lessonViews) scrub(still float64) {
	v.still = int(still)
	v.playing = false
	v.refresh()
}

func (v *lessonViews) advance() {
	if !v.playing {
		return
	}
	v.still = min(v.still+1, v.lastStill())
	v.playing = v.still < v.lastStill()
	v.refresh()
}

func (v *lessonViews) refresh() {
	view := v.current()
	for k, tab := range v.tabs.Objects {
		setButton(tab.(*button), v.views[k].Title, k == v.selected, widget.LowImportance)
	}
	setText(v.finding, render.Typeset(view.Finding))
	isFilm := len(view.Film) > 1
	setVisible(v.transport, isFilm)
	if isFilm {
		setPlaying(v.play, v.playing)
		setText(v.caption, view.Film[v.still].Title)
		v.scrubber.Max = float64(v.lastStill())
		v.scrubber.Value = float64(v.still)
	}
	v.box.Refresh()
	if v.playing {
		v.advanceSoon()
	}
}
