package cli

import (
	"strings"
	"testing"

	"fieldlab/internal/formats"
)

func TestEveryDataFormatMatchesTheRunToTheBit(t *testing.T) {
	amongSamples(t)
	outputs := " -o f" + strings.Join(formats.Writable, " -o f")
	for precision, npyType := range map[string]string{"float32": "<f4", "float64": "<f8"} {
		succeed(t, "run charge.toml --device cpu --precision "+precision+outputs)
		wantIn(t, contentOf(t, "f.npy"), npyType, "(49, 65)")
		for _, extension := range formats.Tables {
			r := ask(t, "diff charge.toml --tolerance 0 --a f"+extension+" --b cpu/"+precision)
			r.has("identical=true", "differing=0", "max_abs=0", "rms=0", "relative=0")
		}
	}
}

func TestPNGFigureRunsAsItsScene(t *testing.T) {
	amongSamples(t)
	succeed(t, "run charge.toml --cells 40 --size 4inx3in --dpi 72 -o f.png -o f.svg -o f.npy --device cpu")
	ask(t, "diff f.png --a cpu --b f.npy").has("identical=true")
	wantIn(t, contentOf(t, "f.svg"), `width="288pt" height="216pt"`, "&lt;b&gt; &amp; (50%)", "Potential (V)", "x (m)")
}

func TestEveryKindOfFigureIsDrawn(t *testing.T) {
	amongSamples(t)
	for line, want := range map[string]string{
		"run drum.toml --cut-below --dark --title Hello":             "Distance along the cut",
		"run drum.toml --surface --colours ember --range=-7000,7000": "Displacement (km)",
		"run charge.toml --spectrum --cut-below":                     "Radial average",
		"run charge.toml --rings":                                    "|k| (rad/m)",
		"run charge.toml --field ex --scale symlog":                  "Field Ex (V/m)",
		"run charge.toml --cut=5,5,6,6":                              "outside the field",
		"diff drum.toml --a cpu --b cpu":                             "Identical bit for bit",
		"diff drum.toml --a cpu/float32 --b cpu --show overlay":      "Rounding only",
		"diff drum.toml --a cpu --b exact --show side-by-side":       "(b) exact",
		"modes drum.toml --count 2":                                  "2: 1.117 Hz",
		"convert gap.txt other.csv":                                  "1 NaN",
	} {
		succeed(t, line+" -o f.png -o f.pdf -o f.svg --size 320x280 --dpi 72")
		wantIn(t, contentOf(t, "f.svg"), want)
	}
	succeed(t, "run drum.toml -o f.gif --frames 2 --fps 10 --size 100x100")
	wantIn(t, contentOf(t, "f.gif"), "GIF89a")
}

func TestBadOutputsAreExplainedAndChangeNothing(t *testing.T) {
	wantRefusals(t, map[string]string{
		"run drum.toml --cut=0,0,1":                 "x0,y0,x1,y1",
		"run drum.toml --cut=0,0,1,1 --rings":       "together",
		"run drum.toml --cut=0,0,1,1 --cut=0,0,1,0": "only once",
		"run drum.toml --samples 5":                 "goes with --cut",
		"run drum.toml --spectrum --divisor 0":      "greater than 0",
		"run drum.toml --size 10x10":                "from 64",
		"run drum.toml --dpi 0 --size 99x99px":      "--dpi",
		"run drum.toml --colours jet":               `--colours is "jet"`,
		"run drum.toml --range=1,1":                 "--range must run from",
		"run drum.toml --scale log --range=-2,-1":   "symlog",
		"run drum.toml -o f.jpg":                    "must end in one of",
		"run drum.toml -o f.svg --bare":             "must end in one of",
		"run drum.toml -o absent/f.npy":             "cannot write absent/f.npy",
		"run drum.toml -o f.gif --fps 0":            "frames a second",
		"run charge.toml -o f.gif":                  "only a membrane",
	})
}
