package formats

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

// standard returns the field that most samples hold: x = 0, 2, 4, 6; y = 10, 12, 14; 1.5 + column + 10·row.
// Its positions are in a unit of so many metres or, if that is 0, left out.
func standard(metres float64) *field.Field {
	f := field.New(field.Grid{
		X: field.Axis{Step: 2 * metres, N: 4},
		Y: field.Axis{Origin: 10 * metres, Step: 2 * metres, N: 3},
	})
	if metres == 0 {
		f.Grid = indices(4, 3)
		f.AxisUnit = ""
	}
	for k := range f.Values {
		f.Values[k] = 1.5 + float64(k%4) + 10*float64(k/4)
	}
	return f
}

// times returns the field with its values scaled into a unit.
func times(f *field.Field, factor float64, unit string) *field.Field {
	for k := range f.Values {
		f.Values[k] *= factor
	}
	f.Unit = unit
	return f
}

// with returns the field with some values, from an index on, replaced.
func with(f *field.Field, from int, values ...float64) *field.Field {
	copy(f.Values[from:], values)
	return f
}

var nan = math.NaN()

// points writes the standard field with a line for each sample. In the pattern, X, Y and V stand for its position
// and value, W for twice that value, and N for its number from 1.
func points(pattern string) string {
	var text strings.Builder
	f := standard(1)
	for k, v := range f.Values {
		at := f.At(k%4, k/4)
		cells := strings.NewReplacer(
			"X", fmt.Sprint(at.X),
			"Y", fmt.Sprint(at.Y),
			"V", fmt.Sprint(v),
			"W", fmt.Sprint(2*v),
			"N", fmt.Sprint(k+1),
		)
		text.WriteString(cells.Replace(pattern) + "\n")
	}
	return text.String()
}

// rows is the standard field as a matrix.
const rows = "1.5 2.5 3.5 4.5\n11.5 12.5 13.5 14.5\n21.5 22.5 23.5 24.5\n"

func replaced(text string, pairs ...string) string {
	return strings.NewReplacer(pairs...).Replace(text)
}

func readString(text string, choice Choice) (*Reading, error) {
	choice.Via = ViaFlags
	return readText(strings.NewReader(text), int64(len(text)), choice)
}

func readFile(t *testing.T, name, content string) (*field.Field, error) {
	path := filepath.Join(t.TempDir(), name)
	check.OK(t, os.WriteFile(path, []byte(content), 0o600))
	return ReadField(path)
}

func written(t check.T, extension string, f *field.Field) []byte {
	var out bytes.Buffer
	check.OK(t, WriteField(&out, extension, f))
	return out.Bytes()
}

// wantField allows only for the rounding of a change of unit.
func wantField(t *testing.T, got, want *field.Field) {
	t.Helper()
	const rounding = 1e-15
	if got.X.N != want.X.N || got.Y.N != want.Y.N || got.AxisUnit != want.AxisUnit || got.Unit != want.Unit {
		t.Fatalf("got %q on %+v in %q, want %q on %+v in %q",
			got.Unit, got.Grid, got.AxisUnit, want.Unit, want.Grid, want.AxisUnit)
	}
	check.Within(t, "first x", got.X.Origin, want.X.Origin, rounding)
	check.Within(t, "first y", got.Y.Origin, want.Y.Origin, rounding)
	check.Within(t, "step of x", got.X.Step, want.X.Step, rounding)
	check.Within(t, "step of y", got.Y.Step, want.Y.Step, rounding)
	for k, v := range want.Values {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			check.SameBits(t, fmt.Sprint("value ", k), got.Values[k:k+1], []float64{v})
		} else {
			check.Within(t, fmt.Sprint("value ", k), got.Values[k], v, rounding)
		}
	}
}

// sample is some text, and what reading it must give.
type sample struct {
	text    string
	choice  Choice
	want    *field.Field
	how     string // a part of the phrase
	warning string // a part of the only warning, if there is one
}

func (s sample) check(t *testing.T, r *Reading) {
	t.Helper()
	wantField(t, r.Field, s.want)
	if !strings.Contains(r.How, s.how) {
		t.Errorf("it is read as %s, want %q", r.How, s.how)
	}
	warnings := strings.Join(r.Warnings, "\n")
	if len(r.Warnings) != min(len(s.warning), 1) || !strings.Contains(warnings, s.warning) {
		t.Errorf("got the warnings %q, want %q", r.Warnings, s.warning)
	}
}

func wantSamples(t *testing.T, samples map[string]sample) {
	for name, s := range samples {
		t.Run(name, func(t *testing.T) { s.check(t, check.Must(readString(s.text, s.choice))(t)) })
	}
}

// wantRefusals takes texts by a part of the message that each must get.
func wantRefusals(t *testing.T, texts map[string]string) {
	t.Helper()
	for want, text := range texts {
		_, err := readString(text, Choice{})
		wantError(t, err, want)
	}
}

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("got the error %v, want one with %q", err, word)
		}
	}
}

func allocated(t check.T, nx, ny int) *field.Field { return check.Must(allocate(indices(nx, ny)))(t) }
