package notebook

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/devices"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

func decode(t *testing.T, text string) scene.Scene {
	t.Helper()
	return check.Must(scene.Decode(strings.NewReader(strings.ReplaceAll(text, ";", "\n"))))(t)
}

func recorded(t *testing.T, text string, needs Needs) Table {
	t.Helper()
	run := check.Must(simulation.Start(t.Context(), decode(t, text), simulation.Engine{Device: devices.CPU}))(t)
	defer run.Close()
	return check.Must(Table{}.With(check.Must(needs.AtEnd(t.Context(), 0, run))(t).Cells()))(t)
}

func TestColumnsHaveNamesAndUnits(t *testing.T) {
	plates := recorded(t, `physics = "electrostatics"; electrostatics.permittivity = 1; parameters.energy = 7
		domain = { cells = 17, boundary = "insulating" }
		[[conductor]]; potential = 0; rect = { from = [-1, -1], to = [-0.25, 1] }
		[[conductor]]; name = "top"; potential = 3; rect = { from = [0.25, -1], to = [1, 1] }
		[[probe]]; at = [0, 0]; repeat = { count = [2, 1], step = [0.125, 0] }`, Needs{Capacitance: true})
	drum := recorded(t, `physics = "membrane"; domain.cells = 101; view.time = 0.001
		[[mode]]; m = 5; n = 1; amplitude = 2
		[[cut]]; from = [-0.5, 0]; to = [0.5, 0]`, Needs{Modes: 1})
	for _, c := range []struct {
		table      Table
		name, unit string
		want       float64
	}{
		{plates, "top.charge", "C/m", 6},
		{plates, "Conductor2.Charge", "C/m", 6},
		{plates, "top.force_x", "N/m", -18},
		{plates, "probe2.value", "V", 2.25},
		{plates, "probe2.field_x", "V/m", -6},
		{plates, "probe2.x", "m", 0.125},
		{plates, "capacitance", "F/m", 2},
		{plates, "capacitance_1_2", "F/m", -2},
		{plates, "energy", "", 7},
		{plates, "energy_", "J/m", 9},
		{plates, "top.charge / top.potential + 1.e0", "", 3},
		{drum, "cut1.spacing", "m", 0.4},
		{drum, "cut1.peaks", "", 3},
		{drum, "cut1.min", "m", -2},
		{drum, "mode1.frequency", "Hz", math.Sqrt(0.5)},
	} {
		q := check.Must(c.table.Quantity(c.name))(t)
		check.Within(t, c.name, q.Of(c.table.Rows[0]), c.want, 2e-3)
		if q.Unit != c.unit {
			t.Errorf("%s is in %q, want %q", c.name, q.Unit, c.unit)
		}
	}
}

func TestValuesAreThoseThatPeopleType(t *testing.T) {
	for v, want := range map[Variation][]float64{
		{From: 0.1, To: 0.4, Count: 4}:                           {0.1, 0.2, 0.3, 0.4},
		{From: 0.1, To: -0.2, Count: 4}:                          {0.1, 0, -0.1, -0.2},
		{From: -1e-9, To: -1, Count: 4, Log: true}:               {-1e-9, -1e-6, -1e-3, -1},
		{From: 0, To: 0, Count: 3}:                               {0, 0, 0},
		UsualVariation(scene.Parameter{Min: 2, Max: 5, Step: 1}): {2, 3, 4, 5},
	} {
		var got []float64
		for k := range v.Count {
			got = append(got, v.Value(k))
		}
		check.SameBits(t, v.String(), got, want)
	}
}

func TestFitsMatchAHandCalculation(t *testing.T) {
	line := check.Must(NewFit(Line, []float64{0, 1, 2, 3, 4}, []float64{0, 1, 1, 3, math.NaN()}))(t)
	check.Near(t, "the slope", line.B.Value, 0.9, 1e-12)
	check.Near(t, "its error", line.B.Error, math.Sqrt(0.35/5), 1e-12)
	check.Near(t, "the intercept", line.A.Value, -0.1, 1e-12)
	check.Near(t, "its error", line.A.Error, math.Sqrt(0.35*0.7), 1e-12)

	power := check.Must(NewFit(Power, []float64{1, 2}, []float64{-3, -0.75}))(t)
	check.Near(t, "the power law at 4", power.At(4), -3.0/16, 1e-12)
	if !math.IsNaN(power.B.Error) {
		t.Errorf("two points give the error %g", power.B.Error)
	}
	for _, xs := range [][]float64{{1, 1}, {0, 1}, {-1, 1}} {
		if _, err := NewFit(Power, xs, []float64{1, 2}); err == nil {
			t.Errorf("a power law is fitted at %v", xs)
		}
	}
}

