package scene

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "40")); err != nil { // unless the command line gives others
		panic(err)
	}
	os.Exit(m.Run())
}

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }

func decoded(t check.T, text string) Scene {
	t.Helper()
	return check.Must(Decode(strings.NewReader(text)))(t)
}

// numbersOf lists every real number in a scene.
func numbersOf(s Scene) (numbers []float64) {
	var properties []Property
	for _, section := range s.sections() {
		properties = append(properties, section.properties...)
	}
	for _, o := range s.Objects {
		properties = append(properties, o.Properties()...)
	}
	for _, p := range properties {
		for _, v := range p.Numbers() {
			numbers = append(numbers, *v)
		}
	}
	return numbers
}

func wantRoundTrip(t check.T, s Scene) {
	t.Helper()
	back := decoded(t, s.Text())
	if !back.Equal(s) {
		t.Fatalf("saved\n%s\nand read back\n%s", s.Text(), back.Text())
	}
	check.SameBits(t, "numbers", numbersOf(back), numbersOf(s))
}

func drawNumber(t *rapid.T, rule Rule) float64 {
	switch rule {
	case Positive:
		return rapid.Float64Range(smallest, largest).Draw(t, "positive")
	case NotNegative:
		return rapid.Float64Range(0, largest).Draw(t, "not negative")
	}
	awkward := rapid.SampledFrom([]float64{math.Copysign(0, -1), 0.30000000000000004, 5e-324, 1 << 63, 123456789})
	return rapid.OneOf(rapid.Float64Range(-largest, largest), awkward).Draw(t, "number")
}

func drawValues(t *rapid.T, properties []Property) {
	for _, p := range properties {
		switch v := p.Value.(type) {
		case *int:
			*v = rapid.IntRange(1, MaxModes).Draw(t, p.Key)
		case *bool:
			if p.Key != "" { // the others choose the properties
				*v = rapid.Bool().Draw(t, p.Key)
			}
		case *string:
			text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("\"'\\\r\n\t #"))))
			if p.Choices != nil {
				text = rapid.SampledFrom(p.Choices)
			}
			*v = text.Draw(t, p.Key)
		case *[]field.Point:
			*v = make([]field.Point, rapid.IntRange(3, 6).Draw(t, "corners"))
		}
		for _, v := range p.Numbers() {
			*v = drawNumber(t, p.Rule)
		}
	}
}

func objectsOf(k kind, shape func() Shape) *rapid.Generator[Object] {
	return rapid.Custom(func(t *rapid.T) Object {
		o := k.blank()
		if shaped, ok := o.(Shaped); ok {
			shaped.Area().Shape = shape()
		}
		switch other := rapid.Bool().Draw(t, "other form"); v := o.(type) {
		case *Conductor:
			v.Floating = other
		case *Medium:
			v.Damped = other
		case *Source:
			v.Line = other
		}
		for drawValues(t, o.Properties()); CheckObject(o) != nil; {
			drawValues(t, o.Properties())
		}
		return o
	})
}

func drawScene(t *rapid.T, physics string) Scene {
	s := New(physics)
	drawValues(t, slices.Concat(s.Settings(), s.View.Properties(physics), []Property{{Value: &s.Title}, {Value: &s.Notes}}))
	if s.View.Check() != nil {
		s.View.Min, s.View.Max = 0, 0
	}
	scale := rapid.Float64Range(1e-50, 1e50).Draw(t, "scale")
	s.Domain.Box, s.Domain.Cells = field.Box{Min: pt(-scale/3, 0), Max: pt(scale, 2*scale)}, rapid.IntRange(MinCells, 9000).Draw(t, "cells")
	for sides := rapid.SampledFrom(Sides(physics)); ; {
		d := &s.Domain
		if d.Left, d.Right, d.Bottom, d.Top = sides.Draw(t, "left"), sides.Draw(t, "right"), sides.Draw(t, "bottom"), sides.Draw(t, "top"); d.check() == nil {
			break
		}
	}
	if physics == Membrane {
		s.AllowUnstable = s.AllowUnstable || s.Courant > 0.7
	} else if s.Domain.Left != Open {
		s.AppliedField = field.Point{}
	}
	for _, k := range kinds {
		for index, shape := range shapes {
			if _, shaped := k.blank().(Shaped); (k.physics == "" || k.physics == physics) && (shaped || index < 2) {
				s = s.Add(objectsOf(k, shape).Draw(t, "object"))
			}
		}
	}
	return s
}

func TestSavedScenesReadBackToTheBit(t *testing.T) {
	for _, physics := range []string{Electrostatics, Membrane} {
		t.Run(physics, rapid.MakeCheck(func(t *rapid.T) { wantRoundTrip(t, drawScene(t, physics)) }))
	}
}

func versionOne(t check.T, physics string) string {
	return string(check.Must(os.ReadFile("testdata/version1-" + physics + ".toml"))(t))
}

