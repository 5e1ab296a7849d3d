package workspace

import (
	"cmp"
	"context"
	"fmt"

	"fieldlab/internal/export"
	"fieldlab/internal/frame"
	"fieldlab/internal/live"
	"fieldlab/internal/simulation"
	"fieldlab/internal/units"
	"fieldlab/sim/scene"
)

const (
	// flightStride is how far the particles go in a step that the user asks for: a hundredth of their flight.
	flightStride = live.FlightSteps / 100
	// quickestFlight is the highest speed, as a multiple of the normal one, at which a flight can still be seen.
	quickestFlight = 16
)

// speed returns that of a request.
func (r *Run) speed(s scene.Scene) float64 {
	if simulation.HasParticles(s) {
		return min(r.settings.Speed, quickestFlight) / crossingSeconds
	}
	return r.settings.Speed * s.Domain.Size().X / s.Speed / crossingSeconds
}

// stride returns how many of the runner's steps one of the user's is.
func (r *Run) stride() int {
	if simulation.HasParticles(r.draft.Scene()) {
		return flightStride
	}
	return 1
}

// launchNew starts the flight again when a particle has been added, and plays it once that has been aimed.
func (r *Run) launchNew() {
	count := func(s scene.Scene) int { return len(scene.All[*scene.Particle](s)) }
	if count(r.draft.Scene()) > count(r.sent.Scene) && !r.once.Reload {
		r.aiming = true
		r.once.Reset = true
		r.Playing = false
		r.Backwards = false
	}
	if r.aiming && !r.draft.Editor.Busy() {
		r.aiming = false
		r.Playing = true
	}
	r.Playing = r.Playing && r.draft.Evolves()
}

// Passage says through how many of the scene's loops a particle has gone, or is empty if that is none.
func (r *Run) Passage() Notice {
	f := r.Status.Frame
	if f == nil || f.Flight == nil || f.Flight.LoopsEntered() == 0 {
		return Notice{}
	}
	entered, loops := f.Flight.LoopsEntered(), len(f.Flight.Entered)
	switch {
	case entered < loops:
		return Notice{Text: fmt.Sprintf("Through %d of the %d loops", entered, loops)}
	case loops > 1:
		return Notice{fmt.Sprintf("The particle has gone through all %d loops", loops), Success}
	}
	when := units.Format(f.Flight.Entered[0], "s", 3)
	return Notice{"The particle has gone through the loop, after " + when, Success}
}

// saveTracks writes the paths of the particles: their whole flight or, if that has no end, at least as far as now.
func (r *Run) saveTracks(ctx context.Context, path string) error {
	var tracks []frame.Track
	err := r.Inspect(ctx, func(a, _ *simulation.Simulation) error {
		times, err := a.FlightTimes(ctx)
		if times == nil {
			return cmp.Or(err, export.ErrNoParticles)
		}
		tracks, err = export.TakeTracks(ctx, a, max(a.Time(), times.Span()))
		return err
	})
	if err != nil {
		return err
	}
	return export.SaveTracks(ctx, path, tracks)
}
