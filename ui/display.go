//go:build !ci

package ui

import (
	"errors"
	"os"
	"runtime"
)

func checkDisplay() error {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display (DISPLAY is not set)")
	}
	return nil
}
