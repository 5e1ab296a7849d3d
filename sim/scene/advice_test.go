package scene

import (
	"strings"
	"testing"

	"fieldlab/internal/check"
)

func refusal(text string) error {
	_, err := Decode(strings.NewReader(text))
	return err
}

// typedLines holds lines as people type them, and as they should be.
var typedLines = []struct{ typed, mended string }{
	{`title = “Two wires”`, `title = "Two wires"`},
	{`title = Two wires, 5 m apart`, `title = "Two wires, 5 m apart"`},
	{`notes = “See a.b.c.d.e.f.g.h.i.j.k.l.m: E = 1”`, `notes = "See a.b.c.d.e.f.g.h.i.j.k.l.m: E = 1"`},
	{`boundary: grounded`, `boundary = "grounded"`},
	{`boundary = { left = free, top = free }`, `boundary = { left = "free", top = "free" }`},
	{`file = "C:\Users\rho.csv"`, `file = 'C:\Users\rho.csv'`},
	{`file = "C:\data\"`, `file = 'C:\data\'`},
	{`file = C:\data\rho.csv`, `file = "C:\\data\\rho.csv"`},
	{`notes = """$\sigma$"""`, `notes = """$\\sigma$"""`},
	{`sigma = 0,04 # not 0,5`, `sigma = 0.04 # not 0,5`},
	{"sigma\u00a0= 0.04\u200b", `sigma = 0.04`},
	{`q = 2*10^-9`, `q = 2e-9`},
	{`q = -10**(-9)`, `q = -1e-9`},
	{`q = 2,5 × 10⁻⁹ C/m`, `q = 2.5e-9`},
	{`q = 2e−9`, `q = 2e-9`},
	{`q = 2 nC/m`, `q = 2e-9`},
	{`q = -.5`, `q = -0.5`},
	{`q = 5.`, `q = 5.0`},
	{`q = 2;`, `q = 2`},
	{`q = 2,`, `q = 2`},
	{`q = 2 // two`, `q = 2 # two`},
	{`% a remark`, `# a remark`},
	{`q 2`, `q = 2`},
	{`q == 2`, `q = 2`},
	{`phase = 90°`, `phase = 90`},
	{`frequency = 2 kHz`, `frequency = 2000`},
	{`relative permittivity = 4`, `relative_permittivity = 4`},
	{`outside = True`, `outside = true`},
	{`outside = no`, `outside = false`},
	{`at = (0, 0.5)`, `at = [0, 0.5]`},
	{`at = 0,5`, `at = [0, 5]`},
	{`at = [0 0.5]`, `at = [0, 0.5]`},
	{`at = [0,5; 0,25]`, `at = [0.5, 0.25]`},
	{`at = [5 cm, -2mm]`, `at = [0.05, -0.002]`},
	{`circle = { at: (0, 0), radius: 10 cm }`, `circle = { at = [0, 0], radius = 0.1 }`},
	{`circle = { at = [0, 0] radius = 0,1 }`, `circle = { at = [0, 0], radius = 0.1 }`},
	{`polygon = [[0, 0] [1, 0] [0, 1]]`, `polygon = [[0, 0], [1, 0], [0, 1]]`},
	{`[[charge]`, `[[charge]]`},
	{`[[charge 1]]`, `[[charge]]`},
	{`[domain`, `[domain]`},
}

func TestAdviceGivesTheLineToType(t *testing.T) {
	for _, c := range typedLines {
		for _, end := range []string{"\n", "\r\n"} {
			for _, below := range []string{"", end, end + "[[probe]]"} {
				err := refusal(`physics = "membrane"` + end + end + c.typed + below)
				wantWords(t, err, "line 3: ")
				if !strings.HasSuffix(err.Error(), ": "+c.mended) {
					t.Errorf("%q: the advice is not %s: %v", c.typed+below, c.mended, err)
				}
			}
		}
	}
}

