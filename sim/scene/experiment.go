package scene

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Experiment says what a sweep of the scene varies, reads and plots. Each value is written as the flag of
// "fieldlab sweep" that has its name. The names in it are looked up only when it is carried out.
type Experiment struct {
	Vary    []string // each NAME=FROM:TO:COUNT, or a bare name for the range of its slider
	Read    []string // columns, or formulas of them
	X       string   // the column, or the formula, along the plot's x axis
	Formula string   // that the first reading should follow
	Fit     string   // "line", "power" or nothing
	Log     string   // the axes that are logarithmic: "x", "y", "xy" or nothing
	Time    float64  // for which each run lasts, or 0 for the usual time
}

const experimentTable = "experiment"

// IsZero reports whether the experiment says nothing.
func (e Experiment) IsZero() bool { return e.text() == "" }

// wordList is a key that holds one text or a list of them.
type wordList struct {
	key   string
	words *[]string
}

func (e *Experiment) lists() []wordList { return []wordList{{"vary", &e.Vary}, {"read", &e.Read}} }

func (e *Experiment) properties() []Property {
	return []Property{
		{Key: "x", Value: &e.X},
		{Key: "formula", Value: &e.Formula},
		{Key: "fit", Value: &e.Fit, Inherits: true, Choices: []string{"line", "power"}},
		{Key: "log", Value: &e.Log, Inherits: true, Choices: []string{"x", "y", "xy"}},
		{Key: "time", Unit: "s", Value: &e.Time, Rule: NotNegative},
	}
}

// read sets the experiment from its table, which need not be there.
func (e *Experiment) read(value any) error {
	t, err := newTable(value)
	if err != nil {
		return err
	}
	properties := e.properties()
	var known []string
	for _, list := range e.lists() {
		known = append(known, list.key)
		if err := list.read(t); err != nil {
			return err
		}
	}
	for _, p := range properties {
		known = append(known, p.Key)
	}
	if err := t.onlyHas(known, ""); err != nil {
		return err
	}
	return t.read(properties...)
}

func (l wordList) read(t table) error {
	items, isList := asList(t[l.key])
	if !isList {
		items = []any{t[l.key]}
	}
	for _, item := range items {
		word, ok := item.(string)
		if !ok {
			return fmt.Errorf("%s must be text in quotes, or a list of such texts", l.key)
		}
		*l.words = append(*l.words, word)
	}
	return nil
}

func (l wordList) line() string {
	quoted := slices.Clone(*l.words)
	for k, word := range quoted {
		quoted[k] = quote(word)
	}
	switch len(quoted) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("%s = %s\n", l.key, quoted[0])
	}
	return fmt.Sprintf("%s = [%s]\n", l.key, strings.Join(quoted, ", "))
}

// text returns the experiment's table in a scene file, or nothing if it needs none.
func (e Experiment) text() string {
	var lines strings.Builder
	for _, list := range e.lists() {
		lines.WriteString(list.line())
	}
	lines.WriteString(assignments(e.properties(), new(Experiment).properties()))
	if lines.Len() == 0 {
		return ""
	}
	return "\n[" + experimentTable + "]\n" + lines.String()
}

// dottedWord matches a name, a number, or a column such as top.charge.
var dottedWord = regexp.MustCompile(`[\pL\d_.]+`)

// renamed returns the experiment with another name for a parameter.
func (e Experiment) renamed(name, newName string) Experiment {
	rename := func(text string) string {
		return dottedWord.ReplaceAllStringFunc(text, func(word string) string {
			if word == name {
				return newName
			}
			return word
		})
	}
	e.Vary = slices.Clone(e.Vary)
	for k, text := range e.Vary {
		varied, span, _ := strings.Cut(text, "=") // in which a word is a unit
		e.Vary[k] = strings.TrimSuffix(rename(varied)+"="+span, "=")
	}
	e.Read = slices.Clone(e.Read)
	for k, text := range e.Read {
		e.Read[k] = rename(text)
	}
	e.X = rename(e.X)
	e.Formula = rename(e.Formula)
	return e
}

func (e Experiment) check() error { return checkAll(e.properties(), nil) }

func inExperiment(err error) error { return fmt.Errorf("[%s]: %w", experimentTable, err) }
