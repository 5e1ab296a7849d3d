package manuscript

import (
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/scene"
)

const withParameters = `physics = "electrostatics"

[parameters]
r = "1/8"                      # inner
R = { value = "40 cm", unit = "m" } # outer
V = { value = 2 }

[[conductor]]
name = 'core'
circle = { at = [0, 0], radius = "r" }
potential = "V * 2" # doubled
repeat = { count = [2, 1], step = ["R", 0] }
`

func TestParametersAndFormulasKeepTheirWords(t *testing.T) {
	m := check.Must(Read(strings.NewReader(withParameters)))(t)
	set := func(name string, v float64) scene.Scene {
		return check.Must(m.Scene.WithValues(map[string]float64{name: v}))(t)
	}
	more := append(slices.Clone(m.Scene.Parameters), scene.Parameter{Name: "λ", Value: 1, Max: 2})
	single := m.Scene.Entry(0)
	single.Repeat = scene.NewEntry(nil).Repeat
	for _, c := range []struct {
		s        scene.Scene
		old, now string
	}{
		{set("r", 0.1), `"1/8"`, "0.1"},
		{set("R", 0.3), `"40 cm"`, "0.3"},
		{set("V", 5), "value = 2", "value = 5"},
		{check.Must(m.Scene.WithParameters(more))(t), "2 }\n", "2 }\n\"λ\" = { value = 1, range = [0, 2] }\n"},
		{
			m.Scene.ReplaceEntries(map[int]scene.Entry{0: single}),
			"repeat = { count = [2, 1], step = [\"R\", 0] }\n",
			"",
		},
	} {
		file, lost := m.Rewrite(c.s, "scene.toml")
		if lost || file.Text != strings.Replace(withParameters, c.old, c.now, 1) {
			t.Errorf("with %s in place of %s, it is saved as\n%s", c.now, c.old, file.Text)
		}
	}
}
