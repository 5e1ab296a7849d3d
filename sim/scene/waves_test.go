package scene

import (
	"fmt"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

func decodeWaves(text string) (Scene, error) {
	return Decode(strings.NewReader("physics = 'membrane'\n" + text))
}

func wantSavedAs(t *testing.T, s Scene, lines ...string) {
	t.Helper()
	text := s.Text()
	for _, line := range lines {
		if !strings.Contains(text, line+"\n") {
			t.Errorf("%q is missing from\n%s", line, text)
		}
	}
	if !check.Must(Decode(strings.NewReader(text)))(t).Equal(s) {
		t.Errorf("this reads back as another scene:\n%s", text)
	}
}

func TestWavelengthIsKeptWhenTheSpeedChanges(t *testing.T) {
	s := check.Must(decodeWaves(`
		parameters = { c = 3, lambda = 0.25 }
		membrane.speed = "c"
		[[source]]
		at = [0, 0]
		wavelength = "lambda"`))(t)
	frequency := func(s Scene) float64 { return All[*Source](s.Expanded())[0].Frequency }
	check.Near(t, "as read", frequency(s), 12, 0)
	check.Near(t, "by parameters", frequency(check.Must(s.WithValues(map[string]float64{"c": 5}))(t)), 20, 0)
	check.Near(t, "edited", frequency(s.Edit(0, func(o Object) { o.(*Source).Wavelength = 0.5 })), 6, 0)
	s.Speed = 2
	check.Near(t, "by a program", frequency(s), 8, 0)
	wantSavedAs(t, s, "version = 2", `wavelength = "lambda"`)
	if strings.Contains(s.Text(), "frequency") {
		t.Error("the frequency is saved too")
	}
}

func TestSourceTurnsBetweenFrequencyAndWavelength(t *testing.T) {
	s := check.Must(decodeWaves("membrane.speed = 2\n[[source]]\nat = [0, 0]\nfrequency = 8"))(t)
	s = s.Edit(0, func(o Object) { o.(*Source).ByWavelength = true })
	wantSavedAs(t, s, "version = 2", "wavelength = 0.25")
	s = s.Edit(0, func(o Object) { o.(*Source).ByWavelength = false })
	wantSavedAs(t, s, "version = 1", "frequency = 8")
}

func TestViewOfTheSteadyStateIsVersionTwo(t *testing.T) {
	for name, version := range map[string]int{Intensity: 1, Amplitude: 2, Phase: 2} {
		s := New(Membrane)
		s.View.Field = name
		wantSavedAs(t, s, fmt.Sprint("version = ", version))
	}
}

func TestArcCutIsSavedAndSampled(t *testing.T) {
	const arc = "arc = { at = [0.1, 0], radius = 0.2, angles = [300, 90], width = 0 }"
	s := check.Must(decodeWaves("[[cut]]\n" + arc))(t)
	wantSavedAs(t, s, "version = 2", arc)
	cut := All[*Cut](s)[0].On(s.Domain.Grid(), 6)
	check.Near(t, "angle", cut.Angle(2), 360, 1e-12)
	check.Near(t, "place", cut.At(2).Sub(field.Point{X: 0.3}).Norm(), 0, 1e-15)
	check.Near(t, "length", cut.Distance(5), 0.5235987755983, 1e-12)
	check.Near(t, "handles", float64(len(Handles(s.Objects[0]))), 3, 0)
}

func TestWavelengthsAndArcsThatMakeNoSenseAreRefused(t *testing.T) {
	const source = "[[source]]\nat = [0, 0]\n"
	for text, want := range map[string]string{
		source + "wavelength = 1\nfrequency = 1":                          "either frequency or wavelength",
		source + "wavelength = 0":                                         "greater than 0",
		source + "wavelength = -1":                                        "greater than 0",
		source + "wavelngth = 1":                                          "wavelength",
		"[[cut]]\narc = { at = [0, 0], radius = 1, angles = [5, 5] }":     "more than 0",
		"[[cut]]\nto = [0, 0]\narc = { at = [0, 0], radius = 1 }":         "either from and to",
		"[[cut]]\narc = { at = [0, 0], radius = 1, angles = [0, 1e300] }": "finite",
	} {
		_, err := decodeWaves(text)
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}
