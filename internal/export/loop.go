package export

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/simulation"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// ErrComparedLoop reports a loop of two engines.
var ErrComparedLoop = errors.New("a comparison cannot be looped: film it from a start to an end")

// loopFrequency returns that of a scene's steady state, or says why it cannot be looped.
func loopFrequency(s scene.Scene) (float64, error) {
	if !isInstant(s.View.Field) || s.View.Spectrum {
		return 0, errors.New("a loop shows the displacement or the velocity, and no average or spectrum")
	}
	frequency, err := model.SteadyFrequency(s.Expanded())
	if err != nil {
		return 0, fmt.Errorf("this scene cannot be looped: %w", err)
	}
	return frequency, nil
}

// cycle is a steady wave, as two frames that are about a quarter of a period apart. A period is no whole number of
// steps, but these give every moment of it: u(θ) = (u(0)·sin(δ − θ) + u(δ)·sin θ) / sin δ, for the phase θ.
type cycle struct {
	first, second *frame.Frame
	lag           float64 // δ, in radians
}

// playLoop is [film.play] for one period, whose last picture leads back to the first.
func (f *film) playLoop(ctx context.Context, show func(*image.RGBA) error) error {
	const settling = 0.7 // its share of the progress
	frequency, err := loopFrequency(f.original.Scene)
	if err != nil {
		return err
	}
	c, err := f.settle(ctx, frequency, func(share float64) { f.progress(settling * share) })
	if err != nil {
		return err
	}
	f.holdScales(c)
	period := "one period of " + units.Format(1/frequency, "s", 3)
	f.fixedTitle = strings.TrimPrefix(f.original.Scene.Title+", "+period, ", ")
	for k := range f.Frames {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := f.draw(c.at(float64(k)/float64(f.Frames), frequency), show); err != nil {
			return err
		}
		f.progress(settling + (1-settling)*float64(k+1)/float64(f.Frames))
	}
	return nil
}

// settle runs the scene past the film's last step until it is steady.
func (f *film) settle(ctx context.Context, frequency float64, progress func(float64)) (cycle, error) {
	run, err := simulation.Start(ctx, f.original.Scene, f.original.Engine)
	if err != nil {
		return cycle{}, err
	}
	defer run.Close()
	perStep := 2 * math.Pi * frequency * run.TimeStep()
	if perStep > 0.75*math.Pi {
		return cycle{}, errors.New("the grid is too coarse for a wave of this frequency: use more cells")
	}
	if err := run.Advance(ctx, f.lastStep); err != nil {
		return cycle{}, err
	}
	if err := run.Settle(ctx, progress); err != nil {
		return cycle{}, err
	}
	for _, text := range frame.Texts(run.Warnings()) {
		if !slices.Contains(frame.Texts(f.original.Warnings), text) {
			f.remarks = append(f.remarks, text)
		}
	}
	quarter := max(1, math.Round(math.Pi/2/perStep))
	c := cycle{lag: quarter * perStep}
	c.first, err = f.frameAt(ctx, run, run.Step())
	if err != nil {
		return cycle{}, err
	}
	c.second, err = f.frameAt(ctx, run, run.Step()+int(quarter))
	return c, err
}

// holdScales gives the cycle's colours, and the plot of its cuts, a range that holds for the whole period.
func (f *film) holdScales(c cycle) {
	peak := c.peak(c.first.Field.Values, c.second.Field.Values)
	c.first.Range.Min, c.first.Range.Max = -peak, peak
	c.first.Scene = f.withHeldScale(c.first)
	c.first.Typical = 0
	for k, cut := range c.first.Cuts {
		c.first.Typical = max(c.first.Typical, c.peak(cut.Values, c.second.Cuts[k].Values))
	}
}

// peak returns the largest amplitude among some samples of the first frame and the same ones of the second.
func (c cycle) peak(first, second []float64) float64 {
	amplitudes := c.blend(first, second, math.Pi/2)
	for k, v := range first {
		amplitudes[k] = math.Hypot(v, amplitudes[k])
	}
	return field.RangeOf(amplitudes).Peak()
}

// blend returns those samples at a phase.
func (c cycle) blend(first, second []float64, phase float64) []float64 {
	a := math.Sin(c.lag-phase) / math.Sin(c.lag)
	b := math.Sin(phase) / math.Sin(c.lag)
	values := make([]float64, len(first))
	for k := range values {
		values[k] = a*first[k] + b*second[k]
	}
	return values
}

// at returns the frame that is a share of a period after the first.
func (c cycle) at(share, frequency float64) *frame.Frame {
	phase := 2 * math.Pi * share
	moment := *c.first
	moment.Time += share / frequency
	samples := *c.first.Field
	samples.Values = c.blend(samples.Values, c.second.Field.Values, phase)
	moment.Field = &samples
	moment.Cuts = slices.Clone(moment.Cuts)
	for k, cut := range moment.Cuts {
		moment.Cuts[k].Values = c.blend(cut.Values, c.second.Cuts[k].Values, phase)
	}
	return &moment
}

// frameAt brings a run to a step, and captures it.
func (f *film) frameAt(ctx context.Context, run *simulation.Simulation, step int) (*frame.Frame, error) {
	if err := run.Advance(ctx, step-run.Step()); err != nil {
		return nil, err
	}
	return f.frameOf(ctx, run, nil)
}
