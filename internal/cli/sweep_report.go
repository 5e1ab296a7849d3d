package cli

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize/english"

	"fieldlab/internal/export"
	"fieldlab/internal/notebook"
	"fieldlab/internal/render"
	"fieldlab/internal/units"
)

// report writes the files of a finished sweep, and prints what it has found.
func (w *sweepCommand) report(j *sweepJob) error {
	plot, err := j.table.Plot(j.experiment)
	if err != nil {
		return err
	}
	if !slices.Contains(w.Hide, "title") {
		plot.Title = j.sweep.Scene.Title
	}
	plot.Wording = render.Wording{
		Distance:   w.XLabel,
		Value:      w.YLabel,
		LengthUnit: w.LengthUnit,
		ValueUnits: w.ValueUnit,
	}
	columns, err := j.columns(plot)
	if err != nil {
		return err
	}
	for _, path := range w.Output {
		if err := j.save(path, plot, columns); err != nil {
			return err
		}
		w.announce(j.console, path)
	}
	if w.JSON {
		return j.printSummary(j.summary(plot))
	}
	if j.experiment.Read == nil {
		columns = j.table.Changing(columns, len(j.sweep.Vary))
	}
	j.printTable(columns)
	for _, finding := range plot.Chart().Findings {
		j.printf("%s\n", finding)
	}
	took := units.Format(time.Since(j.bar.began).Seconds(), "s", 3)
	j.printf("%s in %s\n", english.Plural(j.sweep.Runs(), "run", ""), took)
	return nil
}

// columns returns the varied parameters, and then what was asked for or, if nothing was, everything.
func (j *sweepJob) columns(plot notebook.Plot) ([]notebook.Quantity, error) {
	names := mapped(j.sweep.Vary, func(v notebook.Variation) string { return v.Name })
	columns, err := j.table.Quantities(names)
	if err != nil {
		return nil, err
	}
	columns = append(columns, plot.X)
	if j.experiment.Read == nil {
		return j.table.Everything(columns), nil
	}
	return notebook.Distinct(append(columns, plot.Y...)), nil
}

func (j *sweepJob) save(path string, plot notebook.Plot, columns []notebook.Quantity) error {
	if isPicture(path) {
		return j.options.Page.Save(j.ctx, path, plot.Drawing(), "")
	}
	return export.SaveTable(j.ctx, path, j.table.Numbers(columns))
}

func (j *sweepJob) summary(plot notebook.Plot) object {
	summary := object{"runs": j.summaries}
	if plot.Formula != nil {
		share, _ := plot.Deviation()
		summary["deviation"] = number(share)
	}
	if plot.Fit != "" {
		summary["fits"] = mapped(plot.Fits(), fitSummary)
	}
	return summary
}

func fitSummary(f notebook.Fit) object {
	a, b := "intercept", "slope"
	if f.Kind == notebook.Power {
		a, b = "factor", "exponent"
	}
	return object{
		a:       number(f.A.Value),
		b:       number(f.B.Value),
		"error": object{a: number(f.A.Error), b: number(f.B.Error)},
	}
}

// printTable leaves out the columns that a terminal has no room for.
func (j *sweepJob) printTable(columns []notebook.Quantity) {
	const digits, mostUnasked = 6, 7
	var others []notebook.Quantity
	if j.experiment.Read == nil && len(columns) > mostUnasked {
		columns, others = columns[:mostUnasked], columns[mostUnasked:]
	}
	lines := [][]string{mapped(columns, func(q notebook.Quantity) string { return q.Name })}
	for _, row := range j.table.Rows {
		lines = append(lines, mapped(columns, func(q notebook.Quantity) string { return q.Text(row, digits) }))
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	for _, line := range lines {
		fmt.Fprintln(table, strings.Join(line, "\t"))
	}
	_ = table.Flush() // a builder cannot fail
	j.printf("%s", text.String())
	if others != nil {
		j.printf("There are more columns, such as %s: pick any with --read.\n", others[0].Name)
	}
}
