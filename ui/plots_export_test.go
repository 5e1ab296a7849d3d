package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"fieldlab/internal/check"
)

func TestPlotOfSurfaceChargeIsExportedByItsButton(t *testing.T) {
	u := withCoax(t)
	plots := u.panels.plots
	test.Tap(plots.strip.tabs[surfaceChargePage])
	u.settle()
	test.Tap(plots.export)
	u.answer("Save")
	u.untilWritten()
	paths := check.Must(filepath.Glob(u.path("*.csv")))(t)
	if len(paths) != 1 {
		t.Fatalf("the files are %q", paths)
	}
	points := 0
	for _, conductor := range u.frame().Report.Conductors {
		points += len(conductor.Outline)
	}
	rows := strings.Count(string(check.Must(os.ReadFile(paths[0]))(t)), "\n") - 1
	if rows != points || points == 0 {
		t.Errorf("the file has %d rows for %d points of the outlines", rows, points)
	}
}
