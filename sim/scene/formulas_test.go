package scene

import (
	"math"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

const plates = `physics = "electrostatics"
[parameters]
half = "gap/2"
gap = { value = "5 cm", range = [0.01, "20 cm"], unit = "m", label = "Gap" }
n = 3
N = "2^n*8"
"λ" = "pi"
[domain]
cells = "N"
x = ["-10*gap", "10*gap"]
[[conductor]]
name = "top"
segment = { from = [-0.3, "half"], to = ["30 cm", "half"] }
potential = "0.1 kV"
[[conductor]]
polygon = [[0, 0], ["gap", 0], [0, "-gap"]]
potential = "n*sin(λ*x)"
[[charge]]
name = "post"
at = [0, "gap"]
q = 1e-9
sigma = 0.01
repeat = { count = ["n", 2], step = ["gap", 0.1] }
[[probe]]
at = [0, 0]
`

func wantSaved(t *testing.T, s Scene, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(s.Text(), part) {
			t.Errorf("%s is missing from\n%s", part, s.Text())
		}
	}
}

func TestParametersMoveAllThatTheyPlace(t *testing.T) {
	s := decoded(t, plates)
	next := check.Must(s.WithValues(map[string]float64{"gap": 0.1, "n": 4}))(t)
	for _, c := range []struct {
		s      Scene
		gap, n float64
	}{{s, 0.05, 3}, {next, 0.1, 4}} {
		top := All[*Conductor](c.s)[0]
		want := Segment{From: pt(-0.3, c.gap/2), To: pt(0.3, c.gap/2)}
		if *top.Shape.(*Segment) != want || top.Potential != 100 || c.s.Name(top) != "top" {
			t.Errorf("the top plate is %+v", top.Shape)
		}
		if c.s.Domain.Cells != 8<<int(c.n) || c.s.Domain.Max.X != 10*c.gap {
			t.Errorf("the domain is %+v", c.s.Domain)
		}
		potential := check.Must(new(Parameter).ParseValue(
			strings.ReplaceAll(All[*Conductor](c.s)[1].PotentialFormula, "x", "0.5")))(t)
		if potential != c.n {
			t.Errorf("the varying potential is %g at its crest", potential)
		}
		wantRoundTrip(t, c.s)
	}
	if next.ID(0) != s.ID(0) || next.Objects[3] != s.Objects[3] || next.Equal(s) {
		t.Error("identities, or objects without formulas, did not stay")
	}
	wantSaved(t, next, "version = 2", "half = \"gap/2\"\ngap = { value = 0.1,", `"n*sin(λ*x)"`, `["gap", 0]`)
}

func TestChangingANumberOverridesItsFormula(t *testing.T) {
	s := decoded(t, plates).Edit(0, func(o Object) { Positions(o)[0].Y = 0.2 })
	s = check.Must(s.WithValues(map[string]float64{"gap": 0.08}))(t)
	wantSaved(t, s, `from = [-0.3, 0.2], to = [0.3, "half"]`)
}

func TestRepeatListsCopiesWithXFastest(t *testing.T) {
	s := decoded(t, plates)
	all := s.Expanded()
	var places []field.Point
	for _, c := range All[*Charge](all) {
		places = append(places, c.At)
	}
	top := s.Values()["gap"] + 0.1
	want := []field.Point{pt(0, 0.05), pt(0.05, 0.05), pt(0.1, 0.05), pt(0, top), pt(0.05, top), pt(0.1, top)}
	if !slices.Equal(places, want) || all.NameOf(2) != "post_1" || all.NameOf(7) != "post_6" {
		t.Errorf("the copies are at %v, and the last is called %s", places, all.NameOf(7))
	}
	if all.Text() != s.Text() || !all.Equal(s) || len(all.Expanded().Objects) != len(all.Objects) {
		t.Errorf("the expanded scene is saved as\n%s", all.Text())
	}
	if all.ID(5).Original() != s.ID(2) || all.ID(5) != s.Expanded().ID(5) || all.Validate() != nil {
		t.Error("a copy has no steady identity")
	}
}

