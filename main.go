// Fieldlab is a desktop lab for two-dimensional electrostatics and waves.
package main

import (
	"context"
	_ "embed"
	"os"
	"os/signal"
	"syscall"

	"fieldlab/internal/cli"
	"fieldlab/ui"
)

//go:embed FyneApp.toml
var metadata string

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends it at once
	os.Exit(cli.Main(ctx, os.Args[1:], cli.Environment{Out: os.Stdout, Err: os.Stderr, Metadata: metadata, Window: ui.Run}))
}
