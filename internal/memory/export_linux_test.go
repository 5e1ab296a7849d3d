package memory

import "runtime/debug"

// WatchReservations calls a function at each reservation on the host, with all that Go would then hold.
func WatchReservations(watch func(total uint64)) {
	noteReservation = func(bytes int) {
		debug.FreeOSMemory()
		watch(runtimeBytes() + uint64(bytes))
	}
}

// MappedBytes returns what ulimit -v limits.
func MappedBytes() uint64 { return readUsage().mapped }
