//go:build ci

package ui

import "errors"

func checkDisplay() error { return errors.New("this build has no window") }

func nameWindows() {}
