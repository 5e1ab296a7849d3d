package ui

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/workspace"
)

func TestSettingsOutlastAFullDisk(t *testing.T) {
	path := settingsOfTheRelease(t)
	before := string(check.Must(os.ReadFile(path))(t))
	complaints := 0
	store := workspace.OpenStore(path, func(error) { complaints++ })

	limited(t, syscall.RLIMIT_FSIZE, largestFile, func() {
		store.SetString("side", strings.Repeat("x", largestFile))
		store.SetBool("dark", false)
		store.SetFloat("width", 999)
	})
	after := string(check.Must(os.ReadFile(path))(t))
	if after != before || complaints != 1 {
		t.Fatalf("after %d complaints the file holds %d bytes", complaints, len(after))
	}

	store.SetString("side", "cpu")
	openStore(t, path).SetString("folder", "of another window")
	store.SetFloat("height", 555)
	again := openStore(t, path)
	caughtUp := !again.Bool("dark") && again.FloatWithFallback("width", 0) == 999
	if !caughtUp || again.String("folder") != "of another window" {
		t.Errorf("with room again, the file holds %s", check.Must(os.ReadFile(path))(t))
	}
}
