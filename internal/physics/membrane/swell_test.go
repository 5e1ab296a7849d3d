package membrane_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/render"
	"fieldlab/sim/scene"
)

func TestColourRangeHoldsThroughEachPeriodOfAResonance(t *testing.T) {
	s := model.Driven(parse(t, scene.Displacement, dampedDrum, 0.03), 0.819)
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, s, device)
		after := func(steps int) (top, peak float64) {
			check.OK(t, run.Advance(t.Context(), steps))
			f := check.Must(run.Capture(t.Context(), nil, frame.Viewport{Pixels: image.Pt(99, 99)}, false, 0))(t)
			return (&render.Figure{Frame: f, Scene: s}).Scale(false).Max, f.Range.Peak()
		}
		usual, _ := after(1)
		after(20000)
		after(37) // a quarter of a period, so one of the two has seen a crest
		var tops, peaks []float64
		for range 100 {
			top, peak := after(4)
			tops = append(tops, top)
			peaks = append(peaks, peak)
		}
		crest := slices.Max(peaks)
		if !(crest > 10*usual && slices.Min(peaks) < crest/10) {
			t.Fatalf("the peak swings only from %g to %g", slices.Min(peaks), crest)
		}
		check.Near(t, "change of the scale", slices.Max(tops), slices.Min(tops), 0)
		check.Near(t, "decades between the scale and the crest", math.Log10(tops[0]/crest), 0, 0.5)

		check.OK(t, run.Apply(t.Context(), model.Driven(s, 0.6)))
		after(40000)
		for range 30 {
			after(20)
		}
		top, _ := after(1)
		check.Within(t, "off the resonance", top, usual, 1e-9)
	})
}
