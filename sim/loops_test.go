package sim_test

import (
	"math"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim"
)

func wantEnclosed(t *testing.T, what string, got sim.LoopReading, want, tolerance float64) {
	t.Helper()
	check.Near(t, "flux through "+what, got.Flux, want, tolerance)
	check.Near(t, "charge in "+what, got.Enclosed, want, tolerance)
}

func wantOnlyWarning(t *testing.T, r sim.Report, start string) {
	t.Helper()
	if len(r.Warnings) != 1 || !strings.HasPrefix(r.Warnings[0], start) {
		t.Errorf("got the warnings %q, want one that starts with %q", r.Warnings, start)
	}
}

func TestGaussLoops(t *testing.T) {
	open := electrostatics(t, `
		cells = 256
		[[loop]]
		circle = { at = [0, 0], radius = 0.05 }
		[[loop]]
		circle = { at = [0, 0], radius = 0.1 }
		[[loop]]
		circle = { at = [0, 0], radius = 0.15 }
		[[loop]]
		rect = { from = [2, -2], to = [0, 2] }`+centred)
	periodic := electrostatics(t, `
		cells = 256
		boundary = "periodic"
		[[loop]]
		circle = { at = [0, 0], radius = 0.25 }`+centred)
	check.EachDevice(t, func(t *testing.T, device string) {
		loops := reportOf(t, open, device).Loops
		wantEnclosed(t, "σ", loops[0], 1-math.Exp(-0.5), 1e-3)
		wantEnclosed(t, "2σ", loops[1], 1-math.Exp(-2), 1e-3)
		wantEnclosed(t, "3σ", loops[2], 1-math.Exp(-4.5), 1e-3)
		wantEnclosed(t, "half the plane", loops[3], 0.5, 1e-3)
		check.Near(t, "less the background", reportOf(t, periodic, device).Loops[0].Flux, 1-math.Pi/16, 1e-3)
	})
}

func TestLoopsOfAnySizeAndShape(t *testing.T) {
	const twoCharges = `
		cells = 256
		boundary = %q
		[[charge]]
		at = [-0.25, 0]
		q = 1
		sigma = 0.025
		[[charge]]
		at = [0.25, 0]
		q = 2
		sigma = 0.025
		[[loop]]
		%s
		outside = %t`
	loops := []struct {
		shape   string
		outside bool
		charge  float64
	}{
		{`circle = { at = [0, 0], radius = 1e99 }`, false, 3},
		{`circle = { at = [0, 0], radius = 1e99 }`, true, 0},
		{`circle = { at = [9, 9], radius = 1 }`, false, 0},
		{`circle = { at = [-0.25, 0], radius = 0.2 }`, true, 2},
		{`circle = { at = [6000.25, 8000], radius = 10000 }`, false, 1}, // whose edge halves a charge
		{`rect = { from = [-1e99, -1e99], to = [0.25, 1e99] }`, false, 2},
		{`polygon = [[-1e6, -1e6], [1e6, 1e6], [-1e6, 1e6]]`, false, 1},
		{`polygon = [[-0.45, -0.4], [0.45, 0.4], [0.45, -0.4], [-0.45, 0.4]]`, false, 3},   // a bow tie
		{`path = { points = [[-1, 0], [0.45, 0], [-0.45, 0.01]], width = 0.3 }`, false, 3}, // which overlaps itself
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, loop := range loops {
			for _, boundary := range []string{"open", "grounded"} {
				r := reportOf(t, electrostatics(t, twoCharges, boundary, loop.shape, loop.outside), device)
				wantEnclosed(t, loop.shape, r.Loops[0], loop.charge, 2e-3)
				warns := len(r.Warnings) > 0
				if warns != strings.Contains(loop.shape, "1e99") {
					t.Errorf("%s has the warnings %q", loop.shape, r.Warnings)
				}
			}
		}
	})
}

func TestLoopsCrossAPeriodicSide(t *testing.T) {
	s := electrostatics(t, `
		cells = 256
		boundary = "periodic"
		[[charge]]
		at = [0.5, 0.5]
		q = 1
		sigma = 0.025
		[[charge]]
		at = [0, 0]
		q = -1
		sigma = 0.025
		[[loop]]
		circle = { at = [0.5, -0.5], radius = 0.2 }
		[[loop]]
		circle = { at = [0.5, 0.5], radius = 0.2 }
		outside = true
		[[loop]]
		circle = { at = [7, -3], radius = 0.2 }
		[[loop]]
		rect = { from = [-9, -0.2], to = [9, 0.2] }`)
	r := reportOf(t, s, "cpu")
	wantEnclosed(t, "a corner", r.Loops[0], 1, 1e-3)
	wantEnclosed(t, "all but a corner", r.Loops[1], -1, 1e-3)
	wantEnclosed(t, "a far copy", r.Loops[2], -1, 1e-3)
	wantEnclosed(t, "a long strip", r.Loops[3], -1, 1e-3)
	wantOnlyWarning(t, r, "loop 4 is longer")
}

func TestLoopsRoundConductorsThatLeaveTheDomain(t *testing.T) {
	const plates = `
		cells = 64
		boundary = %q
		[[conductor]]
		rect = { from = [-2, -2], to = [-0.25, 2] }
		potential = 1
		[[conductor]]
		rect = { from = [0.25, -2], to = [2, 2] }
		potential = 0
		[[loop]]
		rect = { from = [-1, -1], to = [0, 1] }
		[[loop]]
		circle = { at = [-0.25, 0], radius = 0.1 }`
	r := reportOf(t, electrostatics(t, plates, "insulating"), "cpu")
	wantEnclosed(t, "a whole plate", r.Loops[0], 2, 1e-6)
	if !math.IsNaN(r.Loops[1].Enclosed) || len(r.Warnings) > 0 {
		t.Errorf("a loop through a plate encloses %g, with the warnings %q", r.Loops[1].Enclosed, r.Warnings)
	}
	wantOnlyWarning(t, reportOf(t, electrostatics(t, plates, "open"), "cpu"), "loop 1 follows the edge")
}
