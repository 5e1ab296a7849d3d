package sim_test

import (
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// hardScenes are those that slow a multigrid solver down. Each goes on after the number of cells.
var hardScenes = map[string]string{
	"coax": `
		boundary = "grounded"
		[[conductor]]
		circle = { at = [0, 0], radius = 0.1 }
		potential = 1
		[[conductor]]
		circle = { at = [0, 0], radius = 0.4 }
		outside = true
		potential = 0`,
	"thin plates": `
		[[conductor]]
		segment = { from = [-0.3, 0.02], to = [0.3, 0.06] }
		potential = 1
		[[conductor]]
		segment = { from = [-0.3, -0.031], to = [0.3, -0.031], width = 0.0001 }
		potential = -1`,
	"contrast": `
		boundary = "periodic"
		[[dielectric]]
		circle = { at = [0.1, 0], radius = 0.2 }
		relative_permittivity = 1000
		[[dielectric]]
		segment = { from = [-0.4, -0.4], to = [-0.2, 0.3], width = 0.03 }
		relative_permittivity = 1000
		[[charge]]
		at = [0.3, 0.3]
		q = 1
		sigma = 0.03`,
	"floating": `
		[[conductor]]
		circle = { at = [0.2, 0], radius = 0.1 }
		charge = 1
		[[conductor]]
		rect = { from = [-0.3, -0.3], to = [-0.1, 0.2] }
		charge = 0
		[[conductor]]
		circle = { at = [0.2, 0.3], radius = 0.01 }
		potential = 0`,
	"islands": `
		[[conductor]]
		circle = { at = [-0.2, -0.2], radius = 0.125 }
		charge = 0
		[[conductor]]
		circle = { at = [0.2, -0.2], radius = 0.125 }
		charge = 1
		[[conductor]]
		circle = { at = [-0.2, 0.2], radius = 0.125 }
		charge = 2
		[[conductor]]
		circle = { at = [0.2, 0.2], radius = 0.125 }
		charge = 0`,
	"floating alone": `
		boundary = "periodic"
		[[conductor]]
		circle = { at = [0, 0], radius = 0.1 }
		charge = 1`,
}

func TestIterationsStayLevel(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for name, text := range hardScenes {
			var counts []int
			for _, cells := range []int{127, 256, 755} {
				r := reportOf(t, electrostatics(t, `cells = %d`+text, cells), device)
				counts = append(counts, r.Iterations)
			}
			if counts[2] > counts[0]*3/2 || counts[2] > 30 {
				t.Errorf("%s took %v iterations", name, counts)
			}
		}
	})
}

// The same discs take 11 between grounded sides, and 17 with a preconditioner that leaves out the outside.
func TestOpenSpaceTakesFewMoreIterations(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		r := reportOf(t, electrostatics(t, `cells = 255
			[[conductor]]
			circle = { at = [-0.2, 0], radius = 0.08 }
			potential = 1
			[[conductor]]
			circle = { at = [0.2, 0], radius = 0.08 }
			potential = -1`), device)
		if r.Iterations > 13 {
			t.Errorf("it took %d iterations", r.Iterations)
		}
	})
}

// wantHardScenesAsOnTheCPU compares the hard scenes on a device and at a precision with the CPU in float64.
func wantHardScenesAsOnTheCPU(t *testing.T, device string, p field.Precision, tolerance float64) {
	for name, text := range hardScenes {
		s := electrostatics(t, `cells = 101`+text)
		run := startIn(t, s, device, p)
		reference := start(t, s, "cpu")
		for _, quantity := range []string{scene.Potential, scene.FieldY} {
			wantSameField(t, name+", "+quantity, get(t, run, quantity), get(t, reference, quantity), tolerance)
		}
	}
}

func TestGPUSolvesAsTheCPUDoes(t *testing.T) {
	check.NeedGPU(t)
	wantHardScenesAsOnTheCPU(t, "gpu", field.Float64, 1e-6)
}

func TestFloat32SolvesAsFloat64Does(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		wantHardScenesAsOnTheCPU(t, device, field.Float32, 2e-4)
	})
}
