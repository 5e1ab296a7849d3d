package cli

import (
	"strings"
	"testing"

	"fieldlab/internal/check"
)

const (
	withinGrids  = "verdict=within the error of the grids"
	realOrCoarse = "verdict=a real difference, or too coarse a grid"
)

func TestTwoCellCountsOfAWaveEndAtOneTime(t *testing.T) {
	amongSamples(t)
	check.EachDevice(t, func(t *testing.T, device string) {
		exact := ask(t, "diff drum.toml --time 0.3 --a "+device+"@31 --b exact@31")
		miss, _ := exact.get("max_abs").(float64)
		r := ask(t, "diff drum.toml --time 0.3 --a "+device+"@31 --b "+device+"/float64@97 -o d.npy -o d.png")
		r.has("resampled=true", "shapes=[[32 32] [98 98]]", "identical=false", withinGrids, "warnings=[]")
		r.has("b=" + device + "/float64@97")
		r.near("max_abs", miss*(1-31.0*31/(97*97)), 0.02*miss)
		wantIn(t, contentOf(t, "d.npy"), "(32, 32)")
	})
	wantIn(t, succeed(t, "diff drum.toml --a cpu@64 --b cpu --show side-by-side -o d.svg"), "interpolated")
}

func TestFilesOfTwoGridsAreCompared(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, boundary := range []string{"grounded", "periodic"} {
		text := `domain = { cells = 40, y = [-0.3, 0.3], boundary = "` + boundary + `" }
			[[charge]]; at = [0.1, 0]; q = 1e-9; sigma = 0.05
			[[charge]]; at = [-0.2, 0.05]; q = -1e-9; sigma = 0.05
			[[dielectric]]; relative_permittivity = 2; circle = { at = [0.3, 0.1], radius = 0.1 }`
		createScene(t, "s.toml", text)
		createScene(t, "other.toml", strings.ReplaceAll(text, "1e-9", "1.2e-9"))
		succeed(t, "run s.toml -o coarse.csv -o coarse.npy")
		succeed(t, "run s.toml --cells 95 -o fine.csv -o fine.npy")
		succeed(t, "run other.toml --cells 95 -o other.csv")
		want, _ := ask(t, "diff s.toml --a cpu --b cpu@95").get("max_abs").(float64)
		for _, line := range []string{
			"diff --a coarse.csv --b fine.csv",
			"diff s.toml --a fine.npy --b coarse.npy",
			"diff s.toml --a cpu --b fine.npy",
			"diff s.toml --a coarse.csv --b cpu@95",
		} {
			r := ask(t, line)
			r.has("resampled=true", withinGrids, "warnings=[]")
			r.near("max_abs", want, 1e-9*want)
		}
		ask(t, "diff --a coarse.csv --b other.csv").has(realOrCoarse)
		ask(t, "diff --a coarse.npy --b fine.npy").warns("from edge to edge")
	}
}

func TestBadCellCountsAreExplained(t *testing.T) {
	wantRefusals(t, map[string]string{
		"diff drum.toml --a cpu@many --b cpu":             "whole number",
		"diff drum.toml --a cpu@4 --b cpu":                "from 8",
		"diff drum.toml --a ramp.txt@64 --b cpu":          "its own cells",
		"diff drum.toml --a cpu@64 --b cpu -o new.gif":    "animation",
		"diff drum.toml --a cpu --b both.csv --column ex": "do not cover one domain",
	})
}
