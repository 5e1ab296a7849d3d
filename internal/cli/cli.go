// Package cli holds the commands.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/alecthomas/kong"

	"fieldlab/internal/document"
	"fieldlab/internal/simulation"
)

// Environment is what the commands are run in.
type Environment struct {
	Out, Err io.Writer
	Metadata string // the text of FyneApp.toml
	// Window opens the window on a document, which may be empty, until it is closed or the context ends.
	Window func(ctx context.Context, version string, d document.Document, side simulation.Engine) error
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
		err = (&console{Environment: env, ctx: ctx, version: metadata.Details.Version}).run(arguments)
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
		kong.TypeMapper(reflect.TypeFor[int](), kong.MapperFunc(decodeWhole)), kong.Exit(func(status int) { panic(exit(status)) }))
	if err != nil {
		return err
	}
	command, err := parser.Parse(arguments)
	if err != nil {
		return errors.Join(err, errors.New(`(see "fieldlab --help")`))
	}
	for _, part := range command.Path {
		if part.Flag != nil {
			c.flags = append(c.flags, part.Flag.Name)
		}
	}
	err = command.Run(c)
	return cmp.Or(err, c.lost)
}

// decodeWhole reads a whole number as people mean it: 064 is not octal, and 1e6 is allowed.
func decodeWhole(d *kong.DecodeContext, target reflect.Value) error {
	token, err := d.Scan.PopValue("number")
	if err != nil {
		return err
	}
	v, err := strconv.ParseFloat(token.String(), 64)
	if err != nil || v != math.Trunc(v) || math.Abs(v) > 1e15 {
		return fmt.Errorf("%q is not a whole number of up to 15 digits", token)
	}
	target.SetInt(int64(v))
	return nil
}