func TestAFormulaInAnOldKeyNeedsTheNewVersion(t *testing.T) {
	const start = "physics = 'electrostatics'\n[[conductor]]\ncircle = { at = [0, 0], radius = '1 cm' }\n"
	for potential, version := range map[string]string{"'2 V'": "1", "'1/3'": "2", "'x'": "2"} {
		wantSaved(t, decoded(t, start+"potential = "+potential), "version = "+version)
	}
}

func TestBadFormulasAreRefusedWithTheirPlace(t *testing.T) {
	const charge = "[[charge]]\nq = 1\nsigma = 1\n"
	for _, c := range [][]string{
		{"[parameters]\na = 'b+1'\nb = 'c'\nc = '2*a'", "a needs b needs c needs a"},
		{"[parameters]\na = 'a'", "a needs a"},
		{"[parameters]\ngap = 1\nb = '2*gapp'", "b: at character 3", `did you mean "gap"`},
		{"[parameters]\nx = 1", "x is a coordinate"},
		{"[parameters]\npi = 3", "already has a meaning"},
		{"[parameters]\na = nan", "a: value is NaN"},
		{"[parameters]\na = '5 cm'", "needs its SI unit"},
		{"[parameters]\na = { value = 5, unit = 'cm' }", `the unit must be "m"`},
		{"[parameters]\na = { value = 5, range = [2, 1] }", "a: range must run"},
		{"[parameters]\na = { value = 5, rang = [1, 2] }", `did you mean "range"`},
		{"[parameters]\nb = 1\na = { value = 'b', range = [1, 2] }", "cannot have a range"},
		{"[[parameters]]\na = 1", "single table"},
		{"[domain]\ncells = '100/3'", "cells", "whole number"},
		{charge + "at = [0, 'sqrt(-1)']", "charge 1: at: at character 1", "not a finite number"},
		{charge + "at = [0, 'x']", "the same everywhere"},
		{charge + "at = [0, '2 V']", "use m"},
		{"[[density]]\nformula = '2x'", "a product needs a *"},
		{charge + "at = [0, 0]\nrepeat = { count = [1e9, 1e9], step = [1, 1] }", "charge 1", "at most 20000"},
		{charge + "at = [0, 0]\nrepeat = { count = [2.5, 1], step = [1, 1] }", "whole numbers"},
		{charge + "at = [0, 0]\nrepeat = { count = [2, 1] }", "repeat.step is 0"},
		{strings.Repeat(charge+"at = [0, 0]\nname = 'a'\n", 2), `two objects have the name "a"`},
		{"[[density]]\nformula = 'x*z'", "density 1: formula: at character 3"},
		{"[[density]]\nformula = 'x'\nfile = 'a.npy'", "either a file or a formula"},
		{"[[label]]\nat = [0, 0]\ntext = ' '", "label 1: text"},
	} {
		wantWords(t, refusal("physics = 'electrostatics'\n"+c[0]), c[1:]...)
	}
	_, err := decoded(t, plates).WithValues(map[string]float64{"gap": math.Inf(1)})
	if err == nil {
		t.Error("an infinite gap is accepted")
	}
}

func FuzzScenesWithFormulas(f *testing.F) {
	f.Add(plates)
	f.Add("physics = 'membrane'\n[parameters]\na = 2\n[[initial]]\ndisplacement = 'a*x'\nvelocity = 'a'\n")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Decode(strings.NewReader(text))
		if err != nil {
			return
		}
		wantRoundTrip(t, s.Expanded().Folded())
		again, err := s.WithValues(nil)
		if err != nil || !again.Equal(s) {
			t.Fatalf("evaluating again gives %v, and\n%s", err, again.Text())
		}
	})
}
