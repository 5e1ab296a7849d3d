package formats

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

var (
	commas = replaced(rows, " ", ",")
	tabs   = replaced(rows, " ", "\t")
)

// messyMatrices each hold the standard field, with no positions.
var messyMatrices = map[string]string{
	"plain":                 rows,
	"a comment":             "# x along rows, y up\n" + rows,
	"a sentence":            "Potential in the x y plane\n" + rows,
	"letters":               "a b c d\n" + rows,
	"the names of R":        `"V1","V2","V3","V4"` + "\n" + commas,
	"both names of R":       `"","V1","V2","V3","V4"` + "\n" + labelled(commas, `"1",`, `"2",`, `"3",`),
	"R with no corner":      `"V1" "V2" "V3" "V4"` + "\n" + labelled(rows, `"1" `, `"2" `, `"3" `),
	"named rows":            ",0,2,4,6\n" + labelled(commas, "low,", "middle,", "high,"),
	"the labels of pandas":  ",0,1,2,3\n" + labelled(commas, "0,", "1,", "2,"),
	"its size":              "3 4\n" + rows,
	"blank lines":           replaced(rows, "\n", "\n\n"),
	"a line with a tab":     replaced(tabs, "\n", "\n\t\n"),
	"empty rows around it":  "Title,,,\n,,,\n" + commas + ",,,\n,,,\n",
	"a separator at an end": replaced(commas, "\n", ",\n"),
	"a margin":              labelled(commas, ",", ",", ","),
	"two tabs":              replaced(rows, " ", "\t\t"),
	"tabs and spaces":       replaced(rows, "12.5 ", "12.5\t", "1.5 2.5 ", "1.5\t2.5\t"),
	"decimal commas":        replaced(rows, ".", ","),
}

// labelled puts something before each line.
func labelled(text string, starts ...string) string {
	lines := strings.SplitAfter(text, "\n")
	for k, start := range starts {
		lines[k] = start + lines[k]
	}
	return strings.Join(lines, "")
}

func TestMatrixAsPeopleSaveIt(t *testing.T) {
	samples := map[string]sample{}
	for name, text := range messyMatrices {
		samples[name] = sample{text: text, want: standard(0), how: "matrix of 4 × 3 samples, with no positions"}
	}
	wantSamples(t, samples)
}

func TestEmptyCellOfAMatrixIsNaN(t *testing.T) {
	for _, separator := range []string{",", ";", "\t"} {
		samples := map[string]sample{}
		for k := 1; k < 12; k++ {
			cells := strings.Fields(rows)
			cells[k] = ""
			var text string
			for j := range 3 {
				text += strings.Join(cells[4*j:4*j+4], separator) + "\n"
			}
			samples[fmt.Sprint(separator, k)] = sample{text: text, want: with(standard(0), k, nan)}
		}
		empty := replaced(rows, "11.5 12.5 13.5 14.5", "   ", " ", separator)
		empty = replaced(empty, " ", separator)
		samples[separator+"a row"] = sample{text: empty, want: with(standard(0), 4, nan, nan, nan, nan)}
		wantSamples(t, samples)
	}
}

var positionedMatrices = map[string]sample{
	"a word in the corner": {text: "y,0,2,4,6\n" + labelled(commas, "10,", "12,", "14,"), want: standard(1)},
	"a unit in the corner": {text: "y\\x (mm),0,2,4,6\n" + labelled(commas, "10,", "12,", "14,"), want: standard(1e-3)},
	"no corner":            {text: "0 2 4 6\n" + labelled(rows, "10 ", "12 ", "14 "), want: standard(1)},
	"a tab for a corner":   {text: "\t0\t2\t4\t6\n" + labelled(tabs, "10\t", "12\t", "14\t"), want: standard(1)},
	"the top row first":    {text: ",0,2,4,6\n" + backwards(labelled(commas, "10,", "12,", "14,")), want: standard(1)},
	"the quantity's unit": {
		text: "phi (kV),0,2,4,6\n" + labelled(commas, "10,", "12,", "14,"),
		want: times(standard(1), 1000, "V"),
	},
	"a row for each x": {
		text: "x,10,12,14\n0,1.5,11.5,21.5\n2,2.5,12.5,22.5\n4,3.5,13.5,23.5\n6,4.5,14.5,24.5",
		want: standard(1),
		how:  "x from its first column",
	},
	"a zero in the corner": {
		text:   "0 0 2 4 6\n" + labelled(rows, "10 ", "12 ", "14 "),
		choice: Choice{Layout: Labelled},
		want:   standard(1),
	},
}

func TestLabelsBecomePositions(t *testing.T) { wantSamples(t, positionedMatrices) }

