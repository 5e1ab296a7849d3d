package sim_test

import (
	"context"
	"errors"
	"testing"

	"fieldlab/sim"
	"fieldlab/sim/scene"
)

func TestExactSideCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := start(t, electrostatics(t, `cells = 32`), sim.Exact).Field(ctx, scene.Potential); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
