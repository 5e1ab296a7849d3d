package cli

import (
	"strings"
	"testing"
)

const rowOfCharges = `physics = "electrostatics"
parameters = { q = { value = 1e-9, unit = "C/m" }, n = 1 }
domain = { cells = 64 }
charge = [{ at = [-0.2, 0], q = "q", sigma = 0.03, repeat = { count = ["n", 1], step = [0.1, 0] } }]
loop = [{ name = "all", circle = { at = [0, 0], radius = 0.45 } }]
`

func TestSetOverridesParameters(t *testing.T) {
	t.Chdir(t.TempDir())
	create(t, "row.toml", rowOfCharges)
	reply := ask(t, "run row.toml --set q=2nC/m --set n=1+2")
	reply.near("loops.0.enclosed", 6e-9, 1e-6)
	reply.has("loops.0.name=all")
	for line, want := range map[string]string{
		"run row.toml --set Q=1":                    `did you mean "q"`,
		"run row.toml --set q":                      "NAME=VALUE",
		"run row.toml --set q=2V":                   "use C/m",
		"diff row.toml --set n=1.5 --a cpu --b cpu": "whole number",
		"modes pluck --set nothing=1":               "no parameter",
	} {
		_, message, _ := execute(t.Context(), line)
		wantIn(t, message, "--set: ", want)
	}
}

func TestASceneComesFromStandardInput(t *testing.T) {
	var out, errs strings.Builder
	env := Environment{In: strings.NewReader(rowOfCharges), Out: &out, Err: &errs}
	status := Main(t.Context(), strings.Fields("run - --set q=3e-9"), env)
	if status != 0 {
		t.Fatal(errs.String())
	}
	wantIn(t, out.String(), "all: flux", "enclosed charge 3 nC/m")
}
