package assets_test

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/check"
	"fieldlab/sim/scene"
)

var formulaClaims = map[string]func(*lab){
	"charge-density": func(l *lab) {
		l.says("22.9 V", l.potential(0), 1e-3)
		potential := l.field(scene.Potential).Values
		floats.Scale(5*math.Pi*math.Pi*l.scene.Permittivity, potential)
		check.Near(l, "the shape", check.Error(potential, l.field(scene.Density).Values), 0, 1e-10)
	},
	"wave-packet": func(l *lab) {
		l.runTo(0.9)
		trace := l.trace(0, 0)
		squares := floats.MulTo(make([]float64, len(trace)), trace, trace)
		times := floats.Span(make([]float64, len(trace)), 0, l.run.Time())
		l.says("0.6 s", floats.Dot(times, squares)/floats.Sum(squares), 0.02)
		l.says("0.86 m", peak(trace), 0.01)
		l.slide("push", 0)
		l.runTo(0.9)
		check.Within(l, "without a push", peak(l.trace(0, 0)), peak(trace)/2, 0.02)
	},
	"luneburg-lens": func(l *lab) {
		amplitude := alongX(l.amplitude(2.2))
		l.says("30 cm", highest(0, 0.7, amplitude), 0.03)
		crest, trough := highest(-0.42, -0.32, amplitude), lowest(-0.42, -0.32, amplitude)
		l.small("the echo", amplitude(crest)-amplitude(trough), amplitude(crest)+amplitude(trough), 0.05)
		l.slide("strength", 0.6)
		check.Near(l, "a weaker lens's focus", highest(0, 0.7, alongX(l.amplitude(2.2))), 0.45, 0.1)
	},
}
