package formats

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

func backwards(text string) string {
	lines := slices.Collect(strings.Lines(text))
	slices.Reverse(lines)
	return strings.Join(lines, "")
}

// messyLists each hold the standard field.
var messyLists = map[string]string{
	"semicolons and decimal commas": replaced(points("X;Y;V"), ".", ","),
	"tabs and decimal commas":       replaced(points("X\tY\tV"), ".", ","),
	"tabs that align":               replaced(points("X\t\tY\tV"), "10\t", "10.00000000\t\t"),
	"tabs and an indent":            "x\ty\tv\n" + points("\tX\tY\tV"),
	"comma and space":               points("X, Y, V"),
	"quotes":                        points(`"X","Y","V"`),
	"BOM and CRLF":                  "\ufeff" + points("X Y V\r"),
	"lone CR":                       replaced(points("X Y V"), "\n", "\r"),
	"title and empty cells":         "Run 3 of May,,,\n,,,\nX (m),Y (m),phi,\n" + points("X,Y,V,") + ",,,\n",
	"an empty column at the left":   ",x,y,phi\n" + points(",X,Y,V"),
	"a Markdown table":              "| x | y | phi |\n|---|---|---|\n" + points("| X | Y | V |"),
	"comments":                      "# x y value\n#\n" + points("X Y V # checked"),
	"a title that is not UTF-8":     "# Messung f\xfcr Mai\n" + points("X Y V"),
	"Fortran":                       points("   X.0D+00    Y.0D+00    VD+00"),
	"Mathematica":                   points("X Y V*^0"),
	"a count of the rows":           "12\n" + points("X,Y,V"),
	"a size above tabs":             "4 3\n" + points("X\tY\tV"),
	"backwards":                     backwards(points("X Y V")),
	"a column of notes":             "x,y,phi,note\n" + replaced(points("X,Y,V"), ",1.5\n", ",1.5,looks fine\n"),
	"notes between tabs":            "x\ty\tphi\tnote\n" + replaced(points("X\tY\tV\t"), "22.5\t", "22.5\tis odd"),
	"the index of pandas":           ",x,y,phi\n" + points("N,X,Y,V"),
	"a sorted index of pandas":      ",x,y,phi\n" + backwards(points("N,X,Y,V")),
	"the columns of pandas":         "0,1,2\n" + points("X,Y,V"),
	"both labels of pandas":         ",0,1,2\n" + points("N,X,Y,V"),
	"the row names of R":            `"x" "y" "phi"` + "\n" + points(`"N" X Y V`),
	"the column names of R":         `"","V1","V2","V3"` + "\n" + points(`"N",X,Y,V`),
	"an index and no header":        points("N X Y V"),
	"indices and a plane":           "i j x y z phi\n" + points("N 7 X Y 3 V"),
	"a plane with rounding":         "# x y z p\n" + points("X Y We-19 V"),
	"the plane xz":                  "x y z phi\n" + points("X 3 Y V"),
	"the plane yz and no header":    points("0.25 X Y V"),
	"the plane xz with z first":     "phi,z,x\n" + points("V,Y,X"),
	"z as the value":                "x y z\n" + points("X Y V"),
	"a title of several words":      "x y electric potential\n" + points("X Y V"),
	"a value and its error":         "x y value error\n" + points("X Y V W"),
	"columns in another order":      "v,y,x\n" + points("V,Y,X"),
	"the value before r and z":      "phi,r,z\n" + points("V,X,Y"),
	"Fluent's titles":               "nodenumber, x-coordinate, y-coordinate, phi\n" + points("N, X, Y, V"),
	"positions by a prefix":         "phi,pos_y,pos_x\n" + points("V,Y,X"),
}

func TestListAsPeopleSaveIt(t *testing.T) {
	samples := map[string]sample{}
	for name, text := range messyLists {
		samples[name] = sample{text: text, want: standard(1), how: "a list of 4 × 3 samples"}
	}
	wantSamples(t, samples)
}

