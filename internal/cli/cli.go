// Package cli holds the commands.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/alecthomas/kong"

	"fieldlab/internal/document"
	"fieldlab/sim"
)

// Environment is what the commands are run in.
type Environment struct {
	Out, Err io.Writer
	Metadata string // the text of FyneApp.toml
	// Window opens the window on a document, which may be empty, until it is closed or the context ends.
	Window func(ctx context.Context, version string, d document.Document, side sim.Side) error
}

// console is what each command is given.
type console struct {
	Environment
	ctx     context.Context
	version string
}

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Window   windowCommand   `cmd:"" default:"withargs" help:"Open the window. This is the default, so \"fieldlab FILE\" does it too."`
	Run      runCommand      `cmd:"" help:"Compute a scene without a display."`
	Diff     diffCommand     `cmd:"" help:"Compare two devices, precisions or files, or one with the exact solution."`
	Modes    modesCommand    `cmd:"" help:"Find the lowest natural frequencies of a closed membrane."`
	Convert  convertCommand  `cmd:"" help:"Turn a field file into another format, or into a picture."`
	Lessons  lessonsCommand  `cmd:"" help:"List the lessons on GPU mistakes, or run one."`
	Examples examplesCommand `cmd:"" help:"List the example scenes, or print one."`
	Devices  devicesCommand  `cmd:"" help:"List the processor and the GPUs."`
	Bench    benchCommand    `cmd:"" help:"Time the solvers."`
}

// exit is how the parser leaves after it has printed the help or the version.
type exit int

// Main runs a command line, and returns the exit status.
func Main(ctx context.Context, arguments []string, env Environment) (status int) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case exit:
			status = int(failure)
		default:
			fmt.Fprintf(env.Err, "fieldlab: internal error: %v. Please report it, with the command and the scene.\n", failure)
			status = 1
		}
	}()
	var metadata struct{ Details struct{ Version string } }
	err := toml.Unmarshal([]byte(env.Metadata), &metadata)
	if err == nil {
		err = (&console{env, ctx, metadata.Details.Version}).run(arguments)
	}
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(env.Err, "fieldlab: interrupted")
		return 130
	}
	fmt.Fprintln(env.Err, "fieldlab:", strings.Join(strings.Fields(err.Error()), " "))
	return 1
}

func (c *console) run(arguments []string) error {
	parser, err := kong.New(&commands{}, kong.Name("fieldlab"), kong.Writers(c.Out, c.Err), kong.Vars{"version": "fieldlab " + c.version},
		kong.Description("A lab for 2-D fields: electrostatics and waves on a membrane, on the CPU or an NVIDIA GPU."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.WithHyphenPrefixedParameters(true),
		kong.Exit(func(status int) { panic(exit(status)) }))
	if err != nil {
		return err
	}
	command, err := parser.Parse(arguments)
	if err != nil {
		return errors.Join(err, errors.New(`(see "fieldlab --help")`))
	}
	return command.Run(c)
}

func (c *console) printf(format string, values ...any) { fmt.Fprintf(c.Out, format, values...) }

func (c *console) warn(warnings ...string) {
	for _, w := range warnings {
		fmt.Fprintln(c.Err, "warning:", w)
	}
}

func (c *console) explainCPU(why error) {
	if why != nil {
		fmt.Fprintln(c.Err, "Using the CPU:", why)
	}
}

// printJSON writes a value as one line.
func (c *console) printJSON(value any) error { return json.NewEncoder(c.Out).Encode(value) }

// number is a float64 that JSON writes as null if it is not finite.
type number float64

func (n number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}

// mapped converts a list, and never returns nil, which JSON would write as null.
func mapped[From, To any](list []From, convert func(From) To) []To {
	out := make([]To, len(list))
	for k, v := range list {
		out[k] = convert(v)
	}
	return out
}
