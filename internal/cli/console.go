package cli

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/dustin/go-humanize/english"
)

// console is what each command is given.
type console struct {
	Environment
	ctx      context.Context
	version  string
	flags    []string // the names of those on the command line
	warnings []string // that have been printed
	lost     error    // why some output could not be written

	part func(share float64) // takes the progress in place of a bar, unless it is nil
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

// quietConsole returns a console for a part of some work. It prints nothing, and keeps its own warnings.
func quietConsole(ctx context.Context, progress func(share float64)) *console {
	return &console{Environment: Environment{Out: io.Discard, Err: io.Discard}, ctx: ctx, part: progress}
}

// ignore warns that some flags have no effect, if they were given.
func (c *console) ignore(reason string, flags ...string) {
	var idle []string
	for _, name := range flags {
		if slices.Contains(c.flags, name) {
			idle = append(idle, "--"+name)
		}
	}
	if idle == nil {
		return
	}
	verb := english.PluralWord(len(idle), "has", "have")
	c.warn(fmt.Sprintf("%s %s no effect: %s", english.WordSeries(idle, "and"), verb, reason))
}

// heed notes that a flag has had its effect, so that it cannot be reported as ignored.
func (c *console) heed(flag string) {
	c.flags = slices.DeleteFunc(c.flags, func(name string) bool { return name == flag })
}

func (c *console) adviseFloat32(advice string) {
	if advice != "" {
		fmt.Fprintf(c.Err, "Note: %s (--precision float32)\n", advice)
	}
}

func (c *console) explainCPU(why error) {
	if why != nil {
		fmt.Fprintln(c.Err, "Using the CPU:", why)
	}
}
