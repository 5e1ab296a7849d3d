package desktop

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

var getConsoleProcessList = windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleProcessList")

// errorsAreRead reports whether they go to a file, to another program, or to a console that will outlast this one.
func errorsAreRead() bool {
	kind, _ := windows.GetFileType(windows.Stderr) // without a console, there is none
	if kind == windows.FILE_TYPE_DISK || kind == windows.FILE_TYPE_PIPE {
		return true
	}
	var first uint32
	sharers, _, _ := getConsoleProcessList.Call(uintptr(unsafe.Pointer(&first)), 1)
	return sharers > 1
}

// Announce shows an error without Fyne, and waits until it has been dismissed.
func Announce(text string) {
	message, err := windows.UTF16PtrFromString(text)
	if err != nil {
		return
	}
	title := windows.StringToUTF16Ptr("Fieldlab")
	_, _ = windows.MessageBox(0, message, title, windows.MB_OK|windows.MB_ICONERROR) // there is nowhere else to say it
}
