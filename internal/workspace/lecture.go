package workspace

import (
	"fmt"
	"slices"

	"fieldlab/internal/autosave"
)

// Lecture turns the pages of a presentation. It never asks about edits: it sets each edited slide aside, with a copy
// on disk, gives it back when the lecture returns there, and has them all to offer at the end.
type Lecture struct {
	Aside []*Aside // the oldest first. They outlast the lecture until they are saved, discarded or opened again

	draft   *Draft
	backup  *Backup
	display *Display
	notices *Notices

	slides  []string // each a path, an example's name or a made-up one
	place   int
	opening string           // the slide that the lecture began on, if that had unsaved work
	madeUp  int              // how many names have been
	pins    map[string][]Pin // by slide
}

// Aside is a slide as it was left.
type Aside struct {
	Draft *Draft
	slide string
	copy  *autosave.Copy
}

// Slide returns the number of the present slide, from 1, and how many there are.
func (l *Lecture) Slide() (number, count int) { return l.place + 1, len(l.slides) }

// Key returns a text that tells the present slide from all others.
func (l *Lecture) Key() string { return l.slides[l.place] }

// Begin starts a lecture on the open document. From here on, its edits are scratch.
func (l *Lecture) Begin() {
	l.slides = slidesAround(l.draft.Document)
	l.place = -1
	l.arriveAt(slideOf(l.draft.Document))
	l.opening = ""
	if l.draft.Unsaved() {
		l.opening = l.Key()
	}
	l.draft.baseline = l.draft.Scene()
	l.draft.Edit(func() {
		l.draft.Editor.Deselect()
		l.draft.Disarm()
		l.display.setPresenting(true)
	})
}

// arriveAt moves to a slide. One that is not part of the lecture joins it, after the present one.
func (l *Lecture) arriveAt(slide string) {
	if slide == "" {
		l.madeUp++
		slide = fmt.Sprint("\x00", l.madeUp) // which no file is called
	}
	if !slices.Contains(l.slides, slide) {
		l.slides = slices.Insert(l.slides, l.place+1, slide)
	}
	l.place = slices.Index(l.slides, slide)
}

func isMadeUp(slide string) bool { return slide[0] == 0 }

// Neighbour returns the scene after (+1) or before (−1) the open one. It skips any that cannot be read, and says why.
func (l *Lecture) Neighbour(direction int) (Opened, bool) {
	slides := l.slides
	place := l.place
	if !l.display.Presenting {
		slides = slidesAround(l.draft.Document)
		place = slices.Index(slides, slideOf(l.draft.Document))
	}
	for k := place + direction; k >= 0 && k < len(slides); k += direction {
		if l.asideOf(slides[k]) != nil {
			return Opened{slide: slides[k]}, true
		}
		o, err := Open(slides[k])
		if err == nil {
			o.slide = slides[k]
			return o, true
		}
		l.notices.Complain(err)
	}
	return Opened{}, false
}

func (l *Lecture) asideOf(slide string) *Aside {
	for _, a := range slices.Backward(l.Aside) {
		if a.slide == slide {
			return a
		}
	}
	return nil
}

// turnTo is told of each document that is to be shown, and returns it as it was left, if it has been set aside.
func (l *Lecture) turnTo(o Opened) Opened {
	slide := o.slide
	if slide == "" {
		slide = slideOf(o.Document)
	}
	if l.display.Presenting {
		l.leaveSlide()
		l.arriveAt(slide)
	}
	a := l.asideOf(slide)
	if a == nil || o.restored {
		return o
	}
	l.forget(a)
	l.backup.takeBack(a.copy)
	return Opened{resumed: a.Draft}
}

// leaveSlide sets the draft aside, unless it can simply be read again. Another view of it is not worth keeping.
func (l *Lecture) leaveSlide() {
	l.draft.Editor.End()
	l.draft.CheckFileExists()
	if !l.draft.Scribbled() {
		l.draft.DiscardScribbles()
	}
	if l.draft.Unsaved() || isMadeUp(l.Key()) {
		l.Aside = append(l.Aside, &Aside{Draft: l.draft.clone(), slide: l.Key(), copy: l.backup.handOver()})
	}
}

// End stops the lecture. If that began on work that is still unsaved, show is called to bring the work back.
func (l *Lecture) End(show func(Opened)) {
	if l.opening != l.Key() && l.asideOf(l.opening) != nil {
		show(Opened{slide: l.opening})
	}
	for _, a := range slices.Clone(l.Aside) {
		if !a.Draft.Unsaved() {
			l.Drop(a)
		}
	}
	l.display.setPresenting(false)
}

func (l *Lecture) forget(a *Aside) {
	l.Aside = slices.DeleteFunc(l.Aside, func(other *Aside) bool { return other == a })
}

// Drop forgets a slide that was set aside, and removes its copy.
func (l *Lecture) Drop(a *Aside) {
	l.forget(a)
	l.notices.Complain(a.copy.Remove())
}

// WriteCopies tries once more to keep the slides safe that were set aside while the disk was full.
func (l *Lecture) WriteCopies() error {
	for _, a := range l.Aside {
		if !a.Draft.Unsaved() {
			continue
		}
		if err := writeCopy(a.copy, workOf(a.Draft)); err != nil {
			return err
		}
	}
	return nil
}

func (l *Lecture) release() {
	for _, a := range l.Aside {
		a.copy.Release()
	}
}
