package membrane_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// parse returns a membrane whose text starts in the table [domain], with a view of some field.
func parse(t *testing.T, shown, format string, values ...any) scene.Scene {
	t.Helper()
	text := "physics = 'membrane'\n[domain]\n" + fmt.Sprintf(format, values...)
	s := check.Must(scene.Decode(strings.NewReader(text)))(t)
	s.View.Field = shown
	return s
}

func startIn(t *testing.T, s scene.Scene, device string, p field.Precision) *simulation.Simulation {
	t.Helper()
	run := check.Must(simulation.Start(t.Context(), s, simulation.Engine{Device: device, Precision: p}))(t)
	t.Cleanup(run.Close)
	return run
}

func start(t *testing.T, s scene.Scene, device string) *simulation.Simulation {
	t.Helper()
	return startIn(t, s, device, field.Float64)
}

// settle fails unless a scene settles without a warning.
func settle(t *testing.T, s scene.Scene, device string) *simulation.Simulation {
	t.Helper()
	run := start(t, s, device)
	check.OK(t, run.Settle(t.Context(), nil))
	if len(run.Warnings()) > 0 {
		t.Errorf("unexpected warnings: %v", run.Warnings())
	}
	return run
}

func get(t *testing.T, run *simulation.Simulation, name string) *field.Field {
	t.Helper()
	return check.Must(run.Field(t.Context(), name))(t)
}

func phasors(t *testing.T, run *simulation.Simulation) []frame.Phasor {
	t.Helper()
	return check.Must(run.Measure(t.Context()))(t).Phasors
}

func complexOf(p frame.Phasor) complex128 { return cmplx.Rect(p.Amplitude, p.Phase*math.Pi/180) }

// wantPhasor fails unless a phasor is within a share of a complex amplitude.
func wantPhasor(t *testing.T, what string, got frame.Phasor, want complex128, share float64) {
	t.Helper()
	what = fmt.Sprintf("%s, %v against %v", what, got, frame.PhasorOf(want, 0))
	check.Near(t, what, cmplx.Abs(complexOf(got)/want-1), 0, share)
}

func wantWords(t *testing.T, said any, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(fmt.Sprint(said), word) {
			t.Errorf("%q is missing from %q", word, fmt.Sprint(said))
		}
	}
}
