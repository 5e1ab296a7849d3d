package render

import (
	"image"
	"math"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// phasesAlongX returns a field of two rows, which are alike.
func phasesAlongX(phases ...float64) *field.Field {
	f := field.New(field.Grid{X: field.Spanning(0, 1, len(phases)), Y: field.Spanning(0, 1, 2)})
	f.Name = scene.Phase
	f.Unit = "°"
	copy(f.Row(0), phases)
	copy(f.Row(1), phases)
	return f
}

func TestPhaseIsPaintedTheShortWayRoundAndGreyWithoutAWave(t *testing.T) {
	f := phasesAlongX(176, -176, 0)
	picture := image.NewRGBA(image.Rect(0, 0, 40, 3))
	view := scene.View{Colours: automatic, Scale: log}
	shade(f, NewScale(view, f, field.RangeOf(f.Values), 0, false), false).heatmap(picture, f.Bounds())
	end := wheel().at(0)
	for x := range 30 {
		c := picture.RGBAAt(x, 1)
		for k, channel := range []uint8{c.R, c.G, c.B} {
			check.Near(t, "colour beside the wrap", float64(channel), float64([]uint8{end.R, end.G, end.B}[k]), 8)
		}
	}
	if picture.RGBAAt(30, 1) != noPhase || Bare(f, phaseScale(view)).RGBAAt(2, 0) != noPhase {
		t.Error("a place without a wave has a phase")
	}
}

func TestPlotOfAPhaseHasGapsWithoutAWave(t *testing.T) {
	f := phasesAlongX(170, -170, 0)
	cut := f.Cut(pt(0, 0), pt(1, 0), 9)
	s := CutChart(&frame.Frame{Layer: frame.Layer{Field: f, Cuts: []field.Cut{cut}}}, false).Series[0]
	nan := math.NaN()
	check.SameBits(t, "curve", s.Y, []float64{170, 175, 180, -175, -170, -170, -170, nan, nan})
	check.Near(t, "under the cursor", s.valueAt(0.3125), -177.5, 1e-12)
}

func TestNarrowResonanceIsPlacedBetweenThePoints(t *testing.T) {
	const resonance = 1.2345
	r := &frame.Response{Probes: make([][]frame.Phasor, 2)}
	for k := range 21 {
		frequency := 1 + 0.025*float64(k)
		r.Frequencies = append(r.Frequencies, frequency)
		for probe := range r.Probes {
			z := complex(float64(1+probe), 0) / complex(resonance-frequency, 0.002)
			r.Probes[probe] = append(r.Probes[probe], frame.PhasorOf(z, 0))
		}
	}
	check.Near(t, "peaks", check.Error(ResponsePeaks(r), []float64{resonance}), 0, 1e-12)
}
