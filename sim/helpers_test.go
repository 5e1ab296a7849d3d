package sim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"fieldlab/internal/check"
	"fieldlab/sim"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }

// parse reads a scene in which a semicolon ends a line.
func parse(t *testing.T, format string, values ...any) scene.Scene {
	t.Helper()
	return check.Must(scene.Decode(strings.NewReader(strings.ReplaceAll(fmt.Sprintf(format, values...), ";", "\n"))))(t)
}

// electrostatics returns a scene with ε = 1. Its text goes on in the table [domain].
func electrostatics(t *testing.T, format string, values ...any) scene.Scene {
	t.Helper()
	return parse(t, `physics = "electrostatics"; electrostatics.permittivity = 1; [domain];`+format, values...)
}

func membrane(t *testing.T, format string, values ...any) scene.Scene {
	t.Helper()
	return parse(t, `physics = "membrane"; [domain];`+format, values...)
}

func startIn(t *testing.T, s scene.Scene, device string, p field.Precision) *sim.Simulation {
	t.Helper()
	run := check.Must(sim.Start(t.Context(), s, sim.Side{Device: device, Precision: p}))(t)
	t.Cleanup(run.Close)
	return run
}

func start(t *testing.T, s scene.Scene, device string) *sim.Simulation {
	t.Helper()
	return startIn(t, s, device, field.Float64)
}

func get(t *testing.T, run *sim.Simulation, name string) *field.Field {
	t.Helper()
	return check.Must(run.Field(t.Context(), name))(t)
}

func measure(t *testing.T, run *sim.Simulation) sim.Report {
	t.Helper()
	return check.Must(run.Measure(t.Context()))(t)
}

// runTo advances to a time, and returns what the view shows then.
func runTo(t *testing.T, run *sim.Simulation, time float64) *field.Field {
	t.Helper()
	last := int(time/run.TimeStep() + 0.5)
	run.Plan(last, true)
	check.OK(t, run.Advance(t.Context(), last-run.Step()))
	return get(t, run, run.Scene().View.Field)
}

func peak(values []float64) float64 {
	if r := field.RangeOf(values); r.NonFinite == 0 {
		return r.Peak()
	}
	return slices.Max(values) - slices.Min(values) // not finite either
}

func wantWarning(t *testing.T, run *sim.Simulation, words ...string) {
	t.Helper()
	for _, warning := range run.Warnings() {
		if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(warning, word) }) {
			return
		}
	}
	t.Errorf("no warning has the words %q among %q", words, run.Warnings())
}

func wantNoWarning(t *testing.T, run *sim.Simulation) {
	t.Helper()
	if len(run.Warnings()) > 0 {
		t.Errorf("unexpected warnings: %q", run.Warnings())
	}
}
