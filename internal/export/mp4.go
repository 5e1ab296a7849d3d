package export

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"slices"
	"strings"

	"fieldlab/internal/formats"
	"fieldlab/internal/render"
)

// codec is one of ffmpeg's video encoders. Left to choose, ffmpeg may take a poor one at 200 kb/s, and say nothing.
type codec struct {
	name    string
	quality []string // the arguments that keep text and thin lines sharp
	warning string
}

// codecs lists the best first.
var codecs = []codec{
	{name: "libx264", quality: []string{"-crf", "18"}},
	{name: "libopenh264", quality: []string{"-b:v", "200M", "-qmin", "12", "-qmax", "12"}},
	{
		name:    "mpeg4",
		quality: []string{"-q:v", "2"},
		warning: "this ffmpeg has no H.264 encoder, so the video is MPEG-4 Part 2, which browsers and many slide " +
			"programs cannot play: install an ffmpeg with libx264, or write a .gif",
	},
}

func ffmpeg(ctx context.Context, arguments []string) *exec.Cmd {
	command := exec.CommandContext(ctx, "ffmpeg", arguments...)
	hideConsole(command)
	return command
}

// chooseCodec returns the best codec that can encode a picture, since ffmpeg may list one whose library is missing.
func chooseCodec() (codec, error) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		return codec{}, errors.New("writing .mp4 needs ffmpeg, which is not installed: install it, or write a .gif")
	}
	trial := Options{Page: render.Page{Pixels: image.Pt(64, 64)}, FPS: 30}
	picture := image.NewRGBA(image.Rectangle{Max: trial.Page.Pixels})
	var complaint []byte
	for _, c := range codecs {
		command := ffmpeg(context.Background(), c.arguments(trial, "-f", "null", "-"))
		command.Stdin = bytes.NewReader(picture.Pix)
		output, err := command.CombinedOutput()
		if err == nil {
			return c, nil
		}
		complaint = bytes.TrimSpace(output)
	}
	const format = "this ffmpeg cannot encode video (%s): install one with libx264, or write a .gif"
	return codec{}, fmt.Errorf(format, complaint)
}

func videoWarnings() []string {
	c, _ := chooseCodec() // if there is none, writing says so
	if c.warning == "" {
		return nil
	}
	return []string{c.warning}
}

func writeMP4(ctx context.Context, path string, f *film) error {
	c, err := chooseCodec()
	if err != nil {
		return err
	}
	return formats.Replace(path, func(file *os.File) error {
		arguments := c.arguments(f.Options, "-f", "mp4", "file:"+file.Name())
		return encode(ctx, ffmpeg(ctx, arguments), f)
	})
}

// arguments returns those with which ffmpeg encodes the pictures on its standard input.
func (c codec) arguments(o Options, output ...string) []string {
	input := []string{
		"-y",
		"-loglevel", "error",
		"-f", "rawvideo",
		"-pix_fmt", "rgba",
		"-s", fmt.Sprintf("%dx%d", o.Page.Pixels.X, o.Page.Pixels.Y),
		"-r", fmt.Sprint(o.FPS),
		"-i", "-",
	}
	paper := o.Page.Style().Paper()
	filters := []string{
		// Colour is stored for two pixels at once each way, so an odd size gains a row or a column of paper.
		fmt.Sprintf("pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x%02x%02x%02x", paper.R, paper.G, paper.B),
		// Our colours are sRGB, stored by the matrix of BT.709. Without the tags, a player has to guess both.
		"scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_inp",
		"format=yuv420p",
		"setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv",
	}
	return slices.Concat(input, []string{"-vf", strings.Join(filters, ","), "-c:v", c.name}, c.quality, output)
}

// encode feeds the pictures of a film to a program.
func encode(ctx context.Context, encoder *exec.Cmd, f *film) error {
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
