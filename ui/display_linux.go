//go:build !ci

package ui

import (
	"fmt"

	"github.com/ebitengine/purego"
)

// loadDisplayLibraries loads those that scripts/unlink-driver has taken from the program's list, so that its commands
// start on a server without them. Their functions are then found at the first call.
func loadDisplayLibraries() error {
	for _, library := range []string{"libX11.so.6", "libGL.so.1"} {
		if _, err := purego.Dlopen(library, purego.RTLD_LAZY|purego.RTLD_GLOBAL); err != nil {
			const format = "the window needs the libraries of X11 and OpenGL, on Debian libx11-6 and libgl1 (%w)"
			return fmt.Errorf(format, err)
		}
	}
	return nil
}
