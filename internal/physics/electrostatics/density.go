package electrostatics

import (
	"fmt"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/physics/solver"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// densityFiles is the sum of a scene's density files.
type densityFiles struct {
	array     backend.Array // the charge in each cell over ε, or nil if there is no file
	total     float64       // ∫ρ
	magnitude float64       // about ∫|ρ|
	warnings  frame.Warnings
}

func (f *densityFiles) free() {
	if f.array != nil {
		f.array.Free()
	}
	*f = densityFiles{}
}

func (f *densityFiles) load(d solver.Device, s scene.Scene) error {
	f.free()
	files := scene.All[*scene.DensityFile](s)
	if len(files) == 0 {
		return nil
	}
	grid := s.Domain.Grid()
	if err := memory.ReserveHost(8 * grid.Len()); err != nil {
		return err
	}
	density := field.New(grid)
	for _, file := range files {
		if err := f.add(density, &s, file); err != nil {
			return fmt.Errorf("%s: %w", s.Name(file), err)
		}
	}
	area := density.X.Step * density.Y.Step
	f.total = integral(s, density)
	f.magnitude = floats.Norm(density.Values, 1) * area * model.Depth(s)(grid.X.End()/2)
	floats.Scale(area/s.Permittivity, density.Values)
	if err := memory.Reserve(d, d.ArrayBytes(grid)); err != nil {
		return err
	}
	f.array = d.NewArray(density.X.N, density.Y.N)
	f.array.Write(density.Values)
	return nil
}

func (f *densityFiles) add(density *field.Field, s *scene.Scene, file *scene.DensityFile) error {
	choice := formats.Choice{Column: file.Column, Layout: file.Layout, Via: formats.ViaScene}
	reading, err := formats.Read(s.Path(file.File), choice)
	if err != nil && strings.ContainsFunc(file.File, unicode.IsControl) {
		const remedy = "if it has backslashes, put its name in single quotes"
		return fmt.Errorf("the file %q cannot be read: %s", file.File, remedy)
	}
	if err != nil {
		return err
	}
	for _, warning := range reading.Warnings {
		f.warnings.Add("%s: %s", frame.Name{Scene: s, Object: file}, warning)
	}
	values := reading.Field
	if values.Unit != "" && values.Unit != "C/m³" {
		const format = "%s holds values in %.40s, and they are taken to be in C/m³: check its column"
		f.warnings.Add(format, frame.Name{Scene: s, Object: file}, values.Unit)
	}
	bad := field.RangeOf(values.Values).NonFinite
	if bad > 0 {
		return fmt.Errorf("%s holds %d values that are not finite numbers: replace them", file.File, bad)
	}
	placed := model.Placed(values, file.Extent, density.Grid)
	if !model.Covers(placed.Grid, density.Grid) {
		f.warnings.Add("%s covers no sample of the grid, and adds no charge: check its x and y, or use more cells",
			frame.Name{Scene: s, Object: file})
	}
	model.AddResampled(density, placed)
	return nil
}
