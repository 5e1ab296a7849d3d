package sim_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"

	"fieldlab/internal/check"
	"fieldlab/sim"
	"fieldlab/sim/scene"
)

// The closed form is checked against Gauss's law, integrated numerically from the centre.
func TestExactSolutionFollowsGaussLaw(t *testing.T) {
	f := potentialOf(t, electrostatics(t, `cells = 100`+centred), sim.Exact)
	centre := f.Value(pt(0, 0))
	check.Near(t, "φ(0)", centre, 0.4675600626, 1e-10)
	strength := func(r float64) float64 { return -math.Expm1(-r*r/0.005) / (2 * math.Pi * r) }
	for _, r := range []float64{0.01, 0.09, 0.1, 0.11, 0.2, 0.3, 0.45} {
		drop := quad.Fixed(strength, 0, r, 60, nil, 0)
		check.Near(t, fmt.Sprint("φ at ", r), f.Value(pt(r, 0)), centre-drop, 2e-15)
	}
}

func TestExactSolutionCanBeCancelled(t *testing.T) {
	run := start(t, electrostatics(t, `cells = 32`), sim.Exact)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := run.Field(ctx, scene.Potential)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
