package export

import (
	"bytes"
	"image"
	"image/gif"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// driven returns a damped membrane with a source, and a cut.
func driven(frequency float64, cells int) scene.Scene {
	source := scene.NewSource()
	source.Frequency = frequency
	source.At = field.Point{X: 0.11, Y: -0.07}
	s := scene.New(scene.Membrane).Add(source, &scene.Cut{To: field.Point{X: 0.4}})
	s.Domain.Cells = cells
	s.Damping = 3
	return s
}

func started(t *testing.T, s scene.Scene) *simulation.Simulation {
	run := check.Must(simulation.Start(t.Context(), s, simulation.Engine{Device: "cpu"}))(t)
	t.Cleanup(run.Close)
	return run
}

func resultAt(t *testing.T, s scene.Scene, step int, o Options) *Result {
	run := started(t, s)
	check.OK(t, run.Advance(t.Context(), step))
	return check.Must(Take(t.Context(), run, nil, o, false))(t)
}

var smallPage = render.Page{Pixels: image.Pt(200, 160), DPI: 72}

func TestLoopIsTheWaveThatTheSolverGives(t *testing.T) {
	const frequency = 2.7 // whose period is no whole number of steps
	s := driven(frequency, 37)
	r := resultAt(t, s, 0, Options{Page: smallPage})
	f := &film{Options: r.Options, original: r.Frame}
	c := check.Must(f.settle(t.Context(), frequency, func(float64) {}))(t)

	for _, later := range []int{0, 5, 11, 23, 60} {
		want := resultAt(t, s, c.first.Step+later, r.Options).Frame
		got := c.at(float64(later)*want.TimeStep*frequency, frequency)
		check.Near(t, "field", check.Error(got.Field.Values, want.Field.Values), 0, 3e-3)
		check.Near(t, "cut", check.Error(got.Cuts[0].Values, want.Cuts[0].Values), 0, 3e-3)
	}
	check.Near(t, "seam", check.Error(c.at(1, frequency).Field.Values, c.first.Field.Values), 0, 1e-12)
}

func TestLoopHasNoSeamAndIsSmall(t *testing.T) {
	s := driven(14, 160)
	s.Damping = 2
	s.View.Min, s.View.Max = -0.05, 0.05 // which fills the picture with colour
	page := render.Page{Pixels: image.Pt(720, 600), DPI: 90}
	r := resultAt(t, s, 0, Options{Page: page, Frames: LoopFrames, FPS: LoopFPS, Loop: true})
	path := filepath.Join(t.TempDir(), "loop.gif")
	check.OK(t, r.Animate(t.Context(), path, 0, func(float64) {}))
	content := contentOf(t, path)
	film := check.Must(gif.DecodeAll(bytes.NewReader(content)))(t)
	if len(content) >= 2e6 || len(film.Image) != LoopFrames || film.LoopCount != 0 || r.Remarks != nil {
		t.Fatalf("got %d bytes in %d frames, and the remarks %q", len(content), len(film.Image), r.Remarks)
	}
	change := func(a, b *image.Paletted) float64 {
		sum := 0.0
		for k := range a.Pix {
			red, _, _, _ := a.Palette[a.Pix[k]].RGBA()
			other, _, _, _ := b.Palette[b.Pix[k]].RGBA()
			sum += math.Abs(float64(red) - float64(other))
		}
		return sum
	}
	last := LoopFrames - 1
	check.Within(t, "seam", change(film.Image[last], film.Image[0]), change(film.Image[last-1], film.Image[last]), 0.1)
}

func TestCompactGIFOfAFastWaveIsSmall(t *testing.T) {
	s := driven(21, 160)
	s.Damping = 2
	s.View.Min, s.View.Max = -0.05, 0.05
	o := Options{Page: render.Page{Pixels: image.Pt(720, 600), DPI: 90}, FPS: UsualFPS, Compact: true}
	r := resultAt(t, s, 0, o)
	r.AvoidAliasing(r.Frame, 2)
	path := filepath.Join(t.TempDir(), "late.gif")
	check.OK(t, r.Animate(t.Context(), path, int(2/r.Frame.TimeStep), func(float64) {}))
	size := len(contentOf(t, path))
	if size >= 5e6 || size < 3e6 || r.Remarks != nil {
		t.Errorf("got %d bytes, and the remarks %q", size, r.Remarks)
	}
}

func TestAliasingIsWarnedOf(t *testing.T) {
	f := resultAt(t, driven(21, 16), 0, Options{Page: smallPage}).Frame
	o := Options{Frames: UsualFrames}
	warnings := o.Aliasing(f, 6.9)
	if len(warnings) != 1 || !strings.Contains(warnings[0], "1.6 periods of 21 Hz apart") {
		t.Errorf("got %q", warnings)
	}
	if o.Aliasing(f, 2.1) != nil || o.Aliasing(f, 2.13) == nil {
		t.Error("the limit is not two frames a period")
	}
	o.FromTime = 6.2
	if o.Aliasing(f, 6.9) != nil {
		t.Error("the start is not heeded")
	}
	f.Scene.View.Field = scene.Intensity
	if (Options{Frames: 3}).Aliasing(f, 6.9) != nil {
		t.Error("an average is taken to alias")
	}
}

func TestChosenFramesNeverAlias(t *testing.T) {
	for _, frequency := range []float64{0.3, 5, 21, 440, 3e7} {
		f := resultAt(t, driven(frequency, 16), 0, Options{Page: smallPage}).Frame
		for _, end := range []float64{0.01, 1, 1.18, 6.9, 1234.5} {
			var o Options
			o.AvoidAliasing(f, end)
			perPeriod := float64(o.Frames-1) / ((end - o.FromTime) * frequency)
			if !(perPeriod >= smoothFrames-1e-3) || o.Frames > 150 || o.FromTime < 0 || o.FromTime >= end {
				t.Errorf("%g Hz to %g s has %d frames from %g s", frequency, end, o.Frames, o.FromTime)
			}
		}
	}
}

func TestFrequencyOfAModeIsFoundFromItsShape(t *testing.T) {
	s := scene.New(scene.Membrane).Add(&scene.Mode{M: 3, N: 4, Amplitude: 1})
	s.Domain.Cells = 127
	check.Within(t, "frequency", fastestSwing(resultAt(t, s, 9, Options{Page: smallPage}).Frame), 2.5, 0.03)
}

func TestFilmStartsAtItsTime(t *testing.T) {
	r := plucked(t)
	f := &film{Options: r.Options, original: r.Frame, lastStep: filmSteps}
	f.FromTime = 100 * r.Frame.TimeStep
	f.Frames = 5
	check.OK(t, f.plan())
	if f.stepOf(0) != 100 || f.stepOf(1) != 120 || f.stepOf(4) != filmSteps {
		t.Errorf("got the steps %d, %d … %d", f.stepOf(0), f.stepOf(1), f.stepOf(4))
	}
}

func TestSwingIsFasterInAFastMediumAndAheadOfASourceInASlowOne(t *testing.T) {
	swing := func(objects ...scene.Object) float64 {
		s := scene.New(scene.Membrane).Add(objects...).WithCells(33)
		return fastestSwing(resultAt(t, s, 0, Options{Page: smallPage}).Frame)
	}
	disc := scene.Region{Shape: &scene.Circle{Radius: 0.2}}
	fast := &scene.Medium{Region: disc, Speed: 3, Grade: scene.Ungraded}
	inside := &scene.Pluck{Amplitude: 1, Sigma: 0.05}
	outside := &scene.Pluck{At: field.Point{X: 0.4}, Amplitude: 1, Sigma: 0.05}
	check.Within(t, "a pluck in the medium", swing(fast, inside), 3/(2*math.Pi*0.05), 1e-9)
	check.Within(t, "a pluck beside it", swing(fast, outside), 1/(2*math.Pi*0.05), 1e-9)

	source := scene.NewSource()
	source.Frequency = 2
	source.Velocity.X = 0.25
	slower := &scene.Medium{Region: disc, Speed: 0.5, Grade: scene.Ungraded}
	check.Within(t, "a moving source", swing(slower, source), 4, 1e-9)
}
