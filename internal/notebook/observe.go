package notebook

import (
	"context"
	"image"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
)

// Glance is a viewport for a frame whose picture is not wanted. Its cuts and its range are still those of every sample.
var Glance = frame.Viewport{Pixels: image.Pt(64, 64)}

// Observation is what has been read from a simulation at one moment.
type Observation struct {
	Frame    *frame.Frame
	Readings []Measurement
	Warnings []frame.Warning
}

// Observe reads a simulation as it is now, but for its modes.
func Observe(ctx context.Context, run *simulation.Simulation, needs Needs) (*Observation, error) {
	f, err := run.Capture(ctx, nil, Glance, false, 0)
	if err != nil {
		return nil, err
	}
	results, err := run.Results(ctx, needs.Capacitance)
	if err != nil {
		return nil, err
	}
	warnings := slices.Concat(run.Warnings(), results.Report.Warnings)
	return &Observation{Frame: f, Readings: []Measurement{{Results: results}}, Warnings: warnings}, nil
}

// AddModes finds the natural frequencies that are needed, if any are. The simulation takes no part in that.
func (o *Observation) AddModes(ctx context.Context, needs Needs) error {
	if needs.Modes == 0 {
		return nil
	}
	modes, err := simulation.Modes(ctx, o.Frame.Scene, needs.Modes, o.Frame.Engine.Device)
	if err != nil {
		return err
	}
	o.Readings = append(o.Readings, Measurement{Results: frame.Results{Frequencies: frame.Frequencies(modes)}})
	o.Warnings = slices.Concat(o.Warnings, simulation.ModeWarnings(o.Frame.Scene), simulation.PieceWarnings(modes))
	return nil
}

// Cells returns the observation as a row of a table.
func (o *Observation) Cells() []Cell { return Cells(o.Frame, o.Readings...) }
