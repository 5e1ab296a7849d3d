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
	filling := s.Domain.Size().Norm() / s.Speed
	if err := run.Advance(ctx, int(math.Ceil(filling/run.TimeStep()))); err != nil {
		return Row{}, frame.Traces{}, err
	}
	traces := run.Traces()
	seconds, err := j.median(ctx, func() error { return run.Advance(ctx, j.steps()) })
	if err != nil {
		return Row{}, frame.Traces{}, err
	}
	row := j.row()
	row.GCells = significant(float64(j.steps()) * float64(s.Domain.Grid().Len()) / seconds / 1e9)
	return row, traces, j.verifySteps(ctx, run)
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
