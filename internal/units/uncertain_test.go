package units

import "testing"

func TestValueIsWrittenDownToItsError(t *testing.T) {
	for _, c := range []struct {
		value, err float64
		unit, want string
	}{
		{54.2213e-12, 0.0271e-12, "F/m", "54.22 ± 0.03 pF/m"},
		{54.2213e-12, 0.0121e-12, "F/m", "54.221 ± 0.013 pF/m"},
		{-1e-9, 3e-6, "N/m", "0 ± 3 µN/m"},
		{123.4, 31, "Ω", "120 ± 40 Ω"},
		{2.5, 1e-15, "", "2.50000 ± 0.00001"},
		{1.234e-5, 2e-7, "m²", "(12.3 ± 0.2)×10⁻⁶ m²"},
	} {
		got := FormatWithError(c.value, c.err, c.unit, 6)
		if got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
