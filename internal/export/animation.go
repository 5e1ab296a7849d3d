package export

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"
	"os"
	"os/exec"
	"strings"

	"fieldlab/internal/formats"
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
	if s.Physics != scene.Membrane {
		return errors.New("only a membrane can be animated: export a figure instead")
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
	o := r.Options
	o.Steady = true
	scale := o.Figure(r.Frame).Scale(o.Page.Dark)
	film := func(show func(*image.RGBA) error) error {
		a, b, err := r.restart(ctx, scale)
		if err != nil {
			return err
		}
		defer a.Close()
		if b != nil {
			defer b.Close()
		}
		for k := range o.Frames {
			steps := int(math.Round(float64(lastStep)*float64(k)/float64(max(o.Frames-1, 1)))) - a.Step()
			if err = errors.Join(ctx.Err(), a.Advance(ctx, steps)); err == nil && b != nil {
				err = b.Advance(ctx, steps)
			}
			if err != nil {
				return err
			}
			taken, err := Take(ctx, a, b, o, false)
			if err != nil {
				return err
			}
			if c := taken.Frame.Comparison; c != nil {
				c.Layer.Range = r.Frame.Comparison.Layer.Range
			}
			if err := show(o.Page.Raster(taken.Drawing())); err != nil {
				return err
			}
			progress(float64(k+1) / float64(o.Frames))
		}
		return nil
	}
	if formats.Extension(path) == ".mp4" {
		return writeMP4(ctx, path, o, film)
	}
	return writeGIF(ctx, path, o, o.Figure(r.Frame).Colours(o.Page.Dark), film)
}

func (r *Result) restart(ctx context.Context, scale render.Scale) (a, b *simulation.Simulation, err error) {
	s := r.Frame.Scene
	s.View.Min, s.View.Max = scale.Min, scale.Max
	if a, err = simulation.Start(ctx, s, r.Frame.Side); err == nil && r.Frame.Comparison != nil {
		if b, err = simulation.Start(ctx, s, r.Frame.Comparison.Side); err != nil {
			a.Close()
		}
	}
	return a, b, err
}

// film passes each picture of an animation, in order, to a function.
type film func(show func(*image.RGBA) error) error

func writeGIF(ctx context.Context, path string, o Options, palette color.Palette, pictures film) error {
	if err := memory.ReserveHost(o.Frames * o.Page.Pixels.X * o.Page.Pixels.Y); err != nil {
		return errors.New("a GIF of this size does not fit in memory: use fewer frames or pixels, or .mp4")
	}
	animation, nearest := &gif.GIF{}, make([]int16, 1<<21) // 1 + the palette's entry for each colour of 7 bits a channel
	err := pictures(func(picture *image.RGBA) error {
		frame := image.NewPaletted(picture.Rect, palette)
		for k := range frame.Pix {
			p := picture.Pix[4*k:]
			entry := &nearest[int(p[0]/2)<<14|int(p[1]/2)<<7|int(p[2]/2)]
			if *entry == 0 {
				*entry = 1 + int16(palette.Index(color.RGBA{p[0], p[1], p[2], 255}))
			}
			frame.Pix[k] = uint8(*entry - 1)
		}
		hundredths := func(frames int) int { return int(math.Round(100 * float64(frames) / o.FPS)) }
		n := len(animation.Image)
		animation.Image, animation.Delay = append(animation.Image, frame), append(animation.Delay, hundredths(n+1)-hundredths(n))
		return nil
	})
	if err != nil {
		return err
	}
	return formats.Write(ctx, path, func(w io.Writer) error { return gif.EncodeAll(w, animation) })
}

func ffmpeg() (string, error) {
	program, err := exec.LookPath("ffmpeg")
	if err != nil {
		return "", errors.New("writing .mp4 needs ffmpeg, which is not installed: install it, or write a .gif")
	}
	return program, nil
}

func writeMP4(ctx context.Context, path string, o Options, pictures film) error {
	program, err := ffmpeg()
	if err != nil {
		return err
	}
	return formats.Replace(path, func(file *os.File) error {
		encoder := exec.CommandContext(ctx, program, "-y", "-loglevel", "error", "-f", "rawvideo", "-pix_fmt", "rgba",
			"-s", fmt.Sprintf("%dx%d", o.Page.Pixels.X, o.Page.Pixels.Y), "-r", fmt.Sprint(o.FPS), "-i", "-",
			"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p", "-crf", "18", "-f", "mp4", "file:"+file.Name())
		var complaints bytes.Buffer
		encoder.Stderr = &complaints
		input, err := encoder.StdinPipe()
		if err == nil {
			err = encoder.Start()
		}
		if err != nil {
			return err
		}
		err = pictures(func(picture *image.RGBA) error {
			_, err := input.Write(picture.Pix)
			return err
		})
		if failure := errors.Join(input.Close(), encoder.Wait()); failure != nil && ctx.Err() == nil {
			return fmt.Errorf("ffmpeg failed: %s", cmp.Or(strings.TrimSpace(complaints.String()), failure.Error()))
		}
		return errors.Join(err, ctx.Err())
	})
}
