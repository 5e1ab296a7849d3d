package export

import (
	"context"
	"fmt"

	"fieldlab/internal/formats"
	"fieldlab/internal/render"
)

// SaveResponse writes the amplitude and the phase at each probe against the frequency, as a table or a plot.
func SaveResponse(ctx context.Context, path string, r render.ResponseFigure, page render.Page) error {
	if hasExtension(path, render.Pictures) {
		return page.Save(ctx, path, r, "")
	}
	table := formats.Table{Names: []string{"frequency"}, Columns: [][]float64{r.Frequencies}}
	for k := range r.Probes {
		table.Names = append(table.Names, fmt.Sprintf("probe%d.amplitude", k+1), fmt.Sprintf("probe%d.phase", k+1))
		table.Columns = append(table.Columns, r.Amplitudes(k), r.Phases(k))
	}
	return SaveTable(ctx, path, table)
}
