package units

import "testing"

func TestPrefixedUnits(t *testing.T) {
	for _, c := range []struct {
		typed, unit, printed string
		exponent             int
	}{
		{"cm", "m", "cm", -2},
		{"m", "m", "m", 0},
		{" um", "m", "µm", -6},
		{"kV/cm", "V/m", "kV/cm", 5},
		{"mm^2", "m²", "mm²", -6},
		{"nC/cm3", "C/m³", "nC/cm³", -3},
		{"rad/mm", "rad/m", "rad/mm", 3},
		{"mm/ms", "m/s", "mm/ms", 0},
		{"kV", "V/m", "", 0},
		{"inch", "m", "", 0},
		{"", "m", "", 0},
		{"k", "", "", 0},
	} {
		exponent, printed, ok := Prefixed(c.typed, c.unit)
		if exponent != c.exponent || printed != c.printed || ok != (c.printed != "") {
			t.Errorf("%q for %q gives %d, %q and %t", c.typed, c.unit, exponent, printed, ok)
		}
	}
}
