package memory

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"

	"github.com/shirou/gopsutil/v4/mem"
)

// headroom is kept free for all that is too small to be reserved.
const headroom = 32 << 20

// Host is the computer's main memory.
type Host struct{}

// Available implements [Pool].
func (Host) Available() uint64 {
	free := uint64(math.MaxInt64)
	system, err := mem.VirtualMemory()
	if err == nil {
		free = system.Available
	}
	return less(withinLimits(free), headroom)
}

// IsHost implements [Pool].
func (Host) IsHost() bool { return true }

// Err implements [Pool].
func (Host) Err() error { return nil }

// less returns a − b, or 0 if that is negative.
func less(a, b uint64) uint64 { return a - min(a, b) }

// MakeRoom clears garbage out of the way of an allocation that has been reserved. It is for loops that drop one
// large array and make another, faster than the collector would notice.
func MakeRoom(bytes int) {
	if bytes >= trifle {
		makeRoom(Host{}, bytes)
	}
}

// makeRoom returns what is available on the host, after collecting garbage if that matters.
func makeRoom(host Pool, bytes int) uint64 {
	if isAddressSpaceLimited() {
		runtime.GC() // addresses that the heap has grown into are never given back, so it must not grow for garbage
	}
	free := host.Available()
	if free < uint64(bytes) {
		debug.FreeOSMemory()
		free = host.Available()
	}
	tellCollector(free)
	return free
}

var guidesCollector atomic.Bool

// GuideCollector keeps Go's collector told of the room that is left, from now on. It would otherwise let garbage grow
// as large as all that is in use. That is a choice for a whole program, and gives way to GOMEMLIMIT.
func GuideCollector() {
	guidesCollector.Store(os.Getenv("GOMEMLIMIT") == "")
	tellCollector(Host{}.Available())
}

func tellCollector(free uint64) {
	if guidesCollector.Load() {
		debug.SetMemoryLimit(int64(min(runtimeBytes()+free+headroom/2, math.MaxInt64)))
	}
}

// runtimeBytes returns the memory that Go has taken from the system, and not given back.
func runtimeBytes() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}
