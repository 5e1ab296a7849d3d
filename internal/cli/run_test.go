package cli

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"fieldlab/internal/check"
)

func TestRunSummarisesCharges(t *testing.T) {
	amongSamples(t)
	r := ask(t, "run charge.toml --device cpu")
	r.has("device=cpu", "precision=float64", "field=potential", "unit=V", "shape=[49 65]")
	r.has("conductors=[]", "probes.1.value=<nil>")
	r.near("max", 0.4675600626, 1e-10)
	r.near("min", -math.Log(0.625)/(2*math.Pi), 1e-10)
	r.near("probes.0.value", 0.4675600626, 1e-10)
	r.near("charges.0.force.1", 0, 1e-12)
	r.near("loops.0.charge", 1, 1e-3)
	for _, phase := range []string{"setup", "transfer", "compute", "export"} {
		if seconds, ok := r.get("seconds." + phase).(float64); !ok || seconds < 0 {
			t.Errorf("%s took %v", phase, seconds)
		}
	}

	r = ask(t, "run charge.toml --field DENSITY --precision float32 --cells 128")
	r.has("precision=float32", "field=density", "unit=C/m³", "shape=[97 129]")
	r.near("probes.0.value", 1/(2*math.Pi*0.05*0.05), 1e-4)
}

func TestRunSummarisesConductors(t *testing.T) {
	amongSamples(t)
	r := ask(t, "run plates.toml --capacitance")
	r.has("conductors.1.potential=3", "charges=[]", "probes=[]", "loops=[]", "warnings=[]")
	r.near("conductors.1.charge", 6, 1e-6)
	r.near("capacitance.matrix.0.1", -2, 1e-6)
	wantIn(t, succeed(t, "run plates.toml"), "conductor 2: 3 V, 6 C/m")
}

func TestRunSummarisesAMembrane(t *testing.T) {
	amongSamples(t)
	ask(t, "run drum.toml").has("steps=32", "time=0.5", "field=displacement", "unit=m")
	ask(t, "run drum.toml --steps 0 --field velocity").has("steps=0", "unit=m/s")
	ask(t, "run drum.toml --steps 5 --field intensity").has("steps=5", "unit=m²")
	r := ask(t, "run drum.toml --time 0.245 --probes p.csv --probe-spectra s.svg")
	r.has("steps=16", "time=0.25")
	r.near("probes.0.value", 0.4440158403, 2.1e-4)
	r.near("energy", math.Pi*math.Pi/4, 0.01)
	lastRow := fmt.Sprint("\n0.25,", r.get("probes.0.value"), "\n")
	wantIn(t, contentOf(t, "p.csv"), "t,probe1\n0,1\n", lastRow)
}

func TestWarningsGoToStandardErrorAndIntoTheSummary(t *testing.T) {
	amongSamples(t)
	out, errs, _ := execute(t.Context(), "run net.toml --json")
	wantIn(t, out, "neutralising background")
	wantIn(t, errs, "warning: ", "neutralising background")
	ask(t, "run faint.toml --precision float32").warns("underflow")
	ask(t, "run faint.toml").has("warnings=[]")
	ask(t, "run faint.toml --cut=0,0,9,0 -o f.csv").warns("the cut leaves")
	ask(t, "run faint.toml --title \u0378 -o f.png").warns("boxes in place of", "U+0378")
}

func TestSoundTooShortToHearGetsAWarning(t *testing.T) {
	amongSamples(t)
	for time, short := range map[int]bool{10: true, 60: false} { // 7 and 42 periods of the mode
		_, errs, status := execute(t.Context(), fmt.Sprint("run drum.toml --probes drum.wav --time ", time))
		if status != 0 || strings.Contains(errs, "a click") != short {
			t.Errorf("after %d s the status is %d, with: %s", time, status, errs)
		}
	}
}

func TestFolderDoesNotHideAnExample(t *testing.T) {
	amongSamples(t)
	check.OK(t, os.Mkdir("dipole", 0o700))
	succeed(t, "run dipole --cells 64 -o dipole/f.npy")
}

func TestBadRunsAreExplainedAndChangeNothing(t *testing.T) {
	wantRefusals(t, map[string]string{
		"run":                                 "--help",
		"run absent":                          "no such file or example",
		"run broken.toml":                     "broken.toml: pluck 1: sigma",
		"run ramp.txt":                        "fieldlab convert",
		"run drum.toml --cells 7":             "from 8 to 16384",
		"run drum.toml --device tpu":          "tpu",
		"run drum.toml --device gpu:99":       "", // the reason depends on the build and the machine
		"run drum.toml --precision half":      "float32 or float64",
		"run drum.toml --field ex":            "displacement, velocity",
		"run drum.toml --steps 1 --time 1":    "together",
		"run drum.toml --steps 2.5":           "not a whole number",
		"run drum.toml --time NaN":            "0 or more",
		"run drum.toml --time Inf":            "shorter --time",
		"run charge.toml --steps 1":           "for a membrane",
		"run charge.toml --probes p.csv":      "add a [[probe]]",
		"run drum.toml --probe-spectra s.wav": "must end in one of",
	})
}

func TestFailedSolveExportsNothing(t *testing.T) {
	wantRefusals(t, map[string]string{
		"run orphan.toml -o f.png":                               "absent.npy",
		"diff orphan.toml --a cpu --b cpu/float32 -o f.png":      "absent.npy",
		"run net.toml --precision float32 -o f.png":              "overflowed float32",
		"run unstable.toml --steps 9999 -o f.gif --probes p.csv": "overflow",
		"diff unstable.toml --steps 9999 --a cpu --b cpu":        "overflow",
	})
}