func TestMissingValueIsNaN(t *testing.T) {
	words := []string{"", "NA", "n/a", "NaN", "-nan(ind)", "#N/A", "#DIV/0!", "#NV", "null", "None", "-", "1.#QNAN"}
	for _, separator := range []string{",", ";", "\t"} {
		samples := map[string]sample{}
		for _, word := range words {
			text := replaced(points("X Y V"), " 1.5", " "+word, " 12.5", " "+word)
			want := with(with(standard(1), 0, nan), 5, nan)
			samples[word+separator] = sample{text: replaced(text, " ", separator), want: want}
		}
		wantSamples(t, samples)
	}
}

func TestUnitsInAHeaderBecomeSI(t *testing.T) {
	want := times(standard(1e-3), 1000, "V/m")
	want.Y = standard(1e-2).Y
	samples := map[string]sample{}
	for separator, headers := range map[string][]string{
		",": {
			"x (mm),y (cm),E (kV/m)",
			"x_mm,y_cm,E_kV/m",
			"X (MM),Y（cm）,E (kV/m)",
			"x in mm, y in cm, E in kV/m",
			"x (in mm),y (centimetres),abs(E) (kV/m)",
			"x,y,E\nmm,cm,kV/m",
			"r (mm),z (cm),E (kV/m)",
			"x position (mm),y position (cm),field strength (kV/m)",
			"X [ mm ], Y [ cm ], E [ kV/m ]",
		},
		";":  {"X[mm];Y[cm];E[V/mm]", "r;z;E\nmm;cm;kV/m", "x, mm;y, cm;E, kV/m"},
		"\t": {"x/mm\ty/cm\tE/(kV/m)"},
		" ": {
			"x (mm)  y (cm)  E (kV/m)",
			"# x [mm] y [cm] E [kV/m]",
			"x mm y cm E kV/m",
			`"x / mm" "y / cm" "E / kV/m"`,
			"# x y E\n# (mm) (cm) (kV/m)",
			"# x (mm) y (cm) field strength (kV/m)",
			"# 1: x position (mm)\n# 2: y in cm\nx y E (kV/m)",
			"# Column 1: x (mm)\n# Column 2: y (cm)\n# Column 3: E (kV/m)",
			"# columns: x(mm) y(cm) E(kV/m)",
			"# r (mm) z (cm) E (kV/m)",
			"% Length unit: mm\n% x y (cm) E (kV/m)",
			"# lengths in mm\n# Value units: kV/m\n# x y[cm] E",
			"# x (mm), y (cm), E (kV/m)\n# 3 May",
		},
	} {
		for _, header := range headers {
			samples[header] = sample{text: header + "\n" + replaced(points("X Y V"), " ", separator), want: want}
		}
	}
	wantSamples(t, samples)
}

func TestOtherUnits(t *testing.T) {
	body := "\n" + points("X Y V")
	wantSamples(t, map[string]sample{
		"feet":            {text: "x[ft] y[ft] v" + body, want: standard(0.3048)},
		"mils":            {text: "x(mil) y(mil) v" + body, want: standard(2.54e-5)},
		"ångströms":       {text: "x(Å) y(Å) v" + body, want: standard(1e-10)},
		"a density":       {text: "x y rho_nC/cm3" + body, want: times(standard(1), 1e-3, "C/m³")},
		"V and its unit":  {text: "x y V mV" + body, want: times(standard(1), 1e-3, "V")},
		"spaced volts":    {text: "x y v(K V)" + body, want: times(standard(1), 1e3, "V")},
		"spelled volts":   {text: "x y v(millivolts)" + body, want: times(standard(1), 1e-3, "V")},
		"a dash for none": {text: "x y v(kV)\nmm mm -" + body, want: times(standard(1e-3), 1e3, "V")},
		"only dashes":     {text: "r z v\n- - -" + body, want: standard(1)},
		"only a label":    {text: "x y p(kPa)" + body, want: times(standard(1), 1, "kPa")},
		"in as a word":    {text: "# Length unit in SI" + body, want: standard(1)},
		"a quantity":      {text: "# a gap of 5 mm at 3 kV" + body, want: standard(1)},
		"a stray unit":    {text: "# Units: mm" + body, want: standard(1), warning: "line 1 mentions mm"},
		"a unit column":   {text: points("X Y V mm"), want: standard(1), warning: "line 1 mentions mm"},
		"not UTF-8":       {text: "x y v(\xb5V)" + body, want: times(standard(1), 1, "\uFFFDV"), warning: "not UTF-8"},
	})
}

