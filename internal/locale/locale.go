// Package locale names a language where the environment has none, since Fyne otherwise logs errors as any
// command starts. Go initialises it before Fyne, because its import path sorts first.
package locale

import (
	"cmp"
	"os"
	"strings"
)

func init() {
	name, _, _ := strings.Cut(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), "C"), ".")
	if name == "C" || name == "POSIX" {
		_ = os.Setenv("LANG", "en_US.UTF-8") // at worst, Fyne complains
		_, _ = os.Unsetenv("LC_ALL"), os.Unsetenv("LC_MESSAGES")
	}
}
