// Package memory says what may be allocated, so that work which cannot fit is refused before it starts.
package memory

import (
	"errors"
	"fmt"
	"math"

	"github.com/dustin/go-humanize"
	"github.com/shirou/gopsutil/v4/mem"
)

// ErrFull reports a grid that is too large.
var ErrFull = errors.New("there is not enough memory")

// Pool is the memory of a device.
type Pool interface {
	// Available returns how many more bytes can be allocated.
	Available() uint64
	// Err returns the device's failure, after which Available means nothing.
	Err() error
}

// Host is the computer's main memory.
type Host struct{}

// Available implements [Pool].
func (Host) Available() uint64 {
	system, err := mem.VirtualMemory()
	if err != nil {
		return math.MaxUint64
	}
	return min(system.Available, allowance())
}

// Err implements [Pool].
func (Host) Err() error { return nil }

// Reserve reports whether a pool has room for so many more bytes, before any are allocated.
func Reserve(pool Pool, bytes int) error {
	const trifle = 16 << 20
	if bytes < trifle {
		return nil
	}
	free := pool.Available()
	if uint64(bytes) <= free {
		return nil
	}
	if err := pool.Err(); err != nil {
		return err
	}
	return fmt.Errorf("%w: this grid needs %s, and %s is free. Use fewer cells, or float32",
		ErrFull, humanize.IBytes(uint64(bytes)), humanize.IBytes(free))
}

// ReserveHost is Reserve for the computer's main memory.
func ReserveHost(bytes int) error { return Reserve(Host{}, bytes) }
