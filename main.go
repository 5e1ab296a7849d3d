// Fieldlab is a desktop lab for two-dimensional electrostatics and waves.
package main

import (
	"context"
	_ "embed"
	"os"
	"os/signal"
	"syscall"

	"fieldlab/internal/cli"
	"fieldlab/internal/desktop"
	"fieldlab/internal/document"
	"fieldlab/internal/simulation"
	"fieldlab/sim"
	"fieldlab/ui"
)

//go:embed FyneApp.toml
var metadata string

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends it at once

	// Fyne ties this goroutine to the main thread, which slows every parallel loop that it starts.
	// So it runs only the window, and the commands run beside it.
	onMainThread := make(chan func())
	window := func(ctx context.Context, version string, d document.Document, engine simulation.Engine) error {
		result := make(chan error)
		onMainThread <- func() { result <- ui.Run(ctx, version, d, sim.Side(engine)) }
		return <-result
	}
	env := cli.Environment{
		In:       os.Stdin,
		Out:      os.Stdout,
		Err:      os.Stderr,
		Metadata: metadata,
		Window:   window,
		Alert:    desktop.AnnounceIfUnseen,
	}
	go func() { os.Exit(cli.Main(ctx, os.Args[1:], env)) }()
	for show := range onMainThread {
		show()
	}
}
