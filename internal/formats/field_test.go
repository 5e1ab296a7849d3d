package formats

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/xml"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

func awkwardField() *field.Field {
	f := field.New(field.Grid{X: field.Axis{Origin: 1e6, Step: 0.01, N: 4}, Y: field.Axis{Origin: -0.5, Step: 1.0 / 3, N: 2}})
	f.Values = []float64{0.30000000000000004, 1.602176634e-19, math.Copysign(0, -1), 5e-324, math.MaxFloat64, math.NaN(), math.Inf(1), math.Inf(-1)}
	return f
}

func written(t check.T, extension string, f *field.Field) []byte {
	var out bytes.Buffer
	check.OK(t, WriteField(&out, extension, f))
	return out.Bytes()
}

func readFile(t *testing.T, name, content string) (*field.Field, error) {
	path := filepath.Join(t.TempDir(), name)
	check.OK(t, os.WriteFile(path, []byte(content), 0o600))
	return ReadField(path)
}

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("got the error %v, want one with %q", err, word)
		}
	}
}

func TestEveryFormatKeepsTheBitsAndTheGrid(t *testing.T) {
	for _, extension := range Readable {
		want := awkwardField()
		got := check.Must(readFile(t, "F"+strings.ToUpper(extension), string(written(t, extension, want))))(t)
		check.SameBits(t, extension, got.Values, want.Values)
		if extension == ".npy" {
			want.Grid = field.Grid{X: field.Axis{Step: 1, N: 4}, Y: field.Axis{Step: 1, N: 2}}
		}
		if got.Grid != want.Grid || (got.AxisUnit == "") != (extension == ".npy") {
			t.Errorf("%s: got the grid %+v in %q, want %+v", extension, got.Grid, got.AxisUnit, want.Grid)
		}
	}
}

func TestLayoutOfText(t *testing.T) {
	f := check.Must(allocate(2, 2))(t)
	f.Values = []float64{0.1, float64(float32(0.1)), 10, 11}
	for extension, want := range map[string]string{
		".dat": "0\t0\t0.1\n1\t0\t0.10000000149011612\n\n0\t1\t10\n1\t1\t11\n\n",
		".csv": "x,y,value\n0,0,0.1\n1,0,0.10000000149011612\n0,1,10\n1,1,11\n",
	} {
		if got := string(written(t, extension, f)); got != want {
			t.Errorf("%s: got %q, want %q", extension, got, want)
		}
	}
}

func TestVTIHoldsTheBitsTheGridAndTheName(t *testing.T) {
	f := awkwardField()
	f.Name = `<a> & "b" 100%`
	var file struct {
		Image struct {
			Extent  string `xml:"WholeExtent,attr"`
			Origin  string `xml:"Origin,attr"`
			Spacing string `xml:"Spacing,attr"`
			Array   struct {
				Name string `xml:"Name,attr"`
				Data string `xml:",chardata"`
			} `xml:"Piece>PointData>DataArray"`
		} `xml:"ImageData"`
	}
	check.OK(t, xml.Unmarshal(written(t, ".vti", f), &file))
	image := file.Image
	if image.Array.Name != f.Name || image.Extent != "0 3 0 1 0 0" || image.Origin != "1e+06 -0.5 0" || image.Spacing != "0.01 0.3333333333333333 0.01" {
		t.Errorf("got %+v", image)
	}
	data, values := check.Must(base64.StdEncoding.DecodeString(strings.TrimSpace(image.Array.Data)))(t), make([]float64, f.Len())
	check.Near(t, "bytes", float64(binary.LittleEndian.Uint64(data)), 64, 0)
	check.Must(binary.Decode(data[8:], binary.LittleEndian, values))(t)
	check.SameBits(t, "values", values, f.Values)
}

const cleanRows = "0 0.5 0.435\n0.5 0.5 -1\n1 0.5 2\n0 1.5 10\n0.5 1.5 11\n1 1.5 1.2e-7\n"

// numbered puts its number before each line.
func numbered(first int, format, lines string) (text string) {
	for line := range strings.Lines(lines) {
		text += fmt.Sprintf(format, first) + line
		first++
	}
	return text
}

