package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"strings"

	"fieldlab/internal/formats"
)

func ffmpeg() (string, error) {
	program, err := exec.LookPath("ffmpeg")
	if err != nil {
		return "", errors.New("writing .mp4 needs ffmpeg, which is not installed: install it, or write a .gif")
	}
	return program, nil
}

func writeMP4(ctx context.Context, path string, f film) error {
	program, err := ffmpeg()
	if err != nil {
		return err
	}
	return formats.Replace(path, func(file *os.File) error {
		encoder := exec.CommandContext(ctx, program, ffmpegArguments(f.Options, file.Name())...)
		return encode(ctx, encoder, f)
	})
}

func ffmpegArguments(o Options, output string) []string {
	return []string{
		"-y",
		"-loglevel", "error",

		"-f", "rawvideo",
		"-pix_fmt", "rgba",
		"-s", fmt.Sprintf("%dx%d", o.Page.Pixels.X, o.Page.Pixels.Y),
		"-r", fmt.Sprint(o.FPS),
		"-i", "-",

		"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", // yuv420p needs even sizes
		"-pix_fmt", "yuv420p",
		"-crf", "18",
		"-f", "mp4",
		"file:" + output,
	}
}

// encode feeds the pictures of a film to a program.
func encode(ctx context.Context, encoder *exec.Cmd, f film) error {
	var complaints strings.Builder
	encoder.Stderr = &complaints
	input, err := encoder.StdinPipe()
	if err != nil {
		return err
	}
	if err := encoder.Start(); err != nil {
		return err
	}
	filming := f.play(ctx, func(picture *image.RGBA) error {
		_, err := input.Write(picture.Pix)
		return err
	})
	encoding := errors.Join(input.Close(), encoder.Wait())
	if encoding != nil && ctx.Err() == nil {
		return fmt.Errorf("ffmpeg failed: %s", cmp.Or(strings.TrimSpace(complaints.String()), encoding.Error()))
	}
	return errors.Join(filming, ctx.Err())
}
