package assets_test

import (
	"maps"
	"math"

	"fieldlab/internal/check"
	"fieldlab/sim/scene"
)

// pairCapacitance returns that of the scene's two electrodes.
func (l *lab) pairCapacitance() float64 {
	return check.Must(l.run.Capacitance(l.Context()))(l).Pair.Capacitance
}

func init() {
	maps.Copy(prefixed, map[string]float64{"pF": 1e-12, "nJ": 1e-9, "µN": 1e-6, "nN": 1e-9, "nC": 1e-9})
}

var turnedClaims = map[string]func(*lab){
	"ring-on-its-axis": func(l *lab) {
		l.says("318 V/m", l.strength(0), rounding)
		ey := l.field(scene.FieldY)
		l.says("7.07 cm", highest(0, 0.3, func(z float64) float64 { return ey.Value(pt(0, z)) }), 0.015)
	},
	"disc-on-its-axis": func(l *lab) {
		l.says("546 V/m", l.strength(0), rounding)
		l.says("84.3 V/m", l.strength(1), rounding)
		ey := l.field(scene.FieldY)
		l.says("799 V/m", 2*ey.Value(pt(0, 0.005))-ey.Value(pt(0, 0.01)), rounding)
		l.slide("a", 0.02)
		l.says("99.9 V/m", l.strength(1), 0.005)
	},
	"charged-ball": func(l *lab) {
		l.says("449 V/m", l.strength(0), rounding)
		l.says("53.9 nJ", l.report().Energy, rounding)
		l.says("225 V/m", l.strength(1), rounding)
		l.slide("a", 0.18)
		l.says("225 V/m", l.strength(1), rounding)
	},
	"spherical-capacitor": func(l *lab) {
		l.says("11.1 pF", l.pairCapacitance(), rounding)
		least := l.report().Conductors[0].PeakField
		l.says("4 kV/m", least, rounding)
		for _, radius := range []float64{0.04, 0.06} {
			l.slide("a", radius)
			check.Within(l, "the peak field either side", l.report().Conductors[0].PeakField, least*25/24, rounding)
		}
	},
	"metal-disc": func(l *lab) {
		l.says("7.08 pF", l.pairCapacitance(), rounding)
		l.slide("a", 0.05)
		l.says("7.08 pF", 2*l.pairCapacitance(), rounding)
	},
	"sphere-over-plane": func(l *lab) {
		l.says("7.46 pF", l.pairCapacitance(), rounding)
		l.says("13.4 µN", -l.report().Conductors[0].Force.Y, rounding)
		l.scene.Domain.Bottom = scene.Open
		l.start()
		l.says("5.56 pF", l.pairCapacitance(), rounding)
	},
	"charge-and-sphere": func(l *lab) {
		l.says("−0.5 nC", l.report().Conductors[0].Charge, rounding)
		l.says("200 nN", -l.report().Forces[0].Y, rounding)
		l.says("200 nN", l.report().Conductors[0].Force.Y, rounding)
	},
	"dielectric-sphere": func(l *lab) {
		l.says("500 V/m", l.strength(0), rounding)
		l.says("2 kV/m", l.strength(1), rounding)
	},
	"point-on-a-plane": func(l *lab) {
		e := math.Sqrt(8) / 3
		l.says("9.2 kV/m", 1000*e*e*e/((1-e*e)*(math.Atanh(e)-e)), rounding)
		l.says("9.2 kV/m", l.report().Conductors[0].PeakField, 0.01)
		l.slide("height", 0.04)
		check.Within(l, "on half of a sphere", l.report().Conductors[0].PeakField, 3000, rounding)
	},
}
