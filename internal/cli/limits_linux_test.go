package cli

import (
	"fmt"
	"os"
	"syscall"
	"testing"

	"fieldlab/internal/check"
)

// limit lowers one of the process's limits until the function that it returns is called.
func limit(t *testing.T, resource int, most uint64) (restore func()) {
	var old syscall.Rlimit
	check.OK(t, syscall.Getrlimit(resource, &old))
	check.OK(t, syscall.Setrlimit(resource, &syscall.Rlimit{Cur: min(most, old.Cur), Max: old.Max}))
	return func() { check.OK(t, syscall.Setrlimit(resource, &old)) }
}

func TestGridTooLargeForMemoryIsRefused(t *testing.T) {
	amongSamples(t)
	var pages uint64
	check.Must(fmt.Sscan(contentOf(t, "/proc/self/statm"), &pages))(t)
	used := pages * uint64(os.Getpagesize())
	restore := limit(t, syscall.RLIMIT_AS, used+1<<30)
	defer restore()
	for _, line := range []string{
		"run drum.toml --device cpu",
		"run charge.toml --device cpu",
		"run net.toml --device cpu",
		"run plates.toml --device cpu",
		"diff charge.toml --a exact --b exact",
		"modes drum.toml --device cpu",
	} {
		wantRefusal(t.Context(), t, line+" --cells 16384 -o old.npy", "cells")
	}
}
