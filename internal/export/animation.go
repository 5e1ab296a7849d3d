package export

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"

	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// The limits of an animation. A GIF counts in hundredths of a second, and viewers ignore a delay of less than two.
const (
	MaxFrames = 10000
	MaxFPS    = 50
)

// The frames and the rate of an animation, and of a loop, unless they are given others.
const (
	UsualFrames = 90
	UsualFPS    = 30
	LoopFrames  = 16
	LoopFPS     = 20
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
	if !(o.FromTime >= 0) {
		return errors.New("the time at which an animation starts must be 0 or more")
	}
	if !o.Loop {
		return nil
	}
	_, err := loopFrequency(s)
	return err
}

// Animate runs the result's scene again from time 0, and films it from the options' start to a last step. A loop begins
// after that step, once the wave has settled. The result sets the colour scale, which then holds.
// Progress runs from 0 to 1.
func (r *Result) Animate(ctx context.Context, path string, lastStep int, progress func(float64)) error {
	if err := r.CheckAnimation(r.Frame.Scene); err != nil {
		return err
	}
	f := &film{
		Options:  r.Options,
		original: r.Frame,
		lastStep: lastStep,
		progress: progress,
	}
	f.Steady = true
	f.Panels = nil
	f.Page = f.Page.For(f.Picture(f.original))
	if err := f.plan(); err != nil {
		return err
	}
	write := writeGIF
	if formats.Extension(path) == ".mp4" {
		write = writeMP4
	}
	err := write(ctx, path, f)
	r.Remarks = f.remarks
	return err
}

// film is an animation that has yet to be computed.
type film struct {
	Options
	original            *frame.Frame // gives the scene, the engines and the colour scales
	firstStep, lastStep int
	progress            func(float64)
	remarks             []string // warnings
}

// plan finds the first step, and whether the frames from there on alias.
func (f *film) plan() error {
	if f.Loop && f.original.Comparison != nil {
		return ErrComparedLoop
	}
	end := float64(f.lastStep) * f.original.TimeStep
	if !f.Loop && f.FromTime > 0 {
		if err := f.CheckEnd(end); err != nil {
			return err
		}
		f.firstStep = int(math.Round(f.FromTime / f.original.TimeStep))
	}
	f.remarks = f.Aliasing(f.original, end)
	return nil
}

// CheckEnd reports an animation that would start no earlier than a time at which it is to end.
func (o Options) CheckEnd(end float64) error {
	if o.Loop || o.FromTime == 0 || o.FromTime < end {
		return nil
	}
	const format = "the animation starts at %g s, so the time at which it ends, %.4g s, must be later"
	return fmt.Errorf(format, o.FromTime, end)
}

// colours returns those of the whole film, with so many shades of its colour maps.
func (f *film) colours(shades int) color.Palette {
	return f.Figure(f.original).Colours(f.Page.Dark, shades)
}

// withHeldScale returns a frame's scene with the colour range that the frame has.
func (f *film) withHeldScale(shown *frame.Frame) scene.Scene {
	s := shown.Scene
	scale := f.Figure(shown).Scale(f.Page.Dark)
	s.View.Min, s.View.Max = scale.Min, scale.Max
	return s
}

// play passes each picture, in order, to a function.
func (f *film) play(ctx context.Context, show func(*image.RGBA) error) error {
	if f.Loop {
		return f.playLoop(ctx, show)
	}
	s := f.withHeldScale(f.original)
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
	player := newPlayer(f.History, f.original.TimeStep)
	for k := range f.Frames {
		if err := player.goTo(ctx, s, f.stepOf(k), a, b); err != nil {
			return err
		}
		moment, err := f.frameOf(ctx, a, b)
		if err != nil {
			return err
		}
		if err := f.draw(moment, show); err != nil {
			return err
		}
		f.progress(float64(k+1) / float64(f.Frames))
	}
	return nil
}

// stepOf returns the step that picture k shows.
func (f *film) stepOf(k int) int {
	intervals := max(f.Frames-1, 1)
	return f.firstStep + int(math.Round(float64(f.lastStep-f.firstStep)*float64(k)/float64(intervals)))
}

// frameOf captures a, or its difference from b if that is not nil.
func (f *film) frameOf(ctx context.Context, a, b *simulation.Simulation) (*frame.Frame, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if b == nil {
		return f.capture(ctx, a, nil)
	}
	moment, err := f.capture(ctx, a, b)
	if err != nil {
		return nil, err
	}
	moment.Comparison.Layer.Range = f.original.Comparison.Layer.Range
	return moment, nil
}

func (f *film) draw(moment *frame.Frame, show func(*image.RGBA) error) error {
	if err := memory.Picture.ReserveHost(f.Page.Bytes()); err != nil {
		return err
	}
	return show(f.Page.Raster(f.Picture(moment)))
}
