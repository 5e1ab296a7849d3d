// Package locale names a language where the environment has none, since Fyne otherwise logs errors as any
// command starts. Go initialises it before Fyne, because its import path sorts first.
package locale

import (
	"cmp"
	"os"
	"strings"
)

func init() {
	setting := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), "C")
	language, _, _ := strings.Cut(setting, ".")
	if language != "C" && language != "POSIX" {
		return
	}
	// If any of these fails, Fyne merely complains.
	_ = os.Setenv("LANG", "en_US.UTF-8")
	_ = os.Unsetenv("LC_ALL")
	_ = os.Unsetenv("LC_MESSAGES")
}
