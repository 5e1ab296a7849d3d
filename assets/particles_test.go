package assets_test

import (
	"image"
	"maps"
	"math"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const electronvolt = 1.602176634e-19

func init() {
	maps.Copy(prefixed, map[string]float64{
		"mm": 1e-3, "pm": 1e-12, "fm": 1e-15, "as": 1e-18, "Mm/s": 1e6, "eV": electronvolt, "keV": 1e3 * electronvolt,
	})
}

var particleClaims = map[string]func(*lab){
	"thrown-electron": func(l *lab) {
		l.says("25 cm", l.flight().Beams[0].Middle().At.X, 1e-4)
		l.says("6.25 cm", -l.least(0, func(p frame.ParticleReading) float64 { return -p.At.Y }), 1e-4)
	},
	"oscilloscope": func(l *lab) {
		spot := l.flight().Beams[0].Middle().At
		l.says("4.54 cm", spot.Y, rounding)
		l.says("3.2 cm", 160*0.04*0.16/(2*0.016*1000), 1e-9)
		check.Within(l, "with plates that are longer by their gap", spot.Y, 0.032*(4+1.6)/4, 0.02)
		l.slide("voltage", 80)
		check.Within(l, "the spot at half the voltage", l.flight().Beams[0].Middle().At.Y, spot.Y/2, 0.02)
	},
	"rutherford": func(l *lab) {
		v := l.flight().Beams[0].Middle().Velocity
		l.says("91.9°", math.Atan2(v.Y, v.X)/degree, 1e-3)
		l.slide("aim", 0)
		closest := l.least(0, func(p frame.ParticleReading) float64 { return p.At.Norm() })
		l.says("45.5 fm", closest, 1e-3)
		l.says("89.4°", 2*math.Atan(closest/2/23e-15)/degree, 1e-3)
	},
	"orbit": func(l *lab) {
		l.slide("speed", 1)
		l.run.FlyTo(152e-18)
		p := check.Must(l.run.Results(l.Context(), false))(l).Report.Particles[0]
		l.says("52.9 pm", p.At.Norm(), 1e-3)
		l.says("2.19 Mm/s", p.Velocity.Norm(), rounding)
		l.says("−13.6 eV", p.Kinetic+p.Potential, 1e-3)
		l.says("152 as", 152e-18/(1+math.Atan2(p.At.Y, p.At.X)/(2*math.Pi)), 1e-3)
		l.slide("speed", 1.42)
		p = l.flight().Beams[0].Middle()
		check.Within(l, "the energy at 1.42", p.Kinetic+p.Potential, (1.42*1.42-2)*13.606*electronvolt, 1e-2)
	},
	"round-a-wire": func(l *lab) {
		for k, beam := range l.flight().Beams {
			l.says("1.78 Mm/s", beam.Middle().Velocity.Norm(), rounding)
			l.says("8.99 eV", beam.Middle().Kinetic, 1e-3)
			check.Within(l, "the radius", beam.Middle().At.Norm(), 0.12*float64(k+1), 1e-4)
		}
	},
	"electron-gun": func(l *lab) {
		focus := l.flight().Beams[0].Focus.Y
		l.says("32.1 mm", focus, rounding)
		for _, bias := range []float64{-20, -100} {
			l.slide("bias", bias)
			p := l.flight().Beams[0].Particles[4]
			l.says("1 keV", p.Kinetic, 1e-3)
			l.says("18.8 Mm/s", p.Velocity.Norm(), rounding)
		}
		l.small("the focus at a lower bias", l.flight().Beams[0].Focus.Y, focus, 0.5)
		l.slide("bias", -200)
		check.Near(l, "the time of flight when it is shut off", l.flight().End, 0, 0)
	},
	"einzel-lens": func(l *lab) {
		beam := l.flight().Beams[0]
		l.says("36.4 mm", beam.Focus.Y, rounding)
		l.says("1 keV", beam.Particles[0].Kinetic, 1e-3)
		slope := func() float64 { return -l.flight().Beams[0].Particles[0].Velocity.X }
		strong := slope()
		l.slide("voltage", 800)
		check.Near(l, "the convergence at 800 V, over that at −800 V", slope()/strong, 0.25, 0.24)
		l.slide("voltage", -1200)
		check.Within(l, "the mirror", l.flight().Beams[0].Middle().Velocity.Y, -beam.Middle().Velocity.Y, 1e-3)
	},
	"energy-analyser": func(l *lab) {
		beams := l.flight().Beams
		l.says("9.95 cm", -beams[0].Middle().At.X, 1e-3)
		l.says("9.95 cm", -beams[1].Middle().At.X, 1e-3)
		l.says("11.1 cm", -beams[2].Middle().At.X, 5e-3)
	},
	"challenge-bend": challenge(lineCharge(1, -0.58, -0.3)),
	"challenge-wall": challenge(lineCharge(-1, -0.35, 0.04), lineCharge(1, 0.06, 0.24)),
	"challenge-slalom": challenge(
		lineCharge(-1, -0.54, 0.09), lineCharge(-1, -0.09, -0.16),
		lineCharge(1, 0.04, -0.38), lineCharge(-1, 0.49, -0.11),
	),
}

// flight returns the particles at the end of theirs.
func (l *lab) flight() *frame.Flight {
	l.run.FlyTo(check.Must(l.run.FlightTimes(l.Context()))(l).Span())
	f := check.Must(l.run.Capture(l.Context(), nil, frame.Viewport{Pixels: image.Pt(64, 64)}, false, 0))(l)
	if len(f.Warnings) > 0 {
		l.Errorf("its flight warns: %q", f.Warnings)
	}
	return f.Flight
}

// slide sets a parameter.
func (l *lab) slide(name string, value float64) {
	l.scene = check.Must(l.scene.WithValues(map[string]float64{name: value}))(l)
	l.start()
}

// least returns the least value of something along the track of a particle.
func (l *lab) least(particle int, of func(frame.ParticleReading) float64) float64 {
	least := math.Inf(1)
	for _, p := range check.Must(l.run.Tracks(l.Context(), l.flight().Span(), 2000))(l)[particle] {
		least = min(least, of(p))
	}
	return least
}

// lineCharge returns one as the window's tools place it.
func lineCharge(sign, x, y float64) scene.Object {
	return &scene.Charge{At: field.Point{X: x, Y: y}, Q: sign * 1e-9, Sigma: 0.02}
}

// challenge claims that the particle misses every loop at first, and goes through all with some charges.
func challenge(solution ...scene.Object) func(*lab) {
	return func(l *lab) {
		check.Near(l, "the loops that are entered at first", float64(l.flight().LoopsEntered()), 0, 0)
		l.scene = l.scene.Add(solution...)
		l.start()
		loops := len(scene.All[*scene.Loop](l.scene))
		check.Near(l, "the loops that the solution enters", float64(l.flight().LoopsEntered()), float64(loops), 0)
	}
}
