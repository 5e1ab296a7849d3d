package assets_test

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/sim/scene"
)

var waveClaims = map[string]func(*lab){
	"pluck": func(l *lab) {
		l.runTo(0.5)
		l.says("1.57", l.report().Energy, 0.005)
	},
	"ripples": func(l *lab) {
		l.runTo(1)
		l.says("8 cm", l.wavelength(), 0.01)
		l.says("0.5", peak(l.trace(1, 0.8))/peak(l.trace(0, 0.8)), 0.01)
	},
	"echoes": func(l *lab) {
		l.runTo(1.1)
		l.says("−1 m", slices.Min(l.trace(0, 0.7)), 0.01)
		l.says("+1 m", slices.Max(l.trace(1, 0.7)), 0.01)
	},
	"standing-wave": func(l *lab) {
		a := l.amplitude(2.4)
		l.says("2 m", a.Value(l.probe(0)), 0.01)
		l.says("10 cm", lowest(0.15, 0.25, alongX(a))-lowest(0.05, 0.15, alongX(a)), 0.01)
	},
	"damping": func(l *lab) {
		a := l.amplitude(1.3)
		l.says("0.368", a.Value(l.probe(1))/a.Value(l.probe(0)), 0.01)
	},
	"beats": func(l *lab) {
		l.runTo(1.5)
		u := l.trace(0, 0.5)
		lag := l.stepAt(1.0 / 20 / 4)
		envelope := make([]float64, len(u)-lag) // its square, from values a quarter of the mean period apart
		for k := range envelope {
			envelope[k] = u[k]*u[k] + u[k+lag]*u[k+lag]
		}
		floats.AddConst(-stat.Mean(envelope, nil), envelope)
		l.says("4 Hz", 1/period(envelope, l.run.TimeStep()), 0.02)
	},
	"doppler": func(l *lab) {
		l.runTo(1.5)
		for probe, stated := range []string{"20 Hz", "8.57 Hz"} {
			heard := frame.Traces{TimeStep: l.run.TimeStep(), Values: [][]float64{l.trace(probe, 0.9)}}
			l.says(stated, heard.Spectra(l.run.Step()).Peaks(1)[0], 0.01)
		}
	},
	"mach-cone": func(l *lab) {
		l.runTo(1)
		// The fronts that reach the two probes left the source half a period apart, so they have the same shape.
		arrival := func(probe int) float64 {
			u := l.trace(probe, 0)
			loud := peak(u) / 10
			step := slices.IndexFunc(u, func(v float64) bool { return math.Abs(v) > loud })
			return l.run.TimeStep() * float64(step)
		}
		behind := (arrival(1) - arrival(0)) * scene.All[*scene.Source](l.scene)[0].Velocity.X
		l.says("30°", math.Atan2(l.probe(1).Y-l.probe(0).Y, behind)/degree, 0.02)
	},
	"time-reversal": func(l *lab) {
		start := l.field(scene.Displacement).Values
		l.runTo(1.5)
		l.small("the jumble", peak(l.field(scene.Displacement).Values), peak(start), 0.4)
		l.runTo(l.run.TimeStep()) // short of the start, which could be set up afresh
		end := l.field(scene.Displacement)
		l.says("1 m", end.Value(l.probe(0)), 0.01)
		check.Near(l, "the membrane", check.Error(end.Values, start), 0, 0.01)
	},
}

// The formulae for directions hold far away, which the edge of the domain is not quite.
const farField = 0.03

var slitCentre = pt(-0.375, 0)

var interferenceClaims = map[string]func(*lab){
	"two-sources": func(l *lab) {
		arc := onArc(l.amplitude(1.2), pt(-0.3, 0), 0.75)
		l.says("14.5°", highest(8, 22, arc), farField)
		l.says("30°", highest(22, 38, arc), farField)
	},
	"single-slit": func(l *lab) {
		arc := onArc(l.amplitude(1.4), slitCentre, 0.85)
		l.says("19.5°", lowest(10, 28, arc), 2*farField) // a wide slit is nearer still
	},
	"double-slit": func(l *lab) {
		a := l.amplitude(1.4)
		l.says("9.6°", lowest(0, 19, onArc(a, slitCentre, 0.8)), farField)
		l.says("30°", lowest(20, 36, onArc(a, slitCentre, 0.8)), farField)
		l.small("the second probe", a.Value(l.probe(1)), a.Value(l.probe(0)), 0.1)
	},
	"grating": func(l *lab) {
		arc := onArc(l.amplitude(1.4), slitCentre, 0.67)
		l.says("41.8°", highest(20, 47, arc), farField)
	},
	"lloyds-mirror": func(l *lab) {
		arc := onArc(l.amplitude(1.3), pt(-0.4, 0), 0.85)
		l.says("14.5°", lowest(7, 22, arc), farField)
	},
	"poisson-spot": func(l *lab) {
		a := l.amplitude(1.2)
		l.small("the second probe", a.Value(l.probe(1)), a.Value(l.probe(0)), 0.6)
	},
	"phased-array": func(l *lab) {
		arc := onArc(l.amplitude(1.3), pt(-0.4, -0.2), 0.8)
		l.says("30°", highest(-15, 50, arc), farField)
	},
	"coating": func(l *lab) {
		a := l.amplitude(2.2)
		echo := func(y float64) float64 {
			lane := a.Cut(pt(-0.2, y), pt(0.1, y), 0).Values
			return (slices.Max(lane) - slices.Min(lane)) / (slices.Max(lane) + slices.Min(lane))
		}
		l.says("0.333", echo(-0.15), 0.02)
		l.small("the echo from the coat", echo(0.15), echo(-0.15), 0.1)
	},
}

