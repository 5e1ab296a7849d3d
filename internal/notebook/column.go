// Package notebook is the lab notebook: named readings, tables of them, sweeps of parameters, and plots with fits.
// The window and the command line share it.
package notebook

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"fieldlab/internal/angle"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Source says where the numbers of a column come from. Stored tables hold these words, so they never change.
type Source string

// The sources.
const (
	Free     Source = "parameter" // a parameter that the user sets
	Derived  Source = "derived"   // a parameter that is a formula of others
	Placed   Source = "place"     // where an instrument or a charge is, or the time
	Measured Source = "reading"
)

// Column is one quantity of a table. All numbers are SI.
type Column struct {
	Name    string // as it is typed, such as "top.charge"
	Alias   string // by the object's number, such as "conductor1.charge", if the object has a name
	Label   string // in print
	Unit    string
	Source  Source
	Formula string // of a derived parameter
	Field   string // that was on show, if the reading is of that
}

// Cell is a number in a column.
type Cell struct {
	Column
	Value float64
	Error *float64 // nil if it is not known, and NaN if the reading does not converge
}

// Measurement is some results of a run, with the estimate of their errors if there is one.
type Measurement struct {
	Results  frame.Results
	Estimate *frame.Estimate
}

// Cells returns a frame's parameters, and all that has been read from it. This is where every column gets its name.
func Cells(f *frame.Frame, measurements ...Measurement) []Cell {
	n := naming{frame: f, subjects: subjectsOf(f.Scene), taken: map[string]bool{}}
	for _, p := range f.Scene.Parameters {
		n.add(Cell{Column: parameterColumn(p), Value: p.Value})
	}
	if simulation.Evolves(f.Scene) {
		n.addOf(subject{}, Cell{Column: Column{Name: "time", Unit: "s", Source: Placed}, Value: f.Time})
	}
	for _, m := range measurements {
		n.addReadings(m)
	}
	for k, cut := range f.Cuts {
		n.addCut(n.subject("cut", k), cut)
	}
	n.addPlaces()
	return n.cells
}

func parameterColumn(p scene.Parameter) Column {
	c := Column{Name: p.Name, Label: cmp.Or(p.Label, p.Name), Unit: p.Unit, Source: Free, Formula: p.Formula}
	if p.Formula != "" {
		c.Source = Derived
	}
	return c
}

// subject is what a reading is of. The zero value is the whole scene.
type subject struct {
	name     string // the user's, as a word, or nothing
	numbered string // such as "probe2"
	label    string
	object   scene.Object // nil for a mode
}

var notOfWords = regexp.MustCompile(`[^\pL\d_]+`)

// asWord returns a text as something that a formula can name.
func asWord(text string) string {
	word := strings.Trim(notOfWords.ReplaceAllString(text, "_"), "_")
	if word != "" && word[0] >= '0' && word[0] <= '9' {
		return "_" + word
	}
	return word
}

func numberedSubject(kind string, index int) subject {
	return subject{numbered: fmt.Sprint(kind, index+1), label: fmt.Sprint(kind, " ", index+1)}
}

// subjectsOf lists a scene's objects by kind.
func subjectsOf(s scene.Scene) map[string][]subject {
	subjects := map[string][]subject{}
	for k, o := range s.Objects {
		own := numberedSubject(o.Kind(), len(subjects[o.Kind()]))
		own.object = o
		own.name = asWord(s.NameOf(k))
		own.label = cmp.Or(s.NameOf(k), own.label)
		subjects[o.Kind()] = append(subjects[o.Kind()], own)
	}
	return subjects
}

// naming collects the cells of a frame, and sees that no two have one name.
type naming struct {
	frame    *frame.Frame
	subjects map[string][]subject
	taken    map[string]bool
	cells    []Cell
}

func (n *naming) subject(kind string, index int) subject {
	switch {
	case kind == "":
		return subject{}
	case index < len(n.subjects[kind]):
		return n.subjects[kind][index]
	}
	return numberedSubject(kind, index)
}

func (n *naming) add(c Cell) {
	for n.taken[c.Name] {
		c.Name += "_"
	}
	n.taken[c.Name] = true
	n.cells = append(n.cells, c)
}

// addOf adds a cell whose name and label have yet to say what it is of.
func (n *naming) addOf(of subject, c Cell) {
	c.Label = cmp.Or(c.Label, c.Name)
	c.Source = cmp.Or(c.Source, Measured)
	if of.name != "" {
		c.Alias = of.numbered + "." + c.Name
	}
	if of.numbered != "" {
		c.Name = cmp.Or(of.name, of.numbered) + "." + c.Name
		c.Label = c.Label + ", " + of.label
	}
	c.Label = capitalised(c.Label)
	n.add(c)
}

