// Package ui is Fieldlab's window.
package ui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"fieldlab/assets"
	"fieldlab/internal/document"
	_ "fieldlab/internal/locale" // keeps Fyne quiet
	"fieldlab/internal/simulation"
	"fieldlab/sim"
)

const appID = "app.fieldlab"

// Run opens the window on a document or, if that is empty, on an example. It returns when the window is closed or ctx ends.
func Run(ctx context.Context, version string, d document.Document, side sim.Side) (err error) {
	if err := checkDisplay(); err != nil {
		return fmt.Errorf(`%w. To compute without a window, try "fieldlab run dipole -o dipole.png"`, err)
	}
	config, err := os.UserConfigDir()
	if err != nil {
		config = os.TempDir()
	}
	folder := filepath.Join(config, "fieldlab")
	log, err := openCrashLog(folder)
	if err != nil {
		fmt.Fprintln(os.Stderr, "warning: there will be no autosave or crash log:", err)
	} else {
		defer func() { _ = log.Close() }() // only a crash writes to it
	}

	icon := fyne.NewStaticResource("fieldlab.png", assets.Icon)
	app.SetMetadata(fyne.AppMetadata{ID: appID, Name: "Fieldlab", Version: version, Icon: icon, Release: true, Migrations: map[string]bool{"fyneDo": true}})
	var l *lab
	defer func() {
		if failure := recover(); failure != nil && l == nil {
			err = errors.New(`the window could not be opened: it needs a working display with OpenGL. "fieldlab run" needs none`)
		} else if failure != nil {
			l.autosave.write()
			fmt.Fprintf(log, "Fieldlab %s: %v\n%s\n", version, failure, debug.Stack())
			err = fmt.Errorf("the window crashed (%v). The log is in %s, and unsaved work will be offered at the next start", failure, folder)
		}
	}()
	var idle dozer
	l = newLab(app.NewWithID(appID), idle.do, folder, simulation.Engine(side))
	defer l.close()
	l.start(d)
	l.app.Lifecycle().SetOnStarted(func() { idle.doze(l.ctx) })
	defer context.AfterFunc(ctx, func() { fyne.Do(l.interrupt) })()
	l.window.ShowAndRun()
	return nil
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
