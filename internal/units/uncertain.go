package units

import (
	"fmt"
	"math"
	"strings"
)

// FormatWithError writes a value down to the leading digit of its error, such as "54.22 ± 0.03 pF/m". The error, which
// must be positive, is rounded up, and keeps a second digit after a 1. The value gets at most so many digits.
func FormatWithError(v, err float64, unit string, digits int) string {
	size := max(math.Abs(v), err)
	if math.IsNaN(size) || math.IsInf(size, 0) {
		return Format(v, unit, digits)
	}
	exponent, prefixed := Scale(size, unit)
	v = Shift(v, -exponent)
	err = Shift(err, -exponent)
	place := max(leadingPlace(err/2), leadingPlace(Shift(size, -exponent))-digits+1)
	v = Shift(math.Round(Shift(v, -place)), place) + 0 // adding 0 drops the sign of −0
	err = Shift(max(math.Ceil(Shift(err, -place)-1e-9), 1), place)
	decimals := max(-place, 0)
	numbers := fmt.Sprintf("%.*f ± %.*f", decimals, v, decimals, err)
	if strings.HasPrefix(prefixed, Power(exponent)) {
		return "(" + numbers + ")×" + prefixed
	}
	return strings.TrimSpace(numbers + " " + prefixed)
}

// leadingPlace returns the power of ten that the first digit of a positive number stands for.
func leadingPlace(v float64) int { return int(math.Floor(math.Log10(max(v, 1e-300)) + 1e-9)) }
