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

func (o overlays) surfaceCharge(surfaces []frame.Surface) {
	radius := 0.33 * o.Em
	for _, mark := range chargeMarks(surfaces, o.Plot, signRim*radius) {
		o.sign(mark.at, radius, mark.sign)
	}
}

// chargeMarks returns a mark for each equal share of the charge on some surfaces, with shares large enough that
// no two marks overlap. Only at a tip too sharp for that are some left out.
func chargeMarks(surfaces []frame.Surface, plot Plot, radius float64) []chargeMark {
	const most, fewest = 56, 16
	total := 0.0
	for _, s := range surfaces {
		total += s.Flux(1) + s.Flux(-1)
	}
	for count := most; ; count -= 4 {
		all := marksOfShare(surfaces, total/float64(count), plot, radius)
		marks := apart(all, radius)
		if len(marks) == len(all) || count == fewest {
			return marks
		}
	}
}

func marksOfShare(surfaces []frame.Surface, share float64, plot Plot, radius float64) []chargeMark {
	var marks []chargeMark
	for _, s := range surfaces {
		for _, sign := range []float64{1, -1} {
			for _, e := range s.Shares(sign, share) {
				// A mark rests on its own face, which keeps the two faces of a thin plate apart.
				at := plot.ToCanvas(e.At).Add(flipped(e.Normal).Scale(radius))
				marks = append(marks, chargeMark{at, sign})
			}
		}
	}
	return marks
}

// apart leaves out each mark that would cover an earlier one.
func apart(marks []chargeMark, radius float64) []chargeMark {
	var kept []chargeMark
	for _, mark := range marks {
		covers := func(other chargeMark) bool { return other.at.Sub(mark.at).Norm() < 1.9*radius }
		if !slices.ContainsFunc(kept, covers) {
			kept = append(kept, mark)
		}
	}
	return kept
}
