package assets_test

import (
	"math"
	"slices"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// turned returns the example with a slider at another value.
func (l *lab) turned(name string, value float64) *lab {
	other := &lab{T: l.T, scene: check.Must(l.scene.WithValues(map[string]float64{name: value}))(l)}
	other.start()
	return other
}

func (l *lab) response(from, to float64) *frame.Response {
	band := simulation.Band{From: from, To: to, Points: 1001}
	r := check.Must(simulation.Response(l.Context(), l.scene, l.run.Engine, band, nil))(l)
	if len(r.Warnings) > 0 {
		l.Errorf("its response warns: %v", r.Warnings)
	}
	return r.Response
}

func (l *lab) settle() {
	check.OK(l, l.run.Settle(l.Context(), nil))
	if len(l.run.Warnings()) > 0 {
		l.Errorf("it does not settle: %v", l.run.Warnings())
	}
}

// fringes returns the angles of the bright fringes on the first cut, from the middle one on.
func (l *lab) fringes() []float64 {
	l.settle()
	cut := check.Must(l.run.Cut(l.Context(), scene.All[*scene.Cut](l.scene)[0], 0))(l)
	var angles []float64
	for _, p := range render.CutPeaks(cut, 0) {
		if p.X > -1 {
			angles = append(angles, p.X)
		}
	}
	return angles
}

// stripes returns how far the steady amplitude in front of a slab strays from that of the source.
func (l *lab) stripes() float64 {
	l.settle()
	r := field.RangeOf(l.field(scene.Amplitude).Cut(pt(-0.45, 0), pt(0, 0), 0).Values)
	return max(r.Max-1, 1-r.Min)
}

// halfPowerWidth returns the span of the frequencies at which the first probe has more than half its highest power.
func halfPowerWidth(r *frame.Response) float64 {
	amplitudes := r.Amplitudes(0)
	least := slices.Max(amplitudes) / math.Sqrt2
	within := slices.DeleteFunc(amplitudes, func(a float64) bool { return a < least })
	return float64(len(within)) * (r.Frequencies[1] - r.Frequencies[0])
}

var steadyClaims = map[string]func(l *lab){
	"stroboscope": func(l *lab) {
		ruler := scene.All[*scene.Ruler](l.scene)[0]
		rings := func(time float64) field.Cut {
			l.runTo(time)
			return l.field(scene.Displacement).Cut(ruler.From, ruler.To, 0)
		}
		first, next := rings(0.8), rings(0.85)
		wavelength := period(first.Values, first.Distance(1))
		l.says("6 wavelengths", ruler.To.Sub(ruler.From).Norm()/wavelength, 0.01)
		l.says("1 m/s", 20*wavelength, 0.01)
		check.Near(l, "a period later", check.Error(next.Values, first.Values), 0, 0.01)
	},
	"still-fringes": func(l *lab) {
		first := l.fringes()[1]
		l.says("19.5°", first, 0.02)
		phase := onArc(l.field(scene.Phase), pt(0, 0), 0.6)
		check.Near(l, "jump", math.Abs(math.Remainder(phase(first)-phase(0), 360)), 180, 15)
		l.small("the fringe of a shorter wave", first, l.turned("lambda", 0.06).fringes()[1], 0.7)
	},
	"fabry-perot": func(l *lab) {
		r := l.response(1.5, 3.6)
		peaks := render.ResponsePeaks(r)
		l.says("0.833 Hz", (peaks[2]-peaks[0])/2, 3e-3)
		l.says("0.6 m", slices.Min(r.Amplitudes(0)), 5e-3)
		check.Within(l, "at a peak", slices.Max(r.Amplitudes(0)), 1, 2e-3)
		l.small("stripes at a peak", l.turned("f", peaks[1]).stripes(), 0.8, 0.01)
	},
	"bragg-mirror": func(l *lab) {
		r := l.response(3, 7)
		l.says("0.259 m", r.Probes[0][500].Amplitude, 5e-3)
		check.Within(l, "beside the band", slices.Max(r.Amplitudes(0)), 1, 2e-3)
		more := l.turned("layers", 8)
		more.settle()
		check.Within(l, "more layers", more.report().Phasors[0].Amplitude, 2/(math.Pow(1.5, 8)+math.Pow(1.5, -8)), 0.01)
	},
	"resonance-curve": func(l *lab) {
		r := l.response(0.7, 1)
		l.says("0.833 Hz", render.ResponsePeaks(r)[0], 2e-3)
		l.says("0.032 Hz", halfPowerWidth(r), 0.02)
		check.Near(l, "fall of the phase", r.Phases(0)[0]-r.Phases(0)[900], 180, 20)
		damped := l.turned("gamma", 0.2).response(0.7, 1)
		l.small("the width with half the damping", halfPowerWidth(r), halfPowerWidth(damped), 0.51)
	},
	"helmholtz-resonator": func(l *lab) {
		note := render.ResponsePeaks(l.response(200, 400))[0]
		l.says("293 Hz", note, 3e-3)
		l.says("11.7 times", 343/note/0.1, 0.02)
		wavenumber := 2 * math.Pi * note / 343
		l.says("8.4 cm", 0.024/0.01/(wavenumber*wavenumber), 0.01)
		l.small("a narrower neck's note", render.ResponsePeaks(l.turned("w", 0.015).response(200, 400))[0], note, 0.9)
	},
}
