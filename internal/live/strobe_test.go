package live

import (
	"math"
	"testing"

	"fieldlab/internal/check"
)

func TestStrobeStopsOnlyAtFlashesAndLosesNoTime(t *testing.T) {
	for _, interval := range []float64{0.4, 3, 37.31, 500.5} {
		for _, due := range []int{1, 7, 240, -5, -96} {
			var s strobe
			const first, frames = 100003, 1000
			step := first
			for range frames {
				taken := s.steps(due, step, interval)
				step += taken
				if taken != 0 {
					check.Near(t, "steps from a flash", math.Remainder(float64(step), interval), 0, 0.5)
				}
			}
			check.Near(t, "steps in all", float64(step-first), float64(frames*due), interval)
		}
	}
	check.Near(t, "without a strobe", float64(new(strobe).steps(17, 5, 0)), 17, 0)
}
