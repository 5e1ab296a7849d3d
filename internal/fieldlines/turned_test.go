package fieldlines_test

import (
	"math"
	"slices"
	"testing"

	"fieldlab/internal/check"
)

func TestTurnedLinesCarryEqualFlux(t *testing.T) {
	const turned = lined + `domain.x = [0, 0.5]; electrostatics.geometry = "axisymmetric";`
	for name, object := range map[string]string{
		"a charge":          charge(0, 0, 1e-9),
		"a sphere":          "[[conductor]]; potential = 1; circle = { at = [0, 0], radius = 0.2 };",
		"a ball":            "[[charged]]; q = 1e-9; circle = { at = [0, 0], radius = 0.2 };",
		"a negative shell":  "[[charged]]; q = -1e-9; arc = { at = [0, 0], radius = 0.2, angles = [-90, 90] };",
		"a negative charge": charge(0, 0, -1e-9),
	} {
		var cosines []float64
		for _, line := range curves(t, turned+object).FieldLines {
			middle := line[len(line)/2]
			cosines = append(cosines, middle.Y/middle.Norm())
		}
		slices.Sort(cosines)
		check.Near(t, "the lines of "+name, float64(len(cosines)), 20, 0)
		for k, cosine := range cosines {
			check.Near(t, "a line of "+name, cosine, (float64(k)+0.5)/10-1, 0.025)
		}
	}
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
