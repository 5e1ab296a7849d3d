package workspace

// SetPlaying lets time run, if anything in the scene changes with it, or stops it.
// Particles that have landed start again.
func (r *Run) SetPlaying(playing bool) {
	r.Playing = playing && r.draft.Evolves()
	if r.Playing && r.Status.Landed && !r.Backwards {
		r.once.Reset = true
	}
	r.changes.Notify()
}

// TogglePlaying plays or pauses.
func (r *Run) TogglePlaying() { r.SetPlaying(!r.Playing) }

// Reverse turns time round, and plays.
func (r *Run) Reverse() {
	r.Backwards = !r.Backwards
	r.SetPlaying(true)
}

// Step pauses, and takes one step in the direction of time.
func (r *Run) Step() {
	r.jumps++
	if r.Backwards {
		r.once.Steps -= r.stride()
	} else {
		r.once.Steps += r.stride()
	}
	r.SetPlaying(false)
}

// Reset returns to time 0.
func (r *Run) Reset() {
	r.jumps++
	r.once.Reset = true
	r.Backwards = false
	r.changes.Notify()
}

// Stopwatch measures simulated time.
type Stopwatch struct {
	Running bool
	Elapsed float64
	started float64
}

func (s *Stopwatch) follow(now float64) {
	if s.Running {
		s.Elapsed = now - s.started
	}
}

// ToggleStopwatch stops it, or starts it from 0.
func (r *Run) ToggleStopwatch() {
	if r.Status.Frame == nil {
		return
	}
	if r.Stopwatch.Running {
		r.Stopwatch.Running = false
	} else {
		r.Stopwatch = Stopwatch{Running: true, started: r.Status.Frame.Time}
	}
	r.changes.Notify()
}
