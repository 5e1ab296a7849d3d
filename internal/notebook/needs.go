package notebook

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/physics"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// Needs is the readings that take work of their own, and so are made only on request.
type Needs struct {
	Capacitance bool
	Steady      bool // the amplitude or the phase at a probe
	Modes       int  // how many of the lowest
}

var (
	ofCapacitance = regexp.MustCompile(`^(capacitance(_\d+_\d+)?|impedance|effective_permittivity)$`)
	ofSteady      = regexp.MustCompile(`\.(amplitude|phase)$`)
	ofMode        = regexp.MustCompile(`^mode(\d+)\.frequency$`)
)

// NeedsOf returns what it takes to have the columns that an experiment on a scene names.
func NeedsOf(s scene.Scene, e scene.Experiment) Needs {
	var needs Needs
	settles := slices.Contains(scene.Quantities(s.Physics), scene.Amplitude)
	for _, name := range namesIn(e) {
		if slices.ContainsFunc(s.Parameters, func(p scene.Parameter) bool { return p.Name == name }) {
			continue
		}
		name = strings.ToLower(name)
		needs.Capacitance = needs.Capacitance || ofCapacitance.MatchString(name)
		needs.Steady = needs.Steady || settles && ofSteady.MatchString(name)
		parts := ofMode.FindStringSubmatch(name)
		if parts != nil && hasModes(s) {
			number, _ := strconv.Atoi(parts[1]) // one that is too large becomes the largest, which is refused
			needs.Modes = max(needs.Modes, number)
		}
	}
	return needs
}

// Viewing returns a scene with a view in which the needs can be met.
func (n Needs) Viewing(s scene.Scene) scene.Scene {
	if n.Steady && !simulation.ShowsSteady(s) {
		s.View.Field = scene.Amplitude
	}
	return s
}

// namesIn returns the columns that an experiment names, alone or in formulas. Those that cannot be read are left out.
func namesIn(e scene.Experiment) []string {
	var names []string
	for _, text := range append([]string{e.X, e.Formula}, e.Read...) {
		if f, err := parseExpression(text); err == nil {
			names = append(names, f.names()...)
		}
	}
	return names
}

func hasModes(s scene.Scene) bool { return physics.Of(s.Physics).Has(new(scene.Eigenmode).Kind()) }

// OnRequest returns the usual columns that a scene may have only if they are asked for.
func OnRequest(s scene.Scene) []Column {
	const offeredModes = 6
	var columns []Column
	if len(scene.All[*scene.Conductor](s)) > 0 {
		for _, name := range []string{"capacitance", "impedance", "effective_permittivity"} {
			label := capitalised(strings.ReplaceAll(name, "_", " "))
			columns = append(columns, Column{Name: name, Label: label, Source: Measured})
		}
	}
	if !hasModes(s) {
		return columns
	}
	for k := range offeredModes {
		mode := numberedSubject("mode", k)
		label := "Frequency, " + mode.label
		columns = append(columns, Column{Name: mode.numbered + ".frequency", Label: label, Source: Measured})
	}
	return columns
}
