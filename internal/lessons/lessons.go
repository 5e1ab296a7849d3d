// Package lessons teaches five traps of GPU programming, each by running the wrong program beside the right one.
package lessons

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"fieldlab/internal/formats"
	"fieldlab/sim/field"
)

// Lesson is a trap, its cure, and the experiment that shows both.
type Lesson struct {
	Name        string // on the command line
	Title       string
	Explanation string // in Markdown
	Wrong       Listing
	Right       Listing
	Parameters  []Parameter

	run func(m machine, v values, r *Result) error
}

// Listing is the few lines in which a program differs from its rival.
type Listing struct{ Caption, Code string }

func listing(caption string, lines ...string) Listing {
	return Listing{caption, strings.Join(lines, "\n")}
}

func paragraphs(texts ...string) string { return strings.Join(texts, "\n\n") }

// All returns the lessons in teaching order.
func All() []Lesson { return []Lesson{roundTrip, race, quotient, butterfly, power} }

// Find returns the lesson with a name, in any letter case.
func Find(name string) (Lesson, error) {
	var names []string
	for _, l := range All() {
		if strings.EqualFold(name, l.Name) {
			return l, nil
		}
		names = append(names, l.Name)
	}
	return Lesson{}, fmt.Errorf("there is no lesson %q: use one of %s", name, strings.Join(names, ", "))
}

// Result is what a run of a lesson measured.
type Result struct {
	Device   string // its name in package devices
	Hardware string // a sentence on what ran the kernels
	Numbers  []Number
	Views    []View
	Table    formats.Table
	Fields   []*field.Field // those that can be exported; the first is the main result
}

// Number is a named measurement. It is not finite where a wrong program overflowed.
type Number struct {
	Name  string
	Value float64
}

// View is pictures that belong side by side, and what they show.
type View struct {
	Title   string
	Finding string
	Panels  []Panel
	Film    []View // if not nil, stills that the window steps through, in place of Panels
}

func (r *Result) add(name string, value float64) { r.Numbers = append(r.Numbers, Number{name, value}) }

// tabulate adds a column to the table.
func (r *Result) tabulate(name string, column []float64) {
	r.Table.Names = append(r.Table.Names, name)
	r.Table.Columns = append(r.Table.Columns, column)
}

func (r *Result) show(title, finding string, panels ...Panel) {
	r.Views = append(r.Views, View{Title: title, Finding: finding, Panels: panels})
}

// Run does the experiment on a device, with settings of the form KEY=VALUE. It stops soon after ctx ends.
func (l Lesson) Run(ctx context.Context, device string, settings []string) (*Result, error) {
	v, err := l.parse(settings)
	if err != nil {
		return nil, err
	}
	m, err := openMachine(ctx, device)
	if err != nil {
		return nil, err
	}
	defer m.device.Close()
	r := &Result{Device: m.name, Hardware: m.hardware}
	err = l.run(m, v, r)
	if err := cmp.Or(err, m.Err()); err != nil {
		return nil, err
	}
	return r, nil
}