func TestRoundedCoordinatesGiveTheSameGrid(t *testing.T) {
	want := field.Axis{Origin: -0.5, Step: 1.0 / 96, N: 97}
	var text strings.Builder
	for k := range 2 * want.N {
		fmt.Fprintf(&text, "%.6f %d 1\n", want.At(k/2), k%2)
	}
	got := check.Must(readFile(t, "f.dat", text.String()))(t).X
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// spiral writes so many points that lie on no grid, with a pattern that takes x, y and a value.
func spiral(count int, pattern string) string {
	var text strings.Builder
	for k := range count {
		sin, cos := math.Sincos(2.4 * float64(k))
		fmt.Fprintf(&text, pattern+"\n", math.Sqrt(float64(k))*cos, math.Sqrt(float64(k))*sin, k*k)
	}
	return text.String()
}

func TestPointsThatFillNoGridAreCalledWhatTheyAre(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{spiral(40, "%g %g %d"), "they are scattered"},
		{spiral(20000, "%g %g %d 1"), "scattered"},
		{"x,y,ex,ey\n" + spiral(9, "%g,%g,%d,1"), "they are scattered"},
		{"t,probe1,probe2,probe3\n" + spiral(9, "%[3]d,%[1]g,%[2]g,1"), "lie along a curve"},
		{spiral(40, "%[3]d %[1]g"), "a curve, not a field"},
		{"x,v\n" + points("N,V"), "a curve, not a field"},
		{points("V"), "a curve, not a field"},
		{"s,x,y,value\n" + points("W,N,0,V"), "lie along a line"},
		{"x y z v\n" + points("X Y 0 V") + points("X Y 1 V"), "do not lie in one plane"},
	} {
		_, err := readString(c.text, Choice{})
		wantError(t, err, c.want)
	}
}

func TestBadListIsExplained(t *testing.T) {
	clean := points("X Y V")
	wantRefusals(t, map[string]string{
		"the row for x = 2, y = 12 is missing (1 of 12 are)": replaced(clean, "2 12 12.5\n", ""),
		"line 13: two rows give x = 6, y = 10":               clean + "6 10 7",
		"x is not evenly spaced":                             replaced(clean, "\n6 ", "\n9 "),
		"several quantities, in columns 3 and 4":             points("X Y V W"),
		"several quantities, in columns 3 (z) and 4 (error)": "x y z error\n" + points("X Y V W"),
		"line 2 has 6 values under the 3 titles":             "x,y,value\n0,5,0,5,1,5",
		`x is in "px", which is not a unit of length`:        "x (px),y (px),v\n" + points("X,Y,V"),
		"line 3 has 3 values, but line 2 has 4":              "x y value b\n0 0 1 2\n1 0 2",
		"line 3: x is NaN":                                   "x,y,v\n0,0,1\nnan,0,1",
		`line 13, column 1: "END" is not a number`:           clean + "END",
		`line 6, column 3: "12.5V" is not a number`:          replaced(clean, "12.5", "12.5V"),
		"did not fit its Fortran format":                     replaced(clean, "12.5", "******"),
		"is too large for a float64":                         replaced(clean, "12.5", "1e999"),
		`"1.5+2i" is complex`:                                points("X Y V+2i"),
		"no rows of numbers":                                 "x,y,value\n",
		"no rows of numbers in its first 1001 lines":         strings.Repeat("words\n", 2000) + clean,
		"line 2 is longer than 1 MiB":                        "x y v\n" + strings.Repeat("1", maxLineBytes+1),
	})
}
