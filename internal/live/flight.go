package live

import (
	"context"
	"math"
	"reflect"

	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
)

// FlightSteps is how many steps a runner takes in the [frame.Flight.Duration] of a scene with particles.
const FlightSteps = 4000

// flight is where the particles of a session have got to. That is counted in shares of their flight, and not in
// seconds, so that it makes sense through any edit: those that have landed stay landed while a plate is dragged.
type flight struct {
	active bool
	step   int
	ended  bool

	asked Request // what the still was made for
	still *Status // of the field alone, which stays as it is while they fly; or nil
}

// fly meets a request whose scene has particles.
func (s *session) fly(ctx context.Context, r Request, steps int, out *outcome) error {
	still := s.flight.still
	s.flight.still = nil // until all has gone well
	s.flight.active = true
	asked := r.ofField()
	if still == nil || !reflect.DeepEqual(asked, s.flight.asked) {
		if err := s.compute(ctx, asked, 0, out); err != nil {
			return err
		}
		still = new(out.Status)
	}
	out.Status = *still
	out.Frame = nil
	run := s.main.run
	if out.Preview {
		run = s.preview.run
	}
	var other *simulation.Simulation
	if still.Frame.Comparison != nil {
		other = s.other.run
	}
	times, err := run.FlightTimes(ctx)
	if err != nil {
		return err
	}
	if times != nil {
		if r.Seek != nil {
			s.flight.ended = false
			s.flight.step = int(math.Round(min(*r.Seek/times.Duration, 1e9) * FlightSteps))
		}
		time := s.flight.advance(times, steps-r.Rewind, r.Reset)
		run.FlyTo(time)
		if other != nil {
			other.FlyTo(time)
		}
	}
	out.Frame, err = run.WithParticles(ctx, other, still.Frame, r.Viewport)
	if err != nil {
		return err
	}
	out.Landed = s.flight.ended
	out.Finished = s.flight.ended && r.Playing && !r.Backwards
	s.flight.asked = asked
	s.flight.still = still
	return nil
}

// ofField returns a request without what it asks of time.
func (r Request) ofField() Request {
	r.Playing = false
	r.Backwards = false
	r.Speed = 0
	r.Steps = 0
	r.Seek = nil
	r.Rewind = 0
	r.Reset = false
	r.Reload = false
	return r
}

// advance takes some steps, though not past either end, and returns the time.
func (f *flight) advance(times *frame.Flight, steps int, reset bool) float64 {
	last := math.Ceil(min(times.End/times.Duration, 1e9) * FlightSteps)
	if f.ended && !math.IsInf(times.End, 1) {
		f.step = int(last)
	}
	if reset {
		f.step = 0
	}
	f.step = min(max(f.step+steps, 0), int(last))
	f.ended = f.step == int(last)
	return min(times.Duration*float64(f.step)/FlightSteps, times.End)
}
