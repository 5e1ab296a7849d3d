package assets_test

import (
	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/check"
	"fieldlab/sim/scene"
)

// rounding allows for a number that is stated to three digits.
const rounding = 4e-3

var electrostaticClaims = map[string]func(*lab){
	"playground": func(l *lab) {
		l.says("5.17 V", l.report().Conductors[0].Potential, rounding)
		centre := scene.All[*scene.Conductor](l.scene)[0].Shape.(*scene.Circle).At
		l.scene = l.scene.Remove(0).Add(&scene.Probe{At: centre})
		l.start()
		l.says("5.17 V", l.potential(0), rounding)
	},
	"line-charge": func(l *lab) {
		l.says("180 V/m", l.strength(0), rounding)
		l.says("89.9 V/m", l.strength(1), rounding)
	},
	"dipole": func(l *lab) { l.says("59.9 nN/m", l.report().Forces[0].X, rounding) },
	"like-charges": func(l *lab) {
		null := lowest(-0.25, 0.25, alongX(l.field(scene.Strength)))
		l.says("20 cm", null-scene.All[*scene.Charge](l.scene)[0].At.X, 0.01)
		check.Near(l, "the probe", l.probe(0).X, null, 0.002)
	},
	"quadrupole": func(l *lab) {
		l.says("9.18 V", l.potential(0), rounding)
		l.says("2.25 V", l.potential(1), rounding)
	},
	"gauss-law": func(l *lab) {
		loops := l.report().Loops
		l.says("2 nC/m", loops[0].Flux, 1e-3)
		l.says("1 nC/m", loops[1].Flux, 1e-3)
		l.small("the empty loop", loops[2].Flux, loops[1].Flux, 1e-3)
	},
	"charged-sheet": func(l *lab) {
		l.says("56.5 V/m", l.strength(0), 0.005)
		l.says("56.5 V/m", l.strength(1), rounding)
	},
	"lattice": func(l *lab) { l.says("189 V/m", l.strength(0), rounding) },
	"crystal-spectrum": func(l *lab) {
		spectrum := check.Must(l.run.Shown(l.Context(), 0))(l)
		l.says("126 rad/m", highest(60, 190, alongX(spectrum)), 0.02)
	},
	"potential-landscape": func(l *lab) { l.says("36.3 V", l.potential(0), rounding) },

	"image-charge": func(l *lab) {
		l.says("93.5 nN/m", -l.report().Forces[0].Y, rounding)
		q := scene.All[*scene.Charge](l.scene)[0]
		l.says("93.5 nN/m", -q.Q*l.byElements(800).field(q.At).Y, rounding)
		l.scene.Objects = []scene.Object{q, &scene.Charge{At: pt(q.At.X, -q.At.Y), Q: -q.Q, Sigma: q.Sigma}}
		l.start()
		l.says("89.9 nN/m", -l.report().Forces[0].Y, rounding)
	},
	"image-in-cylinder": func(l *lab) { l.says("79.9 nN/m", -l.report().Forces[0].X, rounding) },
	"capacitor": func(l *lab) {
		l.says("100 V/m", l.strength(0), rounding)
		l.says("47.1 pF/m", l.capacitance(), rounding)
		upper := l.byElements(400).charges[:400]
		l.says("47.1 pF/m", floats.Sum(upper)*l.scene.Permittivity/16, rounding)
		l.scene.Domain = l.scene.Domain.WithSides(scene.Insulating) // sides at the ends of the plates leave no fringe
		l.scene.Domain.Min.X = -0.3
		l.scene.Domain.Max.X = 0.3
		l.scene.Domain.Cells = 60
		l.start()
		l.says("33.2 pF/m", l.capacitance(), rounding)
	},
	"coax": func(l *lab) {
		l.says("40.1 pF/m", l.capacitance(), rounding)
		l.says("5 V", l.potential(0), 1e-3)
	},
	"two-wires": func(l *lab) { l.says("15.8 pF/m", l.capacitance(), rounding) },
	"conducting-cylinder": func(l *lab) {
		l.says("125 V/m", l.strength(0), rounding)
		l.says("75 V/m", l.strength(1), rounding)
	},
	"faraday-cage": func(l *lab) {
		l.says("3.2 V/m", l.strength(0), 0.03)
		l.says("3.2 V/m", l.byElements(64).field(l.probe(0)).Add(l.scene.AppliedField).Norm(), 0.05/3.2)
	},
	"lightning-rod": func(l *lab) {
		l.says("4.8 kV/m", l.strength(0), 0.05/4.8)
		l.says("0.16 kV/m", l.strength(1), 0.03)
		rod, uniform := l.rodByElements()
		l.says("4.8 kV/m", rod.field(l.probe(0)).Add(uniform).Norm(), 0.05/4.8)
		l.says("0.16 kV/m", rod.field(l.probe(1)).Add(uniform).Norm(), 0.005/0.16)
	},
	"dielectric-cylinder": func(l *lab) { l.says("40 V/m", l.strength(0), 0.01) },
	"layered-capacitor": func(l *lab) {
		l.says("320 V/m", l.strength(0), 1e-3)
		l.says("80 V/m", l.strength(1), 1e-3)
	},
}
