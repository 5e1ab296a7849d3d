package cli

import (
	"strings"
	"testing"
)

func TestNoFlagIsIgnoredInSilence(t *testing.T) {
	amongSamples(t)
	for line, want := range map[string]string{
		"convert ramp.txt f.png --bare --title T":                      "--title has",
		"convert ramp.txt f.svg --cut=0,0,1,1 --colors grey":           "--colours has",
		"convert ramp.txt f.svg --cut-below":                           "--cut-below has",
		"modes drum.toml --precision float32":                          "--precision has",
		"modes drum.toml -o f.csv --dark --dpi 150":                    "--dpi and --dark have",
		"run drum.toml -o f.npy --scale log":                           "--scale has",
		"run drum.toml -o f.svg --fps 30":                              "--fps has",
		"run drum.toml --cut=0,0,0.1,0.1":                              "--cut has",
		"run drum.toml --capacitance":                                  "--capacitance has",
		"diff drum.toml --a cpu --b exact --extent=0,1,0,1":            "--extent has",
		"diff drum.toml --a cpu/float32 --b exact --precision float64": "--precision has",
		"diff drum.toml --a cpu --b exact --device cpu":                "--device has",
		"diff drum.toml --a cpu --b exact --show overlay":              "--show has",
		"diff --a ramp.txt --b ramp.txt --field ex":                    "--field has",
		"diff --a ramp.txt --b ramp.txt --cells 9":                     "--cells has",
		"lessons --device cpu":                                         "--device has",
		"lessons quotient --field result":                              "--field has",
	} {
		_, errs, status := execute(t.Context(), line)
		if status != 0 || strings.Count(errs, "no effect") != 1 || !strings.Contains(errs, want) {
			t.Errorf("%s: status %d, and the message %q; want %q", line, status, errs, want)
		}
	}
}

func TestFlagThatHasAnEffectGetsNoWarning(t *testing.T) {
	amongSamples(t)
	for _, line := range []string{
		"diff drum.toml --a auto --b exact --device cpu --precision float32",
		"run drum.toml --probes p.svg --dark",
		"convert ramp.txt f.svg --extent=0,1,0,1 --colours grey --title T",
		"modes drum.toml --precision float64 --device cpu",
	} {
		_, errs, status := execute(t.Context(), line)
		if status != 0 || strings.Contains(errs, "no effect") {
			t.Errorf("%s: status %d, and the message %q", line, status, errs)
		}
	}
}
