package assets_test

import (
	"math"
	"regexp"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/check"
	"fieldlab/internal/devices"
	"fieldlab/internal/notebook"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// sweep carries out an experiment on the example, at so many of its values. No run may warn.
func (l *lab) sweep(e scene.Experiment, count int) notebook.Plot {
	l.Helper()
	vary := check.Must(notebook.ParseVariations(e.Vary, l.scene))(l)
	vary[0].Count = count
	needs := notebook.NeedsOf(l.scene, e)
	sweep := notebook.Sweep{Scene: needs.Viewing(l.scene), Engine: simulation.Engine{Device: devices.CPU}, Vary: vary}
	var table notebook.Table
	check.OK(l, notebook.Run(l.Context(), sweep, needs.AtEnd, func(k int, seen *notebook.Observation) error {
		if len(seen.Warnings) > 0 {
			l.Errorf("with %s it warns: %v", sweep.Setting(k), seen.Warnings)
		}
		table = check.Must(table.With(seen.Cells()))(l)
		return nil
	}))
	return check.Must(table.Plot(e))(l)
}

var statedAccuracy = regexp.MustCompile(`(?:, to|within) ([\d.]+)%`)

// follows fails unless the experiment's points are as near to its formula as the notes say.
func (l *lab) follows(count int) notebook.Plot {
	l.Helper()
	stated := statedAccuracy.FindStringSubmatch(l.scene.Notes)
	if stated == nil {
		l.Fatal("the notes state no accuracy")
	}
	plot := l.sweep(l.scene.Experiment, count)
	share, _ := plot.Deviation()
	check.Near(l, "the deviation in percent", 100*share, 0, check.Must(strconv.ParseFloat(stated[1], 64))(l))
	return plot
}

func (l *lab) hasExponent(plot notebook.Plot, want, tolerance float64) {
	l.Helper()
	plot.Fit = notebook.Power
	check.Near(l, "the exponent", plot.Fits()[0].B.Value, want, tolerance)
}

func (l *lab) set(name string, value float64) {
	l.scene = check.Must(l.scene.WithValues(map[string]float64{name: value}))(l)
}

// plotted returns the values along a plot's y axis.
func plotted(plot notebook.Plot) []float64 { return plot.Table.Numbers(plot.Y).Columns[0] }

// reading returns a column, or a formula of columns, at one value of a parameter.
func (l *lab) reading(text, parameter, value string) float64 {
	l.Helper()
	e := scene.Experiment{Vary: []string{parameter + "=" + value + ":" + value + ":1"}, Read: []string{text}}
	return plotted(l.sweep(e, 1))[0]
}

var experimentClaims = map[string]func(*lab){
	"force-and-distance":  func(l *lab) { l.hasExponent(l.follows(4), -1, 1e-4) },
	"dipole-and-distance": func(l *lab) { l.hasExponent(l.follows(4), -2, 0.02) },
	"capacitance-and-gap": func(l *lab) {
		l.scene.Experiment.Formula += "+ fringe"
		narrowest := plotted(l.follows(2))[0]
		check.Near(l, "what the fringe adds", narrowest/(l.scene.Permittivity*0.6/0.02), 1.07, 0.005)
	},
	"coax-and-radii": func(l *lab) {
		l.follows(3)
		check.Within(l, "the impedance at b/a = 2.30", l.reading("impedance", "a", "0.45/2.30"), 50, 2e-3)
	},
	"wires-attract": func(l *lab) {
		l.follows(3)
		l.scene.Experiment.Vary = []string{"volts"}
		l.hasExponent(l.follows(2), 2, 1e-6)
	},
	"slab-in-a-capacitor": func(l *lab) { l.follows(4) },
	"field-in-a-rod": func(l *lab) {
		l.follows(2)
		l.set("radius", 0.3)
		l.follows(2)
	},
	"depth-of-a-slot": func(l *lab) {
		l.follows(4)
		l.set("a", 0.3)
		l.follows(2)
	},
	"spreading-ripples":      func(l *lab) { l.hasExponent(l.follows(2), -0.5, 0.005) },
	"fringes-and-wavelength": func(l *lab) { l.follows(2) },
	"phononic-crystal": func(l *lab) {
		passed := plotted(l.follows(5))
		check.Near(l, "the frequency that is stopped best, in Hz", float64(1+floats.MinIdx(passed)), 3, 0)
		l.set("slow", 0.9)
		check.Near(l, "what faster layers let through", l.reading("beyond.amplitude", "f", "3"), 1, 0.1)
	},
	"pitch-and-size": func(l *lab) {
		l.hasExponent(l.follows(2), -1, 1e-3)
		l.says("1.593", l.reading("mode2.frequency/mode1.frequency", "a", "0.3"), 1e-3)
	},
	"pitch-and-shape": func(l *lab) {
		pitches := plotted(l.follows(3))
		l.says("1.18 Hz", pitches[1], 2e-3)
		check.Near(l, "the deepest note", math.Min(pitches[0], pitches[2])/pitches[1], 1.2, 0.01)
	},
}