func messyTexts() map[string]string {
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanRows) }
	return map[string]string{
		"semicolons and decimal commas": with(" ", ";", ".", ","),
		"tabs and decimal commas":       with(" ", "\t", ".", ","),
		"comma and space":               with(" ", ", "),
		"quotes":                        `"` + strings.TrimSuffix(with(" ", `","`, "\n", "\"\n\""), `"`),
		"BOM and CRLF":                  "\ufeff" + with("\n", "\r\n"),
		"lone CR":                       with("\n", "\r"),
		"title and empty cells":         "Run 3 of May,,,\n,,,\nX (m),Y (m),phi,\n" + with(" ", ",", "\n", ",\n"),
		"comments":                      "# x y value\n#\n" + with("\n", " # checked\n"),
		"Fortran":                       with("e-7", "D-07", " ", "    "),
		"y fastest":                     "0 0.5 0.435\n0 1.5 10\n0.5 0.5 -1\n0.5 1.5 11\n1 0.5 2\n1 1.5 1.2e-7",
		"shuffled":                      "1 1.5 1.2e-7\n0 0.5 0.435\n0.5 1.5 11\n1 0.5 2\n0 1.5 10\n0.5 0.5 -1",
		"a column of notes":             "x,y,phi,note\n" + with(" ", ",", "0.435\n", "0.435,looks fine\n"),
		"the index of pandas":           ",x,y,phi\n" + numbered(0, "%d,", with(" ", ",")),
		"the row names of R":            `"x" "y" "phi"` + "\n" + numbered(1, `"%d" `, cleanRows),
		"an index and no header":        numbered(1, "%d ", cleanRows),
		"indices and a plane":           "i j x y z phi\n" + numbered(0, "%d 7 ", with(" 0.5 ", " 0.5 3 ", " 1.5 ", " 1.5 3 ")),
		"a title of several words":      "x y electric potential\n" + cleanRows,
		"a value and its error":         "x y value error\n" + with("\n", " 0.25\n"),
		"columns in another order":      "v,y,x\n0.435,0.5,0\n-1,0.5,0.5\n2,0.5,1\n10,1.5,0\n11,1.5,0.5\n1.2e-7,1.5,1",
	}
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	grid := field.Grid{X: field.Axis{Step: 0.5, N: 3}, Y: field.Axis{Origin: 0.5, Step: 1, N: 2}}
	for name, text := range messyTexts() {
		t.Run(name, func(t *testing.T) {
			f := check.Must(readFile(t, "f.csv", text))(t)
			if check.SameBits(t, "values", f.Values, []float64{0.435, -1, 2, 10, 11, 1.2e-7}); f.Grid != grid {
				t.Errorf("got the grid %+v, want %+v", f.Grid, grid)
			}
		})
	}
}

func TestUnitsInAHeaderBecomeSI(t *testing.T) {
	grid := field.Grid{X: field.Axis{Step: 0.0005, N: 3}, Y: field.Axis{Origin: 0.005, Step: 0.01, N: 2}}
	for titles, separator := range map[string]string{
		"x (mm),y (cm),E (kV/m)": ",", "X[mm];Y[cm];E[V/mm]": ";", "x/mm\ty/cm\tE/(kV/m)": "\t", "x_mm,y_cm,E_kV/m": ",", "X (MM),Y（cm）,E (kV/m)": ",",
		"x (mm)  y (cm)  E (kV/m)": " ", "# x [mm] y [cm] E [kV/m]": " ", "x in mm, y in cm, E in kV/m": ",", "x mm y cm E kV/m": " ",
		`"x / mm" "y / cm" "E / kV/m"`: " ", "x,y,E\nmm,cm,kV/m": ",", "# x y E\n# (mm) (cm) (kV/m)": " ",
		"r (mm),z (cm),E (kV/m)": ",", "r;z;E\nmm;cm;kV/m": ";",
		"# x (mm) y (cm) field strength (kV/m)": " ", "# 1: x position (mm)\n# 2: y in cm\nx y E (kV/m)": " ", "# r (mm) z (cm) E (kV/m)": " ", "% Length unit: mm\n% x y (cm) E (kV/m)": " ",
		"x position (mm),y position (cm),field strength (kV/m)": ",", "# x (mm), y (cm), E (kV/m)\n# 3 May": " ",
	} {
		f := check.Must(readFile(t, "f.txt", titles+"\n"+strings.ReplaceAll(cleanRows, " ", separator)))(t)
		if f.Grid != grid || f.Unit != "V/m" || f.Values[1] != -1000 {
			t.Errorf("%s: got %v %s on the grid %+v", titles, f.Values, f.Unit, f.Grid)
		}
	}
}

