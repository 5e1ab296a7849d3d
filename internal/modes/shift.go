package modes

import (
	"errors"
	"math"

	"fieldlab/internal/model"
	"fieldlab/sim/scene"
)

// shifter chooses the shift of each filter. A filter takes about growth/√shift steps, so the shift must not follow
// the eigenvalues down to 0, as they go where the membrane is in many loose pieces.
type shifter struct {
	floor    float64 // which only comes down while the search gains nothing
	least    float64 // the floor at which one filter is as much work as can be waited for
	residual float64 // of the last round
}

func newShifter(m *model.Membrane, vectors int) *shifter {
	const mostWork = 1e11 // steps of one sample
	floor := plainFloor(m)
	affordable := math.Pow(growth*float64(vectors*m.Grid.Len())/mostWork, 2)
	return &shifter{floor: floor, least: min(floor/100, max(affordable, 1e-11)), residual: math.Inf(1)}
}

// plainFloor returns an eigenvalue that is well below the lowest of any plain drum on the grid.
func plainFloor(m *model.Membrane) float64 {
	return math.Pow(m.Scene.Courant/float64(m.Grid.X.N+m.Grid.Y.N), 2)
}

// checkSpeeds fails if the modes of the slowest medium could be lost in rounding, and so be taken for 0 Hz.
func checkSpeeds(m *model.Membrane) error {
	slowest := m.Scene.Speed
	for _, medium := range scene.All[*scene.Medium](m.Scene) {
		slowest = min(slowest, medium.Speed)
	}
	ratio := slowest / m.Fastest
	if plainFloor(m)*ratio*ratio < 5*rounding {
		return tooSlow(m.Scene)
	}
	return nil
}

// next returns the shift that is nearest to one that is wanted, or false if the modes are too slow to be told apart.
func (s *shifter) next(wanted, residual float64) (float64, bool) {
	stalled := residual > s.residual/100
	s.residual = residual
	if wanted < s.floor && stalled {
		if wanted < s.least {
			return 0, false
		}
		s.floor = max(s.floor/8, s.least)
	}
	return max(wanted, s.floor), true
}

// tooSlow says why the lowest modes of a scene are far slower than a wave crosses a cell.
func tooSlow(s scene.Scene) error {
	const fault = "the lowest modes are too slow to be found on this grid, "
	if len(scene.All[*scene.Medium](s)) > 0 {
		return errors.New(fault + "beside the fastest waves: make the speeds less unequal, or use fewer cells")
	}
	return errors.New(fault + "since parts of the membrane are joined only by very thin necks: widen or close them")
}
