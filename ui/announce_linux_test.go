package ui

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"fieldlab/internal/check"
)

func TestErrorIsAnnouncedByWhicheverProgramIsInstalled(t *testing.T) {
	for _, program := range []string{"zenity", "kdialog", "xmessage", "notify-send"} {
		folder := t.TempDir()
		pipe := filepath.Join(folder, "message")
		check.OK(t, syscall.Mkfifo(pipe, 0o600))
		script := "#!/bin/sh\necho \"$@\" >'" + pipe + "'\n" // which does not end until the message has been read
		check.OK(t, os.WriteFile(filepath.Join(folder, program), []byte(script), 0o700))
		t.Setenv("PATH", folder)
		announce(sentence(errNoOpenGL))
		shown := string(check.Must(os.ReadFile(pipe))(t))
		if !strings.Contains(shown, "OpenGL 2.1") {
			t.Errorf("%s was told %q", program, shown)
		}
	}
}
