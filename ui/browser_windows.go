package ui

import (
	"io/fs"
	"syscall"

	"golang.org/x/sys/windows"
)

// drives returns the top folder of each, such as C:\.
func drives() []string {
	present, _ := windows.GetLogicalDrives() // a drive can still be typed
	var tops []string
	for letter := 'A'; letter <= 'Z'; letter++ {
		if present&(1<<(letter-'A')) != 0 {
			tops = append(tops, string(letter)+":"+separator)
		}
	}
	return tops
}

// isMarkedHidden is true of what Explorer leaves out, such as the folders in a user's home that cannot be entered.
func isMarkedHidden(entry fs.DirEntry) bool {
	info, err := entry.Info()
	if err != nil {
		return false
	}
	data, ok := info.Sys().(*syscall.Win32FileAttributeData)
	return ok && data.FileAttributes&syscall.FILE_ATTRIBUTE_HIDDEN != 0
}