func TestColumnIsChosenByTitleOrNumber(t *testing.T) {
	text := "x y ex (mV) ey\n" + strings.ReplaceAll(cleanRows, "\n", " 7\n")
	for column, want := range map[string]float64{"EX": -0.001, "ey": 7, "4": 7} {
		check.Near(t, column, check.Must(readText(strings.NewReader(text), 0, column))(t).Values[1], want, 0)
	}
	_, err := readText(strings.NewReader(text), 0, "ez")
	wantError(t, err, `no quantity "ez"`, "3 (ex) and 4 (ey)")
}

func TestReadingTextAllocatesLittleMoreThanTheField(t *testing.T) {
	f := check.Must(allocate(1000, 1000))(t)
	for _, extension := range []string{".csv", ".dat"} {
		var before, after runtime.MemStats
		file := bytes.NewReader(written(t, extension, f))
		runtime.ReadMemStats(&before)
		check.Must(readText(file, file.Size(), ""))(t)
		runtime.ReadMemStats(&after)
		check.Within(t, "bytes for "+extension, float64(after.TotalAlloc-before.TotalAlloc), float64(8*f.Len()), 0.75)
	}
}

func TestLargestTextThatIsWrittenMayBeRead(t *testing.T) {
	const longest = -2.2250738585072014e-308
	size := int64(3*len(appendNumber(nil, longest, ','))+1) * MaxSamples * MaxSamples
	check.Must(readText(strings.NewReader(cleanRows), size, ""))(t)
	_, err := readText(strings.NewReader(cleanRows), 2*size, "")
	wantError(t, err, "at most 32 GiB")
}

func TestMatrixStartsAtTheLowestY(t *testing.T) {
	for _, text := range []string{"0 1 2\n10 11 12", "0,1,2\n10,11,12\n20,21,22\n30,31,32", "0;1\n10;11\n20;21",
		"# a small matrix\n0 1 2\n10 11 12", "# x along rows, y up\n0 1 2 3\n10 11 12 13", "a b c d\n0 1 2 3\n10 11 12 13"} {
		f := check.Must(readFile(t, "f.txt", text))(t)
		check.Near(t, text, f.Value(field.Point{X: 0.5, Y: 0.75}), 8, 0)
	}
}

func TestRoundedCoordinatesGiveTheSameGrid(t *testing.T) {
	want, text := field.Axis{Origin: -0.5, Step: 1.0 / 96, N: 97}, ""
	for k := range 2 * want.N {
		text += fmt.Sprintf("%.6f %d 1\n", want.At(k/2), k%2)
	}
	if got := check.Must(readFile(t, "f.dat", text))(t).X; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestBadTextIsExplained(t *testing.T) {
	for text, want := range map[string]string{
		strings.Replace(cleanRows, "0.5 1.5 11\n", "", 1): "x = 0.5, y = 1.5 is missing",
		cleanRows + "1 0.5 7":                             "two rows give x = 1, y = 0.5",
		strings.ReplaceAll(cleanRows, "\n1 ", "\n3 "):     "x is not evenly spaced",
		strings.ReplaceAll(cleanRows, "\n", " 7\n"):       "several quantities, in columns 3 and 4",
		"x,y,ex,ey\n0,0,1,2":                              "columns 3 (ex) and 4 (ey)",
		"x,y,value\n0,5,0,5,1,5":                          "6 values under the 3 titles",
		"x,y\n0,0\n1,0":                                   "but no value",
		"x (in),y (in),v\n0,0,1":                          `x is in "in"`,
		"x y value b\n0 0 1 2\n1 0 2":                     "line 3 has 3 values",
		"x,y,v\n0,0,1\nnan,0,1":                           "line 3: x is NaN",
		"1 2 3 4\n5 6 7":                                  "line 2 has 3 values",
		"1,2,3,4\n5,six,7,8":                              `line 2, column 2: "six"`,
		"#DIV/0!,2,3,4\n5,6,7,8\n1,2,3,4":                 `line 1, column 1: "#DIV/0!"`,
		"1,2,3,#N/A\n5,6,7,#N/A":                          `line 1, column 4: "#N/A"`,
		"NA,NA,NA,4\n5,6,7,8\n1,2,3,4":                    `line 1, column 1: "NA"`,
		"x,y,value\n":                                     "no rows of numbers",
		"1 2 3 4":                                         "from 2 to",
		strings.Repeat("1 ", MaxSamples+1):                "at most 16385",
		strings.Repeat("1", maxLineBytes+1):               "longer than 1 MiB",
	} {
		_, err := readFile(t, "mine.dat", text)
		wantError(t, err, "mine.dat", want)
	}
}

// npyFile is written as the format's description says, without the package's writer.
func npyFile(t check.T, kind, fortran, shape string, order binary.ByteOrder, data any) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n", kind, fortran, shape)
	start := append(binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(header))), header...)
	return string(check.Must(binary.Append(start, order, data))(t))
}

