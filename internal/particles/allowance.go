package particles

import (
	"sync"
	"unsafe"

	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
)

const (
	knotBytes    = int(unsafe.Sizeof(knot{}))
	tileBytes    = int(unsafe.Sizeof(tile{}))
	readingBytes = int(unsafe.Sizeof(frame.ParticleReading{}))
)

// allowance reserves the memory of tracks as they grow, since most flights need far less than the longest may.
type allowance struct {
	mutex sync.Mutex
	left  int
	err   error // the first refusal
}

// take reports whether there is room for so many more bytes.
func (a *allowance) take(bytes int) bool {
	const instalment = 8 << 20
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.err == nil && bytes > a.left {
		a.left = max(bytes, instalment)
		a.err = memory.Flight.ReserveHost(a.left)
	}
	a.left -= bytes
	return a.err == nil
}

// makeRoom sees that a track can keep one more knot, or else ends it.
func (t *track) makeRoom() bool {
	if len(t.knots) < cap(t.knots) || len(t.knots) == t.mostKnots {
		return true
	}
	size := min(max(2*len(t.knots), 16), t.mostKnots)
	if !t.memory.take(size * knotBytes) {
		t.fate = lost
		return false
	}
	t.knots = append(make([]knot, 0, size), t.knots...)
	return true
}
