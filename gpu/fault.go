package gpu

import (
	"cmp"
	"fmt"
	"slices"

	"fieldlab/internal/backend"
)

// stickyCodes are the results after which the driver gives the same to every call, until the process ends: a fault of
// the memory, a launch that the display's watchdog has stopped (702), and the faults of a kernel.
var stickyCodes = []int{214, 226, 700, 702, 710, 714, 715, 716, 717, 718, 719}

// faultOf returns the error for a code of the driver, and its own words for that.
func faultOf(code int, words string) error {
	err := fmt.Errorf("the GPU failed: %s (CUDA error %d)", cmp.Or(words, "no reason is given"), code)
	if slices.Contains(stickyCodes, code) {
		return fmt.Errorf("%w; %w", err, backend.ErrLost)
	}
	return err
}
