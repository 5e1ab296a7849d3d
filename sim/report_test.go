package sim_test

import (
	"math"
	"strings"
	"testing"

	"fieldlab/internal/check"
)

func TestLoopsOfAnySizeAndShape(t *testing.T) {
	const charges = `; [[charge]]; at = [-0.25, 0]; q = 1; sigma = 0.025; [[charge]]; at = [0.25, 0]; q = 2; sigma = 0.025`
	check.EachDevice(t, func(t *testing.T, device string) {
		for shape, want := range map[string]float64{
			`circle = { at = [0, 0], radius = 1e99 }`:                              3,
			`circle = { at = [0, 0], radius = 1e99 }; outside = true`:              0,
			`circle = { at = [9, 9], radius = 1 }`:                                 0,
			`circle = { at = [-0.25, 0], radius = 0.2 }; outside = true`:           2,
			`circle = { at = [6000.25, 8000], radius = 10000 }`:                    1, // whose edge halves a charge
			`rect = { from = [-1e99, -1e99], to = [0.25, 1e99] }`:                  2,
			`polygon = [[-1e6, -1e6], [1e6, 1e6], [-1e6, 1e6]]`:                    1,
			`polygon = [[-0.45, -0.4], [0.45, 0.4], [0.45, -0.4], [-0.45, 0.4]]`:   3, // a bow tie
			`path = { points = [[-1, 0], [0.45, 0], [-0.45, 0.01]], width = 0.3 }`: 3, // which overlaps itself
		} {
			for _, boundary := range []string{"open", "grounded"} {
				r := measure(t, start(t, electrostatics(t, `cells = 256; boundary = %q`+charges+`; [[loop]]; %s`, boundary, shape), device))
				check.Near(t, "flux through "+shape, r.Loops[0].Flux, want, 2e-3)
				check.Near(t, "charge in "+shape, r.Loops[0].Enclosed, want, 2e-3)
				if (r.Warnings != nil) != strings.Contains(shape, "1e99") {
					t.Errorf("%s has the warnings %q", shape, r.Warnings)
				}
			}
		}
	})
}

func TestLoopsCrossAPeriodicSide(t *testing.T) {
	r := measure(t, start(t, electrostatics(t, `cells = 256; boundary = "periodic"
		[[charge]]; at = [0.5, 0.5]; q = 1; sigma = 0.025; [[charge]]; at = [0, 0]; q = -1; sigma = 0.025
		[[loop]]; circle = { at = [0.5, -0.5], radius = 0.2 }; [[loop]]; circle = { at = [0.5, 0.5], radius = 0.2 }; outside = true
		[[loop]]; circle = { at = [7, -3], radius = 0.2 }; [[loop]]; rect = { from = [-9, -0.2], to = [9, 0.2] }`), "cpu"))
	for k, want := range []float64{1, -1, -1, -1} {
		check.Near(t, "flux", r.Loops[k].Flux, want, 1e-3)
		check.Near(t, "enclosed", r.Loops[k].Enclosed, want, 1e-3)
	}
	if len(r.Warnings) != 1 || !strings.HasPrefix(r.Warnings[0], "loop 4 is longer") {
		t.Errorf("got the warnings %q", r.Warnings)
	}
}

func TestLoopsRoundConductorsThatLeaveTheDomain(t *testing.T) {
	const plates = `; [[conductor]]; rect = { from = [-2, -2], to = [-0.25, 2] }; potential = 1; [[conductor]]; rect = { from = [0.25, -2], to = [2, 2] }; potential = 0
		[[loop]]; rect = { from = [-1, -1], to = [0, 1] }; [[loop]]; circle = { at = [-0.25, 0], radius = 0.1 }`
	r := measure(t, start(t, electrostatics(t, `cells = 64; boundary = "insulating"`+plates), "cpu"))
	check.Near(t, "flux", r.Loops[0].Flux, 2, 1e-6)
	check.Near(t, "enclosed", r.Loops[0].Enclosed, 2, 1e-6)
	if !math.IsNaN(r.Loops[1].Enclosed) || r.Warnings != nil {
		t.Errorf("a loop through a plate encloses %g, with the warnings %q", r.Loops[1].Enclosed, r.Warnings)
	}
	r = measure(t, start(t, electrostatics(t, `cells = 64`+plates), "cpu"))
	if len(r.Warnings) != 1 || !strings.HasPrefix(r.Warnings[0], "loop 1 follows the edge") {
		t.Errorf("in open space, got the warnings %q", r.Warnings)
	}
}

func TestCapacitanceOfAConductorThatTouchesTheGroundIsQualified(t *testing.T) {
	for bottom, touches := range map[float64]bool{-0.5: true, -0.2: false} {
		run := start(t, electrostatics(t, `cells = 32; boundary = "grounded"; [[conductor]]; rect = { from = [0, %g], to = [0.2, 0] }; potential = 0`, bottom), "cpu")
		if c := check.Must(run.Capacitance(t.Context()))(t); strings.Contains(c.Reference, "depend on the grid") != touches {
			t.Errorf("from y = %g, the reference is %q", bottom, c.Reference)
		}
	}
}
