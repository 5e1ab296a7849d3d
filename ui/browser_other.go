//go:build !windows

package ui

import "io/fs"

func drives() []string { return nil }

func isMarkedHidden(fs.DirEntry) bool { return false }
