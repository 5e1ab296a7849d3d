package cli

import (
	"strings"
	"testing"
)

const twoBalls = `
physics = "electrostatics"
domain = { x = [0, 1], cells = 64 }
view = { field_lines = true, charge_labels = true }
charge = [{ at = [0, -0.1], q = "2 nC", sigma = 0.03 }, { at = [0, 0.3], q = "-1 nC", sigma = 0.03 }]
probe = [{ at = [-0.3, -0.1] }]
`

func TestGeometrySetsTheUnitsOfEveryOutput(t *testing.T) {
	const force = 8.9875517862e9 * 2e-18 / (0.4 * 0.4)
	amongSamples(t)
	for geometry, tolerance := range map[string]float64{"points": 1e-10, "axisymmetric": 5e-3} {
		create(t, "balls.toml", twoBalls+`electrostatics.geometry = "`+geometry+`"`)
		r := ask(t, "run balls.toml --field ex --cut=-0.5,0,0.5,0 -o cut.csv")
		r.has("geometry="+geometry, "units.charge=C", "units.force=N", "warnings=[]")
		r.near("charges.0.force.1", force, tolerance*force)
		text := succeed(t, "run balls.toml -o figure.svg")
		wantIn(t, text, " nN at 90.0°", " nJ")
		wantIn(t, contentOf(t, "figure.svg"), "+2 nC<", "line density is not field strength")
		if strings.Contains(text, "N/m") || strings.Contains(contentOf(t, "cut.csv"), "NaN") {
			t.Errorf("%s gave\n%s\nand the cut\n%s", geometry, text, contentOf(t, "cut.csv"))
		}
	}
}

func TestPointChargesAreComparedWithTheirClosedForm(t *testing.T) {
	amongSamples(t)
	create(t, "balls.toml", twoBalls+`electrostatics.geometry = "points"`)
	wantIn(t, succeed(t, "diff balls.toml --a cpu/float32 --b exact --field strength"), "Rounding only")
	ask(t, "run balls.toml --error").near("error.charges.0.force.1", 0, 1e-20)
}
