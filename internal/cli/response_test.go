package cli

import (
	"testing"

	"fieldlab/internal/check"
)

func TestResponseOfAPlaneWaveIsADelay(t *testing.T) {
	t.Chdir(t.TempDir())
	create(t, "plane.toml", planeWave)
	check.EachDevice(t, func(t *testing.T, device string) {
		line := "response plane.toml --from 0.5 --to 2 --points 4 --device " + device
		r := ask(t, line+" -o r.csv -o r.svg")
		r.has("frequencies=[0.5 1 1.5 2]", "broadband=true", "warnings=[]")
		r.near("probes.0.amplitude.1", 2, 2e-3)
		r.near("probes.0.phase.0", -101.25, 0.05)
		r.near("probes.0.phase.3", -45, 0.2)
		rows := rowsOf(t, "r.csv", "frequency,probe1.amplitude,probe1.phase")
		check.Near(t, "phase in the table", rows[1][2], 157.5, 0.05)
		wantIn(t, contentOf(t, "r.svg"), "Amplitude", "Phase (°)")
		wantIn(t, succeed(t, line), "probe 1, m", "-101.2", "4 frequencies from one run")
	})
}

func TestResponseFindsAResonance(t *testing.T) {
	ask(t, "response resonance --cells 60 --from 2 --to 2.25 --points 30").near("peaks.0", 2.12, 0.004)
}

func TestResponseThatCannotBeMeasuredIsRefused(t *testing.T) {
	amongSamples(t)
	const drum = "response resonance "
	for line, want := range map[string]string{
		"response dipole --from 1 --to 2":     "only a membrane",
		"response pluck --from 1 --to 2":      "needs a source",
		"response coating --from 1 --to 2":    "read at the probes",
		"response doppler --from 1 --to 2":    "source 1 moves",
		drum + "--from 1":                     "--to",
		drum + "--from 0 --to 2":              "greater than 0",
		drum + "--from nan --to 2":            "finite",
		drum + "--from 2 --to 1":              "lower one to a higher",
		drum + "--from 1 --to 2 --points 0":   "from 1 to 100000",
		drum + "--from 1 --to 2 --points 1":   "both ends",
		drum + "--from 1 --to 1e6":            "fewer than 3 time steps",
		drum + "--from 1e-9 --to 1":           "too low",
		drum + "--from 1 --to 2 -o curve.gif": "must end in",
	} {
		wantRefusal(t.Context(), t, line, want)
	}
}
