package export

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// The limits of an animation. A GIF counts in hundredths of a second, and viewers ignore a delay of less than two.
const (
	MaxFrames = 10000
	MaxFPS    = 50
)

// CheckAnimation reports whether a scene can be animated with the options.
func (o Options) CheckAnimation(s scene.Scene) error {
	if !simulation.Evolves(s) {
		return errors.New("only a membrane, or a scene with particles, can be animated: export a figure instead")
	}
	if o.Frames < 1 || o.Frames > MaxFrames {
		return fmt.Errorf("an animation of %d frames is out of range: use from 1 to %d", o.Frames, MaxFrames)
	}
	if !(o.FPS >= 0.1 && o.FPS <= MaxFPS) {
		return fmt.Errorf("a rate of %g frames a second is out of range: use from 0.1 to %d", o.FPS, MaxFPS)
	}
	return nil
}

// Animate runs the result's scene again, from time 0 to a last step, and films it.
// The result sets the colour scale, which then holds. Progress runs from 0 to 1.
func (r *Result) Animate(ctx context.Context, path string, lastStep int, progress func(float64)) error {
	if err := r.CheckAnimation(r.Frame.Scene); err != nil {
		return err
	}
	f := film{
		Options:  r.Options,
		original: r.Frame,
		lastStep: lastStep,
		progress: progress,
	}
	f.Steady = true
	if formats.Extension(path) == ".mp4" {
		return writeMP4(ctx, path, f)
	}
	return writeGIF(ctx, path, f)
}

// film is an animation that has yet to be computed.
type film struct {
	Options
	original *frame.Frame // gives the scene, the engines and the colour scales
	lastStep int
	progress func(float64)
}

// figure returns the picture whose colours the whole film has.
func (f film) figure() *render.Figure { return f.Figure(f.original) }

// play passes each picture, in order, to a function.
func (f film) play(ctx context.Context, show func(*image.RGBA) error) error {
	s := f.original.Scene
	scale := f.figure().Scale(f.Page.Dark)
	s.View.Min, s.View.Max = scale.Min, scale.Max
	a, err := simulation.Start(ctx, s, f.original.Engine)
	if err != nil {
		return err
	}
	defer a.Close()
	var b *simulation.Simulation
	if f.original.Comparison != nil {
		b, err = simulation.Start(ctx, s, f.original.Comparison.Engine)
		if err != nil {
			return err
		}
		defer b.Close()
	}
	for k := range f.Frames {
		picture, err := f.picture(ctx, a, b, f.stepOf(k))
		if err != nil {
			return err
		}
		if err := show(picture); err != nil {
			return err
		}
		f.progress(float64(k+1) / float64(f.Frames))
	}
	return nil
}

// stepOf returns the step that picture k shows.
func (f film) stepOf(k int) int {
	intervals := max(f.Frames-1, 1)
	return int(math.Round(float64(f.lastStep) * float64(k) / float64(intervals)))
}

// picture brings a, and b if that is not nil, to a step, and draws them.
func (f film) picture(ctx context.Context, a, b *simulation.Simulation, step int) (*image.RGBA, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	steps := step - a.Step()
	if err := a.Advance(ctx, steps); err != nil {
		return nil, err
	}
	if b != nil {
		if err := b.Advance(ctx, steps); err != nil {
			return nil, err
		}
	}
	taken, err := Take(ctx, a, b, f.Options, false)
	if err != nil {
		return nil, err
	}
	if b != nil {
		taken.Frame.Comparison.Layer.Range = f.original.Comparison.Layer.Range
	}
	if err := memory.Picture.ReserveHost(f.Page.Bytes()); err != nil {
		return nil, err
	}
	return f.Page.Raster(taken.Drawing()), nil
}
