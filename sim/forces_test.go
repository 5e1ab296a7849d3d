package sim_test

import (
	"math"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim"
)

func TestForceAndEnergyOfADipole(t *testing.T) {
	const eulerGamma = 0.57721566490153286
	s := parse(t, `
		physics = "electrostatics"
		domain.cells = 256
		charge = [
			{ at = [-0.1, 0], q = 1e-9, sigma = 0.02 },
			{ at = [0.1, 0], q = -1e-9, sigma = 0.02 },
		]`)
	strength := 1e-18 / (2 * math.Pi * s.Permittivity) // q²/2πε
	check.EachDevice(t, func(t *testing.T, device string) {
		r := reportOf(t, s, device)
		check.Within(t, "force", r.Forces[0].X, strength/0.2, 1e-9)
		check.Within(t, "force", r.Forces[1].X, -8.98755e-8, 1e-6)
		check.Near(t, "sideways", r.Forces[0].Y, 0, 1e-20)
		check.Within(t, "energy", r.Energy, strength*(math.Log(0.2/0.04)+eulerGamma/2), 1e-9)
	})
}

func TestAppliedFieldPushesACharge(t *testing.T) {
	s := electrostatics(t, `cells = 100`+centred)
	s.AppliedField = pt(3, -2)
	check.EachDevice(t, func(t *testing.T, device string) {
		force := reportOf(t, s, device).Forces[0]
		check.Near(t, "force", force.Sub(s.AppliedField).Norm(), 0, 1e-12)
		wantSameField(t, "potential", potentialOf(t, s, device), potentialOf(t, s, sim.Exact), 1e-12)
	})
}
