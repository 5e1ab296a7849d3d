package render

import (
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/sim/field"
)

// chargeMark is a + or a − beside a conductor, on the canvas.
type chargeMark struct {
	at   field.Point
	sign float64
}

func (o overlays) surfaceCharge(curves frame.Curves) {
	radius := 0.33 * o.Em
	for _, mark := range chargeMarks(curves.Surfaces, o.Plot, signRim*radius) {
		o.sign(mark.at, radius, mark.sign)
	}
}

// chargeMarks returns a mark for each equal share of the charge on some surfaces, with shares large enough that
// no two marks overlap. Only at a tip too sharp for that are some left out.
func chargeMarks(surfaces []frame.Surface, plot Plot, radius float64) (marks []chargeMark) {
	const most, fewest = 56, 16
	total := 0.0
	for _, s := range surfaces {
		total += s.Flux(1) + s.Flux(-1)
	}
	for count, crowded := most, true; crowded && count >= fewest; count -= 4 {
		marks, crowded = nil, false
		for _, s := range surfaces {
			for _, sign := range []float64{1, -1} {
				for _, e := range s.Shares(sign, total/float64(count)) {
					// A mark rests on its own face, which keeps the two sides of a thin plate apart.
					at := plot.ToCanvas(e.At).Add(pt(e.Normal.X, -e.Normal.Y).Scale(radius))
					if slices.ContainsFunc(marks, func(m chargeMark) bool { return m.at.Sub(at).Norm() < 1.9*radius }) {
						crowded = true
					} else {
						marks = append(marks, chargeMark{at, sign})
					}
				}
			}
		}
	}
	return marks
}
