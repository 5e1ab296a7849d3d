package assets_test

import (
	"math"
	"strings"

	"fieldlab/internal/check"
	"fieldlab/internal/units"
	"fieldlab/sim/scene"
)

// coulomb is 1/4πε₀.
const coulomb = 8.9875517862e9

var pointClaims = map[string]func(*lab){
	"coulombs-law": func(l *lab) {
		forces := l.report().Forces
		l.says("449 nN", forces[1].X, rounding)
		check.Within(l, "the other force", forces[0].X, -forces[1].X, 1e-13)
		l.slide("r", 0.4)
		l.says("112 nN", l.report().Forces[1].X, rounding)
		l.hasExponent(l.follows(4), -2, 1e-10)
	},
	"superposition": func(l *lab) {
		l.says("173 V/m", l.report().Probes[0].Field.X, rounding)
		l.small("the upward part", l.report().Probes[0].Field.Y, l.strength(0), 1e-13)
		l.slide("q", 0)
		l.says("144 V/m", l.strength(0), rounding)
	},
	"dipole-far-field": func(l *lab) {
		l.says("45.2 V/m", l.strength(0), rounding)
		l.says("5.62 V/m", l.strength(1), rounding)
		l.says("2.81 V/m", l.strength(2), rounding)
		check.Within(l, "the law", l.strength(1), 2*coulomb*2e-11/(0.4*0.4*0.4), 2e-3)
		l.slide("d", 0.04)
		check.Within(l, "twice as far apart", l.strength(1), 2*5.62, 0.01)
	},
	"charged-rod": func(l *lab) {
		l.says("804 V/m", l.strength(0), rounding)
		check.Within(l, "the law", l.strength(0), coulomb*2e-9/(0.1*math.Hypot(0.1, 0.2)), 1e-6)
		l.slide("length", 0.02)
		l.says("1.8 kV/m", l.strength(0), 0.01)
	},
	"charged-arc": func(l *lab) {
		l.says("143 V/m", l.report().Probes[0].Field.X, rounding)
		for _, angle := range []float64{10, 180, 360} {
			l.slide("angle", angle)
			l.says("44.9 V", l.potential(0), rounding)
			want := 2 * coulomb * 1e-9 * math.Sin(angle*degree/2) / (0.04 * angle * degree)
			check.Near(l, "the law", l.strength(0), want, 1e-4)
		}
	},
	"gauss-sphere": func(l *lab) {
		l.says("2 nC", l.report().Loops[0].Flux, 1e-12)
		l.slide("radius", 0.35)
		l.says("3 nC", l.report().Loops[0].Flux, 1e-12)
	},
	"salt-crystal": func(l *lab) {
		const electron, madelung = 1.602176634e-19, 1.6155426
		r := l.report()
		stated, _, _ := strings.Cut(r.EnergyNote, " between")
		between := check.Must(units.Parse(stated, "J"))(l)
		l.says("−64.05 aJ", between/1e-18, rounding)
		l.says("−4.00 eV", between/100, rounding)
		l.says("−4.12 eV", -madelung*coulomb*electron*electron/2.82e-10/2, rounding)
		corner := scene.All[*scene.Charge](l.scene)[0].At
		check.Within(l, "the pull on a corner", r.Forces[0].Dot(corner), -r.Forces[0].Norm()*corner.Norm(), 1e-9)
	},
}
