// Package units writes and reads numbers with SI prefixes.
package units

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var prefixes = map[int]string{-18: "a", -15: "f", -12: "p", -9: "n", -6: "µ", -3: "m", 0: "", 3: "k", 6: "M", 9: "G", 12: "T"}

// takesPrefix reports whether a prefix can simply be put before a unit.
func takesPrefix(unit string) bool {
	first, _, _ := strings.Cut(unit, "/")
	return slices.Contains([]string{"m", "s", "V", "C", "N", "J", "F", "Hz", "rad"}, first)
}

// Scale returns the power of ten, and the prefixed unit, in which numbers of about some size read best.
func Scale(size float64, unit string) (exponent int, prefixed string) {
	if size = math.Abs(size); size == 0 || math.IsNaN(size) || math.IsInf(size, 0) {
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

// Power returns a power of ten with a superscript exponent, such as 10⁻⁶.
func Power(exponent int) string {
	return "10" + strings.Map(func(r rune) rune { return []rune("⁻  ⁰¹²³⁴⁵⁶⁷⁸⁹")[r-'-'] }, strconv.Itoa(exponent))
}

// Format writes v to so many significant digits, such as "17.9 mV". With −1 digits, [Parse] reads it back exactly.
func Format(v float64, unit string, digits int) string {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return fmt.Sprint(v)
	}
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(v+0, 'e', max(digits-1, -1), 64), "e")
	exponent, _ := strconv.Atoi(power) // FormatFloat wrote it
	shift := 3 * int(math.Floor(float64(exponent)/3))
	prefix, ok := prefixes[shift]
	if !ok || !takesPrefix(unit) {
		shift, prefix = 0, ""
	}
	scaled, _ := strconv.ParseFloat(fmt.Sprint(mantissa, "e", exponent-shift), 64)
	text := strconv.FormatFloat(scaled, 'g', -1, 64)
	if back, _ := shifted(text, shift); digits < 0 && back != v {
		text, prefix = strconv.FormatFloat(v, 'g', -1, 64), ""
	}
	if unit == "°" {
		return text + unit
	}
	return strings.TrimSpace(text + " " + prefix + unit)
}

// shifted returns a decimal number times a power of ten, rounded once.
func shifted(number string, shift int) (float64, error) {
	mantissa, power, _ := strings.Cut(strings.ToLower(number), "e")
	exponent, _ := strconv.Atoi(power) // none means 0
	return strconv.ParseFloat(fmt.Sprint(mantissa, "e", exponent+shift), 64)
}

var (
	quantity = regexp.MustCompile(`^([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)\s*(.*)$`)
	grouped  = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}(\D|$)`)
	typed    = strings.NewReplacer("−", "-", ",", ".", "μ", "µ", "deg", "°", "^2", "²")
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
	shift, ok := prefixShift(strings.ReplaceAll(parts[2], " ", ""), unit)
	if !ok {
		if unit == "" {
			return 0, fmt.Errorf("this is a plain number, so leave out %q", parts[2])
		}
		return 0, fmt.Errorf("%q is not a unit of this value: use %s", parts[2], unit)
	}
	v, err := shifted(parts[1], shift)
	if err != nil {
		return 0, fmt.Errorf("%s is too large", text)
	}
	return v, nil
}

// prefixShift returns the power of ten that a suffix stands for. The unit may be in any letter case; a prefix may not.
func prefixShift(suffix, unit string) (int, bool) {
	if cut := len(suffix) - len(unit); cut >= 0 && strings.EqualFold(suffix[cut:], unit) {
		suffix = suffix[:cut]
	}
	for shift, prefix := range prefixes {
		if suffix == prefix {
			return shift, true
		}
	}
	shift, ok := map[string]int{"u": -6, "c": -2, "K": 3}[suffix]
	return shift, ok
}

var (
	// factor matches one side of the stroke in a unit: a prefix, the unit of a position or a field, and a power.
	factor    = regexp.MustCompile(`^(\pL?)(m|s|V|C)([²³]?)$`)
	spellings = strings.NewReplacer("μ", "µ", "^", "", "2", "²", "3", "³")
)

// Unprefixed returns the power of ten that a unit's prefixes stand for, and the unit without them: −3 and "C/m³" for "nC/cm^3".
// A unit that it does not know is returned as it is.
func Unprefixed(unit string) (exponent int, plain string) {
	var factors []string
	for k, text := range strings.Split(spellings.Replace(unit), "/") {
		parts := factor.FindStringSubmatch(strings.TrimSpace(text))
		if parts == nil {
			return 0, unit
		}
		shift, ok := prefixShift(parts[1], "")
		if !ok {
			return 0, unit
		}
		if shift *= map[string]int{"": 1, "²": 2, "³": 3}[parts[3]]; k > 0 {
			shift = -shift
		}
		exponent, factors = exponent+shift, append(factors, parts[2]+parts[3])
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
