package simulation

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"fieldlab/internal/angle"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// computed returns what some work of the solver gives, or nothing if that or the device fails.
func computed[T any](s *Simulation, work func() (T, error)) (T, error) {
	var result, nothing T
	err := s.timed(&s.Timings.Compute, func() (err error) {
		result, err = work()
		return err
	})
	if err != nil {
		return nothing, err
	}
	return result, nil
}

// Field copies a whole quantity from the device.
func (s *Simulation) Field(ctx context.Context, name string) (*field.Field, error) {
	quantity, err := s.quantity(ctx, name)
	if err != nil {
		return nil, err
	}
	return s.fetch(quantity)
}

// Shown is Field for what the scene's view selects. A spectrum is divided by divisor or, if that is 0, by (samples)².
func (s *Simulation) Shown(ctx context.Context, divisor float64) (*field.Field, error) {
	quantity, err := s.quantity(ctx, s.scene.View.Field)
	if err != nil {
		return nil, err
	}
	shown, err := s.shown(quantity, divisor)
	if err != nil {
		return nil, err
	}
	return s.fetch(shown)
}

// Cut reads the quantity that the scene's view selects along a cut, right up to any surface.
// Asked for fewer than two points, it takes one a cell.
func (s *Simulation) Cut(ctx context.Context, course *scene.Cut, points int) (field.Cut, error) {
	quantity, err := s.quantity(ctx, s.scene.View.Field)
	if err != nil {
		return field.Cut{}, err
	}
	return computed(s, func() (field.Cut, error) { return quantity.CutAlong(course, points), nil })
}

// Measure returns the readings of a scene at its present step. The exact solution and a file give none.
func (s *Simulation) Measure(ctx context.Context) (frame.Report, error) {
	return computed(s, func() (frame.Report, error) { return s.solver.Measure(ctx) })
}

// Capacitance solves once for each conductor. It returns nil if there is none.
func (s *Simulation) Capacitance(ctx context.Context) (*frame.Capacitance, error) {
	meter, ok := s.solver.(solver.CapacitanceMeter)
	if !ok {
		return nil, s.failure
	}
	return computed(s, func() (*frame.Capacitance, error) { return meter.Capacitance(ctx) })
}

// Results returns all readings at the present step, with the capacitances if they are wanted.
func (s *Simulation) Results(ctx context.Context, capacitance bool) (frame.Results, error) {
	report, err := s.Measure(ctx)
	if err != nil {
		return frame.Results{}, err
	}
	return s.ResultsWith(ctx, report, capacitance)
}

// ResultsWith is Results for a caller that already has the report.
func (s *Simulation) ResultsWith(ctx context.Context, report frame.Report, capacitance bool) (frame.Results, error) {
	if err := s.ReadParticles(ctx, &report); err != nil {
		return frame.Results{}, err
	}
	quantity, err := s.quantity(ctx, s.scene.View.Field)
	if err != nil {
		return frame.Results{}, err
	}
	rounding := s.Engine.Precision.Epsilon() * (4 + float64(s.fieldSteps()))
	report.Noise.Energy = max(report.Noise.Energy, rounding*math.Abs(report.Energy))
	results := frame.Results{Report: report, Probes: quantity.ValuesAt(model.ProbePoints(s.scene))}
	results.ProbesWrap = angle.IsPhase(quantity.Name, quantity.Unit)
	if len(results.Probes) > 0 && !results.ProbesWrap {
		results.ProbeNoise = max(report.Noise.In(quantity.Unit), rounding*quantity.Range().Peak())
	}
	if capacitance {
		results.Capacitance, err = s.Capacitance(ctx)
	}
	return results, cmp.Or(s.device.Err(), err)
}

func (s *Simulation) quantity(ctx context.Context, name string) (sampled.Field, error) {
	_, known := physics.Of(s.scene.Physics).Quantity(name)
	if !known && s.Engine.Data == nil {
		return sampled.Field{}, fmt.Errorf("%s has no field %q", s.scene.Physics, name)
	}
	return computed(s, func() (sampled.Field, error) { return s.solver.Quantity(ctx, name) })
}

// shown returns a quantity or, if the scene's view says so, its power spectrum.
func (s *Simulation) shown(quantity sampled.Field, divisor float64) (sampled.Field, error) {
	if !s.scene.View.Spectrum {
		s.spectrum.Free()
		return quantity, nil
	}
	return computed(s, func() (sampled.Field, error) { return s.spectrum.Of(s.device, quantity, divisor) })
}

func (s *Simulation) fetch(quantity sampled.Field) (*field.Field, error) {
	if err := memory.ReserveHost(8 * quantity.Len()); err != nil {
		return nil, err
	}
	var whole *field.Field
	err := s.timed(&s.Timings.Transfer, func() error {
		whole = quantity.Whole()
		return nil
	})
	if err != nil {
		return nil, err
	}
	return whole, nil
}
