//go:build !ci

package speaker

func checkConnected() error { return nil }
