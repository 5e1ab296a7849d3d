package document

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"fieldlab/assets"
	"fieldlab/internal/check"
	"fieldlab/sim/scene"
)

func TestEveryExampleIsFoundByItsName(t *testing.T) {
	names := map[string]string{"Optical-Fiber": "optical-fibre", "tunneling": "tunnelling"}
	for _, e := range assets.Examples() {
		names[e.Name] = e.Name
	}
	for typed, want := range names {
		found, _ := FindExample(typed)
		if found.Name != want {
			t.Errorf("%s opens %q", typed, found.Name)
		}
	}
}

func TestUnknownNamesGetAHint(t *testing.T) {
	t.Chdir(t.TempDir())
	check.OK(t, os.WriteFile("mine.toml.txt", nil, 0o600))
	for typed, want := range map[string]string{
		"dipol":       "dipole",
		"double_slit": "double-slit",
		"faraday":     "faraday-cage",
		"coax.toml":   "coax",
		"mine.toml":   "mine.toml.txt",
	} {
		_, err := Open(typed)
		if !strings.Contains(fmt.Sprint(err), fmt.Sprintf("did you mean %q?", want)) {
			t.Errorf("%s: got %v, want %s", typed, err, want)
		}
	}
}

func TestSceneThatAnEditorSavedAsTextOpens(t *testing.T) {
	t.Chdir(t.TempDir())
	s := scene.New(scene.Membrane)
	check.OK(t, Save(s, "mine.TOML.txt"))
	opened := check.Must(Open("mine.TOML.txt"))(t)
	if !opened.Scene.Equal(s) {
		t.Errorf("it holds\n%s", opened.Scene.Text())
	}
}
