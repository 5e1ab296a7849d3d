package cli

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"fieldlab/internal/check"
)

// rowsOf returns the numbers of a CSV file, and fails unless it has a header.
func rowsOf(t *testing.T, name, header string) [][]float64 {
	t.Helper()
	lines := strings.Fields(contentOf(t, name))
	if lines[0] != header {
		t.Fatalf("%s has the header %q, want %q", name, lines[0], header)
	}
	rows := make([][]float64, len(lines)-1)
	for k, line := range lines[1:] {
		for word := range strings.SplitSeq(line, ",") {
			rows[k] = append(rows[k], check.Must(strconv.ParseFloat(word, 64))(t))
		}
	}
	return rows
}

func TestArcCutFollowsTheAngle(t *testing.T) {
	t.Chdir(t.TempDir())
	create(t, "uniform.toml", `physics = "electrostatics"
		domain.cells = 67
		electrostatics.applied_field = [2, 0]
		[[cut]]
		arc = { at = [0, 0], radius = 0.3, angles = [0, 360] }`)
	succeed(t, "run uniform.toml --arc 0,0.1,0.3,300,100 --samples 17 -o arc.csv -o arc.svg")
	rows := rowsOf(t, "arc.csv", "s,x,y,value,angle")
	check.Near(t, "rows", float64(len(rows)), 17, 0)
	for k, row := range rows {
		degrees := 300 + 10*float64(k)
		check.Near(t, "angle", row[4], degrees, 1e-9)
		check.Near(t, "potential", row[3], -0.6*math.Cos(degrees*math.Pi/180), 1e-9)
	}
	wantIn(t, contentOf(t, "arc.svg"), "Angle (°)")
	succeed(t, "run uniform.toml --cut-below -o below.svg")
	wantIn(t, contentOf(t, "below.svg"), "Angle (°)")
	ask(t, "run uniform.toml --arc 0.3,0,0.3,-90,90 -o arc.csv").warns("leaves the field")
}

func TestArcThatMakesNoSenseIsRefused(t *testing.T) {
	amongSamples(t)
	wantRefusals(t, map[string]string{
		"run dipole --arc 0,0,1":      "x,y,r,from,to",
		"run dipole --arc 0,0,0,0,90": "greater than 0",
		"run dipole --arc 0,0,1,9,9":  "at most 360",
	})
}

func TestReferencesLieOverAnArcByTheirAngle(t *testing.T) {
	t.Chdir(t.TempDir())
	create(t, "measured.csv", "angle (deg),potential (V)\n0,5\n45,3\n120,1\n")
	const line = "run dipole --cells 64 --arc 0,0,0.3,-90,90 -o arc.svg --reference "
	ask(t, line+"cos(theta)").has("warnings=[]")
	ask(t, line+"measured.csv").warns("1 of its 3 points off the cut, by their angle")
}
