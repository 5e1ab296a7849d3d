package memory

import (
	"fmt"
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// withinLimits lowers the system's free memory to what is left under the limits of a container and of ulimit.
func withinLimits(free uint64) uint64 {
	used := readUsage()
	// Neither the system nor a cgroup counts a page before it is first written.
	unwritten := less(runtimeBytes(), used.written)
	free = less(min(free, cgroupRoom(os.DirFS("/"))), unwritten)

	// The heap grows by whole arenas, and each thread that has yet to start will map a stack.
	const arena, stack = 64 << 20, 8 << 20
	const spareThreads = 4
	margin := uint64(arena + stack*(runtime.GOMAXPROCS(0)+spareThreads))
	addresses := less(resourceLimit(unix.RLIMIT_AS), used.mapped+margin)
	data := less(resourceLimit(unix.RLIMIT_DATA), used.data+margin)
	return min(free, addresses, data)
}

func isAddressSpaceLimited() bool {
	return min(resourceLimit(unix.RLIMIT_AS), resourceLimit(unix.RLIMIT_DATA)) != unix.RLIM_INFINITY
}

func resourceLimit(resource int) uint64 {
	var limit unix.Rlimit
	if err := unix.Getrlimit(resource, &limit); err != nil {
		return unix.RLIM_INFINITY
	}
	return limit.Cur
}

// usage is the memory of this process, in bytes.
type usage struct {
	mapped  uint64 // which ulimit -v limits
	data    uint64 // which ulimit -d limits
	written uint64 // resident, and not from a file
}

// readUsage gives zeros where /proc is not mounted.
func readUsage() usage {
	text, _ := os.ReadFile("/proc/self/statm")
	var mapped, resident, shared, unused, data uint64
	_, _ = fmt.Sscan(string(text), &mapped, &resident, &shared, &unused, &unused, &data)
	page := uint64(os.Getpagesize())
	return usage{mapped: mapped * page, data: data * page, written: less(resident, shared) * page}
}