// words holds the names that differ from those in print.
var words = map[render.Measure]string{
	render.Energy:         "energy",
	render.ProbePotential: "potential",
	render.ProbeField:     "field",
}

func (n *naming) addReadings(m Measurement) {
	readings := allReadings(n.frame.Scene, m.Results)
	bounds := make([]render.Reading, len(readings))
	if m.Estimate != nil {
		bounds = allReadings(n.frame.Scene, m.Estimate.Error)
	}
	for k, r := range readings {
		of := n.subject(r.Subject(), r.Object)
		column := n.columnOf(r)
		add := func(c Column, value, bound float64) {
			cell := Cell{Column: c, Value: value}
			if m.Estimate != nil {
				cell.Error = &bound
			}
			n.addOf(of, cell)
		}
		add(column, r.Value, bounds[k].Value)
		if r.IsVector() {
			add(column.along("x"), r.Vector.X, bounds[k].Vector.X)
			add(column.along("y"), r.Vector.Y, bounds[k].Vector.Y)
		}
	}
}

// allReadings also has the value at each probe where the report says more about it.
func allReadings(s scene.Scene, results frame.Results) []render.Reading {
	readings := render.ResultReadings(s, results)
	isValue := func(r render.Reading) bool { return r.Measure == render.ProbeValue }
	if len(results.Probes) == 0 || slices.ContainsFunc(readings, isValue) {
		return readings
	}
	values := render.ResultReadings(s, frame.Results{Probes: results.Probes, ProbeNoise: results.ProbeNoise})
	isOther := func(r render.Reading) bool { return !isValue(r) }
	return append(readings, slices.DeleteFunc(values, isOther)...)
}

func (n *naming) columnOf(r render.Reading) Column {
	c := Column{Label: cmp.Or(words[r.Measure], r.Name), Unit: r.Unit}
	c.Name = asWord(strings.ToLower(c.Label))
	switch r.Measure {
	case render.ProbeValue:
		c.Name = "value"
		c.Field = n.frame.Scene.View.Field
	case render.Capacitance:
		c.Name = fmt.Sprintf("capacitance_%d_%d", r.Object+1, r.Other+1)
		c.Label = fmt.Sprintf("capacitance matrix, entry %d, %d", r.Object+1, r.Other+1)
	}
	return c
}

func (c Column) along(axis string) Column {
	c.Name += "_" + axis
	c.Label += " along " + axis
	return c
}

// addCut adds the extremes of a cut, and the peaks that its plot marks.
func (n *naming) addCut(of subject, cut field.Cut) {
	f := n.frame
	shown := f.Scene.View.Field
	add := func(name, label, unit string, value float64) {
		n.addOf(of, Cell{Column: Column{Name: name, Label: label, Unit: unit, Field: shown}, Value: value})
	}
	span := field.RangeOf(cut.Values)
	if span.NonFinite == len(cut.Values) {
		span.Min = math.NaN()
		span.Max = math.NaN()
	}
	add("max", "highest "+shown, f.Field.Unit, render.Denoised(span.Max, f.Noise))
	add("min", "lowest "+shown, f.Field.Unit, render.Denoised(span.Min, f.Noise))

	peaks := render.CutPeaks(cut, f.Noise)
	place := math.NaN()
	if len(peaks) > 0 {
		place = slices.MaxFunc(peaks, func(a, b field.Point) int { return cmp.Compare(a.Y, b.Y) }).X
	}
	spacing := math.NaN()
	if len(peaks) > 1 {
		spacing = (peaks[len(peaks)-1].X - peaks[0].X) / float64(len(peaks)-1)
	}
	add("peaks", "number of peaks", "", float64(len(peaks)))
	if cut.IsArc() {
		add("peak_angle", "angle of the highest peak", angle.Unit, place)
		add("spacing", "spacing of the peaks", angle.Unit, spacing)
		return
	}
	add("peak_distance", "distance to the highest peak", "m", place)
	add("spacing", "spacing of the peaks", "m", spacing)
}

// addPlaces adds where the probes and the charges are, so that dragging one needs no parameter.
func (n *naming) addPlaces() {
	add := func(of subject, at field.Point) {
		n.addOf(of, Cell{Column: Column{Name: "x", Unit: "m", Source: Placed}, Value: at.X})
		n.addOf(of, Cell{Column: Column{Name: "y", Unit: "m", Source: Placed}, Value: at.Y})
	}
	for _, of := range slices.Concat(n.subjects["probe"], n.subjects["charge"]) {
		switch o := of.object.(type) {
		case *scene.Probe:
			add(of, o.At)
		case *scene.Charge:
			add(of, o.At)
		}
	}
}

func capitalised(text string) string {
	letters := []rune(text)
	isSymbol := len(letters) < 2 || letters[1] == ',' || letters[0] > unicode.MaxASCII // such as x or φ
	if !isSymbol {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}
