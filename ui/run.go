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
	"runtime"
	"runtime/debug"
	"syscall"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"fieldlab/assets"
	"fieldlab/internal/desktop"
	"fieldlab/internal/document"
	_ "fieldlab/internal/locale" // keeps Fyne quiet
	"fieldlab/internal/simulation"
	"fieldlab/internal/workspace"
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

	// With an ID, Fyne would write the file of the settings too, and it empties that file first.
	app.SetMetadata(fyne.AppMetadata{
		Name:       "Fieldlab",
		Version:    version,
		Icon:       fyne.NewStaticResource("fieldlab.png", assets.Icon),
		Release:    true,
		Migrations: map[string]bool{"fyneDo": true},
	})
	err = showWindow(ctx, d, simulation.Engine(engine), folder, log)
	if err != nil {
		desktop.Announce(sentence(err) + ".") // a program that was started from a menu has no terminal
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
	store := workspace.OpenStore(settingsPath(), func(err error) { fmt.Fprintln(os.Stderr, "warning:", err) })
	l := newLab(ctx, app.NewWithID(""), store, idle.do, folder, engine)
	defer l.close()
	nameWindows()
	l.start(d)
	l.window.Show()
	opened = isOpen(l.window)
	if !opened { // Fyne's loop would wait for ever
		return errNoOpenGL
	}
	fitToScreen(l.window)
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

// systemConfig returns the system's folder for the user's settings.
func systemConfig() string {
	config, err := os.UserConfigDir()
	if err != nil {
		return os.TempDir()
	}
	return config
}

// configFolder returns where autosaves and the crash log are kept.
func configFolder() string { return filepath.Join(systemConfig(), "fieldlab") }

// settingsPath returns the file of the settings. It is where Fyne has its programs keep them, as the first release did.
func settingsPath() string {
	root := systemConfig()
	home, err := os.UserHomeDir()
	switch {
	case err != nil:
	case runtime.GOOS == "darwin":
		root = filepath.Join(home, "Library", "Preferences")
	case runtime.GOOS == "windows":
		root = filepath.Join(home, "AppData", "Roaming")
	}
	return filepath.Join(root, "fyne", appID, "preferences.json")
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
