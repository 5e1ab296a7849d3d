package export

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/gif"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-audio/wav"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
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
	return check.Must(Take(t.Context(), run, nil, Options{Page: render.Page{Pixels: image.Pt(201, 161), DPI: 72}, Frames: 90, FPS: 30}, false))(t)
}

func TestGIFHasItsLengthAndASteadyColourBar(t *testing.T) {
	r, path := plucked(t), filepath.Join(t.TempDir(), "wave.gif")
	check.OK(t, r.Animate(t.Context(), path, filmSteps, func(float64) {}))
	film := check.Must(gif.DecodeAll(bytes.NewReader(check.Must(os.ReadFile(path))(t))))(t)
	plot := r.Figure(r.Frame).Plots(field.Box{Max: r.Page.Size()}, r.Page.Style().Em)[0].Rect
	part := func(frame, left, right int) (pixels []uint8) {
		for y := int(plot.Min.Y); y < int(plot.Max.Y); y++ {
			pixels = append(pixels, film.Image[frame].Pix[y*film.Image[frame].Stride:][left:right]...)
		}
		return pixels
	}
	hundredths, edge := 0, int(plot.Max.X)+2
	for k, delay := range film.Delay {
		if hundredths += delay; !bytes.Equal(part(k, edge, r.Page.Pixels.X), part(0, edge, r.Page.Pixels.X)) {
			t.Errorf("the colour bar changes in frame %d", k)
		}
		if k > 0 && bytes.Equal(part(k, 0, edge), part(k-1, 0, edge)) {
			t.Errorf("the wave stands still in frame %d", k)
		}
	}
	check.SameBits(t, "frames, and hundredths of a second", []float64{float64(len(film.Image)), float64(hundredths)}, []float64{90, 300})
}

func needFFmpeg(t *testing.T) {
	for _, program := range []string{"ffmpeg", "ffprobe"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
}

func TestMP4HasItsLength(t *testing.T) {
	needFFmpeg(t)
	path := filepath.Join(t.TempDir(), "wave.mp4")
	check.OK(t, plucked(t).Animate(t.Context(), path, filmSteps, func(float64) {}))
	out := check.Must(exec.Command("ffprobe", "-v", "error", "-show_entries", "stream=duration,nb_frames", "-of", "csv=p=0", path).Output())(t)
	if got := strings.TrimSpace(string(out)); got != "3.000000,90" {
		t.Errorf("got the seconds and frames %s", got)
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
			if !errors.Is(err, context.Canceled) || len(left) != 1 || string(check.Must(os.ReadFile(path))(t)) != "old" {
				t.Errorf("got %v, and the files %v", err, left)
			}
		})
	}
}

func TestSoundPutsTheLowestToneAtItsPitch(t *testing.T) {
	for _, stepsAPeriod := range []float64{20, 777} { // which are stretched, and squeezed
		traces := frame.Traces{TimeStep: 0.003, Values: [][]float64{nil}}
		for k := range int(40 * stepsAPeriod) {
			phase := 2 * math.Pi * float64(k) / stepsAPeriod
			traces.Values[0] = append(traces.Values[0], 1e-9*(math.Sin(phase)+0.2*math.Sin(2*phase)))
		}
		path := filepath.Join(t.TempDir(), "drum.wav")
		check.OK(t, SaveTraces(t.Context(), path, traces, false, render.DefaultPage))
		sound := check.Must(wav.NewDecoder(bytes.NewReader(check.Must(os.ReadFile(path))(t))).FullPCMBuffer())(t)
		var rises []int
		loudest := 0
		for k := len(sound.Data) / 10; k < len(sound.Data)*9/10; k++ {
			if loudest = max(loudest, sound.Data[k]); sound.Data[k-1] < 0 && sound.Data[k] >= 0 {
				rises = append(rises, k)
			}
		}
		check.Within(t, "pitch", float64((len(rises)-1)*sound.Format.SampleRate)/float64(rises[len(rises)-1]-rises[0]), 220, 0.002)
		check.Within(t, "level", float64(loudest), 0.9*math.MaxInt16, 0.01)
	}
}
