package memory

import (
	"fmt"
	"math"
	"os"

	"golang.org/x/sys/unix"
)

// allowance returns what is left under the limits of a container and of ulimit -v, which free memory does not show.
func allowance() uint64 {
	pages, left := firstNumbers("/proc/self/statm"), uint64(math.MaxUint64)
	within := func(limit, usedPages uint64) {
		if limit > 0 {
			left = min(left, limit-min(limit, usedPages*uint64(os.Getpagesize())))
		}
	}
	within(firstNumbers("/sys/fs/cgroup/memory.max")[0], pages[1])
	if limit := (unix.Rlimit{}); unix.Getrlimit(unix.RLIMIT_AS, &limit) == nil {
		within(limit.Cur, pages[0])
	}
	return left
}

// firstNumbers returns the numbers that a file starts with, and 0 for those that it lacks.
func firstNumbers(path string) (numbers [2]uint64) {
	text, _ := os.ReadFile(path)
	_, _ = fmt.Sscan(string(text), &numbers[0], &numbers[1])
	return numbers
}
