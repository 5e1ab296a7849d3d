package modes

import (
	"errors"
	"math"

	"fieldlab/internal/model"
)

// plainFloor returns an eigenvalue that is well below the lowest of any plain drum on the grid.
func plainFloor(m *model.Membrane) float64 {
	return math.Pow(m.Scene.Courant/float64(m.Grid.X.N+m.Grid.Y.N), 2)
}

// slowFloor is plainFloor for a drum of the slowest medium.
func slowFloor(m *model.Membrane) float64 {
	ratio := m.Slowest / m.Fastest
	return plainFloor(m) * ratio * ratio
}

// leastShift is where the shift stops when the eigenvalues go to 0, as they do if the membrane is in loose pieces.
func leastShift(m *model.Membrane) float64 { return max(slowFloor(m)/10, rounding) }

// checkSpeeds fails if the modes of the slowest medium could be lost in rounding, and so be taken for 0 Hz.
func checkSpeeds(m *model.Membrane) error {
	if slowFloor(m) < 5*rounding {
		return errors.New("the lowest modes are too slow to be found on this grid, beside the fastest waves: " +
			"make the speeds less unequal, or use fewer cells")
	}
	return nil
}
