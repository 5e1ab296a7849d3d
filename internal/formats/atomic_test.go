package formats

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"fieldlab/internal/check"
)

func wantOnly(t *testing.T, path, content string) {
	t.Helper()
	entries := check.Must(os.ReadDir(filepath.Dir(path)))(t)
	if got := string(check.Must(os.ReadFile(path))(t)); got != content || len(entries) != 1 {
		t.Errorf("the file holds %.20q, among %v; want %q alone", got, entries, content)
	}
}

func TestFailedOrCancelledWriteLeavesTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f.dat")
	check.OK(t, WriteText(path, "old"))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	full := errors.New("the disk is full")
	for _, want := range []error{full, context.Canceled} {
		err := Write(ctx, path, func(w io.Writer) error {
			check.Must(w.Write(make([]byte, 3<<20)))(t)
			if errors.Is(want, full) {
				return full
			}
			cancel()
			_, err := w.Write([]byte("more"))
			return err
		})
		if wantOnly(t, path, "old"); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has neither by default")
	}
	path, link := filepath.Join(t.TempDir(), "f.dat"), filepath.Join(t.TempDir(), "link.dat")
	check.OK(t, errors.Join(WriteText(path, "old"), os.Chmod(path, 0o662), os.Symlink(path, link)))
	check.OK(t, errors.Join(CheckWritable(link), WriteText(link, "new")))
	if wantOnly(t, path, "new"); check.Must(os.Stat(path))(t).Mode() != 0o662 {
		t.Error("the permissions have changed")
	}
	check.OK(t, os.Chmod(path, 0o444))
	wantError(t, WriteText(path, "newer"), path, "read-only")
	wantError(t, CheckWritable(filepath.Dir(path)), "not an ordinary file")
	wantOnly(t, path, "new")
}
