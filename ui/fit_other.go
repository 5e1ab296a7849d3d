//go:build ci || !windows

package ui

import "fyne.io/fyne/v2"

// fitToScreen is left to the window manager.
func fitToScreen(fyne.Window) {}
