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
	changed    func()
	box        *fyne.Container
	entries    map[string]*textField
	checks     map[string]*widget.Check // by the key of a switch, or the name of a choice
}

// newLessonControls calls changed after Enter, or a click on a box.
func newLessonControls(parameters []lessons.Parameter, changed func()) *lessonControls {
	c := &lessonControls{
		parameters: parameters,
		changed:    changed,
		entries:    map[string]*textField{},
		checks:     map[string]*widget.Check{},
	}
	typed := container.NewHBox()
	ticked := container.NewHBox()
	for _, p := range parameters {
		switch p.Kind {
		case lessons.Switch:
			ticked.Add(c.newCheck(p.Label, p.Key, p.Needs, p.Default == "true"))
		case lessons.Choices:
			ticked.Add(widget.NewLabel(p.Label))
			for _, option := range p.Options {
				ticked.Add(c.newCheck(option.Label, option.Name, p.Needs, option.Name == p.Default))
			}
		default:
			typed.Add(widget.NewLabel(p.Label))
			typed.Add(c.newEntry(p))
		}
	}
	c.box = container.NewVBox(typed, ticked)
	return c
}

// newCheck returns a box that, when it is ticked, also ticks the one that it needs.
func (c *lessonControls) newCheck(label, name, needs string, on bool) *widget.Check {
	check := &widget.Check{Text: label, Checked: on}
	check.OnChanged = func(on bool) {
		needed := c.checks[needs]
		if on && needed != nil && !needed.Checked {
			needed.SetChecked(true) // which reports the change
			return
		}
		c.changed()
	}
	c.checks[name] = check
	return check
}

func (c *lessonControls) newEntry(p lessons.Parameter) fyne.CanvasObject {
	e := newTextField()
	e.Text = p.Default
	e.OnSubmitted = func(string) { c.changed() }
	c.entries[p.Key] = e
	width := float32(66)
	switch {
	case p.Kind == lessons.Gaussians:
		e.PlaceHolder = "x, y, variance; …"
		width = 170
	case p.Kind != lessons.Real && p.Max >= 1e5:
		width = 110
	}
	return container.NewGridWrap(fyne.NewSize(width, e.MinSize().Height), e)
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