func wantScene(t *testing.T, got, want Scene) {
	t.Helper()
	if !got.Equal(want) {
		t.Errorf("got\n%s\nwant\n%s", got.Text(), want.Text())
	}
}

func TestVersionOneElectrostaticsOpens(t *testing.T) {
	want := New(Electrostatics).Add(
		&DensityFile{"data/rho.npy", field.Box{Min: pt(-0.4, -0.1), Max: pt(0.4, 0.1)}},
		&Dielectric{Region{Shape: &Ellipse{pt(0.1, 0.2), pt(0.3, 0.1), 30}}, 4},
		&Conductor{Region: Region{&Circle{pt(0, 0.1), 0.45}, true}, Potential: 5},
		&Conductor{Region: Region{Shape: &Rect{pt(0.1, 0.2), pt(0.3, 0.25)}}, Floating: true, Charge: -1e-9},
		&Loop{Region{Shape: &Polygon{[]field.Point{pt(0, 0), pt(0.2, 0), pt(0, 0.3)}}}},
		&Charge{pt(0.1, 0), 1e-9, 0.02}, &Trace{pt(0.2, 0.3), Equipotential},
		&Ruler{pt(0, 0.1), pt(0.3, 0.4)}, &Cut{pt(-1, 0), pt(1, 0.5)}, &Probe{pt(0.25, -0.25)})
	want.Title, want.Notes, want.Permittivity, want.AppliedField = "Every key", "Two lines,\nin *Markdown*.", 2e-11, pt(1, -2)
	want.Domain.Box, want.Domain.Cells = field.Box{Min: pt(-1, -0.5), Max: pt(1, 0.75)}, 64
	want.View = View{Field: Strength, Colours: "ember", Scale: "log", Min: 0.1, Max: 100,
		Spectrum: true, Surface: true, Labels: true, FieldLines: true, Vectors: true, Forces: true, SurfaceCharge: true}
	wantScene(t, decoded(t, versionOne(t, Electrostatics)), want)
}

func TestVersionOneMembraneOpens(t *testing.T) {
	want := New(Membrane).Add(
		&Medium{Region: Region{Shape: &Lens{pt(1, 0.2), pt(1, 0.8), 0.1}}, Speed: 200, Damped: true, Grade: Radial, EndSpeed: 300},
		&Wall{Region{Shape: &Segment{pt(0.1, 0.1), pt(0.2, 0.3), 0.01}}, Free},
		&Wall{Region{Shape: &Path{[]field.Point{pt(0, 0), pt(0.1, 0.2), pt(0.3, 0.2)}, 0.02}}, Absorbing},
		&Wall{Region{Shape: &Slits{pt(0.5, 0), pt(0.5, 1), 0.03, 2, 0.05, 0.2}}, Fixed},
		&Wall{Region{Shape: &Parabola{pt(1.8, 0.5), pt(1.6, 0.5), 0.6, 0.04}}, Fixed},
		&Mode{2, 3, 0.1}, &Eigenmode{4, 0.2}, &Pluck{pt(0.3, 0.6), 0.01, 0.05, 0.001}, &Strike{pt(0.4, 0.7), -2, 0.06, 0.002},
		&Source{At: pt(0.2, 0.5), Frequency: 1000, Amplitude: 0.5, Phase: 90, Waveform: Burst, Cycles: 3, Velocity: pt(10, -5)},
		&Source{Line: true, From: pt(0.1, 0), To: pt(0.1, 1), Frequency: 2000, Amplitude: 1, Waveform: Pulse, Cycles: 5, PhaseGradient: 45})
	want.Domain = Domain{field.Box{Max: pt(2, 1)}, 100, Free, Absorbing, Periodic, Periodic}
	want.Speed, want.Damping, want.Courant, want.AllowUnstable = 340, 0.5, 0.72, true
	want.View.Field, want.View.Time = Intensity, 0.25
	wantScene(t, decoded(t, versionOne(t, Membrane)), want)
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	clean := versionOne(t, Membrane)
	for name, text := range map[string]string{
		"BOM":        "\ufeff" + clean,
		"CRLF":       strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":     check.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean))(t),
		"upper case": strings.ReplaceAll(strings.ToUpper(clean), "TRUE", "true"),
		"real count": strings.Replace(clean, "cells = 100", "cells = 100.0", 1),
		"no version": strings.Replace(clean, "version = 1\n", "", 1),
	} {
		t.Run(name, func(t *testing.T) { wantScene(t, decoded(t, text), decoded(t, clean)) })
	}
}

