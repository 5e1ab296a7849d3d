package sim_test

import (
	"fmt"
	"math"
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

// Objects that many scenes share.
const (
	centred = `
		[[charge]]
		at = [0, 0]
		q = 1
		sigma = 0.05`
	plucked = `
		[[pluck]]
		at = [0.1, -0.05]
		amplitude = 1
		sigma = 0.04`
)

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }

// polar returns the point at a distance from the origin, and an angle in degrees.
func polar(r, degrees float64) field.Point {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return pt(r*cos, r*sin)
}

// parse reads the text of a scene, with values filled in.
func parse(t *testing.T, format string, values ...any) scene.Scene {
	t.Helper()
	text := fmt.Sprintf(format, values...)
	return check.Must(scene.Decode(strings.NewReader(text)))(t)
}

// electrostatics returns a scene with ε = 1. Its text starts in the table [domain].
func electrostatics(t *testing.T, format string, values ...any) scene.Scene {
	t.Helper()
	return parse(t, `
		physics = "electrostatics"
		[electrostatics]
		permittivity = 1
		[domain]
		`+format, values...)
}

// membrane returns a scene whose text starts in the table [domain].
func membrane(t *testing.T, format string, values ...any) scene.Scene {
	t.Helper()
	return parse(t, `
		physics = "membrane"
		[domain]
		`+format, values...)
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

func potentialOf(t *testing.T, s scene.Scene, device string) *field.Field {
	t.Helper()
	return get(t, start(t, s, device), scene.Potential)
}

func measure(t *testing.T, run *sim.Simulation) sim.Report {
	t.Helper()
	return check.Must(run.Measure(t.Context()))(t)
}

func reportOf(t *testing.T, s scene.Scene, device string) sim.Report {
	t.Helper()
	return measure(t, start(t, s, device))
}

// runTo advances to a time, and returns what the view shows then.
func runTo(t *testing.T, run *sim.Simulation, time float64) *field.Field {
	t.Helper()
	last := int(time/run.TimeStep() + 0.5)
	run.Plan(last, true)
	check.OK(t, run.Advance(t.Context(), last-run.Step()))
	return get(t, run, run.Scene().View.Field)
}

// peak returns the largest magnitude, or NaN if a value is not finite.
func peak(values []float64) float64 {
	r := field.RangeOf(values)
	if r.NonFinite > 0 {
		return math.NaN()
	}
	return r.Peak()
}

// wantSameField fails unless two fields agree, to a tolerance relative to the peak of the second.
func wantSameField(t *testing.T, what string, got, want *field.Field, tolerance float64) {
	t.Helper()
	check.Near(t, what, check.Error(got.Values, want.Values), 0, tolerance)
}

func wantWarning(t *testing.T, run *sim.Simulation, words ...string) {
	t.Helper()
	for _, warning := range run.Warnings() {
		missing := func(word string) bool { return !strings.Contains(warning, word) }
		if !slices.ContainsFunc(words, missing) {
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
