package units

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"fieldlab/internal/check"
)

func TestFormat(t *testing.T) {
	for want, got := range map[string]string{
		"17.9 mV":  Format(0.017949, "V", 3),
		"1 kHz":    Format(999.96, "Hz", 3),
		"-2 nC/m":  Format(-2e-9, "C/m", -1),
		"0 m":      Format(math.Copysign(0, -1), "m", 3),
		"0.002 m²": Format(0.002, "m²", 3),
		"45°":      Format(45, "°", 3),
		"1e-30 V":  Format(1e-30, "V", 3),
		"NaN":      Format(math.NaN(), "V", 3),
		"10⁻¹²":    Power(-12),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestParseReadsWhatFormatWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, unit := range []string{"", "m", "m/s", "C/m", "F/m", "/s", "°", "°/m", "Hz", "m²"} {
		values := []float64{0, 0.30000000000000004, 1.602176634e-19, 5e-324, math.MaxFloat64}
		for range 500 {
			values = append(values, random.NormFloat64()*math.Pow(10, 50*random.Float64()-25))
		}
		for _, v := range values {
			text := Format(v, unit, -1)
			check.Near(t, text, check.Must(Parse(text, unit))(t), v, 0)
		}
	}
}

func TestParseReadsWhatPeopleType(t *testing.T) {
	for _, c := range []struct {
		text, unit string
		want       float64
	}{
		{"2 nC/m", "C/m", 2e-9},
		{"5mm", "m", 0.005},
		{"5 m", "m", 5},
		{" 0,5 ", "m", 0.5},
		{"3 k", "Hz", 3000},
		{"2 khz", "Hz", 2000},
		{"−1.5 cm", "m", -0.015},
		{"7 um", "m", 7e-6},
		{"7 μm", "m", 7e-6},
		{"1E-3 ms", "s", 1e-6},
		{"90 deg", "°", 90},
		{"1 MV", "V", 1e6},
	} {
		check.Near(t, c.text, check.Must(Parse(c.text, c.unit))(t), c.want, 0)
	}
}

func TestParseExplainsMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"":      "not a number",
		"NaN":   "not a number",
		"5 V":   "use m",
		"1,000": "decimals or thousands",
		"1e999": "too large",
		"1.2.3": "not a unit",
	} {
		_, err := Parse(text, "m")
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestPrefixesAreTakenOutOfAUnit(t *testing.T) {
	for unit, want := range map[string]string{
		"m":       "0 m",
		"μm":      "-6 m",
		"nC/cm^3": "-3 C/m³",
		"kV / mm": "6 V/m",
		"mm2":     "-6 m²",
		"m/ms":    "3 m/s",
		"":        "0 ",
		"kPa":     "0 kPa",
		"xV":      "0 xV",
	} {
		exponent, plain := Unprefixed(unit)
		if fmt.Sprint(exponent, " ", plain) != want {
			t.Errorf("%q: got %d and %q, want %s", unit, exponent, plain, want)
		}
	}
}
