// Package ui is Fieldlab's window.
package ui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"syscall"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"fieldlab/assets"
	"fieldlab/internal/document"
	_ "fieldlab/internal/locale" // keeps Fyne quiet
	"fieldlab/internal/simulation"
	"fieldlab/sim"
)

const (
	appID         = "app.fieldlab"
	withoutWindow = `To compute without a window, try "fieldlab run dipole -o dipole.png"`
)

var errNoOpenGL = errors.New("the window cannot be opened, because it needs a display with OpenGL 2.1 or later. " +
	"Install or update the graphics driver, or switch on 3-D acceleration in a virtual machine or a remote desktop. " +
	withoutWindow)

// Run opens the window on a document or, if that is empty, on an example.
// It returns when the window is closed or ctx ends.
func Run(ctx context.Context, version string, d document.Document, engine sim.Side) error {
	if err := checkDisplay(); err != nil {
		return fmt.Errorf("%w. %s", err, withoutWindow)
	}
	ctx, stop := untilHangUp(ctx)
	defer stop()
	folder := configFolder()
	log, err := openCrashLog(folder)
	if err != nil {
		fmt.Fprintln(os.Stderr, "warning: there will be no autosave or crash log:", err)
	}
	defer func() { _ = log.Close() }() // only a crash writes to it

	app.SetMetadata(fyne.AppMetadata{
		ID:         appID,
		Name:       "Fieldlab",
		Version:    version,
		Icon:       fyne.NewStaticResource("fieldlab.png", assets.Icon),
		Release:    true,
		Migrations: map[string]bool{"fyneDo": true},
	})
	err = showWindow(ctx, d, simulation.Engine(engine), folder, log)
	if err != nil {
		announce(sentence(err) + ".") // a program that was started from a menu has no terminal
	}
	return err
}

// showWindow returns when the window has gone. Unsaved work is kept, however that came about.
func showWindow(
	ctx context.Context, d document.Document, engine simulation.Engine, folder string, log io.Writer,
) (err error) {
	opened := false
	defer func() {
		failure := recover()
		if failure == nil {
			return
		}
		fmt.Fprintf(log, "Fieldlab %s: %v\n%s\n", fyne.CurrentApp().Metadata().Version, failure, debug.Stack())
		err = errNoOpenGL // Fyne panics if it cannot reach the display
		if opened {
			err = fmt.Errorf("the window crashed (%v). The log is in %s, "+
				"and unsaved work will be offered at the next start", failure, folder)
		}
	}()
	var idle dozer
	l := newLab(ctx, app.NewWithID(appID), idle.do, folder, engine)
	defer l.close()
	l.start(d)
	l.window.Show()
	opened = isOpen(l.window)
	if !opened { // Fyne's loop would wait for ever
		return errNoOpenGL
	}
	l.app.Lifecycle().SetOnStarted(func() { idle.doze(l.Tasks.Context()) })
	unwatch := context.AfterFunc(ctx, func() { fyne.Do(l.interrupt) })
	defer unwatch()
	l.app.Run()
	return nil
}

// untilHangUp returns a context that also ends when the program's terminal is closed, unless it is to outlast that.
func untilHangUp(ctx context.Context) (context.Context, context.CancelFunc) {
	if signal.Ignored(syscall.SIGHUP) {
		return context.WithCancel(ctx)
	}
	return signal.NotifyContext(ctx, syscall.SIGHUP)
}

// configFolder returns where autosaves and the crash log are kept.
func configFolder() string {
	config, err := os.UserConfigDir()
	if err != nil {
		config = os.TempDir()
	}
	return filepath.Join(config, "fieldlab")
}

// openCrashLog sends the report of a fatal error, in any goroutine, to a file as well.
func openCrashLog(folder string) (*os.File, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	log, err := os.OpenFile(filepath.Join(folder, "crash.log"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	return log, debug.SetCrashOutput(log, debug.CrashOptions{})
}
