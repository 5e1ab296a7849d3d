package export

import (
	"context"
	"errors"

	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// ErrNoParticles reports tracks that would hold nothing.
var ErrNoParticles = errors.New("only particles have tracks: add a [[particle]]")

// TakeTracks returns the paths of a simulation's particles up to a time. Each has a thousand intervals
// for every duration of the flight, and all together at most about a million.
func TakeTracks(ctx context.Context, run *simulation.Simulation, until float64) ([]frame.Track, error) {
	const usual, most = 1000, 1_000_000
	times, err := run.FlightTimes(ctx)
	if err != nil {
		return nil, err
	}
	if times == nil {
		return nil, ErrNoParticles
	}
	count := 0
	for _, p := range scene.All[*scene.Particle](run.Scene()) {
		count += p.Count
	}
	durations := int(min(max(min(until, times.End)/times.Duration, 1), most))
	return run.Tracks(ctx, until, min(usual*durations, most/count))
}

// SaveTracks writes the paths of particles as a table, one after another.
func SaveTracks(ctx context.Context, path string, tracks []frame.Track) error {
	names := []string{"particle", "t", "x", "y", "vx", "vy", "kinetic", "potential"}
	rows := 0
	for _, track := range tracks {
		rows += len(track)
	}
	const copies = 2 // a binary file takes the table again, row by row
	if err := memory.Flight.ReserveHost(copies * 8 * rows * len(names)); err != nil {
		return err
	}
	columns := make([][]float64, len(names))
	for n := range columns {
		columns[n] = make([]float64, 0, rows)
	}
	for k, track := range tracks {
		for _, r := range track {
			v := r.Velocity
			row := []float64{float64(k + 1), r.Time, r.At.X, r.At.Y, v.X, v.Y, r.Kinetic, r.Potential}
			for n, value := range row {
				columns[n] = append(columns[n], value)
			}
		}
	}
	return SaveTable(ctx, path, formats.Table{Names: names, Columns: columns})
}
