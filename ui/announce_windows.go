package ui

import "golang.org/x/sys/windows"

// announce shows an error without Fyne, and waits until it has been dismissed.
func announce(text string) {
	message, err := windows.UTF16PtrFromString(text)
	if err != nil {
		return
	}
	title := windows.StringToUTF16Ptr("Fieldlab")
	_, _ = windows.MessageBox(0, message, title, windows.MB_OK|windows.MB_ICONERROR) // there is nowhere else to say it
}