func TestMatrixThatMayBeSomethingElseGetsAWarning(t *testing.T) {
	for text, want := range map[string]string{
		"0 0 2 4 6\n" + labelled(rows, "10 ", "12 ", "14 "): "but are read as values: --layout labelled",
		strings.Replace(commas, "1.5", "", 1):               "may be positions, but are read as values",
		",,2,4,6\n" + labelled(commas, "10,", "12,", "14,"): "may be positions",
		points("V X Y W"):                     "columns 2 and 3 may be positions: --layout list",
		spiral(12, "%g %g %d"):                "may be a curve or scattered points",
		spiral(99, "%g %g %d 1"):              "may be a curve or scattered points",
		"0.5 1\n1 3\n1.5 2\n2 0":              "may be a curve",
		"ex,ey,ez,phi\n" + commas:             "whatever their titles (ex, ey, ez, phi) say",
		"Result of run 3\n" + commas + commas: "whatever their titles",
		"1,six,seven,8\n" + commas:            "whatever their titles (1, six, seven, 8) say",
	} {
		r := check.Must(readString(text, Choice{}))(t)
		if len(r.Warnings) != 1 || !strings.Contains(r.Warnings[0], want) {
			t.Errorf("%q: got the warnings %q, want %q", text, r.Warnings, want)
		}
		confirmed := check.Must(readString(text, Choice{Layout: Matrix}))(t)
		sample{want: r.Field, how: "a matrix"}.check(t, confirmed)
	}
}

func TestWhatAMatrixLeavesOutIsSaid(t *testing.T) {
	wantSamples(t, map[string]sample{
		"around it": {
			text: "Title\n,,,,\n" + labelled(commas, ",", ",", ",") + ",,,,\n",
			want: standard(0),
			how:  "leaving out 1 title line, 2 empty rows and 1 empty column",
		},
		"a comment": {text: labelled(rows, "", "# next\n"), want: standard(0), warning: "line 2 is a comment between"},
		"a unit":    {text: "# potential in kV\n" + rows, want: standard(0), warning: "line 1 mentions kV"},
	})
}

func TestCommaThatMayMarkThousandsIsNotPassedInSilence(t *testing.T) {
	wantSamples(t, map[string]sample{
		"in doubt": {text: replaced(rows, " ", ";", ".5", ",500"), want: standard(0), warning: "with a decimal comma"},
		"shown":    {text: replaced(rows, " ", ";", "24.5", "24,5", ".5", ",500"), want: standard(0)},
	})
	wantRefusals(t, map[string]string{
		`"1,002" has a mark between its thousands`:   "0.5;1,002\n3;4",
		`"1.002" has a mark between its thousands`:   "0,5;1.002\n3;4",
		`"1.002,5" has a mark between its thousands`: "0,5;1.002,5\n3;4",
		`"1 001,5" has a mark between its thousands`: "1 001,5\t1 002,5\n1 011,5\t1 012,5",
	})
}

func TestBadMatrixIsExplained(t *testing.T) {
	wantRefusals(t, map[string]string{
		"line 2 has 3 values, but line 1 has 4": "1 2 3 4\n5 6 7",
		"line 1 has 2 values, but line 2 has 4": "5 5\n" + rows,
		`line 2, column 2: "six"`:               "1,2,3,4\n5,six,7,8",
		`line 4, column 1: "Mean"`:              commas + "Mean,1,2,3",
		"from 2 to":                             "1 2 3 4",
		"at most 16385":                         strings.Repeat("1 ", MaxSamples+1),
		"x is not evenly spaced":                "4 0 1 3 9\n" + labelled(rows, "10 ", "12 ", "14 "),
		"an Esri raster":                        "ncols 4\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 1\n" + rows,
	})
}

func matrixText(f *field.Field) string {
	var text strings.Builder
	for j := range f.Y.N {
		text.WriteString(strings.Trim(fmt.Sprint(f.Row(j)), "[]") + "\n")
	}
	return text.String()
}

func TestOrdinaryMatricesAreNotTakenForAnythingElse(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	kinds := map[string]func(i, j, nx int) float64{
		"noise":    func(_, _, _ int) float64 { return random.NormFloat64() },
		"a mask":   func(_, _, _ int) float64 { return float64(random.IntN(2)) },
		"zeros":    func(_, _, _ int) float64 { return 0 },
		"a ramp":   func(i, j, _ int) float64 { return float64(i + 10*j) },
		"a count":  func(i, j, nx int) float64 { return float64(nx - 1 + i + j) },
		"products": func(i, j, _ int) float64 { return float64((i + 1) * (j + 1)) },
		"a hill":   func(i, j, _ int) float64 { return math.Exp(-float64(i*i+j*j) / 50) },
	}
	for name, value := range kinds {
		for range 60 {
			f := allocated(t, 2+random.IntN(12), 2+random.IntN(tallestNarrowMatrix-1))
			for k := range f.Values {
				f.Values[k] = value(k%f.X.N, k/f.X.N, f.X.N)
			}
			if name == "a mask" && f.X.N == 3 { // four rows of it may well be a list
				continue
			}
			r, err := readString(matrixText(f), Choice{})
			if err != nil {
				t.Fatalf("%s of %d × %d: %v", name, f.X.N, f.Y.N, err)
			}
			wantField(t, r.Field, f)
		}
	}
}
