package live

import (
	"time"

	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
	"fieldlab/internal/timeline"
	"fieldlab/sim/scene"
)

// Request is what a [Runner] should be computing.
type Request struct {
	Scene    scene.Scene
	Engine   simulation.Engine
	Other    simulation.Engine // to compare with; none if its Device is empty
	Viewport frame.Viewport

	Playing   bool
	Backwards bool
	Speed     float64  // simulated seconds in a real one, or flights where particles fly; +Inf is flat out
	Flashes   float64  // the simulated time between those of a stroboscope, or 0 without one
	Steps     int      // to take once, whether or not it is playing
	Seek      *float64 // a time to go to once, exactly as it was
	Rewind    int      // steps to go back once, in that way
	Reset     bool     // to return to time 0 once
	Reload    bool     // to start afresh once, reading any files again

	Dragging    bool // a quick, rough answer is better than a late one
	Measure     bool // frames should have a report
	Capacitance bool // and the capacitance matrix
	Impatient   bool // the wait for a GPU's driver should be reported, with the CPU's picture meanwhile
}

func (r Request) plays() bool { return r.Playing && simulation.Evolves(r.Scene) }

func (r Request) hasTimeline() bool { return simulation.FieldEvolves(r.Scene) && r.Engine.Solves() }

func (r Request) compares() bool { return r.Other.Device != "" }

// Status is the newest that a [Runner] has to show.
type Status struct {
	Frame       *frame.Frame // the last good one, or nil
	Capacitance *frame.Capacitance
	Err         error  // why the request could not be met
	WhyCPU      error  // why an engine is on the CPU, although a GPU was wanted
	Advice      string // that float32 would be many times faster, if it would
	Wait        Wait
	Preview     bool    // whether the frame is from a coarser grid
	Landed      bool    // whether the particles have come to the end of their flight
	Finished    bool    // whether they have while playing, which has then stopped
	Replayed    bool    // whether it has walls or sources as they were then, and not as the scene has them
	Reached     float64 // the furthest time of the run
	History     timeline.History
	Cost        time.Duration
	Pace        float64        // the share of the requested speed that the solver achieves
	Energy      []frame.Sample // over time, where it has been measured
	Differences []frame.Sample // the relative difference over time
}
