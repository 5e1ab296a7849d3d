package memory

import (
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
)

// hierarchy is where one version of Linux's control groups keeps its figures of memory.
type hierarchy struct {
	controller   string // in /proc/self/cgroup
	mount        string
	limit, usage string   // files
	cache        []string // lines of memory.stat: the part of the usage that the kernel can drop
}

var hierarchies = []hierarchy{
	{
		controller: "memory",
		mount:      "sys/fs/cgroup/memory",
		limit:      "memory.limit_in_bytes",
		usage:      "memory.usage_in_bytes",
		cache:      []string{"total_inactive_file", "total_active_file"},
	},
	{
		controller: "",
		mount:      "sys/fs/cgroup",
		limit:      "memory.max",
		usage:      "memory.current",
		cache:      []string{"inactive_file", "active_file", "slab_reclaimable"},
	},
}

// cgroupRoom returns the least that is left in this process's control group or in any that holds it.
// Other processes, such as the rest of a batch job, use up a group's limit too.
func cgroupRoom(root fs.FS) uint64 {
	room := uint64(math.MaxUint64)
	for line := range strings.Lines(readText(root, "proc/self/cgroup")) {
		_, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(rest, ":")
		for _, h := range hierarchies {
			if slices.Contains(strings.Split(controllers, ","), h.controller) {
				room = min(room, h.roomAbove(root, path.Clean("/"+group)))
			}
		}
	}
	return room
}

// roomAbove walks from a group up to the mount. A container sees only that last one, which is then its own.
func (h hierarchy) roomAbove(root fs.FS, group string) uint64 {
	room := h.roomIn(root, path.Join(h.mount, group))
	if group == "/" {
		return room
	}
	return min(room, h.roomAbove(root, path.Dir(group)))
}

func (h hierarchy) roomIn(root fs.FS, folder string) uint64 {
	const unlimited = 1 << 62 // the first version writes a huge number, and the second "max"
	limit, err := strconv.ParseUint(readText(root, path.Join(folder, h.limit)), 10, 64)
	if err != nil || limit >= unlimited {
		return math.MaxUint64
	}
	used := numberOrZero(readText(root, path.Join(folder, h.usage)))
	for line := range strings.Lines(readText(root, path.Join(folder, "memory.stat"))) {
		name, bytes, _ := strings.Cut(strings.TrimSpace(line), " ")
		if slices.Contains(h.cache, name) {
			used = less(used, numberOrZero(bytes))
		}
	}
	return less(limit, used)
}

// readText returns nothing for a file that is not there.
func readText(root fs.FS, name string) string {
	text, _ := fs.ReadFile(root, name)
	return strings.TrimSpace(string(text))
}

func numberOrZero(text string) uint64 {
	number, _ := strconv.ParseUint(text, 10, 64)
	return number
}
