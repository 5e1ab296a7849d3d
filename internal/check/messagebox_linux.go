package check

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

// InstallMessageBox makes a stand-in for a desktop's program the only one there is.
// It stays open until the function that it returns has read what it was told.
func InstallMessageBox(t *testing.T, program string) (shown func() string) {
	folder := t.TempDir()
	pipe := filepath.Join(folder, "message")
	OK(t, syscall.Mkfifo(pipe, 0o600))
	script := "#!/bin/sh\necho \"$@\" >'" + pipe + "'\n"
	OK(t, os.WriteFile(filepath.Join(folder, program), []byte(script), 0o700))
	t.Setenv("PATH", folder)
	return func() string { return string(Must(os.ReadFile(pipe))(t)) }
}
