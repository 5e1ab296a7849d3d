package formats

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fieldlab/internal/check"
)

func TestColumnIsChosenByTitleOrNumber(t *testing.T) {
	text := "x y ex (mV) p P\n" + points("X Y V W V")
	wantSamples(t, map[string]sample{
		"any case":    {text: text, choice: Choice{Column: "EX"}, want: times(standard(1), 1e-3, "V")},
		"whole title": {text: text, choice: Choice{Column: "ex (mV)"}, want: times(standard(1), 1e-3, "V")},
		"exact case":  {text: text, choice: Choice{Column: "P"}, want: standard(1)},
		"number":      {text: text, choice: Choice{Column: "4"}, want: times(standard(1), 2, "")},
		"no choice":   {text: rows, choice: Choice{Column: "ex"}, want: standard(0), warning: "--column has no effect"},
	})
	_, err := readString(text, Choice{Column: "ez"})
	wantError(t, err, `no quantity "ez"`, "3 (ex (mV)), 4 (p) and 5 (P)")
	_, err = readString(twoTimes, Choice{Column: "V"})
	wantError(t, err, "several quantities")
}

func TestLayoutSettlesADoubt(t *testing.T) {
	wantSamples(t, map[string]sample{
		"list": {text: points("V X Y W"), choice: Choice{Layout: List, Column: "1"}, want: standard(1)},
	})
	tall := spiral(40, "%g %g %d")
	_, err := readString(tall, Choice{})
	if _, ok := errors.AsType[*ChoiceError](err); !ok {
		t.Errorf("got %v, which asks for no choice", err)
	}
	wantError(t, err, "If it is a plain matrix, use --layout matrix")
	f := check.Must(readString(tall, Choice{Layout: Matrix}))(t).Field
	if f.Grid != indices(3, 40) {
		t.Errorf("got the grid %+v", f.Grid)
	}
}

func TestRemedyIsInTheTermsOfWhereTheChoiceIsMade(t *testing.T) {
	for via, want := range map[Via][2]string{
		ViaFlags:  {"choose it with --column", "--layout labelled drops it"},
		ViaScene:  {`choose it with the key "column"`, `layout = "labelled" drops it`},
		ViaDialog: {"choose one", `the layout "labelled" drops it`},
	} {
		_, err := Read(inTestdata("ansys-complex.txt"), Choice{Via: via})
		wantError(t, err, want[0])
		r := check.Must(Read(inTestdata("pandas-index-false.csv"), Choice{Via: via}))(t)
		wantError(t, errors.New(strings.Join(r.Warnings, "")), "pandas-index-false.csv: ", want[1])
	}
	_, err := Read(inTestdata("x-y-V.txt"), Choice{Layout: "grid", Via: ViaFlags})
	wantError(t, err, "--layout grid is unknown: use list, matrix or labelled")
}

func TestInspectOffersColumnsAndLayouts(t *testing.T) {
	for name, want := range map[string]string{
		"comsol-column-by-name.txt": `list of [list matrix], "" of [3 (V (V)) 4 (es.normE (V/m))]`,
		"openfoam.raw":              `list of [list matrix], "p" of [3 (z) 4 (p)]`,
		"pandas-index-false.csv":    `matrix of [matrix labelled], "" of []`,
		"pandas-labels.csv":         `labelled of [matrix labelled], "" of []`,
		"tecplot-block.dat":         `list of [matrix labelled], "" of []`,
	} {
		o := check.Must(Inspect(inTestdata(name), Choice{}))(t)
		got := fmt.Sprintf("%s of %v, %q of %v", o.Layout, o.Layouts, o.Column, o.Columns)
		if got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
		start := strings.Join(o.Lines, "\n")
		if len(o.Lines) < 4 || !strings.HasPrefix(string(check.Must(os.ReadFile(inTestdata(name)))(t)), start) {
			t.Errorf("%s starts with %q", name, start)
		}
	}
}

func TestEveryKeyThatIsOfferedChoosesItsColumn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f.csv")
	check.OK(t, os.WriteFile(path, []byte("x,y,u,u,3,,v (kV),w,b,c\n"+points("X,Y,1,2,3,4,5,6,7,8")), 0o600))
	offered := check.Must(Inspect(path, Choice{}))(t).Columns
	check.Near(t, "columns", float64(len(offered)), 8, 0)
	for _, c := range offered {
		r := check.Must(Read(path, Choice{Column: c.Key}))(t)
		if !strings.Contains(r.How, fmt.Sprint("the values from column ", c.Number)) {
			t.Errorf("the key %q of column %d gives %s", c.Key, c.Number, r.How)
		}
	}
}
