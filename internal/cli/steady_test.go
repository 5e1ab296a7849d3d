package cli

import (
	"testing"

	"fieldlab/internal/check"
)

// planeWave has the amplitude 2, and is an eighth of a period late at its probe.
const planeWave = `physics = "membrane"
[domain]
cells = 160
y = [0, 0.05]
boundary = { left = "absorbing", right = "absorbing", bottom = "periodic", top = "periodic" }
[[source]]
from = [-0.4, 0]
to = [-0.4, 0.05]
frequency = 2
amplitude = 2
[[probe]]
at = [0.1625, 0.02]
`

func TestAmplitudeAndPhaseRunUntilTheyHaveSettled(t *testing.T) {
	t.Chdir(t.TempDir())
	create(t, "plane.toml", planeWave)
	check.EachDevice(t, func(t *testing.T, device string) {
		line := "run plane.toml --device " + device
		amplitude := ask(t, line+" --field amplitude -o a.npy -o a.png --probes a.csv")
		amplitude.has("warnings=[]", "unit=m")
		amplitude.near("probes.0.value", 2, 4e-3)
		amplitude.near("probes.0.phase", -45, 0.2)
		phase := ask(t, line+" --field phase -o p.vti -o p.svg")
		phase.has("warnings=[]", "unit=°")
		phase.near("probes.0.value", -45, 0.2)
		phase.near("probes.0.amplitude", 2, 4e-3)
		wantIn(t, succeed(t, line+" --field phase"), "probe 1: amplitude 2.00", "phase -45")
		ask(t, line+" --field amplitude --time 1").warns("has not settled")
		ask(t, line+" --field phase --spectrum").has("spectrum=true")

		diff := "diff plane.toml --field amplitude --b " + device
		ask(t, diff+" --a cpu").has("identical=true")
		ask(t, diff+" --a a.npy").has("identical=true")
	})
}

func TestErrorOfAPhaseIsTakenTheShortWayRound(t *testing.T) {
	t.Chdir(t.TempDir())
	create(t, "plane.toml", planeWave+"[[probe]]\nat = [0.3499, 0.02]")
	r := ask(t, "run plane.toml --field phase --error")
	r.near("extrapolated.probes.0.phase", -45, 0.03)
	r.near("extrapolated.probes.1.value", -179.928, 0.03)
	r.near("error.probes.1.phase", 0.15, 0.15)
}

func TestSteadyStateNeedsOneFrequency(t *testing.T) {
	amongSamples(t)
	wantRefusals(t, map[string]string{
		"run beats --field amplitude": "give all sources one frequency",
		"run doppler --field phase":   "source 1 moves",
		"run pluck --field amplitude": "no source",
	})
}
