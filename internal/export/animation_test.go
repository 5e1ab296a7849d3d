package export

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/gif"
	"os"
	"path/filepath"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const filmSteps = 180

func plucked(t *testing.T) *Result {
	s := scene.New(scene.Membrane).Add(&scene.Pluck{Amplitude: 1, Sigma: 0.1})
	s.Domain.Cells = 32
	run := check.Must(simulation.Start(t.Context(), s, simulation.Engine{Device: "cpu"}))(t)
	defer run.Close()
	check.OK(t, run.Advance(t.Context(), filmSteps))
	options := Options{
		Page:   render.Page{Pixels: image.Pt(201, 161), DPI: 72},
		Frames: 90,
		FPS:    30,
	}
	return check.Must(Take(t.Context(), run, nil, options, false))(t)
}

func contentOf(t *testing.T, path string) []byte { return check.Must(os.ReadFile(path))(t) }

func pixelsIn(picture *image.Paletted, part image.Rectangle) []uint8 {
	var pixels []uint8
	for y := part.Min.Y; y < part.Max.Y; y++ {
		row := picture.Pix[y*picture.Stride:]
		pixels = append(pixels, row[part.Min.X:part.Max.X]...)
	}
	return pixels
}

func TestGIFHasItsLengthAndASteadyColourBar(t *testing.T) {
	r := plucked(t)
	path := filepath.Join(t.TempDir(), "wave.gif")
	check.OK(t, r.Animate(t.Context(), path, filmSteps, func(float64) {}))
	film := check.Must(gif.DecodeAll(bytes.NewReader(contentOf(t, path))))(t)

	plot := r.Figure(r.Frame).Plots(field.Box{Max: r.Page.Size()}, r.Page.Style().Em)[0].Rect
	edge := int(plot.Max.X) + 2
	wave := image.Rect(0, int(plot.Min.Y), edge, int(plot.Max.Y))
	bar := image.Rect(edge, wave.Min.Y, r.Page.Pixels.X, wave.Max.Y)
	hundredths := 0
	for k, picture := range film.Image {
		hundredths += film.Delay[k]
		if !bytes.Equal(pixelsIn(picture, bar), pixelsIn(film.Image[0], bar)) {
			t.Errorf("the colour bar changes in frame %d", k)
		}
		if k > 0 && bytes.Equal(pixelsIn(picture, wave), pixelsIn(film.Image[k-1], wave)) {
			t.Errorf("the wave stands still in frame %d", k)
		}
	}
	if len(film.Image) != 90 || hundredths != 300 {
		t.Errorf("got %d frames in %d hundredths of a second, want 90 in 300", len(film.Image), hundredths)
	}
}

func TestCancelledFilmLeavesTheOldFile(t *testing.T) {
	for _, extension := range Animations {
		t.Run(extension, func(t *testing.T) {
			if extension == ".mp4" {
				needFFmpeg(t)
			}
			path := filepath.Join(t.TempDir(), "wave"+extension)
			check.OK(t, os.WriteFile(path, []byte("old"), 0o600))
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			err := plucked(t).Animate(ctx, path, filmSteps, func(float64) { cancel() })
			left := check.Must(os.ReadDir(filepath.Dir(path)))(t)
			if !errors.Is(err, context.Canceled) || len(left) != 1 || string(contentOf(t, path)) != "old" {
				t.Errorf("got %v, and the files %v", err, left)
			}
		})
	}
}
