package cli

import (
	"strings"
	"testing"
)

func TestFigureForAJournal(t *testing.T) {
	amongSamples(t)
	succeed(t, "run charge.toml -o f.svg -o f.pdf -o f.png --size 8.6cm --font-size 7 --panels potential,strength "+
		"--crop=-0.2,0.2,-0.1,0.1 --hide instruments,title --x-label r --y-label z --value-label φ "+
		"--length-unit cm --value-unit mV,V/cm")
	figure := contentOf(t, "f.svg")
	wantIn(t, figure, `width="243.8`, `font-size="7"`, "(a) φ (mV)", "(V/cm)", "r (cm)", "z (cm)", ">−20<")
	succeed(t, "run charge.toml -o plain.svg")
	for _, hidden := range []string{"flux", ">1: ", "(50%)"} {
		if strings.Contains(figure, hidden) || !strings.Contains(contentOf(t, "plain.svg"), hidden) {
			t.Errorf("%q is not what --hide takes away", hidden)
		}
	}
}

func TestReferencesAndTimesAreNamed(t *testing.T) {
	amongSamples(t)
	create(t, "lab.csv", "s,u\n0.1,0.5\n0.2,0.4\n")
	succeed(t, "run drum.toml -o f.svg --panels 0,0.25 --reference -cos(pi*x) --reference-label theory "+
		"--reference lab.csv --cut-label Way")
	wantIn(t, contentOf(t, "f.svg"), "(a) t = 0 s", "(b) t = 250 ms", "(c) Displacement", "theory", ">lab<", "Way (m)")
	succeed(t, "run drum.toml -o f.svg --cut=0,0,0.4,0 --reference x --length-unit mm --y-label u")
	wantIn(t, contentOf(t, "f.svg"), "formula", "computed", "along the cut (mm)", "u (m)")
}

func TestWhatAFigureDoesNotMeetIsSaid(t *testing.T) {
	amongSamples(t)
	create(t, "far.csv", "s,u (V)\n0.1,0.5\n20,0.4\n")
	for flags, want := range map[string]string{
		"-o f.svg --length-unit kV":                            `"kV" is not used`,
		"-o f.svg --value-unit inch":                           `"inch" is not used`,
		"-o f.svg --reference far.csv":                         "1 of its 2 points off the cut",
		"-o f.pdf --reference far.csv":                         "is in V",
		"-o f.svg --reference sqrt(-1-s)":                      "no finite value",
		"-o f.svg --size 8.6cm --panels 0,0,0,0,0 --columns 5": "mm wide",
		"-o f.svg --loop":                                      "--loop has no effect",
		"-o f.npy --crop=0,1,0,1":                              "--crop has no effect",
		"-o f.gif --size 80x80 --frames 3 --time 4":            "aliases",
	} {
		ask(t, "run drum.toml "+flags).warns(want)
	}
	ask(t, "run drum.toml -o f.gif --size 80x80 --frames 3 --time 4 --from-time 3.8").has("warnings=[]")
}

func TestBadFigureFlagsAreExplained(t *testing.T) {
	wantRefusals(t, map[string]string{
		"run drum.toml --crop=0,1":                  "x0,x1,y0,y1",
		"run drum.toml --crop=1,0,0,1":              "from a lower number",
		"run drum.toml --crop=5,6,0,1":              "outside the field",
		"run charge.toml --crop=5,6,0,1":            "outside the field",
		"run drum.toml --panels velocty":            `"velocity"`,
		"run drum.toml --panels velocity@soon":      "not a number",
		"run drum.toml --panels -1":                 "negative",
		"run drum.toml --panels amplitude":          "source",
		"run charge.toml --panels 0.5":              "nothing in this scene changes",
		"run drum.toml --columns -1":                "columns",
		"run drum.toml --hide walls":                "instruments",
		"run drum.toml --font-size 900":             "does not suit",
		"run drum.toml --size 900":                  "8.6cm",
		"run drum.toml --reference q*x":             `"q"`,
		"run drum.toml --reference absent.csv":      "absent.csv",
		"run drum.toml --reference-label a":         "too few",
		"run charge.toml --reference x":             "there is no cut",
		"run drum.toml -o f.gif --loop":             "cannot be looped",
		"run drum.toml -o f.gif --from-time 3":      "give a --time",
		"run drum.toml -o f.gif --from-time -1":     "0 or more",
		"diff drum.toml --a cpu --b cpu --panels 1": "side-by-side",
	})
}
