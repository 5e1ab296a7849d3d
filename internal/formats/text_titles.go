package formats

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
)

// title is what a header says of a column.
type title struct {
	text       string // all of it
	name, unit string
}

// titles holds a title for each column.
type titles []title

func (h titles) String() string {
	var texts []string
	for _, t := range h {
		texts = append(texts, t.text)
	}
	return strings.Join(texts, ", ")
}

// titleWithUnit matches "x (mm)" and "x[mm]", "x/mm", and "x_mm", "x mm", "x, mm" and "x in mm".
var titleWithUnit = regexp.MustCompile(`^(.+?)[ /]*(?:` +
	`[(\[](?:in )?((?:[^()\[\],]|\([^()]*\))*)[)\]]|` +
	`/ *([^\s(]+)|` +
	`(?:_| in |,? )(` + bareUnit + `))$`)

func parseTitle(text string) title {
	text = strings.Trim(text, `"' `)
	quantity, _, _ := strings.Cut(text, " @") // COMSOL adds the time or the parameters after that
	parts := titleWithUnit.FindStringSubmatch(quantity)
	if parts == nil {
		return title{text: text, name: quantity}
	}
	return title{text: text, name: parts[1], unit: strings.TrimSpace(cmp.Or(parts[2:]...))}
}

func parseTitles(texts []string) titles {
	h := make(titles, len(texts))
	for k, text := range texts {
		h[k] = parseTitle(text)
	}
	return h
}

// axisPrefix matches what may precede the letter of an axis, as in "pos_x" and "CoordinateX".
var axisPrefix = regexp.MustCompile(`^(?:pos(?:ition)?|coord(?:inate)?s?)[ _.-]?$`)

// axis returns the column that is called by a letter, or else the first whose title starts or ends with it, or −1.
func (h titles) axis(letter string) int {
	exact := slices.IndexFunc(h, func(t title) bool { return strings.EqualFold(t.name, letter) })
	if exact >= 0 {
		return exact
	}
	return slices.IndexFunc(h, func(t title) bool {
		after, starts := strings.CutPrefix(strings.ToLower(t.name), letter)
		before, ends := strings.CutSuffix(strings.ToLower(t.name), letter)
		return starts && strings.IndexAny(after, " _-") == 0 || ends && axisPrefix.MatchString(before)
	})
}

func (h titles) namesAxes() bool { return h.axis("x") >= 0 && h.axis("y") >= 0 }

func (h titles) hasUnit() bool {
	return slices.ContainsFunc(h, func(t title) bool { return t.unit != "" })
}

var numeral = regexp.MustCompile(`[-+]?\d[\d.]*`)

// areSerial reports whether titles only count their columns, as V1, V2, V3 or a, b, c do.
func (h titles) areSerial() bool {
	numbered, lettered := len(h) > 1, len(h) > 1
	for k, t := range h {
		stem := numeral.ReplaceAllString(t.text, "#")
		numbered = numbered && stem != t.text && stem == numeral.ReplaceAllString(h[0].text, "#")
		lettered = lettered && strings.EqualFold(t.text, string(rune('a'+k)))
	}
	return numbered || lettered
}

// isTitled reports whether the columns have titles that give each a meaning of its own.
func (t *table) isTitled() bool {
	if t.titles == nil {
		return false
	}
	own := t.titles[min(t.margin, len(t.titles)):]
	return !own.areSerial() && !slices.ContainsFunc(own, isProse)
}

// isProse reports whether a word shows its line to be a sentence, such as "Run 3 at t = 2".
func isProse(t title) bool {
	v, isValue := parseNumber([]byte(t.text))
	return isValue && !math.IsNaN(v) || t.text == "="
}

// namesAxes reports whether a table's titles name x and y, even if they do not fit its rows.
func namesAxes(t *table) bool { return t.titles.namesAxes() || t.misfit != nil }

// findTitles returns the titles of the columns, or nil. Those that name x and y may be in any line of the preamble,
// a comment too. Others must be in its last line, or have a numbered line each.
func (t *table) findTitles() (titles, error) {
	for _, l := range slices.Backward(t.preamble) {
		if !strings.ContainsAny(l.text, "yY") {
			continue
		}
		for _, h := range t.fittingTitles(l) {
			if h.namesAxes() {
				return h, nil
			}
		}
	}
	if len(t.preamble) == 0 {
		return nil, nil
	}
	if h := t.numberedTitles(); h != nil {
		return h, nil
	}
	last := t.preamble[len(t.preamble)-1]
	for _, h := range t.fittingTitles(last) {
		if !last.isComment() || h.hasUnit() {
			return h, nil
		}
	}
	return nil, t.checkUnfitting(last)
}

