// Package units writes and reads numbers with SI prefixes.
package units

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// prefixes holds the prefix that is written for each power of ten.
var prefixes = map[int]string{
	-18: "a", -15: "f", -12: "p", -9: "n", -6: "µ", -3: "m", 0: "", 3: "k", 6: "M", 9: "G", 12: "T",
}

// takesPrefix reports whether a prefix can simply be put before a unit.
func takesPrefix(unit string) bool {
	first, _, _ := strings.Cut(unit, "/")
	return slices.Contains([]string{"m", "s", "V", "C", "N", "J", "eV", "F", "Hz", "rad"}, first)
}

// Scale returns the power of ten, and the prefixed unit, in which numbers of about some size read best.
func Scale(size float64, unit string) (exponent int, prefixed string) {
	size = math.Abs(size)
	if size == 0 || math.IsNaN(size) || math.IsInf(size, 0) {
		return 0, unit
	}
	exponent = 3 * int(math.Floor(math.Log10(size)/3+1e-9))
	if prefix, ok := prefixes[exponent]; ok && takesPrefix(unit) {
		return exponent, prefix + unit
	}
	if size >= 0.01 && size < 1e4 {
		return 0, unit
	}
	return exponent, strings.TrimSpace(Power(exponent) + " " + unit)
}

var superscripts = strings.NewReplacer(
	"-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹",
)

// Power returns a power of ten with a superscript exponent, such as 10⁻⁶.
func Power(exponent int) string { return "10" + superscripts.Replace(strconv.Itoa(exponent)) }

// Format writes v to so many significant digits, such as "17.9 mV". With −1 digits, [Parse] reads it back exactly.
func Format(v float64, unit string, digits int) string {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return fmt.Sprint(v)
	}
	rounded := strconv.FormatFloat(v+0, 'e', max(digits-1, -1), 64) // adding 0 drops the sign of −0
	_, exponent := splitExponent(rounded)
	shift := 3 * int(math.Floor(float64(exponent)/3))
	if prefixes[shift] == "" || !takesPrefix(unit) {
		shift = 0
	}
	scaled, _ := parseShifted(rounded, -shift) // what is rounded up past the largest number is written as infinite
	text := strconv.FormatFloat(scaled, 'g', -1, 64)
	readBack, _ := parseShifted(text, shift)
	if digits < 0 && readBack != v {
		text = strconv.FormatFloat(v, 'g', -1, 64)
		shift = 0
	}
	if unit == "°" {
		return text + unit
	}
	return strings.TrimSpace(text + " " + prefixes[shift] + unit)
}

// splitExponent returns the two parts of a decimal number such as "1.5e-3".
func splitExponent(number string) (mantissa string, exponent int) {
	mantissa, power, _ := strings.Cut(strings.ToLower(number), "e")
	exponent, _ = strconv.Atoi(power) // none means 0
	return mantissa, exponent
}

// parseShifted returns a decimal number times a power of ten, rounded once.
func parseShifted(number string, shift int) (float64, error) {
	mantissa, exponent := splitExponent(number)
	return strconv.ParseFloat(fmt.Sprint(mantissa, "e", exponent+shift), 64)
}
