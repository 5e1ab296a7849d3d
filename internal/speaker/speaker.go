// Package speaker plays samples on the system's default sound device. It finds the system's library only when it is
// asked to play, so the program starts without one.
package speaker

import (
	"context"
	"fmt"
	"sync"
)

// inUse lets one sound end before the next opens the device, which may not be one that can be shared.
var inUse sync.Mutex

// Play plays what fill gives, on one channel and at so many samples a second, until a context ends or the device fails.
// Fill is called from another goroutine, and full scale is 1.
func Play(ctx context.Context, rate int, fill func(samples []float32)) error {
	inUse.Lock()
	defer inUse.Unlock()
	if err := play(ctx, rate, fill); err != nil {
		return fmt.Errorf("there is no sound device to play on (%w)", err)
	}
	return nil
}