// checkUnfitting reports a line that starts like the titles of a list, where those do not fit the rows.
func (t *table) checkUnfitting(l line) error {
	if l.isComment() {
		return nil
	}
	for _, texts := range waysToSplit(l.words()) {
		h := parseTitles(texts)
		if h.namesAxes() && h.axis("x") <= 1 {
			return fmt.Errorf("line %d has %d values under the %d titles %.60q", t.widest, t.width, len(h), l.text)
		}
	}
	return nil
}

// listIntroduction matches what may precede the titles in their line.
var listIntroduction = regexp.MustCompile(`^(?i:columns?|fields|format)\s*[:=]\s*`)

// fittingTitles returns the ways in which a line gives a title to each column.
func (t *table) fittingTitles(l line) []titles {
	text := listIntroduction.ReplaceAllString(l.words(), "")
	ways := waysToSplit(text)
	var fitting []titles
	for _, texts := range ways {
		if len(texts) == t.width {
			fitting = append(fitting, parseTitles(texts))
		}
	}
	own := parseTitles(splitText(text, t.separator))
	if len(own) > t.width && t.separator != ' ' && own.namesAxes() { // its last columns are empty
		fitting = append(fitting, own)
	}
	// R writes no title over the names of the rows.
	isFromR := strings.HasPrefix(text, `"`) || own.namesAxes() && own.axis("x") != 1
	if len(own) == t.width-1 && isFromR && counts(t.column(0).values) {
		fitting = append(fitting, slices.Insert(own, 0, title{}))
	}
	// The value may have a title of several words.
	words := ways[len(ways)-1]
	if t.width == 3 && len(words) > 3 && parseTitles(words[:2]).namesAxes() {
		fitting = append(fitting, parseTitles([]string{words[0], words[1], strings.Join(words[2:], " ")}))
	}
	return fitting
}

var wideGap = regexp.MustCompile(`\s{2,}`)

// waysToSplit returns the titles that a line could hold, the likeliest first.
func waysToSplit(text string) [][]string {
	return [][]string{
		splitText(text, ','),
		splitText(text, '|'),
		splitText(text, ';'),
		splitText(text, '\t'),
		spacedTitles(text, false),
		wideGap.Split(strings.TrimSpace(text), -1),
		spacedTitles(text, true),
	}
}

var (
	// titleWord matches a word, in which spaces may stand between quotes or brackets.
	titleWord    = regexp.MustCompile(`"[^"]{0,200}"|(?:\([^()]*\)|\[[^\[\]]*\]|\S)+`)
	onlyBareUnit = regexp.MustCompile(`^(?:` + bareUnit + `)$`)
)

// spacedTitles splits a line at those spaces that are not within a title. With bareUnits, "x mm" is one title.
func spacedTitles(text string, bareUnits bool) []string {
	var texts []string
	start, previous := 0, ""
	for _, at := range titleWord.FindAllStringIndex(text, -1) {
		word := text[at[0]:at[1]]
		joins := continuesTitle(previous, word) || bareUnits && isUnitOf(previous, word)
		if len(texts) == 0 || !joins {
			start = at[0]
			texts = append(texts, "")
		}
		texts[len(texts)-1] = text[start:at[1]]
		previous = word
	}
	return texts
}

// continuesTitle reports whether a word is a unit in brackets or after a stroke, or a part of "@ t=0.1, a=2".
func continuesTitle(previous, word string) bool {
	isSetting := strings.Contains(word, "=") && strings.ContainsAny(previous, "=:")
	return word[0] == '(' || word[0] == '[' || word == "/" || word == "@" ||
		previous == "/" || previous == "@" || isSetting
}

// isUnitOf reports whether a word could be the unit of the one before it. V after y is the next title.
func isUnitOf(previous, word string) bool {
	if word == "in" {
		return true
	}
	if strings.HasSuffix(previous, ")") || strings.HasSuffix(previous, "]") || isLength(previous) && previous != "in" {
		return false
	}
	isAxis := len(previous) == 1 && strings.ContainsAny(previous, "xyXY")
	return onlyBareUnit.MatchString(word) && (!isAxis || isLength(word))
}

var numberedTitle = regexp.MustCompile(`^(?i:col(?:umn)?\s*)?(\d+)\s*[:=]\s*(\S.*)`)

// numberedTitles returns the titles of lines such as "Column 1: x (mm)", if there is one for each column.
func (t *table) numberedTitles() titles {
	var numbers, texts []string
	for _, l := range t.preamble {
		parts := numberedTitle.FindStringSubmatch(l.words())
		if parts != nil {
			numbers = append(numbers, parts[1])
			texts = append(texts, parts[2])
		}
	}
	if len(texts) != t.width || !counts(numbersOf(numbers)) {
		return nil
	}
	return parseTitles(texts)
}
