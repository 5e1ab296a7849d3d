package ui

import (
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"fieldlab/internal/check"
)

func TestTypedPathMayStartAtADrive(t *testing.T) {
	for typed, want := range map[string]string{
		`a.toml`:              `C:\work\a.toml`,
		`week 2/a.toml`:       `C:\work\week 2\a.toml`,
		`\a.toml`:             `C:\a.toml`,
		`E:`:                  `E:\`,
		`E:\a.toml`:           `E:\a.toml`,
		`\\host\share\a.toml`: `\\host\share\a.toml`,
	} {
		if got := pathFrom(`C:\work`, typed); got != want {
			t.Errorf("%s leads to %s, want %s", typed, got, want)
		}
	}
}

func TestTopOfADriveListsTheOthers(t *testing.T) {
	here := filepath.VolumeName(t.TempDir()) + separator
	got := listing(here, nil)
	if !slices.Contains(drives(), here) || slices.Contains(got, here) || slices.Contains(got, `..\`) {
		t.Errorf("%s, among %v, lists %v", here, drives(), got)
	}
	for _, drive := range drives() {
		if drive != here && !slices.Contains(got, drive) {
			t.Errorf("%s is not in %v", drive, got)
		}
	}
}

func TestListingLeavesOutWhatIsMarkedHidden(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"AppData", "Documents"} {
		check.OK(t, os.Mkdir(filepath.Join(folder, name), 0o700))
	}
	hidden := check.Must(syscall.UTF16PtrFromString(filepath.Join(folder, "AppData")))(t)
	check.OK(t, syscall.SetFileAttributes(hidden, syscall.FILE_ATTRIBUTE_HIDDEN))
	if got := listing(folder, nil); !slices.Equal(got, []string{`..\`, `Documents\`}) {
		t.Errorf("got %v", got)
	}
}
