package notebook

import (
	"fmt"
	"regexp"
)

// Cautions collects the warnings of a sweep's runs, each kind once.
type Cautions struct{ kinds []caution }

type caution struct {
	wording string // without its numbers
	text    string // as the first run has it
	first   int
	last    int
	runs    int
}

var numberInText = regexp.MustCompile(`[-+]?\d[\d.e+-]*( [afpnµmkMGT]?(m|s|V|C|Hz)\b)?`)

// Add takes the warnings of a run.
func (c *Cautions) Add(run int, warnings []string) {
	for _, text := range warnings {
		kind := c.kindOf(text, run)
		if kind.last != run {
			kind.last = run
			kind.runs++
		}
	}
}

func (c *Cautions) kindOf(text string, run int) *caution {
	wording := numberInText.ReplaceAllString(text, "")
	for k := range c.kinds {
		if c.kinds[k].wording == wording {
			return &c.kinds[k]
		}
	}
	c.kinds = append(c.kinds, caution{wording: wording, text: text, first: run, last: run, runs: 1})
	return &c.kinds[len(c.kinds)-1]
}

// Texts returns the warnings, each with the values that it first came with.
func (c *Cautions) Texts(s Sweep) []string {
	var texts []string
	for _, kind := range c.kinds {
		when := "with " + s.Setting(kind.first)
		if kind.runs > 1 {
			when = fmt.Sprintf("in %d of the %d runs, first %s", kind.runs, s.Runs(), when)
		}
		texts = append(texts, when+": "+kind.text)
	}
	return texts
}
