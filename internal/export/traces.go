package export

import (
	"context"
	"errors"
	"fmt"

	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
)

// TraceExtensions lists what traces can be saved as.
var TraceExtensions = append([]string{".wav"}, TableExtensions...)

// ErrNoProbes reports traces that hold nothing.
var ErrNoProbes = errors.New("only a membrane with a probe has traces: add a [[probe]]")

// SaveTraces writes what a membrane's probes have recorded: as a table or a plot. With spectra set, that holds
// their spectra. [SaveTraceSound] writes them as a sound.
func SaveTraces(ctx context.Context, path string, t frame.Traces, spectra bool, page render.Page) error {
	if len(t.Values) == 0 {
		return ErrNoProbes
	}
	steps := len(t.Values[0])
	switch {
	case spectra:
		return saveSpectra(ctx, path, t.Spectra(steps), page)
	case hasExtension(path, render.Pictures):
		return page.Save(ctx, path, render.TraceChart(t, steps), "")
	}
	return SaveTable(ctx, path, probeTable("t", t.Time, t.Values))
}

func saveSpectra(ctx context.Context, path string, s frame.Spectra, page render.Page) error {
	if hasExtension(path, render.Pictures) {
		return page.Save(ctx, path, render.FrequencyChart(s, nil), "")
	}
	return SaveTable(ctx, path, probeTable("frequency", s.Frequency, s.Amplitudes))
}

// probeTable returns a column for each probe, after one that says where on some axis each row lies.
func probeTable(axis string, at func(row int) float64, probes [][]float64) formats.Table {
	places := make([]float64, len(probes[0]))
	for row := range places {
		places[row] = at(row)
	}
	table := formats.Table{Names: []string{axis}, Columns: [][]float64{places}}
	for k, values := range probes {
		table.Names = append(table.Names, fmt.Sprint("probe", k+1))
		table.Columns = append(table.Columns, values)
	}
	return table
}