func TestAdviceWhereNoLineCanBeOffered(t *testing.T) {
	for _, c := range []struct{ typed, line, advice string }{
		{"q = 2*pi", "line 2", `Type: q = "2*pi"`},
		{"at = [-gap/2, 1] # left", "line 2", `Type: at = ["-gap/2", 1] # left`},
		{"circle = { at = [0, 0], radius = a }", "line 2", `radius = "a" }`},
		{"q = 2 cm", "line 2", "one plain number in C/m"},
		{"cells = 1,024", "line 2", "such as 1024"},
		{`title = "The "big" one"`, "line 2", `"""text"""`},
		{"notes = \"one\ntwo\"", "line 2", "several lines"},
		{"notes = '''one\ntwo\n", "line 2", "never ends"},
		{"at = [0, 0", "line 2", "put a ]"},
		{"at = [0, 0\nq = 1", "line 2", "put a ]"},
		{strings.Repeat("at = [0, 0\n", 50), "line 2", "put a ]"},
		{"circle = { radius = 1\n[[probe]]", "line 2", "put a }"},
		{"polygon = [\n[0, 0]\n[1, 0]\n]", "line 4", "put a comma"},
		{"polygon = [\n[0, 0],\n[.5, 0],\n]", "line 4", "Type: [0.5, 0],"},
		{"polygon = [" + strings.Repeat("[0, 0], ", 500) + "[1 cm, .5]]", "line 2", "must be a list of points"},
		{"[[charge]]\n[charge]", "line 3", "type [[charge]]"},
		{"[charge]\n[[charge]]", "line 3", "type [[charge]]"},
		{"[view]\n[view]", "line 3", "under one such heading"},
		{"q = 1\nq = 2", "line 3", "q is given twice"},
		{"My first scene", "line 2", "a # comment"},
		{"title = \"Caf\xe9\"", "line 2", "encoding UTF-8"},
		{"q = 1\rsigma = 2", "line 2", "line ends"},
		{"\x89PNG\x1a", "line 2", "not plain text"},
	} {
		wantWords(t, refusal("physics = 'electrostatics'\n"+c.typed), c.line+": ", c.advice)
	}
	wantWords(t, refusal(`{\rtf1\ansi physics = "membrane"}`), "line 1: ", "save it as plain text")
}

func TestScenesAsTyped(t *testing.T) {
	const folder = "testdata/as-typed/"
	clean := check.Must(Load(folder + "scene.toml.txt"))(t)
	grey := clean
	grey.View.Colours = "grey"
	wantScene(t, check.Must(Load(folder+"colors.toml"))(t), grey)
	wantScene(t, check.Must(Load(folder+"gray.toml"))(t), grey)
	for name, words := range map[string][]string{
		"curly-quotes":        {"line 1", `Type: physics = "electrostatics"`},
		"decimal-comma":       {"line 5", "Type: sigma = 0.04"},
		"times-ten":           {"line 4", "Type: q = 2e-9"},
		"unicode-minus":       {"line 4", "Type: q = 2e-9"},
		"unit-unquoted":       {"line 4", "Type: q = 2e-9"},
		"two-single-brackets": {"line 6", "type [[charge]]"},
		"windows-path":        {"line 3", `file = 'C:\Users\rho.csv'`},
	} {
		_, err := Load(folder + name + ".toml")
		wantWords(t, err, words...)
	}
}

func TestUnknownWordsGetAHint(t *testing.T) {
	for text, hint := range map[string]string{
		`physic = "membrane"`:                               `did you mean "physics"?`,
		`physics = "electrostatic"`:                         `did you mean "electrostatics"?`,
		static + "[domian]":                                 `did you mean "domain"?`,
		static + "[[charges]]":                              `did you mean "charge"?`,
		static + "view.color = 'gray'":                      `did you mean "colours"?`,
		static + "view.colors = 'gray'; view.colours = ''":  "colours is given twice",
		static + "domain.boundary = 'ground'":               `did you mean "grounded"?`,
		static + "domain.boundary.lefft = 'open'":           `did you mean "left"?`,
		static + charge + "sgima = 1":                       `did you mean "sigma"?`,
		static + charge + "charge = 1":                      `did you mean "q"?`,
		static + "[[probe]]; x = 0; y = 0":                  `did you mean "at"?`,
		static + "[[conductor]]; voltage = 1;" + disc:       `did you mean "potential"?`,
		static + "[[dielectric]]; permittivity = 2;" + disc: `did you mean "relative_permittivity"?`,
		static + "[[loop]]; rectangle = {}":                 `did you mean "rect"?`,
		static + "[[loop]]; circle = { center = [0, 0] }":   `did you mean "at"?`,
		waves + "[[source]]; position = [0, 0]":             `did you mean "at"?`,
		waves + "[[wall]]; kind = 'absorbent';" + disc:      `did you mean "absorbing"?`,
		static + "cells = 64":                               "it belongs under [domain]",
		static + "[domain]; title = 'Late'":                 "it belongs at the top",
		static + "[[mode]]":                                 `it needs physics = "membrane"`,
		waves + "view.field_lines = true":                   `it needs physics = "electrostatics"`,
		static + charge + "mass = 1":                        `unknown key "mass": use one of`,
	} {
		wantWords(t, refusal(strings.ReplaceAll(text, ";", "\n")), hint)
	}
}
