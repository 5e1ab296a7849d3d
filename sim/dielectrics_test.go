package sim_test

import (
	"fmt"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/scene"
)

func TestDielectricFacesAreExactWhereverTheyFall(t *testing.T) {
	const plates = `
		cells = 32
		boundary = "insulating"
		[[conductor]]
		rect = { from = [-1, -1], to = [1, -0.5] }
		potential = 0
		[[conductor]]
		rect = { from = [-1, 0.5], to = [1, 1] }
		potential = 1
		[[dielectric]]
		rect = { from = [%g, %g], to = [1, 1] }
		relative_permittivity = 10`
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, face := range []float64{0, 0.01, 1.0 / 64, -0.123, 0.49} {
			empty, filled := 0.5+face, 0.5-face
			series := reportOf(t, electrostatics(t, plates, -1.0, face), device).Conductors[1].Charge
			check.Within(t, fmt.Sprint("in series at ", face), series, 1/(empty+filled/10), 5e-7)
			parallel := reportOf(t, electrostatics(t, plates, face, -1.0), device).Conductors[1].Charge
			check.Within(t, fmt.Sprint("in parallel at ", face), parallel, empty+filled*10, 5e-7)
		}
	})
}

func TestDielectricCylinderInAnAppliedField(t *testing.T) {
	s := electrostatics(t, `
		cells = 256
		[[dielectric]]
		circle = { at = [0.02, 0], radius = 0.2 }
		relative_permittivity = 4
		[[probe]]
		at = [0.05, 0.03]
		[[loop]]
		circle = { at = [0.2, 0], radius = 0.1 }`)
	s.AppliedField = pt(3, 4)
	inside := s.AppliedField.Scale(2.0 / (4 + 1))
	check.EachDevice(t, func(t *testing.T, device string) {
		r := reportOf(t, s, device)
		check.Near(t, "inside", r.Probes[0].Field.Sub(inside).Norm(), 0, 0.01*inside.Norm())
		check.Near(t, "no free charge", r.Loops[0].Flux, 0, 0.03)
	})
}

func TestClosedBoxWithADielectricHasZeroMean(t *testing.T) {
	const box = `
		cells = 127
		boundary = %q` + centred
	filling := &scene.Dielectric{Region: scene.Region{Shape: &scene.Circle{Radius: 5}}, Relative: 2}
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, boundary := range []string{"periodic", "insulating"} {
			plain := electrostatics(t, box, boundary)
			filled := start(t, plain.Add(filling), device)
			plain.Permittivity = 2
			wantSameField(t, boundary, get(t, filled, scene.Potential), potentialOf(t, plain, device), 2e-3)
			wantWarning(t, filled, "background")
		}
	})
}
