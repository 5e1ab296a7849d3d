package render

import (
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/sim/field"
)

func TestMarksOnAThinPlateKeepApartAndFollowTheCharge(t *testing.T) {
	const radius, pieces = 5, 400
	// A plate of no thickness along y = ½, with three times the charge below as above.
	var plate frame.Surface
	for normal, density := range map[float64]float64{1: 1, -1: 3} {
		for k := range pieces {
			plate = append(plate, frame.Element{
				At:      pt((float64(k)+0.5)/pieces, 0.5),
				Normal:  pt(0, normal),
				Length:  1.0 / pieces,
				Density: density,
			})
		}
	}
	plot := Plot{Rect: field.Box{Max: pt(200, 200)}, Box: unitSquare}
	marks := chargeMarks([]frame.Surface{plate}, plot, radius, 56)
	above := 0
	for k, a := range marks {
		if a.at.Y < 100 {
			above++
		}
		for _, b := range marks[:k] {
			if a.at.Sub(b.at).Norm() < 1.9*radius {
				t.Errorf("the mark at %v covers the one at %v", a.at, b.at)
			}
		}
	}
	if len(marks) != 4*above || above < 5 {
		t.Errorf("%d of %d marks are above, want a quarter", above, len(marks))
	}
	uncharged := []frame.Surface{make(frame.Surface, 9)}
	check.Near(t, "marks without any charge", float64(len(chargeMarks(uncharged, plot, radius, 56))), 0, 0)
}
