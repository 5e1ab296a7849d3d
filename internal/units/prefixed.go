package units

import "strings"

// Prefixed reads a unit as another with prefixes, such as "kV/cm" for "V/m". It returns the power of ten that they
// stand for and the unit as it is printed, or false if it is not that unit.
func Prefixed(typed, unit string) (exponent int, printed string, ok bool) {
	parts := strings.Split(spellings.Replace(strings.TrimSpace(typed)), "/")
	bases := strings.Split(unit, "/")
	if unit == "" || len(parts) != len(bases) {
		return 0, "", false
	}
	for k, base := range bases {
		prefix, found := strings.CutSuffix(parts[k], base)
		shift, known := prefixShift(prefix)
		if !found || !known {
			return 0, "", false
		}
		if written, ok := prefixes[shift]; ok {
			parts[k] = written + base
		}
		if k > 0 {
			shift = -shift
		}
		exponent += shift * powers[strings.TrimPrefix(base, strings.TrimRight(base, "²³"))]
	}
	return exponent, strings.Join(parts, "/"), true
}
