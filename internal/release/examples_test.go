package release

import (
	"archive/zip"
	"path/filepath"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/document"
	"fieldlab/sim/scene"
)

// numbersOf returns all that a scene's fields and readings depend on, as a text that gives each number to the bit.
func numbersOf(s scene.Scene) string {
	plain := scene.New(s.Physics)
	plain.Geometry = s.Geometry
	plain.Domain = s.Domain
	plain.Permittivity = s.Permittivity
	plain.AppliedField = s.AppliedField
	plain.Speed = s.Speed
	plain.Courant = s.Courant
	plain.Damping = s.Damping
	plain.View.Field = s.View.Field
	return plain.Add(s.Expanded().Objects...).Text()
}

// The examples have gained sliders, whose formulas must give the very numbers that the release had.
func TestExamplesKeepTheirNumbers(t *testing.T) {
	released := check.Must(zip.OpenReader(filepath.Join(fixtures, "examples.zip")))(t)
	defer func() { check.OK(t, released.Close()) }()
	for _, name := range listed(t, "examples.txt") {
		was := check.Must(scene.Decode(check.Must(released.Open(name + ".toml"))(t)))(t)
		example, _ := document.FindExample(name)
		is := check.Must(scene.Decode(strings.NewReader(example.Text)))(t)
		if numbersOf(is) != numbersOf(was) {
			t.Errorf("%s is now\n%s\nand was\n%s", name, numbersOf(is), numbersOf(was))
		}
	}
}
