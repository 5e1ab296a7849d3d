package formula

import (
	"math"
	"strings"
	"testing"
)

func evaluate(text string, values map[string]float64) (float64, error) {
	f, err := Parse(text)
	if err != nil {
		return 0, err
	}
	return f.Value(values)
}

func TestArithmetic(t *testing.T) {
	values := map[string]float64{"gap": 0.25, "λ": 3, "count": 4}
	for text, want := range map[string]float64{
		"1/2":                         0.5,
		"-2^2":                        -4,
		"2^-1":                        0.5,
		"2^3^2":                       512,
		"7/2*2":                       7,
		"010":                         10,
		"9007199254740993*1e3/1000":   9007199254740992,
		"−λ·gap × count":              -3,
		"min(3, 1, 2) + max(1, 5)":    6,
		"gap < 1 ? 2 : 1/0":           2,
		"0 < gap < 0.2 ? 1 : 3":       3,
		"gap > 1 || count == 4":       1,
		"floor(-0.5) + abs(-3)":       2,
		"atan2(1, 1)*4":               math.Pi,
		"j0(0) + j1(0) + erf(0)":      1,
		"log(exp(1)) * cos(0) * .5e1": 5,
		"qe/qe + eps0*0":              1,
	} {
		got, err := evaluate(text, values)
		if err != nil || got != want {
			t.Errorf("%s = %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestMistakesArePointedAt(t *testing.T) {
	values := map[string]float64{"gap": 0.25}
	for text, want := range map[string]string{
		"2*gpa + 1":              `character 3 of "2*gpa + 1", the name "gpa" is unknown`,
		"Gap":                    `did you mean "gap"`,
		"1 + sqrt(gap - 1)":      "character 5 of \"1 + sqrt(gap - 1)\", sqrt(-0.75) is not a finite number",
		"1/(gap - gap)":          "1 / 0 is not a finite",
		"sqrt(-1) > 0 ? 1 : 2":   "sqrt(-1) is not",
		"2 gap":                  "operator is missing",
		"2gap":                   "operator is missing",
		"gap + 2 cm":             "leave out units",
		"2(1 + gap)":             "operator is missing",
		"1,5*gap":                "use a point",
		"(1 + 2":                 "character 1 of \"(1 + 2\", this bracket is never closed",
		"1 +":                    "ends too soon",
		"sine(1)":                `did you mean "sin"`,
		"sin":                    "needs brackets",
		"sin(1, 2)":              "takes one number",
		"ln(2)":                  "write log",
		"x + 1":                  "the same everywhere",
		"1 // 2":                 "has no meaning",
		"gap²":                   "write a power with ^",
		"5 % 2":                  "has no meaning",
		`len("a")`:               "has no meaning",
		"gap.size":               "cannot be read as arithmetic",
		"1..3":                   "cannot be read as arithmetic",
		"now()":                  "no function",
		"true":                   "cannot be read as arithmetic",
		"":                       "empty",
		strings.Repeat("(", 1e4): "nested more than 100",
		strings.Repeat("-", 1e7): "too long",

		strings.Repeat("1+", 3000) + "1":                  "more than 2000",
		strings.Repeat("(0<", 60) + "1" + chainedEnds(60): "more than 2000",
	} {
		_, err := evaluate(text, values)
		if err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 250 {
			t.Errorf("%.40s: got %.300v; want %s", text, err, want)
		}
	}
}

// chainedEnds closes comparisons whose middle the parser uses twice, so that their tree doubles with each.
func chainedEnds(count int) string { return strings.Repeat("<2)", count) }

func TestNamesThatFormulasCannotUseAreRefused(t *testing.T) {
	for _, name := range []string{"x", "pi", "sin", "2a", "a b", "a-b", "", "in", "true", "let"} {
		if CheckName(name) == nil {
			t.Errorf("%q is accepted", name)
		}
	}
	for _, name := range []string{"gap", "V0", "λ", "x0", "count", "len", "a_b"} {
		if err := CheckName(name); err != nil {
			t.Error(err)
		}
	}
}

// FuzzFormula checks that binding the names, and taking a row at a time, change no value.
func FuzzFormula(f *testing.F) {
	for _, seed := range []string{"a^2*sin(pi*x)*exp(-y^2)", "0<x<a ? sqrt(x) : -a/y", "min(x,y,-a)^3", "λ×x−a"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := Parse(text)
		if err != nil {
			_ = err.Error() // it must not panic either
			return
		}
		values := map[string]float64{"a": -0.3, "λ": 1e-7, "y": 0.7}
		bound, err := parsed.Bind(values)
		if err != nil {
			return
		}
		again, err := Parse(bound)
		if err != nil {
			t.Skip("the values made it too long")
		}
		field, err := again.Field()
		if err != nil {
			t.Fatal(err)
		}
		xs := make([]float64, piece+3)
		for i := range xs {
			xs[i] = float64(i-100) / 200
		}
		row := make([]float64, len(xs))
		field.Row(row, xs, 0.7)
		for _, i := range []int{0, 100, 130, piece - 1, piece + 2} {
			values["x"] = xs[i]
			want, err := parsed.Value(values)
			if isFinite(row[i]) != (err == nil) || err == nil && (row[i] != want || field.At(xs[i], 0.7) != want) {
				t.Fatalf("at x = %g the row has %g, and the formula gives %g, %v", xs[i], row[i], want, err)
			}
		}
	})
}