func npyVariants(t check.T) map[string]string {
	little, big := binary.LittleEndian, binary.BigEndian
	plain := npyFile(t, "<f8", "False", "2, 3", little, []float64{0, -1, 2, 10, 11, 12})
	return map[string]string{
		"plain":      plain,
		"version 2":  plain[:6] + "\x02\x00" + plain[8:10] + "\x00\x00" + plain[10:],
		"Fortran":    npyFile(t, "<f8", "True", "2, 3", little, []float64{0, 10, -1, 11, 2, 12}),
		"big-endian": npyFile(t, ">f8", "False", "2, 3", big, []float64{0, -1, 2, 10, 11, 12}),
		"both":       npyFile(t, ">f4", "True", "2L, 3L", big, []float32{0, 10, -1, 11, 2, 12}),
		"half":       npyFile(t, "<f2", "False", "2, 3", little, []uint16{0, 0xbc00, 0x4000, 0x4900, 0x4980, 0x4a00}),
		"short":      npyFile(t, ">i2", "False", "2, 3", big, []int16{0, -1, 2, 10, 11, 12}),
		"byte":       npyFile(t, "|i1", "False", "2, 3", little, []int8{0, -1, 2, 10, 11, 12}),
	}
}

func TestNPYInAnyOrderAndType(t *testing.T) {
	for name, content := range npyVariants(t) {
		f := check.Must(readFile(t, "f.npy", content))(t)
		check.SameBits(t, name, f.Values, []float64{0, -1, 2, 10, 11, 12})
		check.Near(t, name+": columns", float64(f.X.N), 3, 0)
	}
}

func TestBadNPYIsRefusedByItsHeader(t *testing.T) {
	header := func(kind, shape string) string {
		return npyFile(t, kind, "False", shape, binary.LittleEndian, []byte{})
	}
	for content, want := range map[string]string{
		"PK\x03\x04 an archive":       "numpy.save",
		header("<f8", "2, 3")[:20]:    "header is damaged",
		header("<f8", "16000, 16000"): "cut short",
		header("<f8", "99999, 99999"): "from 2 to 16385",
		header("<f8", "2, 3, 4"):      "two dimensions",
		header("<c16", "2, 3"):        "save a real part",
		header("|O", "2, 3"):          "plain real numbers",
	} {
		_, err := readFile(t, "mine.npy", content)
		wantError(t, err, "mine.npy", want)
	}
}

// wantUsable checks that a field which has been read is whole, and that it survives being written.
func wantUsable(t *testing.T, f *field.Field) {
	if checkShape(f.X.N, f.Y.N) != nil || len(f.Values) != f.Len() || !(f.X.Step > 0 && f.Y.Step > 0) {
		t.Fatalf("%d values on the grid %+v", len(f.Values), f.Grid)
	}
	file := written(t, ".npy", f)
	check.SameBits(t, "values", check.Must(readNPY(bytes.NewReader(file), int64(len(file))))(t).Values, f.Values)
}

func FuzzText(f *testing.F) {
	for _, text := range messyTexts() {
		f.Add(text)
	}
	f.Add("0 1 2 nan\n10 11 12 inf")
	f.Fuzz(func(t *testing.T, text string) {
		if data, err := readText(strings.NewReader(text), int64(len(text)), ""); err == nil {
			wantUsable(t, data)
		}
	})
}

func FuzzNPY(f *testing.F) {
	for _, content := range npyVariants(f) {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if data, err := readNPY(strings.NewReader(content), int64(len(content))); err == nil {
			wantUsable(t, data)
		}
	})
}
