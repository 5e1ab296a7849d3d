package workspace

import (
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/editor"
	"fieldlab/internal/formats"
	"fieldlab/internal/render"
	"fieldlab/sim/scene"
)

// Row is a reading, with the words that a table gives it.
type Row struct {
	Object   string // empty for a reading of the whole scene
	Quantity string
	Awaited  bool // whether its value is still to come
	render.Reading
}

// tableOrder says where each measure comes in a table. The rest come first.
var tableOrder = map[render.Measure]int{
	render.Energy:             1,
	render.ProbePotential:     2,
	render.ProbeField:         2,
	render.ProbeValue:         2,
	render.ProbeAmplitude:     2,
	render.ProbePhase:         2,
	render.ParticleX:          2,
	render.ParticleY:          2,
	render.ParticleVelocity:   2,
	render.KineticEnergy:      2,
	render.PotentialEnergy:    2,
	render.FlightTime:         2,
	render.FocusX:             2,
	render.FocusY:             2,
	render.LoopFlux:           3,
	render.LoopCharge:         3,
	render.ConductorPotential: 4,
	render.ConductorCharge:    4,
	render.ConductorForce:     4,
	render.PeakField:          4,
	render.Force:              5,
	render.ChargedForce:       5,
	render.Capacitance:        6,
}

// Table returns a scene's readings as rows, with those that are most often wanted first.
func Table(s scene.Scene, readings []render.Reading) []Row {
	names := map[string][]string{}
	for k, d := range editor.Describe(s) {
		kind := s.Objects[k].Kind()
		names[kind] = append(names[kind], d.Name)
	}
	rows := make([]Row, len(readings))
	for k, r := range readings {
		rows[k] = Row{Quantity: quantityName(r), Reading: r}
		own := names[r.Subject()]
		if r.Object < len(own) {
			rows[k].Object = own[r.Object]
		}
		if r.Measure == render.Capacitance {
			rows[k].Object = "Capacitance matrix"
		}
	}
	return inOrder(rows)
}

// OfCapacitance reports whether a row takes further solves, and so comes later than the others.
func (r Row) OfCapacitance() bool {
	ofPair := []render.Measure{render.PairCapacitance, render.Impedance, render.EffectivePermittivity}
	return r.Measure == render.Capacitance || slices.Contains(ofPair, r.Measure)
}

// WithAwaited returns some rows, and the capacitances of earlier ones as values that are still to come.
func WithAwaited(rows, earlier []Row) []Row {
	all := slices.Clone(rows)
	for _, row := range earlier {
		if row.OfCapacitance() {
			row.Awaited = true
			all = append(all, row)
		}
	}
	return inOrder(all)
}

func inOrder(rows []Row) []Row {
	slices.SortStableFunc(rows, func(a, b Row) int {
		return cmp.Compare(tableOrder[a.Measure], tableOrder[b.Measure])
	})
	return rows
}

func quantityName(r render.Reading) string {
	switch r.Measure {
	case render.ProbePotential:
		return "Potential"
	case render.ParticleX, render.ParticleY:
		return "Position " + r.Name
	case render.ProbeField:
		return "Field"
	case render.Capacitance:
		return fmt.Sprintf("On %d, with %d at 1 V", r.Other+1, r.Object+1)
	}
	return Sentence(r.Name)
}

// cells returns a row for a spreadsheet, with its numbers in SI units.
func (r Row) cells() []string {
	number := func(v float64) string { return strconv.FormatFloat(v, 'g', 10, 64) }
	var bound, angle string
	note := r.Note
	switch {
	case math.IsNaN(r.Error):
		note = strings.TrimSuffix("does not converge; "+note, "; ")
	case r.Error > 0:
		bound = strconv.FormatFloat(r.Error, 'g', 2, 64)
	}
	if r.IsVector() && r.Value > 0 {
		angle = number(math.Atan2(r.Vector.Y, r.Vector.X) * 180 / math.Pi)
	}
	return []string{formats.CellText(r.Object), r.Quantity, number(r.Value), bound, r.Unit, angle, note}
}

func writeRows(w io.Writer, rows []Row, separator rune) error {
	records := [][]string{{"object", "quantity", "value", "error", "unit", "direction (degrees)", "note"}}
	for _, row := range rows {
		records = append(records, row.cells())
	}
	out := csv.NewWriter(w)
	out.Comma = separator
	return out.WriteAll(records)
}

// RowsText returns rows with tabs between their cells, as a spreadsheet takes them from the clipboard.
func RowsText(rows []Row) string {
	var text strings.Builder
	_ = writeRows(&text, rows, '\t') // a builder cannot fail
	return text.String()
}

// SaveRows writes rows as a CSV file.
func SaveRows(ctx context.Context, path string, rows []Row) error {
	return formats.Write(ctx, path, func(w io.Writer) error { return writeRows(w, rows, ',') })
}
