package formats

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"fieldlab/internal/spelling"
)

// The layouts of text that a user can ask for.
const (
	List     = "list"     // a row for each sample, with its position
	Matrix   = "matrix"   // a row for each y, the lowest first, and nothing but values
	Labelled = "labelled" // a matrix whose first row, and as a rule its first column, holds positions or names
)

// Layouts lists the layouts that a user can ask for.
var Layouts = []string{List, Matrix, Labelled}

// Choice settles what a file leaves open. Whatever is empty is found from the file.
type Choice struct {
	Column string // a quantity's title, or its number from 1
	Layout string // one of Layouts, in any letter case, or "auto"
	Via    Via
}

// checked returns the choice with its layout as [Layouts] spells it, or empty.
func (c Choice) checked() (Choice, error) {
	layout := spelling.Standard(c.Layout)
	switch {
	case layout == "" || layout == "auto":
		c.Layout = ""
	case slices.Contains(Layouts, layout):
		c.Layout = layout
	default:
		return c, fmt.Errorf("%s is unknown: use list, matrix or labelled", c.Via.layout(c.Layout))
	}
	return c, nil
}

// Via is where a user makes a choice. Messages name the remedy in its terms.
type Via int

// The places in which a choice is made.
const (
	ViaDialog Via = iota
	ViaFlags
	ViaScene
)

func (v Via) column() string {
	switch v {
	case ViaFlags:
		return "--column"
	case ViaScene:
		return `the key "column"`
	}
	return "the choice of column"
}

func (v Via) layout(name string) string {
	switch v {
	case ViaFlags:
		return "--layout " + name
	case ViaScene:
		return fmt.Sprintf("layout = %q", name)
	}
	return fmt.Sprintf("the layout %q", name)
}

// ChoiceError reports a file that could be read if a column, or another layout, were chosen.
type ChoiceError struct{ Message string }

func (e *ChoiceError) Error() string { return e.Message }

func needsChoice(format string, values ...any) error {
	return &ChoiceError{Message: fmt.Sprintf(format, values...)}
}

// Column is a quantity that a file holds: a column of a list, or one of several matrices.
type Column struct {
	Number int    // from 1
	Title  string // as in the file, or empty
	Key    string // chooses it, as Choice.Column
	Spare  bool   // it seems to be an index, a constant position or words
	name   string // the title without its unit
}

// String returns the number and the title, such as "3 (ex)".
func (c Column) String() string {
	if c.Title == "" {
		return strconv.Itoa(c.Number)
	}
	return fmt.Sprintf("%d (%.60s)", c.Number, c.Title)
}

func columnOf(index int, t title) Column {
	return Column{Number: index + 1, Title: t.text, name: t.name}
}

// withKeys gives each column its title for a key or, where that would not tell it from the others, its number.
func withKeys(columns []Column) []Column {
	uses := map[string]int{}
	for _, c := range columns {
		uses[c.Title]++
	}
	for k, c := range columns {
		columns[k].Key = c.Title
		_, isNumber := parseNumber([]byte(c.Title))
		if uses[c.Title] > 1 || isNumber {
			columns[k].Key = strconv.Itoa(c.Number)
		}
	}
	return columns
}

// listed names some columns, as "columns 3 (ex) and 4 (ey)".
func listed(columns []Column) string {
	const most = 12
	var names []string
	for _, c := range columns[:min(len(columns), most)] {
		names = append(names, c.String())
	}
	if len(columns) > most {
		names = append(names, fmt.Sprint(len(columns)-most, " more"))
	}
	return english.PluralWord(len(columns), "column", "") + " " + english.WordSeries(names, "and")
}

func where(columns []Column, holds func(Column) bool) []Column {
	return slices.DeleteFunc(slices.Clone(columns), func(c Column) bool { return !holds(c) })
}

// matches returns the columns that the choice names, in the most exact way in which it names any.
func (c Choice) matches(columns []Column) []Column {
	if c.Column == "" {
		return nil
	}
	asked := plainText(c.Column)
	for _, names := range []func(Column) bool{
		func(k Column) bool { return asked == strconv.Itoa(k.Number) },
		func(k Column) bool { return asked == k.Title },
		func(k Column) bool { return asked == k.name },
		func(k Column) bool { return strings.EqualFold(asked, k.Title) || strings.EqualFold(asked, k.name) },
	} {
		found := where(columns, names)
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// pick returns the column that is asked for, or else the only one that can be meant.
func (c Choice) pick(columns []Column) (Column, error) {
	if len(columns) == 1 {
		return columns[0], nil
	}
	candidates := c.matches(columns)
	if c.Column == "" {
		candidates = likely(columns)
	}
	switch len(candidates) {
	case 0:
		return Column{}, needsChoice("it has no quantity %q, only the %s", c.Column, listed(columns))
	case 1:
		return candidates[0], nil
	}
	remedy := "keep one, or choose it with " + c.Via.column()
	if c.Via == ViaDialog {
		remedy = "choose one"
	}
	return Column{}, needsChoice("it lists several quantities, in %s: %s", listed(candidates), remedy)
}

// likely returns the columns that could be meant when none is asked for.
func likely(columns []Column) []Column {
	titledValue := where(columns, func(c Column) bool { return strings.EqualFold(c.name, "value") })
	if len(titledValue) == 1 {
		return titledValue
	}
	quantities := where(columns, func(c Column) bool { return !c.Spare })
	if len(quantities) > 0 {
		return quantities
	}
	return columns
}

func (c Choice) idleColumn() string {
	return c.Via.column() + " has no effect: it holds a single quantity"
}
