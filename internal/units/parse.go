package units

import (
	"fmt"
	"math"
	"regexp"
	"strings"
)

var (
	quantity = regexp.MustCompile(`^([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)\s*(.*)$`)
	grouped  = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}(\D|$)`)
	typed    = strings.NewReplacer("−", "-", ",", ".", "μ", "µ", "deg", "°", "^2", "²", "^3", "³")
)

// Parse reads a number as people type it: "1e-9", "2 nC/m", "5mm", "0,5" or "3 k".
func Parse(text, unit string) (float64, error) {
	text = strings.TrimSpace(text)
	if grouped.MatchString(text) {
		return 0, fmt.Errorf("the comma in %q could mark decimals or thousands: use a point, or leave it out", text)
	}
	parts := quantity.FindStringSubmatch(typed.Replace(text))
	if parts == nil {
		return 0, fmt.Errorf("%q is not a number: type one such as %s", text, Format(0.002, unit, 1))
	}
	number, suffix := parts[1], parts[2]
	shift, known := prefixShift(withoutUnit(strings.ReplaceAll(suffix, " ", ""), unit))
	if !known && unit == "" {
		return 0, fmt.Errorf("this is a plain number, so leave out %q", suffix)
	}
	if !known {
		return 0, fmt.Errorf("%q is not a unit of this value: use %s", suffix, unit)
	}
	v, err := parseShifted(number, shift)
	if err != nil {
		return 0, fmt.Errorf("%s is too large", text)
	}
	return v, nil
}

// withoutUnit takes a unit, in any letter case, off the end of a suffix.
func withoutUnit(suffix, unit string) string {
	cut := len(suffix) - len(unit)
	if cut >= 0 && strings.EqualFold(suffix[cut:], unit) {
		return suffix[:cut]
	}
	return suffix
}

// typedPrefixes holds the prefixes that are read but never written.
var typedPrefixes = map[string]int{"u": -6, "c": -2, "K": 3}

// prefixShift returns the power of ten that a prefix stands for.
func prefixShift(prefix string) (shift int, known bool) {
	for shift, written := range prefixes {
		if prefix == written {
			return shift, true
		}
	}
	shift, known = typedPrefixes[prefix]
	return shift, known
}

var (
	// factor matches what is above or below the stroke in a unit: a prefix, the unit of a position or a field,
	// and a power.
	factor    = regexp.MustCompile(`^(\pL?)(m|s|V|C)([²³]?)$`)
	powers    = map[string]int{"": 1, "²": 2, "³": 3}
	spellings = strings.NewReplacer("μ", "µ", "^", "", "2", "²", "3", "³")
)

// Unprefixed returns the power of ten that a unit's prefixes stand for, and the unit without them:
// −3 and "C/m³" for "nC/cm^3". A unit that it does not know is returned as it is.
func Unprefixed(unit string) (exponent int, plain string) {
	var factors []string
	for k, text := range strings.Split(spellings.Replace(unit), "/") {
		parts := factor.FindStringSubmatch(strings.TrimSpace(text))
		if parts == nil {
			return 0, unit
		}
		prefix, base, power := parts[1], parts[2], parts[3]
		shift, known := prefixShift(prefix)
		if !known {
			return 0, unit
		}
		if k > 0 {
			shift = -shift
		}
		exponent += shift * powers[power]
		factors = append(factors, base+power)
	}
	return exponent, strings.Join(factors, "/")
}

// Shift returns v times a power of ten. It divides by a large power, which is exact, where a small one is not.
func Shift(v float64, exponent int) float64 {
	if exponent < 0 {
		return v / math.Pow10(-exponent)
	}
	return v * math.Pow10(exponent)
}
