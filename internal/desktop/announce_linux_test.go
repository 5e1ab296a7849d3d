package desktop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fieldlab/internal/check"
)

func TestErrorIsAnnouncedByWhicheverProgramIsInstalled(t *testing.T) {
	for _, program := range []string{"zenity", "kdialog", "xmessage", "notify-send"} {
		shown := check.InstallMessageBox(t, program)
		Announce("The window cannot be opened. It needs OpenGL 2.1.")
		message := shown()
		if !strings.Contains(message, "OpenGL 2.1") {
			t.Errorf("%s was told %q", program, message)
		}
	}
}

func TestErrorsAreReadFromAPipeButNotFromADesktopsLog(t *testing.T) {
	reader, writer, err := os.Pipe()
	check.OK(t, err)
	log := check.Must(os.Create(filepath.Join(t.TempDir(), "session.log")))(t)
	usual := os.Stderr
	for file, want := range map[*os.File]bool{writer: true, log: false} {
		os.Stderr = file
		got := errorsAreRead()
		os.Stderr = usual
		if got != want {
			t.Errorf("%s: got %v, want %v", file.Name(), got, want)
		}
		check.OK(t, file.Close())
	}
	check.OK(t, reader.Close())
}
