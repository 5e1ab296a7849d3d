package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize/english"

	"fieldlab/sim/field"
)

// console is what each command is given.
type console struct {
	Environment
	ctx      context.Context
	version  string
	flags    []string // the names of those on the command line
	warnings []string // that have been printed
	lost     error    // why some output could not be written
}

func (c *console) printf(format string, values ...any) {
	if _, err := fmt.Fprintf(c.Out, format, values...); err != nil {
		c.lost = err
	}
}

// warn prints the warnings that are new.
func (c *console) warn(warnings ...string) {
	for _, w := range warnings {
		if !slices.Contains(c.warnings, w) {
			c.warnings = append(c.warnings, w)
			fmt.Fprintln(c.Err, "warning:", w)
		}
	}
}

// ignore warns that some flags have no effect, if they were given.
func (c *console) ignore(reason string, flags ...string) {
	var given []string
	for _, name := range flags {
		if slices.Contains(c.flags, name) {
			given = append(given, "--"+name)
		}
	}
	if given != nil {
		c.warn(fmt.Sprintf("%s %s no effect: %s", english.WordSeries(given, "and"), english.PluralWord(len(given), "has", "have"), reason))
	}
}

// heed notes that a flag has had its effect, so that it cannot be reported as ignored.
func (c *console) heed(flag string) {
	c.flags = slices.DeleteFunc(c.flags, func(name string) bool { return name == flag })
}

func (c *console) explainCPU(why error) {
	if why != nil {
		fmt.Fprintln(c.Err, "Using the CPU:", why)
	}
}

// printJSON writes a value as one line.
func (c *console) printJSON(value any) error { return json.NewEncoder(c.Out).Encode(value) }

// printSummary is printJSON for an object that also lists the warnings.
func (c *console) printSummary(summary object) error {
	summary["warnings"] = append([]string{}, c.warnings...)
	return c.printJSON(summary)
}

type object = map[string]any

// number is a float64 that JSON writes as null if it is not finite.
type number float64

func (n number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}

func pair(p field.Point) [2]number { return [2]number{number(p.X), number(p.Y)} }

// mapped converts a list, and never returns nil, which JSON would write as null.
func mapped[From, To any](list []From, convert func(From) To) []To {
	out := make([]To, len(list))
	for k, v := range list {
		out[k] = convert(v)
	}
	return out
}
