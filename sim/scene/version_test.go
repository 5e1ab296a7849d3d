package scene

import (
	"strings"
	"testing"

	"fieldlab/sim/field"
)

func TestVersionOneElectrostaticsOpens(t *testing.T) {
	want := New(Electrostatics).Add(
		&DensityFile{File: "data/rho.npy", Extent: field.Box{Min: pt(-0.4, -0.1), Max: pt(0.4, 0.1)}},
		&Dielectric{Region: Region{Shape: &Ellipse{pt(0.1, 0.2), pt(0.3, 0.1), 30}}, Relative: 4},
		&Conductor{Region: Region{&Circle{pt(0, 0.1), 0.45}, true}, Potential: 5},
		&Conductor{Region: Region{Shape: &Rect{pt(0.1, 0.2), pt(0.3, 0.25)}}, Floating: true, Charge: -1e-9},
		&Loop{Region{Shape: &Polygon{[]field.Point{pt(0, 0), pt(0.2, 0), pt(0, 0.3)}}}},
		&Charge{pt(0.1, 0), 1e-9, 0.02},
		&Trace{pt(0.2, 0.3), Equipotential},
		&Ruler{pt(0, 0.1), pt(0.3, 0.4)},
		&Cut{From: pt(-1, 0), To: pt(1, 0.5)},
		&Probe{pt(0.25, -0.25)},
	)
	want.Title = "Every key"
	want.Notes = "Two lines,\nin *Markdown*."
	want.Permittivity = 2e-11
	want.AppliedField = pt(1, -2)
	want.Domain.Box = field.Box{Min: pt(-1, -0.5), Max: pt(1, 0.75)}
	want.Domain.Cells = 64
	want.View = View{
		Field:         Strength,
		Colours:       "ember",
		Scale:         "log",
		Min:           0.1,
		Max:           100,
		Spectrum:      true,
		Surface:       true,
		Labels:        true,
		FieldLines:    true,
		Vectors:       true,
		Forces:        true,
		SurfaceCharge: true,
	}
	wantScene(t, decoded(t, versionOne(t, Electrostatics)), want)
}

func TestVersionOneMembraneOpens(t *testing.T) {
	want := New(Membrane).Add(
		&Medium{
			Region:   Region{Shape: &Lens{pt(1, 0.2), pt(1, 0.8), 0.1}},
			Speed:    200,
			Damped:   true,
			Grade:    Radial,
			EndSpeed: 300,
		},
		&Wall{Region{Shape: &Segment{pt(0.1, 0.1), pt(0.2, 0.3), 0.01}}, Free},
		&Wall{Region{Shape: &Path{[]field.Point{pt(0, 0), pt(0.1, 0.2), pt(0.3, 0.2)}, 0.02}}, Absorbing},
		&Wall{Region{Shape: &Slits{pt(0.5, 0), pt(0.5, 1), 0.03, 2, 0.05, 0.2}}, Fixed},
		&Wall{Region{Shape: &Parabola{pt(1.8, 0.5), pt(1.6, 0.5), 0.6, 0.04}}, Fixed},
		&Mode{2, 3, 0.1},
		&Eigenmode{4, 0.2},
		&Pluck{pt(0.3, 0.6), 0.01, 0.05, 0.001},
		&Strike{pt(0.4, 0.7), -2, 0.06, 0.002},
		&Source{
			At:        pt(0.2, 0.5),
			Frequency: 1000,
			Amplitude: 0.5,
			Phase:     90,
			Waveform:  Burst,
			Cycles:    3,
			Velocity:  pt(10, -5),
		},
		&Source{
			Line:          true,
			From:          pt(0.1, 0),
			To:            pt(0.1, 1),
			Frequency:     2000,
			Amplitude:     1,
			Waveform:      Pulse,
			Cycles:        5,
			PhaseGradient: 45,
		},
	)
	want.Domain = Domain{field.Box{Max: pt(2, 1)}, 100, Free, Absorbing, Periodic, Periodic}
	want.Speed = 340
	want.Damping = 0.5
	want.Courant = 0.72
	want.AllowUnstable = true
	want.View.Field = Intensity
	want.View.Time = 0.25
	wantScene(t, decoded(t, versionOne(t, Membrane)), want)
}

func wantVersion(t *testing.T, s Scene, want string) {
	t.Helper()
	text := s.Text()
	if !strings.HasPrefix(text, "version = "+want+"\n") {
		t.Errorf("want version %s for:\n%s", want, text)
	}
	wantScene(t, decoded(t, text), s)
}

func TestSceneThatUsesNothingNewIsSavedAsVersionOne(t *testing.T) {
	for _, name := range []string{Electrostatics, Membrane} {
		wantVersion(t, decoded(t, versionOne(t, name)), "1")
	}
	wantVersion(t, decoded(t, "version = 2\nphysics = 'membrane'"), "1")
}

func TestSceneWithANewKeyIsSavedAsVersionTwo(t *testing.T) {
	const density = "physics = 'electrostatics'\n[[density]]\nfile = 'rho.csv'\n"
	for key, want := range map[string]DensityFile{
		"column = 'rho'":     {File: "rho.csv", Column: "rho"},
		"column = 4":         {File: "rho.csv", Column: "4"},
		"layout = 'Labeled'": {File: "rho.csv", Layout: "labelled"},
	} {
		s := decoded(t, density+key)
		wantScene(t, s, New(Electrostatics).Add(&want))
		wantVersion(t, s, "2")
	}
}
