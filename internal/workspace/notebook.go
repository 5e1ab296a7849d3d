package workspace

import (
	"errors"
	"fmt"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/notebook"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// fewConductors is how many may have their capacitances in every row, without those being asked for.
const fewConductors = 3

// Notebook is the table of the open document. It is kept on disk until it is cleared, so no row is lost by
// turning to another scene or by leaving.
type Notebook struct {
	Table    notebook.Table
	Version  int       // which changes whenever the table does
	Earlier  bool      // whether all rows are from an earlier visit to the document
	Sweeping *Sweeping // or nil
	Cautions []string  // the warnings of the last sweep, or of the last row

	changes  *Changes
	tasks    *Tasks
	draft    *Draft
	run      *Run
	settings *Settings
	notices  *Notices
	shelf    shelf

	visit   int            // counts the documents, so that work for one never lands in another
	deleted notebook.Table // the table before rows were last taken from it
}

// Experiment returns what the scene says is to be varied, read and plotted.
func (n *Notebook) Experiment() scene.Experiment { return n.draft.Scene().Experiment }

// Change edits that, as a step that can be undone.
func (n *Notebook) Change(edit func(e *scene.Experiment)) {
	n.draft.Try(func() error { return n.draft.Change(func(s *scene.Scene) { edit(&s.Experiment) }) })
}

func (n *Notebook) needs() notebook.Needs {
	s := n.draft.Scene()
	needs := notebook.NeedsOf(s, s.Experiment)
	needs.Capacitance = needs.Capacitance || len(scene.All[*scene.Conductor](s.Expanded())) <= fewConductors
	return needs
}

// Possible returns a table without rows, of the columns that there are and of those that a new row could have.
func (n *Notebook) Possible() notebook.Table {
	columns := slices.Clone(n.Table.Columns)
	var more []notebook.Column
	f := n.run.Status.Frame
	if f != nil && f.Report != nil {
		results := frame.Results{Report: *f.Report, Probes: f.Probes}
		for _, cell := range notebook.Cells(f, notebook.Measurement{Results: results}) {
			more = append(more, cell.Column)
		}
	}
	known := map[string]bool{}
	for _, c := range columns {
		known[c.Name] = true
	}
	for _, c := range append(more, notebook.OnRequest(n.draft.Scene())...) {
		if !known[c.Name] {
			columns = append(columns, c)
		}
	}
	return notebook.Table{Columns: columns}
}

// CheckQuantity reports what is wrong with the name of a column, or with a formula of them.
func (n *Notebook) CheckQuantity(text string) error {
	_, err := n.Possible().Quantity(text)
	return brief(err)
}

// brief leaves the list of all columns out of an error, since the window has menus of them.
func brief(err error) error {
	if unknown, ok := errors.AsType[*notebook.UnknownColumnError](err); ok {
		return errors.New(unknown.Brief())
	}
	return err
}

// Plot returns that of the table, or says why there is none. A formula that is of no use is left out.
func (n *Notebook) Plot() (notebook.Plot, error) {
	e := n.Experiment()
	if _, err := n.Table.Quantity(e.Formula); err != nil {
		e.Formula = ""
	}
	plot, err := n.Table.Plot(e)
	unknown, isUnknown := errors.AsType[*notebook.UnknownColumnError](err)
	if isUnknown && n.CheckQuantity(unknown.Name) == nil {
		return plot, fmt.Errorf("these rows have no %s: record or sweep again", unknown.Name)
	}
	return plot, brief(err)
}

// Record adds the parameters and the readings, as they are now.
func (n *Notebook) Record() {
	if n.draft.IsField() {
		n.notices.Tell("A field from a file has no readings to record", Warning)
		return
	}
	ctx := n.tasks.Context()
	needs := n.needs()
	if needs.Steady && !simulation.ShowsSteady(n.draft.Scene()) {
		n.notices.Tell("Show the amplitude, so that it can be recorded", Warning)
		return
	}
	visit := n.visit
	n.tasks.Background(func() func() {
		var seen *notebook.Observation
		err := n.run.Inspect(ctx, func(run, _ *simulation.Simulation) (err error) {
			seen, err = notebook.Observe(ctx, run, needs)
			return err
		})
		if err == nil {
			err = seen.AddModes(ctx, needs)
		}
		return func() { n.takeRecord(visit, seen, err) }
	})
}

func (n *Notebook) takeRecord(visit int, seen *notebook.Observation, failure error) {
	if visit != n.visit {
		n.notices.Tell("Nothing was recorded, since the scene was closed first", Warning)
		return
	}
	if failure != nil {
		n.notices.Complain(fmt.Errorf("nothing was recorded: %w", failure))
		return
	}
	before := len(n.Table.Rows)
	if err := n.add(seen.Cells()); err != nil {
		n.notices.Complain(fmt.Errorf("nothing was recorded: %w", err))
		return
	}
	n.Cautions = frame.Texts(seen.Warnings)
	n.keep()
	if len(n.Table.Rows) == before {
		n.notices.Tell("The table has these readings already", Plain)
		return
	}
	n.notices.Tell(fmt.Sprint("Recorded row ", len(n.Table.Rows)), Success)
}

func (n *Notebook) add(cells []notebook.Cell) error {
	next, err := n.Table.With(cells)
	if err != nil {
		return err
	}
	next = next.WithoutRepeat()
	if len(next.Rows) > notebook.MaxRuns {
		return fmt.Errorf("the table is full, with %d rows: export it and clear it", notebook.MaxRuns)
	}
	n.Earlier = false
	n.set(next)
	return nil
}

func (n *Notebook) set(t notebook.Table) {
	n.Table = t
	n.Version++
	n.changes.Notify()
}

// Delete takes a row away.
func (n *Notebook) Delete(row int) {
	if row >= 0 && row < len(n.Table.Rows) {
		n.takeAway(n.Table.Without(row), notebook.Table{Columns: n.Table.Columns, Rows: n.Table.Rows[row : row+1]})
	}
}

// Clear takes all rows away, and stops any sweep.
func (n *Notebook) Clear() {
	n.Cancel()
	n.Cautions = nil
	if len(n.Table.Rows) > 0 {
		n.takeAway(notebook.Table{}, n.Table)
	}
}

func (n *Notebook) takeAway(left, taken notebook.Table) {
	n.deleted = taken
	n.set(left)
	n.keep()
}

// CanBringBack reports whether rows have been deleted or cleared.
func (n *Notebook) CanBringBack() bool { return len(n.deleted.Rows) > 0 }

// BringBack adds the rows that were last deleted or cleared.
func (n *Notebook) BringBack() {
	joined, err := n.Table.Joined(n.deleted)
	if err != nil {
		n.notices.Complain(err)
		return
	}
	n.takeAway(joined, notebook.Table{})
}

// CheckFormula reports why the experiment's formula cannot be laid over the rows, if it cannot.
func (n *Notebook) CheckFormula() error {
	_, err := n.Table.Quantity(n.Experiment().Formula)
	return brief(err)
}
