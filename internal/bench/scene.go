package bench

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/cpu"
	"fieldlab/internal/devices"
	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Scene measures the steps of any membrane scene.
func Scene(ctx context.Context, s scene.Scene, device string, p field.Precision) (Row, error) {
	if !simulation.FieldEvolves(s) {
		return Row{}, errors.New("only the steps of a membrane can be timed")
	}
	d, chosen, _, err := devices.Choose(device, p)
	if err != nil {
		return Row{}, err
	}
	defer d.Close()
	j := job{
		name:   "scene",
		cells:  s.Domain.Cells,
		engine: simulation.Engine{Device: chosen, Precision: p},
		device: d,
	}
	s.View = scene.DefaultView(s.Physics)
	row, _, err := j.filled(ctx, s)
	return row, err
}

// filled runs a scene as "fieldlab run" does, and times its steps once the wave has filled the domain.
// Until then most samples are 0, which is no test of speed or of a result.
func (j job) filled(ctx context.Context, s scene.Scene) (Row, frame.Traces, error) {
	run, err := simulation.Start(ctx, s, j.engine)
	if err != nil {
		return Row{}, frame.Traces{}, err
	}
	defer run.Close()
	first := int(math.Ceil(s.Domain.Size().Norm() / s.Speed / run.TimeStep()))
	steps := j.steps()
	// A moving source costs nothing once it has left, so the steps that are timed are its last ones inside.
	inside := stepsInside(s, run.TimeStep(), first+(rounds+1)*steps)
	if inside > 0 {
		steps = min(rounds*steps, inside/2)
		first = inside - steps
	}
	if err := run.Advance(ctx, first); err != nil {
		return Row{}, frame.Traces{}, err
	}
	traces := run.Traces()
	measure := j.median
	if inside > 0 {
		measure = j.once
	}
	seconds, err := measure(ctx, func() error { return run.Advance(ctx, steps) })
	if err != nil {
		return Row{}, frame.Traces{}, err
	}
	row := j.row()
	row.GCells = significant(float64(steps) * float64(s.Domain.Grid().Len()) / seconds / 1e9)
	return row, traces, j.verifySteps(ctx, run)
}

// stepsInside returns the step at which the last moving source leaves the domain. It returns 0 if there is none,
// if it leaves too soon to be timed, or if it is still there at a limit.
func stepsInside(s scene.Scene, dt float64, limit int) int {
	grid := s.Domain.Grid()
	last := 0
	for _, source := range scene.All[*scene.Source](s) {
		if source.Velocity == (field.Point{}) {
			continue
		}
		start := source.At
		if source.Line {
			start = source.From.Add(source.To).Scale(0.5)
		}
		leaves := min(exitTime(grid.X, start.X, source.Velocity.X), exitTime(grid.Y, start.Y, source.Velocity.Y))
		last = max(last, int(min(max(leaves/dt, 0), float64(limit))))
	}
	if last < 2*backend.StepQuantum || last == limit {
		return 0
	}
	return last
}

// exitTime returns when a point that moves along an axis passes its far end.
func exitTime(a field.Axis, start, velocity float64) float64 {
	if velocity == 0 {
		return math.Inf(1)
	}
	return max((a.At(0)-start)/velocity, (a.At(a.N-1)-start)/velocity)
}

// verifySteps takes some more steps beside the plain Go kernel.
func (j job) verifySteps(ctx context.Context, run *simulation.Simulation) error {
	onCPU := simulation.Engine{Device: devices.CPU, Precision: j.engine.Precision}
	twin, err := simulation.StartOn(ctx, run.Scene(), onCPU, cpu.Plain.Open(j.engine.Precision))
	if err != nil {
		return err
	}
	defer twin.Close()
	if err := twin.TakeOver(run); err != nil {
		return err
	}
	var waves [2]*field.Field
	for k, each := range []*simulation.Simulation{run, twin} {
		if err := each.Advance(ctx, backend.StepQuantum); err != nil {
			return err
		}
		waves[k], err = each.Shown(ctx, 0)
		if err != nil {
			return err
		}
	}
	return j.verify("the wave", floats.Distance(waves[0].Values, waves[1].Values, 1), 0)
}
