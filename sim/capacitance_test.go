package sim_test

import (
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim"
	"fieldlab/sim/scene"
)

func capacitanceOf(t *testing.T, s scene.Scene, device string) *sim.Capacitance {
	t.Helper()
	return check.Must(start(t, s, device).Capacitance(t.Context()))(t)
}

func TestCapacitanceMatrixIsSymmetric(t *testing.T) {
	const threeConductors = `
		cells = 97
		boundary = %q
		[[conductor]]
		ellipse = { at = [-0.2, 0.1], radii = [0.15, 0.05], angle = 30 }
		potential = 1
		[[conductor]]
		segment = { from = [0, -0.3], to = [0.3, 0.1], width = 0.001 }
		charge = 0
		[[conductor]]
		polygon = [[0, 0.2], [0.3, 0.3], [0.1, 0.4]]
		potential = 0
		[[dielectric]]
		circle = { at = [0, 0], radius = 0.2 }
		relative_permittivity = 7`
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, boundary := range scene.Sides(scene.Electrostatics) {
			matrix := capacitanceOf(t, electrostatics(t, threeConductors, boundary), device).Matrix
			for i, row := range matrix {
				next := (i + 1) % 3
				check.Within(t, boundary, row[next], matrix[next][i], 1e-5)
				toGround := row[0] + row[1] + row[2]
				if boundary != scene.Grounded {
					check.Near(t, "row sum", toGround, 0, 1e-5)
				} else if !(toGround > 0.1) {
					t.Errorf("conductor %d has the capacitance %g to ground", i+1, toGround)
				}
			}
		}
	})
}

func TestCapacitanceOfAConductorThatTouchesTheGroundIsQualified(t *testing.T) {
	const post = `
		cells = 32
		boundary = "grounded"
		[[conductor]]
		rect = { from = [0, %g], to = [0.2, 0] }
		potential = 0`
	for bottom, touches := range map[float64]bool{-0.5: true, -0.2: false} {
		reference := capacitanceOf(t, electrostatics(t, post, bottom), "cpu").Reference
		if strings.Contains(reference, "depend on the grid") != touches {
			t.Errorf("from y = %g, the reference is %q", bottom, reference)
		}
	}
}
