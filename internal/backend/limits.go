package backend

import (
	"errors"
	"fmt"
)

// ErrLost ends the message of a failure after which a driver refuses all further work of the process.
var ErrLost = errors.New("restart Fieldlab to use the GPU again")

// Float64Error reports that a device has no float64.
type Float64Error struct {
	Device string
	// Work is what needs it at either precision, such as "point charges". It is empty if float32 would do.
	Work string
}

func (e *Float64Error) Error() string {
	if e.Work == "" {
		return fmt.Sprintf("%s has no float64, but can work in float32", e.Device)
	}
	return fmt.Sprintf("%s has no float64, which %s need", e.Device, e.Work)
}

// Flushes reports whether a device takes the subnormal numbers of its precision for zero.
// Its membranes then cannot give the CPU's bits.
func Flushes(d Device) bool {
	flusher, ok := d.(interface{ Flushes() bool })
	return ok && flusher.Flushes()
}