func TestRefusalsNameTheFileTheKeyAndTheRemedy(t *testing.T) {
	const e, m = `physics = "electrostatics";`, `physics = "membrane";`
	const charge, disc = "[[charge]]; at = [0, 0];", "circle = { at = [0, 0], radius = 1 };"
	for _, c := range []struct{ text, key, remedy string }{
		{"", "physics", `put physics = "electrostatics"`},
		{`physics = "optics"`, "physics", "one of electrostatics, membrane"},
		{"version = 2; new = 1;" + e, "version", "install a newer"},
		{e + "title = ", "line 2", "expected value"},
		{e + "[[pluck]]", `"pluck"`, "use one of"},
		{e + "[charge]", "charge", "double brackets"},
		{e + "[[domain]]", "[domain]", "a single table"},
		{e + charge + "q = 1; sigma = 0", "charge 1: sigma", "greater than 0"},
		{e + charge + "q = nan; sigma = 1", "charge 1: q", "finite"},
		{e + charge + `q = "1 nC"; sigma = 1`, "charge 1: q", "without quotes or a unit"},
		{e + charge + "q = 1; sigma = 1;" + charge + "q = 1", "charge 2: sigma", "add it"},
		{e + charge + "q = 1; sgima = 1", `"sgima"`, "at, q, sigma"},
		{e + charge + "q = 1; Q = 2", "q is given twice", "keep one"},
		{e + "[[probe]]; at = [0, 0, 0]", "probe 1: at", "two numbers"},
		{e + "[[probe]]; at = [0, 0]; colour = {}", `"colour"`, "use one of"},
		{e + "domain.cells = 7", "cells", "from 8 to 16384"},
		{e + "domain.cells = 8.5", "cells", "whole number"},
		{e + "domain.x = [1, 0]", "x must", "lower number to a higher"},
		{e + "domain.y = [0, 100]", "along y", "change y or cells"},
		{e + `domain.boundary = "fixed"`, "boundary", "open, grounded"},
		{e + `domain.boundary.left = "grounded"`, "boundary", "name a kind for each"},
		{m + `domain.boundary.left = "periodic"`, "boundary", "opposite side"},
		{e + `domain.boundary = "grounded"; electrostatics.applied_field = [1, 0]`, "applied_field", "change the boundary"},
		{e + "[[loop]]; circle = 3", "loop 1: circle", "a table of values, such as { at ="},
		{e + "[[dielectric]]; relative_permittivity = 1e-50;" + disc, "relative_permittivity", "at least 1e-30"},
		{e + "view.range = [2, 1]", "range", "lower number to a higher"},
		{e + "[[conductor]];" + disc, "conductor 1", "either a potential or"},
		{e + "[[loop]]", "loop 1", "one of circle"},
		{e + "[[loop]];" + disc + "polygon = []", "both a circle and a polygon", "its own table"},
		{e + "[[loop]]; polygon = [[0, 0], [1, 1]]", "polygon", "from 3"},
		{e + "[[loop]]; circle = { at = [0, 0], radius = -1 }", "circle.radius", "greater than 0"},
		{m + "membrane.courant = 0.72", "courant", "allow_unstable = true"},
		{m + "membrane.damping = -1", "damping", "not be negative"},
		{m + "[[medium]]; speed = 0;" + disc, "medium 1: speed", "greater than 0"},
		{m + "[[source]]; frequency = 1", "source 1", "either at"},
		{m + "a = " + strings.Repeat("[", 1<<21), "brackets", "not a scene"},
		{m + strings.Repeat("a.", 1<<20) + "a = 1", "dotted keys", "not a scene"},
		{m + strings.Repeat(" ", MaxBytes), "scene file", "at most 4 MiB"},
	} {
		path := filepath.Join(t.TempDir(), "mine.toml")
		check.OK(t, os.WriteFile(path, []byte(strings.ReplaceAll(c.text, ";", "\n")), 0o600))
		_, err := Load(path)
		for _, want := range []string{path, c.key, c.remedy} {
			if !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%.90s: the message lacks %q: %v", c.text, want, err)
			}
		}
	}
}

func TestSceneSavedElsewhereStillFindsItsFiles(t *testing.T) {
	s := check.Must(Load("testdata/version1-electrostatics.toml"))(t)
	moved := s.InFolder(t.TempDir())
	path := func(s Scene) string { return s.Path(All[*DensityFile](s)[0].File) }
	if want := check.Must(filepath.Abs("testdata/data/rho.npy"))(t); path(s) != want || path(moved) != want {
		t.Errorf("the file is %s, and after the move %s; want %s", path(s), path(moved), want)
	}
}

func TestEditsLeaveTheOldSceneAlone(t *testing.T) {
	for _, physics := range []string{Electrostatics, Membrane} {
		s := decoded(t, versionOne(t, physics))
		for k, o := range s.Objects {
			edited := s.Edit(k, func(o Object) { Move(o, pt(1, 2)) })
			if moved := !reflect.DeepEqual(edited.Objects[k], o); moved != (len(Positions(o)) > 0) {
				t.Errorf("%s: moved is %v", s.Name(o), moved)
			}
			s.Remove(k).Add(o)
		}
		wantScene(t, s, decoded(t, versionOne(t, physics)))
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(versionOne(f, Electrostatics))
	f.Add(versionOne(f, Membrane))
	f.Add("physics = 'membrane'\nprobe = [{at = [-0.0, 0x10]}]")
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := Decode(strings.NewReader(text)); err == nil {
			wantRoundTrip(t, s)
		}
	})
}
