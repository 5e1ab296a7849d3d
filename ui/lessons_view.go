package ui

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/lessons"
	"fieldlab/internal/render"
)

const stillTime = time.Second / 3

// lessonViews shows the results of a lesson, one view at a time: a finding above its pictures, and the controls of a film.
type lessonViews struct {
	tasks   *tasks
	box     fyne.CanvasObject
	tabs    *fyne.Container
	finding *widget.Label
	picture *picture

	transport *fyne.Container
	play      *button
	scrubber  *widget.Slider
	caption   *widget.Label

	views           []lessons.View
	selected, still int
	playing, due    bool
}

func newLessonViews(t *tasks, dark func() bool) *lessonViews {
	v := &lessonViews{tasks: t, tabs: container.NewHBox(), finding: paragraph("", widget.MediumImportance), caption: widget.NewLabel("")}
	v.picture = newPicture(t, fyne.NewSize(600, 200), func() (render.Drawing, render.Style) {
		size := v.picture.Size()
		return v.drawing(), render.Style{Dark: dark(), Em: float64(max(min(size.Width/105, size.Height/24), 10))}
	})
	v.play = newIconButton("Play", theme.MediaPlayIcon(), v.togglePlay)
	v.scrubber = &widget.Slider{Max: 1, Step: 1, OnChanged: func(still float64) {
		v.still, v.playing = int(still), false
		v.refresh()
	}}
	v.transport = container.NewBorder(nil, nil, container.NewHBox(widget.NewSeparator(), atLeast(78, 0, v.play)), atLeast(90, 0, v.caption), v.scrubber)
	v.transport.Hide()
	bar := container.NewBorder(nil, nil, v.tabs, nil, v.transport)
	v.box = container.NewBorder(container.NewVBox(widget.NewSeparator(), atLeast(0, v.transport.MinSize().Height, bar), lessonProse(v.finding, 2)), nil, nil, nil, v.picture)
	return v
}

func (v *lessonViews) current() lessons.View { return v.views[v.selected] }

// shown returns the current view with the pictures that are on the screen, which in a film are those of one still.
func (v *lessonViews) shown() lessons.View {
	view := v.current()
	if view.Film != nil {
		view.Title, view.Panels = view.Film[v.still].Title, view.Film[v.still].Panels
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
		v.tabs.Add(newButton(views[k].Title, func() { v.open(k) }))
	}
	v.views = views
	v.open(v.selected)
}

// open shows a view, and starts its film if it has one.
func (v *lessonViews) open(view int) {
	v.selected, v.still = view, 0
	v.playing = len(v.current().Film) > 1
	v.refresh()
}

func (v *lessonViews) togglePlay() {
	if v.playing = !v.playing; v.playing && v.still == len(v.current().Film)-1 {
		v.still = 0
	}
	v.refresh()
}

func (v *lessonViews) advance() {
	if v.due = false; v.playing {
		last := len(v.current().Film) - 1
		v.still = min(v.still+1, last)
		v.playing = v.still < last
		v.refresh()
	}
}

func (v *lessonViews) refresh() {
	view := v.current()
	for k, tab := range v.tabs.Objects {
		setButton(tab.(*button), v.views[k].Title, k == v.selected, widget.LowImportance)
	}
	setText(v.finding, render.Typeset(view.Finding))
	if setVisible(v.transport, len(view.Film) > 1); v.transport.Visible() {
		setPlaying(v.play, v.playing)
		setText(v.caption, view.Film[v.still].Title)
		v.scrubber.Max, v.scrubber.Value = float64(len(view.Film)-1), float64(v.still)
	}
	if v.box.Refresh(); v.playing && !v.due {
		v.due = true
		v.tasks.after(stillTime, v.advance)
	}
}
