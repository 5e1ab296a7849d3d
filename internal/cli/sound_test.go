package cli

import (
	"bytes"
	"math"
	"os"
	"testing"

	"github.com/go-audio/wav"

	"fieldlab/internal/check"
)

// noteOf returns the frequency of a sound's pure tone between two times, and the length of the whole sound.
func noteOf(t *testing.T, path string, from, to float64) (frequency, seconds float64) {
	t.Helper()
	content := check.Must(os.ReadFile(path))(t)
	sound := check.Must(wav.NewDecoder(bytes.NewReader(content)).FullPCMBuffer())(t)
	rate := float64(sound.Format.SampleRate)
	var rises []float64
	for k := int(from * rate); k < int(to*rate); k++ {
		before, after := float64(sound.Data[k-1]), float64(sound.Data[k])
		if before < 0 && after >= 0 {
			rises = append(rises, (float64(k)-after/(after-before))/rate)
		}
	}
	return float64(len(rises)-1) / (rises[len(rises)-1] - rises[0]), float64(len(sound.Data)) / rate
}

func amongDrums(t *testing.T) {
	t.Chdir(t.TempDir())
	create(t, "drum.toml", `physics = "membrane"
		parameters = { side = 1, number = 1 }
		domain = { cells = 40, x = [0, "side"], y = [0, "side"] }
		eigenmode = [{ number = "number", amplitude = 1 }]
		probe = [{ at = [0.2, 0.15] }]`)
}

func TestPitchKeepsTheIntervalBetweenRuns(t *testing.T) {
	amongDrums(t)
	for side, want := range map[string]float64{"1": 300 / math.Sqrt2, "0.5": 600 / math.Sqrt2} {
		line := "run drum.toml --time 60 --probes probe.wav --sound blow.wav --pitch 300 --set side=" + side
		ask(t, line).has("warnings=[]")
		frequency, seconds := noteOf(t, "probe.wav", 0.02, 0.18)
		check.Within(t, "the probe's note", frequency, want, 1e-3)
		check.Within(t, "its length", seconds, 0.2, 1e-3)
		frequency, seconds = noteOf(t, "blow.wav", 0.02, 0.5)
		check.Within(t, "the drum's note", frequency, want, 1e-3)
		check.Within(t, "its length", seconds, 2, 0)
	}
}

func TestWithoutAPitchOnlyProbesAreRetuned(t *testing.T) {
	amongDrums(t)
	ask(t, "run drum.toml --time 60 --set number=4 --probes probe.wav --sound blow.wav")
	frequency, _ := noteOf(t, "probe.wav", 0.02, 0.18)
	check.Within(t, "the probe's note", frequency, 220, 1e-3)
	frequency, _ = noteOf(t, "blow.wav", 0.02, 0.5)
	check.Within(t, "the mode's note", frequency, 300*math.Sqrt2, 2e-3)
}

func TestModesAreSavedAsAScale(t *testing.T) {
	amongDrums(t)
	r := ask(t, "modes drum.toml --count 4 --pitch 1000 -o scale.wav")
	for k, key := range map[float64]string{0: "frequencies.0", 1: "frequencies.1", 3: "frequencies.3"} {
		frequency, _ := noteOf(t, "scale.wav", 0.75*k+0.02, 0.75*k+0.4)
		r.near(key, frequency/1000, 1e-3)
	}
}

func TestDoubtfulSoundsAreWarnedOf(t *testing.T) {
	amongDrums(t)
	ask(t, "run drum.toml --time 10 --probes a.wav --pitch 300").warns("takes a run of 300 s")
	ask(t, "run drum.toml --time 10 --probes a.wav --pitch 10").warns("cannot be heard")
	ask(t, "run drum.toml --pitch 10").warns("--pitch has no effect")
}

func TestBadSoundsAreExplainedAndChangeNothing(t *testing.T) {
	wantRefusals(t, map[string]string{
		"run struck-drum --cells 16 --probes a.wav --pitch 0":    "greater than 0",
		"run struck-drum --cells 16 --probes a.wav --pitch NaN":  "finite",
		"run struck-drum --cells 16 --probes a.wav --pitch 1e-9": "too long",
		"run struck-drum --cells 16 --sound a.mp3":               ".wav",
		"run struck-drum --cells 16 --sound a.wav --pitch 1":     "cannot be heard",
		"run beats --sound a.wav":                                "absorbing side",
		"run dipole --sound a.wav":                               "only a membrane",
		"modes struck-drum --cells 16 -o a.wav --pitch 1e9":      "cannot be heard",
	})
}
