package ui

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"fieldlab/internal/check"
)

// installMessageBox makes a stand-in for a desktop's program the only one there is.
// It stays open until the function that it returns has read what it was told.
func installMessageBox(t *testing.T, program string) (shown func() string) {
	folder := t.TempDir()
	pipe := filepath.Join(folder, "message")
	check.OK(t, syscall.Mkfifo(pipe, 0o600))
	script := "#!/bin/sh\necho \"$@\" >'" + pipe + "'\n"
	check.OK(t, os.WriteFile(filepath.Join(folder, program), []byte(script), 0o700))
	t.Setenv("PATH", folder)
	return func() string { return string(check.Must(os.ReadFile(pipe))(t)) }
}

func TestErrorIsAnnouncedByWhicheverProgramIsInstalled(t *testing.T) {
	for _, program := range []string{"zenity", "kdialog", "xmessage", "notify-send"} {
		shown := installMessageBox(t, program)
		announce(sentence(errNoOpenGL))
		message := shown()
		if !strings.Contains(message, "OpenGL 2.1") {
			t.Errorf("%s was told %q", program, message)
		}
	}
}
