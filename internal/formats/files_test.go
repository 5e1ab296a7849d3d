package formats

import (
	"errors"
	"math"
	"path/filepath"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

func gwyddionField() *field.Field {
	f := times(standard(1), 1, "V")
	f.X = field.Axis{Origin: 1e-6, Step: 2e-6, N: 4}
	f.Y = field.Axis{Origin: 1e-6, Step: 2e-6, N: 3}
	return f
}

func withLabelsAsValues() *field.Field {
	return &field.Field{Grid: indices(4, 4), Values: append([]float64{0, 1, 2, 3}, standard(0).Values...)}
}

// readableFiles gives the field in each file of testdata that holds one.
var readableFiles = map[string]sample{
	"ansys-complex.txt":          {want: standard(1e-3), choice: Choice{Column: "4"}, how: "column 4 (Ez real)"},
	"ansys.fld":                  {want: standard(1e-3), how: "an Ansys list"},
	"blank-row.csv":              {want: with(standard(0), 4, nan, nan, nan, nan)},
	"comsol-V-kilovolts.txt":     {want: times(standard(1), 1000, "V"), how: "column 3 (V, kV)"},
	"comsol-column-by-name.txt":  {want: times(standard(1), 1, "V"), choice: Choice{Column: "V"}, how: "out column 4"},
	"comsol-grid.txt":            {want: times(standard(1), 1, "V"), how: "a COMSOL grid"},
	"comsol-inches.txt":          {want: times(standard(0.0254), 1, "V"), how: "a COMSOL list"},
	"cst-yz-plane.txt":           {want: times(standard(1e-3), 1, "V"), how: "y from column 3 (z, mm)"},
	"first-row-NA.txt":           {want: with(standard(0), 0, nan, nan, nan, nan), how: "a matrix of 4 × 3"},
	"fortran-e100.dat":           {want: with(standard(1), 5, 1.25e-104)},
	"fortran-size-line.dat":      {want: standard(1), how: "below its size in line 1"},
	"gnuplot-nonuniform.dat":     {want: standard(1), how: "a labelled matrix"},
	"gwyddion-size.txt":          {want: gwyddionField(), how: "a Gwyddion matrix"},
	"openfoam.raw":               {want: standard(1), how: "leaving out column 3 (z)"},
	"pandas-index-false.csv":     {want: withLabelsAsValues(), warning: "--layout labelled drops it"},
	"pandas-labels.csv":          {want: standard(1), how: "a labelled matrix"},
	"paraview-value-first.csv":   {want: standard(1), how: "a ParaView list"},
	"tecplot-column-by-name.dat": {want: standard(1), choice: Choice{Column: "P"}, how: "a Tecplot list"},
	"tecplot-millivolts.dat":     {want: times(standard(1), 1e-3, "V")},
	"windows-inf.csv":            {want: with(standard(1), 5, math.Inf(1), nan)},
	"x-y-V-unit.txt":             {want: times(standard(1), 1, "V")},
	"x-y-V.txt":                  {want: standard(1), how: "a list of 4 × 3"},
}

// refusedFiles gives the cause for each of the others.
var refusedFiles = map[string]string{
	"excel-cp1252.csv":     "save the file as UTF-8",
	"femm-line-plot.txt":   "a curve, not a field",
	"fortran-touching.dat": "is several numbers that touch",
	"matlab-complex.csv":   `line 1, column 1: "1.5+1i" is complex`,
	"tecplot-block.dat":    "BLOCK format",
	"thousands.csv":        `"1,001.5" has a mark between its thousands`,
}

func inTestdata(name string) string { return filepath.Join("testdata", name) }

func TestFilesOfOtherPrograms(t *testing.T) {
	for _, path := range check.Must(filepath.Glob(inTestdata("*.*")))(t) {
		name := filepath.Base(path)
		t.Run(name, func(t *testing.T) {
			s := readableFiles[name]
			s.choice.Via = ViaFlags
			r, err := Read(path, s.choice)
			if cause, ok := refusedFiles[name]; ok {
				wantError(t, err, name, cause)
				return
			}
			check.OK(t, err)
			s.check(t, r)
		})
	}
}

func TestSeveralQuantitiesNeedAChoice(t *testing.T) {
	for name, s := range readableFiles {
		_, err := Read(inTestdata(name), Choice{})
		_, needsOne := errors.AsType[*ChoiceError](err)
		if needsOne != (s.choice.Column != "") {
			t.Errorf("%s without a choice: %v", name, err)
		}
	}
}

func TestLayoutDropsTheLabelsOfPandas(t *testing.T) {
	r := check.Must(Read(inTestdata("pandas-index-false.csv"), Choice{Layout: "Labeled"}))(t)
	sample{want: standard(0), how: "without the labels in its first row"}.check(t, r)
	r = check.Must(Read(inTestdata("pandas-index-false.csv"), Choice{Layout: Matrix}))(t)
	sample{want: withLabelsAsValues()}.check(t, r)
}
