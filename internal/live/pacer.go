package live

import (
	"math"
	"time"

	"fieldlab/internal/backend"
	"fieldlab/internal/simulation"
)

// stepBudget is the longest that stepping may take between two frames.
const stepBudget = 22 * time.Millisecond

// pacer turns real time into steps.
type pacer struct {
	last    time.Time
	owed    float64 // a fraction of a step
	perStep float64 // seconds that a step has lately taken
	dt      float64
	speed   float64 // that is wanted
	pace    float64 // the share of the wanted speed that is achieved
}

// steps returns how many steps of length dt have fallen due since it was last asked.
func (p *pacer) steps(now time.Time, request Request, dt float64) int {
	elapsed := now.Sub(p.last).Seconds()
	if !request.plays() || dt != p.dt || dt == 0 || elapsed > 1 || request.Reset || request.Seek != nil {
		*p = pacer{last: now, dt: dt, pace: 1}
		return 0
	}
	if elapsed == 0 { // which, times an infinite speed, would be no number
		return 0
	}
	if request.Speed != p.speed {
		p.speed = request.Speed
		p.pace = 1
	}
	p.last = now
	wanted := elapsed * request.Speed / dt
	affordable := p.affordable()
	if simulation.HasParticles(request.Scene) { // whose steps cost nothing
		affordable = 16 * FlightSteps
	}
	p.owed = min(p.owed+wanted, affordable+1)
	steps := int(p.owed)
	if steps > 2*backend.StepQuantum {
		steps -= steps % backend.StepQuantum
	}
	p.owed -= float64(steps)
	if !math.IsInf(wanted, 1) {
		p.pace += (min(1, affordable/wanted) - p.pace) / 8
	}
	if request.Backwards {
		return -steps
	}
	return steps
}

// affordable returns how many steps fit into the budget.
func (p *pacer) affordable() float64 {
	if p.perStep == 0 {
		return backend.StepQuantum
	}
	return min(max(stepBudget.Seconds()/p.perStep, 2), 1e6)
}

// learn notes how long some steps took.
func (p *pacer) learn(steps int, took time.Duration) {
	if steps == 0 {
		return
	}
	perStep := took.Seconds() / math.Abs(float64(steps))
	if p.perStep == 0 {
		p.perStep = perStep
	}
	p.perStep += (perStep - p.perStep) / 4
}
