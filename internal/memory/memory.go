// Package memory says what may be allocated, so that work which cannot fit is refused before it starts.
//
// Go cannot recover from a failed allocation. So whatever grows with the grid, a picture or a run is reserved first.
// A reservation holds nothing: it must name all that is allocated until the next one.
package memory

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"
)

// ErrFull reports work that is too large.
var ErrFull = errors.New("there is not enough memory")

// trifle is the size below which nothing is checked. The host's headroom covers it.
const trifle = 1 << 20

// Pool is the memory of a device.
type Pool interface {
	// Available returns how many more bytes can be allocated.
	Available() uint64
	// IsHost reports whether those are the computer's main memory.
	IsHost() bool
	// Err returns the device's failure, after which Available means nothing.
	Err() error
}

// Purpose is what memory is wanted for, in the words of a refusal.
type Purpose struct{ Subject, Remedy string }

// The purposes.
var (
	Grid    = Purpose{"this grid", "Use fewer cells, or float32"}
	Flight  = Purpose{"following the particles", "Use fewer particles, or a shorter time"}
	Modes   = Purpose{"finding these modes", "Use fewer cells, or ask for fewer modes"}
	Picture = Purpose{"this picture", "Use fewer pixels"}
	Traces  = Purpose{"recording the probes", "Use fewer steps or probes"}
)

// Reserve reports whether a pool has room for so many more bytes of a grid, before any are allocated.
func Reserve(pool Pool, bytes int) error { return Grid.Reserve(pool, bytes, 0) }

// ReserveHost is Reserve for the computer's main memory.
func ReserveHost(bytes int) error { return Grid.ReserveHost(bytes) }

// ReserveHost reports whether the computer's main memory has room for so many more bytes.
func (p Purpose) ReserveHost(bytes int) error { return p.reserve(Host{}, bytes) }

// Reserve reports whether there is room on a device and on the host at once. For the CPU, the two add up.
func (p Purpose) Reserve(device Pool, onDevice, onHost int) error {
	if device.IsHost() {
		return p.reserve(device, onDevice+onHost)
	}
	if err := p.reserve(device, onDevice); err != nil {
		return err
	}
	return p.ReserveHost(onHost)
}

// noteReservation lets a test set what is reserved against what is then taken.
var noteReservation = func(_ int) {}

func (p Purpose) reserve(pool Pool, bytes int) error {
	if bytes < trifle {
		return nil
	}
	var free uint64
	if pool.IsHost() {
		free = makeRoom(pool, bytes)
		noteReservation(bytes)
	} else {
		free = pool.Available()
	}
	if uint64(bytes) <= free {
		return nil
	}
	if err := pool.Err(); err != nil {
		return err
	}
	needed := humanize.IBytes(uint64(bytes))
	return fmt.Errorf("%w: %s needs %s more, and %s is free. %s",
		ErrFull, p.Subject, needed, humanize.IBytes(free), p.Remedy)
}
