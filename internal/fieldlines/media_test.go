package fieldlines_test

import (
	"fmt"
	"math"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/sim/field"
)

const vacuum = 8.8541878188e-12

// layers is a capacitor with 4 V across 0.4 m of vacuum, and 1 V across as much of a dielectric.
const layers = `domain.boundary = { left = "insulating", right = "insulating", bottom = "grounded", top = "grounded" };
	[[conductor]]; potential = 5; rect = { from = [-1, 0.4], to = [1, 1] };
	[[conductor]]; potential = 0; rect = { from = [-1, -0.4], to = [1, -1] };
	[[dielectric]]; relative_permittivity = 4; rect = { from = [-1, -1], to = [1, 0] };`

func crossings(lines [][]field.Point, y float64) float64 {
	count := 0.0
	for _, line := range lines {
		if line[0].Y > y && last(line).Y < y {
			count++
		}
	}
	return count
}

func TestLinesOfEThinOutInADielectricAndThoseOfDDoNot(t *testing.T) {
	for view, want := range map[string]float64{"": 8, "view.lines_of_d = true;": 32} {
		lines := curves(t, lined+view+layers).FieldLines
		check.Near(t, view+" lines in the vacuum", crossings(lines, 2*cell), 32, 0)
		check.Near(t, view+" lines in the dielectric", crossings(lines, -2*cell), want, 0)
	}
	filled := "[[dielectric]]; relative_permittivity = 80; rect = { from = [-1, -1], to = [1, 0.4] }"
	check.Near(t, "lines in water alone", crossings(curves(t, lined+layers+filled).FieldLines, 0), 32, 0)
}

func total(surfaces []frame.Surface, sign float64) float64 {
	sum := 0.0
	for _, s := range surfaces {
		sum += s.Flux(sign)
	}
	return sum
}

func TestBoundChargeOfASlabIsItsPolarisation(t *testing.T) {
	bound := curves(t, lined+layers).Bound
	const polarisation = (4 - 1) * 2.5 // over ε₀, on a width of 1 m
	check.Within(t, "under the vacuum", bound[0].Flux(-1), polarisation, 1e-3)
	check.Within(t, "on the lower plate", total(bound, 1), polarisation, 1e-3)
	check.Within(t, "negative in all", total(bound, -1), polarisation, 1e-3)
}

// A cylinder in a field E has the bound charge 2ε₀E·cos θ·(εr − 1)/(εr + 1).
func TestBoundChargeOfACylinder(t *testing.T) {
	const cylinder = "electrostatics.applied_field = [10, 0];" +
		"[[dielectric]]; relative_permittivity = 4; circle = { at = [0.003, 0.001], radius = 0.2 }"
	bound := curves(t, lined+cylinder).Bound
	check.Within(t, "positive half", total(bound, 1), 2*10*0.6*2*0.2, 0.05)
	for _, e := range bound[0].Shares(1, 0.2) {
		check.Near(t, "side of a positive mark", math.Copysign(1, e.At.X), 1, 0)
	}
}

func TestAllFluxIsFoundOnAThinWireAndRoundCorners(t *testing.T) {
	for _, shape := range []string{
		"circle = { at = [0.003, 0.001], radius = 0.001 }",
		"rect = { from = [-0.02, -0.02], to = [0.021, 0.022] }",
		"segment = { from = [-0.05, 0.003], to = [0.05, 0.02] }",
	} {
		surfaces := curves(t, "view.surface_charge = true; [[conductor]]; charge = 1e-9;"+shape).Surfaces
		check.Within(t, shape, total(surfaces, 1), 1e-9/vacuum, 0.08)
	}
}

func TestLinesStopAtAConductorAcrossAPeriodicSide(t *testing.T) {
	const disc = `domain.boundary = "periodic";
		[[conductor]]; potential = 0; circle = { at = [0.47, 0], radius = 0.2 };`
	arrived := 0
	for _, line := range curves(t, lined+disc+charge(-0.1, 0, 1e-9)).FieldLines {
		depth := 0.2 - last(line).Sub(pt(-0.53, 0)).Norm()
		if depth > -2*cell {
			arrived++
			check.Near(t, fmt.Sprint("depth of the end at ", last(line)), depth, 0, 2*cell)
		}
	}
	if arrived < 8 {
		t.Errorf("only %d lines arrive", arrived)
	}
}
