package ui

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"fieldlab/internal/notebook"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// plotChooser is the line above the notebook's plot: what is plotted against what, a formula, a fit and log axes.
type plotChooser struct {
	book    *workspace.Notebook
	dialogs *dialogs

	columns *fyne.Container
	y, x    *button
	formula *entry
	options *button
	problem *problemLabel

	plotted [2]string // the names along y and x
}

func newPlotChooser(book *workspace.Notebook, d *dialogs, around fyne.CanvasObject) *plotChooser {
	c := &plotChooser{book: book, dialogs: d}
	c.y = newMenuButton(nil, "Choose what is plotted", func() []*fyne.MenuItem {
		return c.columnItems(c.plotted[0], func(e *scene.Experiment, name string) {
			e.Read = []string{name}
			if name != c.plotted[0] { // the formula was for another reading
				e.Formula = ""
			}
		})
	})
	c.x = newMenuButton(nil, "Choose the x axis", func() []*fyne.MenuItem {
		return c.columnItems(c.plotted[1], func(e *scene.Experiment, name string) { e.X = name })
	})
	c.formula = newEntry(c.commitFormula, func() {
		c.problem.report(nil)
		d.window.Canvas().Unfocus()
	})
	c.formula.PlaceHolder = "A formula to check"
	c.options = newMenuButton(nil, "Fit a curve, or use log axes", c.optionItems)
	c.options.Text = "Fit, log"
	against := newCaption("against", colourMuted)
	c.columns = inRow(c.y, atLeast(against.width(), 0, against), c.x)
	c.problem = newProblemLabel(around)
	return c
}

// parts returns them in the order of reading.
func (c *plotChooser) parts() []fyne.CanvasObject {
	return []fyne.CanvasObject{c.columns, c.formula, c.options, c.problem.label}
}

// arrange sets the parts at the top of a panel, in two lines if that is narrow, and returns the height that they take.
func (c *plotChooser) arrange(width float32) float32 {
	const margin = 6
	room := width / 5
	if width < roomForBoth {
		room = (width - 130) / 2
	}
	relabel(c.y, shortened(cmp.Or(c.plotted[0], "a reading"), 1.3*room, textSize, false), c.columns)
	relabel(c.x, shortened(cmp.Or(c.plotted[1], "a parameter"), 0.8*room, textSize, false), c.columns)
	line := c.formula.MinSize().Height
	place(c.columns, margin, 0, c.columns.MinSize().Width, line)
	start := fyne.NewPos(margin+c.columns.Size().Width+4, 0)
	if width < roomForBoth {
		start = fyne.NewPos(2*margin, line)
	}
	end := width - margin - c.options.MinSize().Width
	place(c.formula, start.X, start.Y, end-4-start.X, line)
	place(c.options, end, start.Y, c.options.MinSize().Width, line)
	height := start.Y + line
	if !c.problem.label.Visible() {
		return height
	}
	place(c.problem.label, margin, height, width-2*margin, line) // whose lines break at that width
	return height + c.problem.label.MinSize().Height
}

// columnItems returns a menu of all columns, in which each object has a menu of its own.
func (c *plotChooser) columnItems(present string, choose func(*scene.Experiment, string)) []*fyne.MenuItem {
	const mostItems = 24
	chosen := func(name string) { c.book.Change(func(e *scene.Experiment) { choose(e, name) }) }
	var plain, objects []*fyne.MenuItem
	menus := map[string]*fyne.Menu{}
	for _, column := range c.book.Possible().Columns {
		item := &fyne.MenuItem{Label: column.Name, Checked: column.Name == present, Action: with(chosen, column.Name)}
		object, _, isOfObject := strings.Cut(column.Name, ".")
		if !isOfObject {
			plain = append(plain, item)
			continue
		}
		if menus[object] == nil {
			menus[object] = fyne.NewMenu("")
			objects = append(objects, &fyne.MenuItem{Label: object, ChildMenu: menus[object]})
		}
		menus[object].Items = append(menus[object].Items, item)
	}
	items := slices.Concat(plain[:min(len(plain), mostItems)], objects[:min(len(objects), mostItems)])
	typed := fyne.NewMenuItem("A formula of these…", func() { c.askQuantity(present, chosen) })
	return append(items, fyne.NewMenuItemSeparator(), typed)
}

// askQuantity lets the user type a column, or a formula of columns.
func (c *plotChooser) askQuantity(text string, chosen func(string)) {
	input := newTextField()
	input.SetText(text)
	content := container.NewVBox()
	problem := newProblemLabel(content)
	content.Objects = []fyne.CanvasObject{
		hint("Type a column, or a formula of columns, such as 1/gap or top.charge/top.potential."),
		input,
		problem.label,
	}
	take := func() {
		typed := strings.TrimSpace(input.Text)
		if c.book.CheckQuantity(typed) == nil {
			chosen(typed)
			return
		}
		c.askQuantity(typed, chosen)
	}
	body := atLeast(420, 120, content)
	q := c.dialogs.ask("What is to be plotted?", body, input, dismiss("Cancel"), answer{"Plot", take})
	input.OnSubmitted = func(string) { q.usual.Tapped(nil) }
	if text != "" {
		problem.report(c.book.CheckQuantity(text))
	}
}

func (c *plotChooser) commitFormula() {
	text := strings.TrimSpace(c.formula.Text)
	var err error
	if text != "" {
		err = c.book.CheckQuantity(text)
	}
	c.problem.report(err)
	if err != nil {
		return
	}
	c.formula.accept()
	c.book.Change(func(e *scene.Experiment) { e.Formula = text })
}

var (
	fitLabels = map[string]string{"": "No fit", notebook.Line: "Fit a line", notebook.Power: "Fit a power law"}
	logLabels = map[string]string{"": "Linear axes", "x": "Log x axis", "y": "Log y axis", "xy": "Log x and y axes"}
)

func (c *plotChooser) optionItems() []*fyne.MenuItem {
	present := c.book.Experiment()
	fits := choices([]string{"", notebook.Line, notebook.Power}, present.Fit,
		func(fit string) string { return fitLabels[fit] },
		func(fit string) { c.book.Change(func(e *scene.Experiment) { e.Fit = fit }) })
	axes := choices([]string{"", "x", "y", "xy"}, present.Log,
		func(log string) string { return logLabels[log] },
		func(log string) { c.book.Change(func(e *scene.Experiment) { e.Log = log }) })
	return append(append(fits, fyne.NewMenuItemSeparator()), axes...)
}

// refresh takes the plot, which is nil while there is none.
func (c *plotChooser) refresh(plot *notebook.Plot) {
	e := c.book.Experiment()
	c.plotted = [2]string{"", e.X}
	if len(e.Read) > 0 {
		c.plotted[0] = e.Read[0]
	}
	if len(e.Vary) > 0 && e.X == "" {
		c.plotted[1], _, _ = strings.Cut(e.Vary[0], "=")
	}
	if plot != nil {
		c.plotted = [2]string{plot.Y[0].Name, plot.X.Name}
	}
	c.formula.show(e.Formula)
	if c.formula.typed() {
		return
	}
	var err error
	if plot != nil && plot.Formula == nil && e.Formula != "" {
		err = c.book.CheckFormula()
	}
	c.problem.report(err)
}
