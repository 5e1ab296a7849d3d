//go:build !windows

package desktop

import (
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"golang.org/x/term"
)

// errorsAreRead reports whether they go to a terminal or to another program. A desktop sends them to a log, or nowhere.
func errorsAreRead() bool {
	info, err := os.Stderr.Stat()
	piped := err == nil && info.Mode()&fs.ModeNamedPipe != 0
	return piped || term.IsTerminal(int(os.Stderr.Fd()))
}

// Announce shows an error without Fyne, through the first of the desktop's own programs that is installed.
// It does not wait: the message stays after Fieldlab has ended.
func Announce(text string) {
	for _, words := range messageCommands(text) {
		command := exec.Command(words[0], words[1:]...)
		if err := command.Start(); err == nil {
			go func() { _ = command.Wait() }() // how it is dismissed does not matter
			return
		}
	}
}

func messageCommands(text string) [][]string {
	if runtime.GOOS == "darwin" {
		script := "on run argv\ndisplay alert \"Fieldlab\" message (item 1 of argv) as critical\nend run"
		return [][]string{{"osascript", "-e", script, text}}
	}
	inLines := strings.ReplaceAll(text, ". ", ".\n")
	return [][]string{
		{"zenity", "--error", "--title=Fieldlab", "--no-markup", "--width=460", "--text=" + text},
		{"kdialog", "--title", "Fieldlab", "--error", text},
		{"xmessage", "-title", "Fieldlab", "-center", "-default", "okay", inLines},
		{"notify-send", "--urgency=critical", "Fieldlab", text},
	}
}
