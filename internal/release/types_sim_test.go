package release

import (
	"context"
	"image"
	"testing"
	"time"

	"fieldlab/sim"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func TestConstantsOfSimRemain(t *testing.T) {
	// These declarations compile only while the two have no type.
	const tolerance float32 = sim.Tolerance
	const exact sim.Verdict = sim.Exact
	if tolerance != 1e-8 || exact != "exact" {
		t.Errorf("Tolerance is %v, and Exact is %q", tolerance, exact)
	}
	const _, _, _, _ = sim.Identical, sim.Rounding, sim.WithinTolerance, sim.Real
	for got, want := range map[any]sim.Verdict{
		sim.Identical:       "identical bit for bit",
		sim.Rounding:        "rounding only",
		sim.WithinTolerance: "within the solver's tolerance",
		sim.Real:            "a real difference",
	} {
		if got != want {
			t.Errorf("got the %T %q, want the verdict %q", got, got, want)
		}
	}
}

func _() {
	has[func(scene.Scene) error](sim.CheckExact)
	has[func(*field.Field, *field.Field, scene.Scene, int) (sim.Difference, error)](sim.Compare)
	has[func(scene.Scene) scene.Scene](sim.Drum)
	has[func(scene.Scene) []string](sim.ModeWarnings)
	has[func(context.Context, scene.Scene, int, string) ([]sim.Mode, error)](sim.Modes)
	has[func(func()) *sim.Runner](sim.NewRunner)
	has[func(string) (sim.Side, error)](sim.ParseSide)
	has[func(context.Context, scene.Scene, int) ([]sim.Mode, error)](sim.RingingModes)
	has[func(context.Context, scene.Scene, sim.Side) (*sim.Simulation, error)](sim.Start)
}

func _(v sim.Capacitance) {
	is[[][]float64](&v.Matrix)
	is[string](&v.Reference)
	_ = sim.Capacitance{Matrix: v.Matrix, Reference: v.Reference}
}

func _(v sim.Comparison) {
	is[sim.Difference](&v.Difference)
	is[*field.Field](&v.Field)
	is[float64](&v.MaxAbs)
	is[field.Point](&v.At)
	is[float64](&v.RMS)
	is[float64](&v.Relative)
	is[int](&v.Differing)
	is[sim.Verdict](&v.Verdict)
	is[sim.Side](&v.Side)
	is[sim.Layer](&v.Other)
	is[sim.Layer](&v.Layer)
	_ = sim.Comparison{Difference: v.Difference, Side: v.Side, Other: v.Other, Layer: v.Layer}
}

func _(v sim.ConductorReading) {
	is[float64](&v.Potential)
	is[float64](&v.Charge)
	_ = sim.ConductorReading{Potential: v.Potential, Charge: v.Charge}
	comparesEqual(v)
}

func _(v sim.Difference) {
	is[*field.Field](&v.Field)
	is[float64](&v.MaxAbs)
	is[field.Point](&v.At)
	is[float64](&v.RMS)
	is[float64](&v.Relative)
	is[int](&v.Differing)
	is[sim.Verdict](&v.Verdict)
	_ = sim.Difference{
		Field:     v.Field,
		MaxAbs:    v.MaxAbs,
		At:        v.At,
		RMS:       v.RMS,
		Relative:  v.Relative,
		Differing: v.Differing,
		Verdict:   v.Verdict,
	}
	comparesEqual(v)
}

func _(v sim.Frame) {
	is[scene.Scene](&v.Scene)
	is[sim.Side](&v.Side)
	is[int](&v.Step)
	is[float64](&v.Time)
	is[[]string](&v.Warnings)
	is[sim.Layer](&v.Layer)
	is[*field.Field](&v.Field)
	is[field.Range](&v.Range)
	is[[]field.Cut](&v.Cuts)
	is[field.Box](&v.Bounds)
	is[float64](&v.Typical)
	is[*field.Rings](&v.Rings)
	is[[]field.Cut](&v.Exact)
	is[[]float64](&v.Probes)
	is[sim.Traces](&v.Traces)
	is[*field.Field](&v.Potential)
	is[*field.Field](&v.Ex)
	is[*field.Field](&v.Ey)
	is[*sim.Report](&v.Report)
	is[*sim.Comparison](&v.Comparison)
	_ = sim.Frame{
		Scene:      v.Scene,
		Side:       v.Side,
		Step:       v.Step,
		Time:       v.Time,
		Warnings:   v.Warnings,
		Layer:      v.Layer,
		Bounds:     v.Bounds,
		Typical:    v.Typical,
		Rings:      v.Rings,
		Exact:      v.Exact,
		Probes:     v.Probes,
		Traces:     v.Traces,
		Potential:  v.Potential,
		Ex:         v.Ex,
		Ey:         v.Ey,
		Report:     v.Report,
		Comparison: v.Comparison,
	}
}

func _(v sim.Layer) {
	is[*field.Field](&v.Field)
	is[field.Range](&v.Range)
	is[[]field.Cut](&v.Cuts)
	_ = sim.Layer{Field: v.Field, Range: v.Range, Cuts: v.Cuts}
}

func _(v sim.LoopReading) {
	is[float64](&v.Flux)
	is[float64](&v.Enclosed)
	_ = sim.LoopReading{Flux: v.Flux, Enclosed: v.Enclosed}
	comparesEqual(v)
}

func _(v sim.Mode) {
	is[float64](&v.Frequency)
	is[*field.Field](&v.Shape)
	_ = sim.Mode{Frequency: v.Frequency, Shape: v.Shape}
	comparesEqual(v)
}

func _(v sim.OverflowError) {
	is[int](&v.Step)
	is[bool](&v.Unstable)
	_ = sim.OverflowError{Step: v.Step, Unstable: v.Unstable}
	comparesEqual(v)
	has[func() string](v.Error)
}

func _(v sim.ProbeReading) {
	is[float64](&v.Potential)
	is[field.Point](&v.Field)
	_ = sim.ProbeReading{Potential: v.Potential, Field: v.Field}
	comparesEqual(v)
}

func _(v sim.Report) {
	is[float64](&v.Energy)
	is[string](&v.EnergyNote)
	is[[]field.Point](&v.Forces)
	is[[]sim.ConductorReading](&v.Conductors)
	is[[]sim.LoopReading](&v.Loops)
	is[[]sim.ProbeReading](&v.Probes)
	is[int](&v.Iterations)
	is[[]string](&v.Warnings)
	_ = sim.Report{
		Energy:     v.Energy,
		EnergyNote: v.EnergyNote,
		Forces:     v.Forces,
		Conductors: v.Conductors,
		Loops:      v.Loops,
		Probes:     v.Probes,
		Iterations: v.Iterations,
		Warnings:   v.Warnings,
	}
}

func _(v sim.Request) {
	is[scene.Scene](&v.Scene)
	is[sim.Side](&v.Side)
	is[sim.Side](&v.Other)
	is[sim.Viewport](&v.Viewport)
	is[bool](&v.Playing)
	is[bool](&v.Backwards)
	is[float64](&v.Speed)
	is[int](&v.Steps)
	is[bool](&v.Reset)
	is[bool](&v.Reload)
	is[bool](&v.Dragging)
	is[bool](&v.Measure)
	is[bool](&v.Capacitance)
	_ = sim.Request{
		Scene:       v.Scene,
		Side:        v.Side,
		Other:       v.Other,
		Viewport:    v.Viewport,
		Playing:     v.Playing,
		Backwards:   v.Backwards,
		Speed:       v.Speed,
		Steps:       v.Steps,
		Reset:       v.Reset,
		Reload:      v.Reload,
		Dragging:    v.Dragging,
		Measure:     v.Measure,
		Capacitance: v.Capacitance,
	}
}

func _(v *sim.Runner) {
	has[func()](v.Close)
	has[func(context.Context, func(a *sim.Simulation, b *sim.Simulation) error) error](v.Inspect)
	has[func() sim.Status](v.Status)
	has[func(func(request *sim.Request, now float64))](v.Update)
}

func _(v sim.Sample) {
	is[float64](&v.Time)
	is[float64](&v.Value)
	_ = sim.Sample{Time: v.Time, Value: v.Value}
	comparesEqual(v)
}

func _(v sim.Side) {
	is[string](&v.Device)
	is[field.Precision](&v.Precision)
	is[*field.Field](&v.Data)
	_ = sim.Side{Device: v.Device, Precision: v.Precision, Data: v.Data}
	comparesEqual(v)
	has[func() string](value(v).String)
}

func _(v *sim.Simulation) {
	is[sim.Side](&v.Side)
	is[error](&v.WhyCPU)
	is[sim.Timings](&v.Timings)
	_ = sim.Simulation{Side: v.Side, WhyCPU: v.WhyCPU, Timings: v.Timings}
	has[func(context.Context, int) error](v.Advance)
	has[func(context.Context, scene.Scene) error](v.Apply)
	has[func(context.Context) (*sim.Capacitance, error)](v.Capacitance)
	has[func(context.Context, *sim.Simulation, sim.Viewport, bool, float64) (*sim.Frame, error)](v.Capture)
	has[func()](v.Close)
	has[func(context.Context, string) (*field.Field, error)](v.Field)
	has[func(context.Context) (sim.Report, error)](v.Measure)
	has[func(int, bool)](v.Plan)
	has[func(context.Context) error](v.Reset)
	has[func() scene.Scene](v.Scene)
	has[func(context.Context, float64) (*field.Field, error)](v.Shown)
	has[func() int](v.Step)
	has[func() float64](v.Time)
	has[func() float64](v.TimeStep)
	has[func() sim.Traces](v.Traces)
	has[func() []string](v.Warnings)
}

func _(v sim.Spectra) {
	is[float64](&v.Step)
	is[[][]float64](&v.Amplitudes)
	_ = sim.Spectra{Step: v.Step, Amplitudes: v.Amplitudes}
	has[func() int](value(v).Bandwidth)
	has[func(int) float64](value(v).Frequency)
	has[func(int) []float64](value(v).Peaks)
}

func _(v sim.Status) {
	is[*sim.Frame](&v.Frame)
	is[*sim.Capacitance](&v.Capacitance)
	is[error](&v.Err)
	is[error](&v.WhyCPU)
	is[bool](&v.Preview)
	is[time.Duration](&v.Cost)
	is[float64](&v.Pace)
	is[[]sim.Sample](&v.Energy)
	is[[]sim.Sample](&v.Differences)
	_ = sim.Status{
		Frame:       v.Frame,
		Capacitance: v.Capacitance,
		Err:         v.Err,
		WhyCPU:      v.WhyCPU,
		Preview:     v.Preview,
		Cost:        v.Cost,
		Pace:        v.Pace,
		Energy:      v.Energy,
		Differences: v.Differences,
	}
}

func _(v sim.Timings) {
	is[time.Duration](&v.Setup)
	is[time.Duration](&v.Transfer)
	is[time.Duration](&v.Compute)
	_ = sim.Timings{Setup: v.Setup, Transfer: v.Transfer, Compute: v.Compute}
	comparesEqual(v)
}

func _(v sim.Traces) {
	is[int](&v.First)
	is[float64](&v.TimeStep)
	is[[][]float64](&v.Values)
	_ = sim.Traces{First: v.First, TimeStep: v.TimeStep, Values: v.Values}
	has[func(int) sim.Spectra](value(v).Spectra)
	has[func(int) float64](value(v).Time)
}

func _(v sim.Verdict) {
	madeOfString(v)
	comparesEqual(v)
}

func _(v sim.Viewport) {
	is[field.Box](&v.Box)
	is[image.Point](&v.Pixels)
	_ = sim.Viewport{Box: v.Box, Pixels: v.Pixels}
	comparesEqual(v)
}