// A beam only a few wavelengths wide holds a spread of directions.
const narrowBeam = 0.03

var opticsClaims = map[string]func(*lab){
	"plane-mirror": func(l *lab) {
		l.runTo(1.4)
		l.says("45°", l.heading(0), narrowBeam)
	},
	"parabolic-mirror": func(l *lab) {
		loudest := map[int]float64{} // by the column, along the axis
		for time := 1.0; time < 1.35; time += 0.005 {
			l.runTo(time)
			u := l.field(scene.Displacement)
			for i, v := range u.Row(u.Y.N / 2) {
				loudest[i] = max(loudest[i], math.Abs(v))
			}
		}
		x := l.scene.Domain.Grid().X
		focus := highest(-0.39, 0.2, func(at float64) float64 {
			i, _, _, _ := x.Locate(at)
			return loudest[i]
		})
		l.says("25 cm", focus+0.4, 0.05)
	},
	"elliptic-mirror": func(l *lab) {
		l.runTo(1.2)
		u := l.trace(0, 0) // a focus turns the bump into a dip and a peak
		l.says("0.9 s", float64(floats.MaxIdx(u)+floats.MinIdx(u))/2*l.run.TimeStep(), 0.01)
	},
	"refraction": func(l *lab) {
		l.runTo(1.5)
		l.says("28.1°", l.heading(1), narrowBeam)
	},
	"total-internal-reflection": func(l *lab) {
		a := l.amplitude(1.9)
		l.says("55°", l.heading(0), narrowBeam)
		l.small("the probe above", a.Value(l.probe(1)), a.Value(l.probe(0)), 0.15)
	},
	"tunnelling": func(l *lab) {
		l.runTo(1.9)
		l.says("50°", l.heading(0), narrowBeam)
	},
	"lens": func(l *lab) {
		a := l.amplitude(1.6)
		medium := scene.All[*scene.Medium](l.scene)[0]
		lens := medium.Shape.(*scene.Lens)
		index := l.scene.Speed / medium.Speed
		half := lens.To.Sub(lens.From).Norm() / 2
		bulge := lens.Thickness / 2
		radius := (half*half + bulge*bulge) / (2 * bulge)
		thin := radius / (2 * (index - 1)) // the lensmaker's focal length
		focus := highest(-0.1, 0.5, alongX(a))
		l.says("50 cm", thin, rounding)
		l.small("the focal length", focus-lens.From.X, thin, 0.95)
		l.small("the wave that arrives", 1, a.Value(l.probe(0)), 0.5)
		check.Near(l, "the probe", l.probe(0).X, focus, 0.015)
	},
	"optical-fibre": func(l *lab) {
		l.runTo(1.2)
		l.says("5.24 cm", l.wavelength(), 0.01)
		// The lowest wave of a straight strip of width w has κ·tan(κw/2) = γ, where it is cos κy inside and falls as
		// exp(−γy) outside.
		strip := scene.All[*scene.Medium](l.scene)[0]
		width := strip.Shape.(*scene.Path).Width
		omega := 2 * math.Pi * scene.All[*scene.Source](l.scene)[0].Frequency
		inside := omega / strip.Speed
		outside := omega / l.scene.Speed
		kappa := lowest(0, math.Pi/width, func(kappa float64) float64 {
			gamma := math.Sqrt(inside*inside - outside*outside - kappa*kappa)
			return math.Abs(kappa*math.Tan(kappa*width/2) - gamma)
		})
		l.says("5.24 cm", 2*math.Pi/math.Sqrt(inside*inside-kappa*kappa), rounding)
	},
	"waveguide": func(l *lab) {
		a := l.amplitude(5)
		l.says("25.6 cm", l.wavelength(), 0.02)
		l.says("4.24 cm", 0.05/math.Log(a.Value(pt(-0.28, -0.14))/a.Value(pt(-0.23, -0.14))), 0.05)
	},
}

var drumClaims = map[string]func(*lab){
	"square-drum": func(l *lab) { l.says("1.80 Hz", l.tones(5, 1)[0], rounding) },
	"struck-drum": func(l *lab) {
		tones := l.tones(20, 12)
		for k, stated := range []string{"0.707 Hz", "1.118 Hz", "1.414 Hz"} {
			l.says(stated, tones[k], rounding)
		}
	},
	"resonance": func(l *lab) {
		l.says("2.12 Hz", l.modes(11)[10], rounding)
		l.runTo(15)
		tuned := l.report().Energy
		l.scene = l.scene.Edit(0, func(o scene.Object) { o.(*scene.Source).Frequency += 0.1 })
		l.start()
		l.runTo(15)
		l.small("the energy when detuned", l.report().Energy, tuned, 0.2)
	},
	"circular-drum": func(l *lab) {
		l.says("0.851 Hz", l.modes(1)[0], 0.005)
		l.says("2.48 Hz", l.tones(4, 1)[0], 0.005)
	},
	"drum-surface": func(l *lab) { l.says("1.95 Hz", l.tones(5, 1)[0], 0.005) },
	"l-shaped-drum": func(l *lab) {
		modes := l.modes(3)
		l.says("0.988 Hz", modes[0], rounding)
		l.says("1.414 Hz", modes[2], rounding)
	},
	"twin-drums": func(l *lab) {
		modes := l.modes(6)
		for k, stated := range []string{"2.03 Hz", "2.43 Hz", "2.90 Hz"} {
			l.says(stated, modes[2*k], rounding)
			check.Within(l, "its twin", modes[2*k+1], modes[2*k], 1e-5)
		}
	},
}
