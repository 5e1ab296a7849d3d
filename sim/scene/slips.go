package scene

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"fieldlab/internal/formula"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
)

// slip is a way in which people write what TOML writes otherwise.
type slip struct {
	reason  string
	pattern *regexp.Regexp // in the outline of a line
	// replace is given the match and its groups, and the property of the nearest key. It may return the match.
	replace func(groups []string, p Property) string
}

// pattern compiles a regular expression in which KEY, NUM and SIGNED stand for a key, a number and an integer.
func pattern(expression string) *regexp.Regexp {
	parts := strings.NewReplacer(
		"KEY", `[A-Za-z][\w.-]*`,
		"NUM", `[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?`,
		"SIGNED", `[-+]?\d+`,
	)
	return regexp.MustCompile(parts.Replace(expression))
}

// slips is in the order in which they are mended: characters, then the form of the line, then its values.
var slips = []slip{
	{"quotes must be straight", pattern(`[“”„‘’«»]`), with(`"`)},
	{"a minus sign must be a plain hyphen", pattern(`[−–—‐‑]`), with("-")},
	{"a space here is not a plain one", pattern(`[^\P{Zs} ]`), with(" ")},
	{"there is an invisible character here", pattern(`\p{Cf}`), with("")},
	{"a comment starts with #", pattern(`(^\s*)(?://|%|;)\s*|(\s)(?://|%\s)\s*`), with("%[2]s%[3]s# ")},
	{"a line ends without a semicolon", pattern(`\s*;\s*$`), with("")},
	{"a heading is just a name in brackets", pattern(`^\s*\[+\s*([A-Za-z_]+)[\s\d]*\]*:?\s*$`), heading},
	{"a key is followed by one =", pattern(`((?:^|[{,])\s*KEY)\s*(?::=|==|:)\s*`), with("%[2]s = ")},
	{"a key has no spaces", pattern(`^\s*([A-Za-z]+) ([A-Za-z]+)\s*=`), with("%[2]s_%[3]s =")},
	{"a key is followed by =", pattern(`^\s*(KEY)\s+([^\s=])`), missingEquals},
	{"a switch is true or false", pattern(`(?i)(=\s*)(true|false|yes|no|on|off)\b`), trueOrFalse},
	{"text goes in quotes", pattern(`^(\s*KEY\s*=\s*)([^\s"'\[{](?:[^"]*[^"\s])?)\s*$`), quoted},
	{"a word goes in quotes", pattern(`([{,]\s*KEY\s*=\s*)([A-Za-z][\w-]*)`), quoted},
	{"a decimal point needs a digit before it", pattern(`([^\w.])\.(\d)`), with("%[2]s0.%[3]s")},
	{"a decimal point needs a digit after it", pattern(`(\d)\.(\D|$)`), with("%[2]s.0%[3]s")},
	{"decimals follow a point, not a comma", pattern(`(=\s*)(SIGNED,\d+)`), decimalPoint},
	{"decimals follow a point, not a comma", pairWithCommas, decimalPair},
	{"a power of ten is written with e", timesTen, powerOfTen},
	{"numbers are SI, and have no unit", pattern(`NUM\s*[\pL°/][\pL°/²³]*`), inSI},
	{"a point goes in square brackets", pattern(`[({]\s*(NUM)\s*,\s*(NUM)\s*[)}]`), with("[%[2]s, %[3]s]")},
	{"a point goes in square brackets", pattern(`=\s*(NUM)\s*[,\s]\s*(NUM)\s*$`), barePair},
	{"values are separated by commas", pattern(`\[\s*(NUM)[\s;]+(NUM)\s*\]`), with("[%[2]s, %[3]s]")},
	{"values are separated by commas", pattern(`([\]\d"])\s+(\[|KEY\s*=)`), with("%[2]s, %[3]s")},
	{"a formula goes in quotes", bareValue, quotedFormula},
	{"a line ends without a comma", pattern(`^(\s*KEY\s*=.*),\s*$`), with("%[2]s")},
}

