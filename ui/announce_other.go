//go:build !windows

package ui

import (
	"os/exec"
	"runtime"
	"strings"
)

// announce shows an error without Fyne, through the first of the desktop's own programs that is installed.
// It does not wait: the message stays after Fieldlab has ended.
func announce(text string) {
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
