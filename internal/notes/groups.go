package notes

import (
	"regexp"
	"strings"
)

// Most formulas are typed without dollar signs, as in "d sin θ = mλ" or "40 pF/m". These patterns find them.
var (
	operator = regexp.MustCompile(`^[-=≈≠≤≥<>+−±×·*/∝→~]+$`)
	term     = regexp.MustCompile(`[\p{Greek}\pN=√∮∫∂∇^_]|^\(?[b-zB-HJ-Z][)/,.:;]*$|(^|\PL)(` + functionNames + `)$`)
	function = regexp.MustCompile(`^(` + functionNames + `)$`)
	number   = regexp.MustCompile(`\pN$`)
	unit     = regexp.MustCompile(`^([pnµμmckMG]?(m|s|V|C|F|N|J|W|A|Hz|Ω|g|eV|rad)\pN?(/\pL+\pN?)?|%)[).,:;]*$`)
	pause    = regexp.MustCompile(`[.,:;!?]$`)
)

const functionNames = "a?sinh?|a?cosh?|a?tanh?|arcsin|arccos|arctan|cot|exp|ln|log|erf|min|max|lim|Re|Im"

// plain returns the text of a word, with a letter in the place of each formula.
func (w word) plain() string {
	var text strings.Builder
	for _, s := range w.spans {
		if s.formula {
			text.WriteString("θ1")
		} else {
			text.WriteString(s.text)
		}
	}
	return text.String()
}

// belongTogether reports whether two words are parts of one formula or quantity.
func belongTogether(left, right string) bool {
	switch {
	case pause.MatchString(left):
		return false
	case operator.MatchString(left) || operator.MatchString(right):
		return true
	case left == "a": // which is more often a word
		return function.MatchString(right)
	}
	return term.MatchString(left) && term.MatchString(right) || number.MatchString(left) && unit.MatchString(right)
}

// groups divides some words where a line may break.
func groups(words []word) [][]word {
	var all [][]word
	start := 0
	for k, w := range words {
		last := k == len(words)-1
		if last || w.endsLine || !belongTogether(w.plain(), words[k+1].plain()) {
			all = append(all, words[start:k+1])
			start = k + 1
		}
	}
	return all
}
