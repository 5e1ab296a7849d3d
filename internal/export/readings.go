package export

import (
	"context"
	"errors"
	"io"

	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/sim/field"
)

// ErrNoSurface reports a scene in which no conductor faces the field.
var ErrNoSurface = errors.New("only a conductor has a surface charge: add a [[conductor]] inside the domain")

// SaveSurfaceCharge writes the charge density along the outline of each conductor, as a table or a plot.
func SaveSurfaceCharge(ctx context.Context, path string, conductors []frame.ConductorReading, page render.Page) error {
	table := surfaceTable(conductors)
	if len(table.Columns[0]) == 0 {
		return ErrNoSurface
	}
	if hasExtension(path, render.Pictures) {
		return page.Save(ctx, path, render.SurfaceChargeChart(conductors), "")
	}
	return SaveTable(ctx, path, table)
}

func surfaceTable(conductors []frame.ConductorReading) formats.Table {
	names := []string{"conductor", "s", "x", "y", "length", "density", "field"}
	columns := make([][]float64, len(names))
	for k, c := range conductors {
		for _, p := range c.Outline {
			row := []float64{float64(k + 1), p.Distance, p.At.X, p.At.Y, p.Length, p.Density, p.Field}
			for n, v := range row {
				columns[n] = append(columns[n], v)
			}
		}
	}
	return formats.Table{Names: names, Columns: columns}
}

// SaveShapes writes the shapes of one or more modes as a .npy array of (count, ny, nx).
func SaveShapes(ctx context.Context, path string, modes []frame.Mode) error {
	var shapes []*field.Field
	for _, mode := range modes {
		shapes = append(shapes, mode.Shape)
	}
	return formats.Write(ctx, path, func(w io.Writer) error { return formats.WriteStack(w, shapes) })
}
