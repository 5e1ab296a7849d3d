package solver

import (
	"context"

	"fieldlab/internal/model"
)

// Clock counts steps. By itself it is the [Stepper] of a solver that can jump to any time.
type Clock struct {
	step int
	dt   float64
}

// Step implements [Stepper].
func (c *Clock) Step() int { return c.step }

// TimeStep implements [Stepper].
func (c *Clock) TimeStep() float64 { return c.dt }

// AdvanceTo implements [Stepper].
func (c *Clock) AdvanceTo(_ context.Context, step int) error {
	c.SetStep(step)
	return nil
}

// Time returns the simulated time.
func (c *Clock) Time() float64 { return float64(c.step) * c.dt }

// SetStep moves the clock.
func (c *Clock) SetStep(step int) { c.step = step }

// SetTimeStep changes dt, and moves to the step that is nearest to the present time.
func (c *Clock) SetTimeStep(dt float64) {
	switch dt {
	case c.dt:
	case 0:
		c.step = 0
	default:
		c.step = model.NearestStep(c.Time(), dt)
	}
	c.dt = dt
}
