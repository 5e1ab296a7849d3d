package ui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/lessons"
)

// lessonControls is a row of entries and a row of boxes to tick, for the parameters of a lesson.
type lessonControls struct {
	parameters []lessons.Parameter
	box        *fyne.Container
	entries    map[string]*widget.Entry
	checks     map[string]*widget.Check // by the key of a switch, or the name of a choice
}

// newLessonControls calls changed after Enter, or a click on a box.
func newLessonControls(parameters []lessons.Parameter, changed func()) *lessonControls {
	c := &lessonControls{parameters: parameters, entries: map[string]*widget.Entry{}, checks: map[string]*widget.Check{}}
	typed, ticked := container.NewHBox(), container.NewHBox()
	tick := func(label, name, needs string, on bool) *widget.Check {
		c.checks[name] = &widget.Check{Text: label, Checked: on, OnChanged: func(on bool) {
			if needed := c.checks[needs]; on && needed != nil && !needed.Checked {
				needed.SetChecked(true) // which reports the change
			} else {
				changed()
			}
		}}
		return c.checks[name]
	}
	for _, p := range parameters {
		switch p.Kind {
		case lessons.Switch:
			ticked.Add(tick(p.Label, p.Key, p.Needs, p.Default == "true"))
		case lessons.Choices:
			ticked.Add(widget.NewLabel(p.Label))
			for _, option := range p.Options {
				ticked.Add(tick(option.Label, option.Name, p.Needs, option.Name == p.Default))
			}
		default:
			entry, width := widget.NewEntry(), float32(66)
			switch {
			case p.Kind == lessons.Gaussians:
				entry.PlaceHolder, width = "x, y, variance; …", 170
			case p.Kind != lessons.Real && p.Max >= 1e5:
				width = 110
			}
			entry.Text, entry.OnSubmitted, c.entries[p.Key] = p.Default, func(string) { changed() }, entry
			typed.Add(widget.NewLabel(p.Label))
			typed.Add(container.NewGridWrap(fyne.NewSize(width, entry.MinSize().Height), entry))
		}
	}
	c.box = container.NewVBox(typed, ticked)
	return c
}

// settings returns the controls' values, as the command line would give them.
func (c *lessonControls) settings() (settings []string) {
	for _, p := range c.parameters {
		switch p.Kind {
		case lessons.Switch:
			settings = append(settings, fmt.Sprint(p.Key, "=", c.checks[p.Key].Checked))
		case lessons.Choices:
			settings = append(settings, p.Key+"=none")
			for _, option := range p.Options {
				if c.checks[option.Name].Checked {
					settings = append(settings, p.Key+"="+option.Name)
				}
			}
		default:
			settings = append(settings, p.Key+"="+c.entries[p.Key].Text)
		}
	}
	return settings
}
