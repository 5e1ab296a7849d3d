package live

import "math"

// strobe holds steps back, so that each frame shows the moment of a flash.
type strobe struct{ held int }

// steps takes those that have fallen due at a present step, and returns the ones that lead to the last flash among
// them. The flashes are at the multiples of an interval, in steps. Without an interval it holds nothing back.
func (s *strobe) steps(due, present int, interval float64) int {
	if !(interval > 0) {
		s.held = 0
		return due
	}
	if due*s.held < 0 { // time has been turned round
		s.held = 0
	}
	s.held += due
	reach := float64(present + s.held)
	flash := math.Floor((reach + 0.499) / interval)
	if s.held < 0 {
		flash = math.Ceil((reach - 0.499) / interval)
	}
	steps := int(math.Round(flash*interval)) - present
	if steps*s.held <= 0 {
		return 0
	}
	s.held -= steps
	return steps
}

// stepsDue returns the steps that playing takes in this turn.
func (r *Runner) stepsDue(request Request) int {
	dt := r.session.timeStep()
	due := r.pacer.steps(r.began, request, dt)
	if !request.plays() || request.Reset || dt == 0 {
		r.strobe = strobe{}
		return due
	}
	return r.strobe.steps(due, r.session.main.run.Step(), request.Flashes/dt)
}