var (
	pairWithCommas = pattern(`\[\s*(SIGNED(?:,\d+)?)\s*(?:;|,\s)\s*(SIGNED(?:,\d+)?)\s*\]`)
	timesTen       = pattern(`(?:(NUM)\s*[*x×·]\s*|\b)10(?:(?:\^|\*\*)\(?(SIGNED)\)?|([⁻⁰¹²³⁴-⁹]+))`)
	bareValue      = pattern(`((?:,\s*KEY\s*=|[=\[,])\s*)([\w(-](?:[^"'=\[\]{},]*[\w)])?)(\s*=)?`)
	lastKey        = pattern(`(KEY)\s*=[^=]*$`)
)

// mend returns a line without the slip. It changes neither strings nor comments.
func (s slip) mend(line string) string {
	syntax := outline(line)
	var out strings.Builder
	done := 0
	for _, match := range s.pattern.FindAllStringSubmatchIndex(strings.TrimRight(syntax, " "), -1) {
		groups := make([]string, len(match)/2)
		for k := range groups {
			if match[2*k] >= 0 {
				groups[k] = line[match[2*k]:match[2*k+1]]
			}
		}
		out.WriteString(line[done:match[0]])
		out.WriteString(s.replace(groups, propertyBefore(syntax[:match[1]])))
		done = match[1]
	}
	return out.String() + line[done:]
}

// propertyBefore returns the property of the last key in the start of a line.
func propertyBefore(outline string) Property {
	const reach = 100 // which keeps a long list quick
	key := lastKey.FindStringSubmatch(outline[max(len(outline)-reach, 0):])
	if key == nil {
		return Property{}
	}
	return propertyNamed(key[1])
}

// with replaces a match by a format, whose first value is the match, and whose others are its groups.
func with(format string) func([]string, Property) string {
	return func(groups []string, _ Property) string {
		var values []any
		for _, group := range groups {
			values = append(values, group)
		}
		return fmt.Sprintf("%.0[1]s"+format, values...) // naming a value keeps fmt quiet about unused ones
	}
}

func heading(groups []string, _ Property) string {
	name := strings.ToLower(groups[1])
	if _, isObject := blanks[name]; isObject {
		return "[[" + name + "]]"
	}
	return "[" + name + "]"
}

func missingEquals(groups []string, _ Property) string {
	if propertyNamed(groups[1]).Value == nil {
		return groups[0]
	}
	return groups[1] + " = " + groups[2]
}

func trueOrFalse(groups []string, p Property) string {
	if _, ok := p.Value.(*bool); !ok {
		return groups[0]
	}
	isTrue := slices.Contains([]string{"true", "yes", "on"}, strings.ToLower(groups[2]))
	return fmt.Sprint(groups[1], isTrue)
}

func quoted(groups []string, p Property) string {
	if _, ok := p.Value.(*string); !ok {
		return groups[0]
	}
	return groups[1] + quote(groups[2])
}

func quotedFormula(groups []string, p Property) string {
	_, errNumber := strconv.ParseFloat(groups[2], 64)
	_, errFormula := formula.Parse(groups[2])
	isKey := groups[3] != ""
	if isKey || errNumber == nil || errFormula != nil || p.Value != nil && !p.TakesFormulas() {
		return groups[0]
	}
	return groups[1] + quote(groups[2])
}

func isPair(p Property) bool {
	switch p.Value.(type) {
	case *field.Point, Pair:
		return true
	}
	return false
}

func decimalPoint(groups []string, p Property) string {
	v, err := units.Parse(groups[2], "") // which refuses a comma that could mark thousands
	if err != nil || isPair(p) {
		return groups[0]
	}
	return groups[1] + number(v)
}

func decimalPair(groups []string, _ Property) string {
	if !strings.Contains(groups[1]+groups[2], ",") {
		return groups[0]
	}
	point := strings.NewReplacer(",", ".")
	return "[" + point.Replace(groups[1]) + ", " + point.Replace(groups[2]) + "]"
}

func powerOfTen(groups []string, _ Property) string {
	mantissa := cmp.Or(groups[1], "1")
	raised := strings.ReplaceAll(norm.NFKC.String(groups[3]), "−", "-")
	return mantissa + "e" + groups[2] + raised
}

func inSI(groups []string, p Property) string {
	v, err := units.Parse(groups[0], p.Unit)
	if err != nil || p.Unit == "" {
		return groups[0]
	}
	return number(v)
}

func barePair(groups []string, p Property) string {
	if !isPair(p) {
		return groups[0]
	}
	return "= [" + groups[1] + ", " + groups[2] + "]"
}
