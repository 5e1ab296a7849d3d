package electrostatics

import (
	"fmt"
	"runtime"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/varying"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// densityFiles is the sum of a scene's density files and formulas.
type densityFiles struct {
	array     backend.Array // the charge in each cell over ε, or nil if there is no file
	total     float64       // ∫ρ
	magnitude float64       // about ∫|ρ|
	warnings  frame.Warnings
	onMetal   []float64        // by conductor, the formulas' charge that lies in the field but in no free sample's cell
	tables    []*varying.Table // of the formulas, which are not evaluated again while they are held
}

func (f *densityFiles) free() {
	if f.array != nil {
		f.array.Free()
	}
	*f = densityFiles{}
}

// load sums the densities. The network is nil unless the scene needs one.
func (f *densityFiles) load(d solver.Device, s scene.Scene, n *network) error {
	defer runtime.KeepAlive(f.tables)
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
		var err error
		if file.Formula != "" {
			err = f.addFormula(density, s, file.Formula, n)
		} else {
			err = f.add(density, &s, file)
		}
		if err != nil {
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
	wanted := solver.FieldFile{Owner: frame.Name{Scene: s, Object: file}, File: file.File, Choice: choice, Unit: "C/m³"}
	values, err := wanted.Read(&f.warnings)
	if err != nil {
		return err
	}
	placed := model.Placed(values, file.Extent, density.Grid)
	if !model.Covers(placed.Grid, density.Grid) {
		f.warnings.Add("%s covers no sample of the grid, and adds no charge: check its x and y, or use more cells",
			frame.Name{Scene: s, Object: file})
	}
	model.AddResampled(density, placed)
	return nil
}