func TestErrorOfAFitIsItsScatter(t *testing.T) {
	const trials = 2000
	random := rand.New(rand.NewPCG(1, 2))
	xs := []float64{1, 2, 3, 5, 8, 13}
	var actual, stated float64
	for range trials {
		var ys []float64
		for _, x := range xs {
			ys = append(ys, 4*x*x*math.Exp(0.01*random.NormFloat64()))
		}
		exponent := check.Must(NewFit(Power, xs, ys))(t).B
		actual += (exponent.Value - 2) * (exponent.Value - 2)
		stated += exponent.Error * exponent.Error
	}
	check.Within(t, "the stated variance", stated, actual, 0.1)
}

// grid returns a table of force = −b/a².
func grid(t *testing.T, as, bs []float64) Table {
	var table Table
	for _, a := range as {
		for _, b := range bs {
			table = check.Must(table.With([]Cell{
				{Column: Column{Name: "a", Unit: "m", Source: Free}, Value: a},
				{Column: Column{Name: "b", Unit: `"x", y`, Source: Free}, Value: b},
				{Column: Column{Name: "it.force", Label: "Force", Unit: "N", Source: Measured}, Value: -b / (a * a)},
			}))(t)
		}
	}
	return table
}

func TestPlotHasASeriesForEachSetting(t *testing.T) {
	e := scene.Experiment{Formula: "-1.01*b/a^2", Fit: Power, Log: "xy"}
	chart := check.Must(grid(t, []float64{3, 1, 2}, []float64{1, 5}).Plot(e))(t).Chart()
	points := slices.DeleteFunc(slices.Clone(chart.Series), func(s render.Series) bool { return !s.Points })
	if len(points) != 2 || chart.Y.Name != "Force, negated" {
		t.Fatalf("%q has %d series", chart.Y.Name, len(points))
	}
	check.SameBits(t, "the second series", points[1].Y, []float64{5, 1.25, 5.0 / 9})
	curve := chart.Series[3]
	for k, a := range curve.X {
		check.Within(t, "the formula between the points", curve.Y[k], 5.05/(a*a), 1e-12)
	}
	findings := strings.Join(chart.Findings, " ")
	for _, want := range []string{"With b = 5", "exponent −2", "by up to 0.99%."} {
		if !strings.Contains(findings, want) {
			t.Errorf("%q is not in %q", want, findings)
		}
	}
}

func TestAnyTableCanBePlotted(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	odd := []float64{0, 1, -1, 2, 1e-300, 1e300, math.NaN(), math.Inf(1)}
	some := func() []float64 {
		values := make([]float64, 1+random.IntN(3))
		for k := range values {
			values[k] = odd[random.IntN(len(odd))]
		}
		return values
	}
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	page := render.Page{Pixels: render.DefaultPage.Pixels.Div(4), DPI: 40}
	for range 300 {
		e := scene.Experiment{X: pick("", "1/a"), Formula: pick("", "log(b)"), Fit: pick("", Line, Power)}
		e.Log = pick("", "x", "xy")
		plot := check.Must(grid(t, some(), some()).Plot(e))(t)
		page.Raster(plot.Drawing())
		for _, s := range plot.Chart().Series {
			if !slices.IsSorted(s.X) {
				t.Fatalf("%+v has a series at %v", e, s.X)
			}
		}
	}
}

func TestTableIsStoredWhole(t *testing.T) {
	table := grid(t, []float64{0, 0.1 + 0.2}, []float64{1})
	table.Rows[1].Errors["it.force"] = 0.5
	table.Rows[0].Errors = nil
	path := filepath.Join(t.TempDir(), "new", "table.toml")
	check.OK(t, table.Store(path))
	stored := check.Must(Load(path))(t)
	if !reflect.DeepEqual(stored, table) {
		t.Errorf("%v comes back as %v", table, stored)
	}
	var text strings.Builder
	check.OK(t, table.WriteSheet(&text, table.Everything(nil), ','))
	want := `a (m),"b (""x"", y)",it.force (N),it.force_error (N)` + "\n0,1,,0\n0.3,1,-11.1"
	if !strings.HasPrefix(text.String(), want) {
		t.Errorf("the sheet is:\n%s", text.String())
	}
}

func TestTableRefusesAnotherQuantityInAColumn(t *testing.T) {
	cell := Cell{Column: Column{Name: "probe1.value", Unit: "m", Field: scene.Displacement}}
	table := check.Must(Table{}.With([]Cell{cell}))(t)
	cell.Field = scene.Amplitude
	if _, err := table.With([]Cell{cell}); err == nil {
		t.Error("an amplitude is put below a displacement")
	}
}
