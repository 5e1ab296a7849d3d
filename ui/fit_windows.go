//go:build !ci

package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver"
	"github.com/go-gl/glfw/v3.3/glfw"
	"golang.org/x/sys/windows"
)

var showWindowAs = windows.NewLazySystemDLL("user32.dll").NewProc("ShowWindow")

// fitToScreen maximises a window that has been shown, if it is too large, as it is on a laptop that is scaled to 150%.
// Windows would leave its foot behind the taskbar, or cut it down without Fyne's knowing.
func fitToScreen(w fyne.Window) {
	const titleBar = 32
	native, ok := w.(driver.NativeWindow)
	screen := glfw.GetPrimaryMonitor()
	if !ok || screen == nil {
		return
	}
	_, _, width, height := screen.GetWorkarea()
	size := w.Canvas().Size()
	scale := w.Canvas().Scale()
	if size.Width*scale <= float32(width) && (size.Height+titleBar)*scale <= float32(height) {
		return
	}
	native.RunNative(func(context any) {
		if c, ok := context.(driver.WindowsWindowContext); ok {
			_, _, _ = showWindowAs.Call(c.HWND, windows.SW_MAXIMIZE) // which only returns how it was shown before
		}
	})
}
