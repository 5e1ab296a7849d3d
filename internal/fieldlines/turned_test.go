package fieldlines_test

import (
	"math"
	"slices"
	"testing"

	"fieldlab/internal/check"
)

const turned = lined + `domain.x = [0, 0.5]; electrostatics.geometry = "axisymmetric";`

func TestTurnedLinesLeaveABallAtEvenAngles(t *testing.T) {
	for name, object := range map[string]string{
		"a charge":          charge(0, 0, 1e-9),
		"a sphere":          "[[conductor]]; potential = 1; circle = { at = [0, 0], radius = 0.2 };",
		"a ball":            "[[charged]]; q = 1e-9; circle = { at = [0, 0], radius = 0.2 };",
		"a negative shell":  "[[charged]]; q = -1e-9; arc = { at = [0, 0], radius = 0.2, angles = [-90, 90] };",
		"a negative charge": charge(0, 0, -1e-9),
	} {
		var angles []float64
		for _, line := range curves(t, turned+object).FieldLines {
			middle := line[len(line)/2]
			angles = append(angles, math.Atan2(middle.X, middle.Y))
		}
		slices.Sort(angles)
		check.Near(t, "the lines of "+name, float64(len(angles)), 16, 0)
		for k, angle := range angles { // those of negative charge start on the sides, which are not all equally far
			check.Near(t, "a line of "+name, angle, math.Pi*(float64(k)+0.5)/16, 0.04)
		}
	}
}

func TestTurnedChargesHaveLinesInProportion(t *testing.T) {
	const sphere = "[[conductor]]; charge = 3e-9; circle = { at = [0, -0.25], radius = 0.1 };"
	upper := 0.0
	for _, line := range curves(t, turned+charge(0, 0.25, 1e-9)+sphere).FieldLines {
		if line[0].Y > 0 {
			upper++
		}
	}
	check.Near(t, "the lines of a quarter of the charge", upper, 4, 0)
}

func TestAnAppliedFieldHasEvenLinesUpToTheAxis(t *testing.T) {
	const field = "electrostatics.applied_field = [0, 100];"
	lines := curves(t, turned+field).FieldLines
	check.Near(t, "the lines", float64(len(lines)), 16, 0)
	for k, line := range lines {
		check.Near(t, "the radius of one", line[0].X, (float64(k)+0.5)/32, cell)
	}

	entering, leaving := 0.0, 0.0
	const sphere = "[[conductor]]; charge = 0; circle = { at = [0, 0], radius = 0.1 };"
	for _, line := range curves(t, turned+field+sphere).FieldLines {
		if last(line).Norm() < 0.15 {
			entering++
		}
		if line[0].Norm() < 0.15 {
			leaving++
		}
	}
	check.Near(t, "the lines that enter a sphere", entering, math.Sqrt(3)*0.1*32, 1)
	check.Near(t, "those that leave it", leaving, entering, 1)
}

func TestLinesRiseWithinAChargedShape(t *testing.T) {
	for name, object := range map[string]string{
		"a cylinder": "[[charged]]; q = 1e-9; circle = { at = [0, 0], radius = 0.2 };",
		"a full box": `domain.boundary = "grounded";` +
			`[[charged]]; q = 1e-9; rect = { from = [-0.5, -0.5], to = [0.5, 0.5] };`,
	} {
		lines := curves(t, lined+object).FieldLines
		check.Near(t, "the lines of "+name, float64(len(lines)), 32, 0)
		for _, line := range lines {
			check.Near(t, "the start of one in "+name, line[0].Norm(), 0, 2*cell)
			check.Near(t, "its end", fromBorder(last(line)), 0, 2*cell)
		}
	}
}

func TestAChargedSheetTakesItsShareOfLines(t *testing.T) {
	const sheet = "[[charged]]; q = -0.5e-9; arc = { at = [0, 0], radius = 0.25, angles = [0, 360] };"
	crossing := func(radius float64) (count float64) {
		for _, line := range curves(t, lined+charge(0, 0, 1e-9)+sheet).FieldLines {
			if math.Min(last(line).Norm()-radius, radius-line[0].Norm()) > 0 {
				count++
			}
		}
		return count
	}
	check.Near(t, "the lines outside", crossing(0.4), crossing(0.15)/2, 1)
}
