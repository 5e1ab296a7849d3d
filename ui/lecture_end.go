package ui

import (
	"fmt"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/workspace"
)

// scribble is a slide that a lecture has changed.
type scribble struct {
	draft   *workspace.Draft
	saved   func()
	discard func()
	wanted  *checkBox
}

func (s scribble) label() string {
	title := []rune(workspace.OneLine(s.draft.Scene().Title))
	name := s.draft.Document.Name
	if len(title) == 0 || len(title) > 50 {
		return name
	}
	if s.draft.Document.Path == "" {
		return string(title)
	}
	return fmt.Sprintf("%s (%s)", string(title), name)
}

// scribbles returns the slides that have been set aside and, if asked, the open one too.
func (f *files) scribbles(withOpen bool) []scribble {
	var all []scribble
	for _, aside := range f.lecture.Aside {
		drop := with(f.lecture.Drop, aside)
		all = append(all, scribble{draft: aside.Draft, saved: drop, discard: drop})
	}
	if withOpen && f.draft.Scribbled() && f.draft.Unsaved() {
		all = append(all, scribble{draft: f.draft, saved: func() {}, discard: f.draft.DiscardScribbles})
	}
	return all
}

// offerScribbles asks once about all that a lecture has changed, and calls then if that has been saved or given up.
func (f *files) offerScribbles(withOpen bool, then func()) {
	all := f.scribbles(withOpen)
	if len(all) == 0 {
		then()
		return
	}
	list := container.NewVBox()
	for k := range all {
		all[k].wanted = newCheckBox(all[k].label(), nil)
		all[k].wanted.Checked = true
		list.Add(all[k].wanted)
	}
	discard := func() {
		for _, s := range all {
			s.discard()
		}
		then()
	}
	text := widget.NewLabel("Save keeps the scenes that are ticked, and discards the changes to the others.")
	scroll := atLeast(0, min(list.MinSize().Height, 280), container.NewVScroll(list))
	f.dialogs.ask("Save the changes from the lecture?", container.NewVBox(scroll, text), nil,
		dismiss("Not now"),
		answer{"Discard all", discard},
		answer{"Save", func() { f.saveScribbles(all, then) }},
	)
}

// saveScribbles goes through some slides. If the user cancels, or a save fails, the rest stay as they are.
func (f *files) saveScribbles(all []scribble, then func()) {
	if len(all) == 0 {
		then()
		return
	}
	first := all[0]
	if !first.wanted.Checked {
		first.discard()
		f.saveScribbles(all[1:], then)
		return
	}
	ofSlide := *f
	ofSlide.draft = first.draft
	ofSlide.save(func() {
		first.saved()
		f.saveScribbles(all[1:], then)
	})
}
