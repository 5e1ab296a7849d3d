package cli

import (
	"context"
	"fmt"
	"math"

	"fieldlab/internal/export"
	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// ticks returns the steps for which the particles of a simulation fly. By default that is until they have stopped,
// and so it is for a time that their clock cannot count, if they do stop.
func (f sceneFlags) ticks(ctx context.Context, run *simulation.Simulation) (int, error) {
	longest := simulation.MostTicks * run.TimeStep()
	if f.Time != nil && *f.Time <= longest {
		return int(math.Round(*f.Time / run.TimeStep())), nil
	}
	times, err := run.FlightTimes(ctx)
	if times == nil {
		return 0, err
	}
	if f.Time != nil && times.End > longest {
		const format = "a time of %g s is too long for these particles, and the most is %.3g s: shorten --time"
		return 0, fmt.Errorf(format, *f.Time, longest)
	}
	return int(math.Round(min(times.Span(), longest) / run.TimeStep())), nil
}

type tracksFlag struct {
	Tracks []string `sep:"none" placeholder:"FILE" help:"Write the paths of the particles, as a table."`
}

// checkTracks reports at once whether the tracks that are asked for can be written.
func (f tracksFlag) checkTracks(s scene.Scene) error {
	if len(f.Tracks) > 0 && !simulation.HasParticles(s) {
		return export.ErrNoParticles
	}
	return checkPaths(f.Tracks, formats.Tables)
}

// takeTracks returns nil unless they are asked for.
func (f tracksFlag) takeTracks(ctx context.Context, run *simulation.Simulation) ([]frame.Track, error) {
	if len(f.Tracks) == 0 {
		return nil, nil
	}
	return export.TakeTracks(ctx, run, run.Time())
}

// addParticles adds them to some readings, if there are any.
func addParticles(readings object, r frame.Report) {
	if len(r.Particles) == 0 {
		return
	}
	readings["particles"] = mapped(r.Particles, particleSummary)
	readings["beams"] = mapped(r.Foci, beamSummary)
}

func particleSummary(p frame.ParticleReading) object {
	return object{
		"at":               pair(p.At),
		"velocity":         pair(p.Velocity),
		"time":             number(p.Time),
		"stopped":          p.Stopped,
		"kinetic_energy":   number(p.Kinetic),
		"potential_energy": number(p.Potential),
	}
}

func beamSummary(focus field.Point) object {
	if math.IsNaN(focus.X) {
		return object{"focus": nil}
	}
	return object{"focus": pair(focus)}
}

// printApart says how far apart the particles of a comparison are, if it has any.
func printApart(c *console, f *frame.Frame) {
	if apart, ok := f.ParticlesApart(); ok {
		time := units.Format(f.Time, "s", 4)
		c.printf("at t = %s the particles are at most %s apart\n", time, units.Format(apart, "m", 4))
	}
}
