//go:build !ci

package ui

import (
	"errors"
	"os"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func checkDisplay() error {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display (DISPLAY is not set)")
	}
	return loadDisplayLibraries()
}

// nameWindows gives all windows from now on the class by which a desktop finds their menu entry and its icon.
// Fyne must have started GLFW, which it does for its first window.
func nameWindows() {
	glfw.WindowHintString(glfw.X11ClassName, appID)
	glfw.WindowHintString(glfw.X11InstanceName, appID)
}
