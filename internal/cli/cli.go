// Package cli holds the commands.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/alecthomas/kong"

	"fieldlab/internal/document"
	"fieldlab/internal/memory"
	"fieldlab/internal/simulation"
)

// Environment is what the commands are run in.
type Environment struct {
	In       io.Reader
	Out, Err io.Writer
	Metadata string // the text of FyneApp.toml
	// Window opens the window on a document, which may be empty, until it is closed or the context ends.
	Window func(ctx context.Context, version string, d document.Document, engine simulation.Engine) error
	// Alert, unless it is nil, also gets the reason why a file cannot be opened in the window.
	Alert func(text string)
}

const description = "A lab for 2-D fields: electrostatics and waves on a membrane, on the CPU or a GPU."

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Window windowCommand `cmd:"" default:"withargs" help:"${window_help}"`

	Run      runCommand      `cmd:"" help:"Compute a scene without a display."`
	Sweep    sweepCommand    `cmd:"" help:"Run a scene for a range of a parameter, and make a table or a plot."`
	Diff     diffCommand     `cmd:"" help:"Compare two devices, precisions, grids or files, or the exact solution."`
	Modes    modesCommand    `cmd:"" help:"Find the lowest natural frequencies of a closed membrane."`
	Response responseCommand `cmd:"" help:"Find the amplitude and phase at each probe, against the frequency."`
	Convert  convertCommand  `cmd:"" help:"Turn a field file into another format, or into a picture."`
	Import   importCommand   `cmd:"" help:"Trace an SVG, PNG or BMP drawing into a scene."`
	Lessons  lessonsCommand  `cmd:"" help:"List the lessons on GPU mistakes, or run one."`
	Examples examplesCommand `cmd:"" help:"List the example scenes, or print one."`
	Devices  devicesCommand  `cmd:"" help:"List the processor and the GPUs."`
	Bench    benchCommand    `cmd:"" help:"Time the solvers."`
}

// The exit statuses.
const (
	succeeded   = 0
	failed      = 1
	interrupted = 130
)

// exit is how the parser leaves after it has printed the help or the version.
type exit int

// Main runs a command line, and returns the exit status.
func Main(ctx context.Context, arguments []string, env Environment) (status int) {
	defer func() {
		failure := recover()
		if failure != nil {
			status = statusAfterPanic(env.Err, failure)
		}
	}()
	memory.GuideCollector()
	c := &console{Environment: env, ctx: ctx}
	err := c.run(arguments)
	if err == nil {
		return succeeded
	}
	if ctx.Err() != nil {
		fmt.Fprintln(env.Err, "fieldlab: interrupted")
		return interrupted
	}
	oneLine := strings.Join(strings.Fields(err.Error()), " ")
	fmt.Fprintln(env.Err, "fieldlab:", oneLine)
	return failed
}

func statusAfterPanic(w io.Writer, failure any) int {
	if status, ok := failure.(exit); ok {
		return int(status)
	}
	fmt.Fprintf(w, "fieldlab: internal error: %v. Please report it, with the command and the scene.\n", failure)
	return failed
}

func (c *console) run(arguments []string) error {
	var metadata struct{ Details struct{ Version string } }
	if err := toml.Unmarshal([]byte(c.Metadata), &metadata); err != nil {
		return err
	}
	c.version = metadata.Details.Version
	parser, err := c.parser()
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
	if err := command.Run(c); err != nil {
		return err
	}
	return c.lost
}

func (c *console) parser() (*kong.Kong, error) {
	return kong.New(&commands{},
		kong.Name("fieldlab"),
		kong.Description(description),
		kong.Vars{"version": "fieldlab " + c.version},
		longHelp,
		kong.Writers(c.Out, c.Err),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.WithHyphenPrefixedParameters(true),
		kong.TypeMapper(reflect.TypeFor[int](), kong.MapperFunc(decodeWhole)),
		kong.Exit(func(status int) { panic(exit(status)) }),
	)
}
