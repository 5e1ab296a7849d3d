package glyphs

import (
	"regexp"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"
)

// This file follows Unicode's bidirectional algorithm. The library gives each rune's direction, but not its level,
// and does not pair brackets.

func classOf(r rune) bidi.Class {
	properties, _ := bidi.LookupRune(r)
	return properties.Class()
}

// Reorders reports whether a rune can make a line run other than from left to right.
func Reorders(r rune) bool {
	if r < 0x590 { // where Hebrew begins
		return false
	}
	class := classOf(r)
	return class == bidi.R || class == bidi.AL || class == bidi.AN || unicode.Is(unicode.Bidi_Control, r)
}

func startsRightToLeft(line []rune) bool {
	for _, r := range line {
		switch classOf(r) {
		case bidi.L:
			return false
		case bidi.R, bidi.AL:
			return true
		}
	}
	return false
}

// run is a part of a line. Its level counts the changes of direction that it is nested in, from left-to-right at 0.
type run struct{ start, end, level int }

func (r run) rightToLeft() bool { return r.level%2 == 1 }

// visualRuns returns the runs of a line from left to right.
func visualRuns(line []rune) []run {
	runs := logicalRuns(withPairedBrackets(line))
	for level := 2; level > 0; level-- {
		for first := 0; first < len(runs); first++ {
			end := first
			for end < len(runs) && runs[end].level >= level {
				end++
			}
			slices.Reverse(runs[first:end])
			first = end
		}
	}
	return runs
}

// leadingNumber finds a number, which keeps its place among the right-to-left words that it follows.
var leadingNumber = regexp.MustCompile(`^[#\p{Sc}]?\pN+([.,:/+−-]\pN+)*[%‰°\p{Sc}]?`)

// logicalRuns returns the runs of a line in the order of reading.
func logicalRuns(line []rune) []run {
	var paragraph bidi.Paragraph
	_, _ = paragraph.SetString(string(line)) // only options can make it fail
	order, err := paragraph.Order()
	if err != nil {
		return []run{{0, len(line), 0}}
	}
	var runs []run
	add := func(start, end, level int) {
		if start < end {
			runs = append(runs, run{start, end, level})
		}
	}
	rightToLeft := startsRightToLeft(line)
	for k := range order.NumRuns() {
		part := order.Run(k)
		start, last := part.Pos()
		switch {
		case part.Direction() == bidi.RightToLeft:
			add(start, last+1, 1)
		case rightToLeft:
			add(start, last+1, 2)
		case k == 0:
			add(start, last+1, 0)
		default:
			afterNumber := start + utf8.RuneCountInString(leadingNumber.FindString(part.String()))
			add(start, afterNumber, 2)
			add(afterNumber, last+1, 0)
		}
	}
	return runs
}

// withPairedBrackets returns a line in which each closing bracket is a letter in the direction of its opening one.
func withPairedBrackets(line []rune) []rune {
	paired := slices.Clone(line)
	var open []rune // a letter for each
	for _, run := range logicalRuns(line) {
		letter := 'a'
		if run.rightToLeft() {
			letter = 'א'
		}
		for k := run.start; k < run.end; k++ {
			properties, _ := bidi.LookupRune(line[k])
			switch {
			case properties.IsOpeningBracket():
				open = append(open, letter)
			case properties.IsBracket() && len(open) > 0:
				paired[k] = open[len(open)-1]
				open = open[:len(open)-1]
			}
		}
	}
	return paired
}
