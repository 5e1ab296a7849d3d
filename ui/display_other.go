//go:build !ci && !linux

package ui

func loadDisplayLibraries() error { return nil }
