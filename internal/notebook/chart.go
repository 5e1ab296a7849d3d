package notebook

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/render"
)

const (
	// distinctColours is how many series can be told apart.
	distinctColours = 6
	// flatShare is the share of their size by which the solver's tolerance may scatter values that are really the same.
	flatShare = 1e-7
)

// Chart plots the first quantity, and any others that have its unit.
func (p Plot) Chart() *render.Chart {
	first := p.Y[0]
	c := charting{Plot: p, sign: 1}
	c.Y = slices.DeleteFunc(slices.Clone(p.Y), func(q Quantity) bool { return q.Unit != first.Unit })
	c.chart = &render.Chart{
		Title:     p.Title,
		X:         render.ChartAxis{Name: p.X.Label, Unit: p.X.Unit, Log: p.LogX},
		Y:         render.ChartAxis{Name: c.yLabel(), Unit: first.Unit, Log: p.LogY},
		WhenEmpty: "No row has values that can be plotted on these axes",
	}
	_, values := finitePairs(valuesOf(p.X, p.Table.Rows), valuesOf(first, p.Table.Rows))
	if signOf(values) != 0 {
		c.chart.Y.Noise = flatShare * floats.Norm(values, math.Inf(1))
	}
	if p.LogY && signOf(values) < 0 {
		c.sign = -1
		c.chart.Y.Name += ", negated"
	}
	p.Wording.Reword(c.chart)
	c.addAll(p.groups())
	return c.chart
}

// Drawing is [Plot.Chart] with a further chart below for each further unit.
func (p Plot) Drawing() render.Drawing {
	var charts render.Stack
	for len(p.Y) > 0 {
		chart := p.Chart()
		chart.Upright = true
		charts = append(charts, chart)
		p.dropChart()
	}
	return charts
}

// dropChart leaves only what [Plot.Chart] does not draw: the quantities in other units than the first.
func (p *Plot) dropChart() {
	unit := p.Y[0].Unit
	p.Y = slices.DeleteFunc(slices.Clone(p.Y), func(q Quantity) bool { return q.Unit == unit })
	p.Title = ""
	p.Wording.Value = ""
	p.Formula = nil
	p.Fit = ""
}

// charting is a plot on its way to a chart.
type charting struct {
	Plot
	chart   *render.Chart
	sign    float64 // −1 where a log axis shows values that are all negative
	colours int     // that have been used
	hidden  int     // points that have no place on the axes
}

func (c *charting) yLabel() string {
	if len(c.Y) > 1 {
		return "Readings"
	}
	return c.Y[0].Label
}

func (c *charting) addAll(groups []group) {
	if c.Fit != "" {
		for k, g := range groups {
			c.addFit(g, k)
		}
	}
	if c.Formula != nil {
		derived := c.Table.derivations()
		for _, g := range groups {
			c.addFormula(g, derived)
		}
		last := len(c.chart.Series) - 1
		c.chart.Series[last].Name = c.Formula.Label // the curves look alike, so the legend names one
		c.say("", agreement(c.Deviation()))
	}
	for _, y := range c.Y {
		for _, g := range groups {
			c.addPoints(g, y)
		}
	}
	if c.colours > distinctColours { // a legend would give several series the same colour
		c.unname()
		c.say("", fmt.Sprintf("the %d series are too many to name", c.colours))
	}
	if c.hidden > 0 {
		const format = "%d of the %d points cannot be shown, having no value or none that suits the axes"
		c.say("", fmt.Sprintf(format, c.hidden, len(c.Y)*len(c.Table.Rows)))
	}
}

func (c *charting) unname() {
	for k, s := range c.chart.Series {
		if s.Points {
			c.chart.Series[k].Name = ""
		}
	}
}

// say adds a finding about the rows of a group, or about all of them.
func (c *charting) say(groupName, phrase string) {
	if groupName != "" {
		phrase = "with " + groupName + ", " + phrase
	}
	c.chart.Findings = append(c.chart.Findings, render.Typeset(capitalised(phrase))+".")
}

func (c *charting) addPoints(g group, y Quantity) {
	s := render.Series{Name: render.Typeset(g.name), Colour: c.colours, Points: true}
	c.colours++
	if len(c.Y) > 1 {
		s.Name = strings.TrimSuffix(y.Name+", "+s.Name, ", ")
	}
	for _, r := range g.rows {
		x := c.X.Of(r)
		value := c.sign * y.Of(r)
		if !isFinite(value) || c.LogX && x <= 0 || c.LogY && value <= 0 {
			c.hidden++
			continue
		}
		s.X = append(s.X, x)
		s.Y = append(s.Y, value)
		s.Errors = append(s.Errors, r.Errors[y.Name])
	}
	c.hidden += g.unplaced
	c.chart.Series = append(c.chart.Series, s)
}

func (c *charting) addFormula(g group, derived derivations) {
	s := render.Series{Colour: -1, Dashed: true}
	for _, valueOf := range g.path() {
		valueOf = derived.over(valueOf)
		x := c.X.from(valueOf)
		if isFinite(x) && (len(s.X) == 0 || x >= s.X[len(s.X)-1]) {
			s.X = append(s.X, x)
			s.Y = append(s.Y, c.sign*c.Formula.from(valueOf))
		}
	}
	c.chart.Series = append(c.chart.Series, s)
}

func (c *charting) addFit(g group, colour int) {
	fit, err := c.fitOf(g)
	if err != nil {
		c.say(g.name, err.Error())
		return
	}
	c.say(g.name, fit.phrase(c.X.Column, c.Y[0].Column))
	s := render.Series{Colour: colour}
	for _, valueOf := range g.path() {
		s.X = append(s.X, c.X.from(valueOf))
	}
	s.X = slices.DeleteFunc(s.X, func(x float64) bool { return !isFinite(x) })
	slices.Sort(s.X)
	for _, x := range s.X {
		s.Y = append(s.Y, c.sign*fit.At(x))
	}
	c.chart.Series = append(c.chart.Series, s)
}

func valuesOf(q Quantity, rows []Row) []float64 {
	values := make([]float64, len(rows))
	for k, r := range rows {
		values[k] = q.Of(r)
	}
	return values
}
