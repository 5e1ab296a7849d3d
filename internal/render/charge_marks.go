package render

import (
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/sim/field"
)

// chargeMark is a + or a − on a surface, on the canvas.
type chargeMark struct {
	at      field.Point
	sign    float64
	surface int
}

// surfaceCharge draws free charge as solid signs, and bound charge as hollow ones. Every sign is the same charge.
func (o overlays) surfaceCharge(c frame.Curves) {
	radius := 0.33 * o.Em
	most := 56
	if c.Surfaces == nil {
		most = 32
	}
	for _, mark := range chargeMarks(slices.Concat(c.Surfaces, c.Bound), o.Plot, signRim*radius, most) {
		if mark.surface < len(c.Surfaces) {
			o.sign(mark.at, radius, mark.sign)
		} else {
			o.hollowSign(mark.at, radius, mark.sign)
		}
		o.tags.keepClear(mark.at, signRim*radius)
	}
}

// chargeMarks returns a mark for each equal share of the charge on some surfaces, with shares large enough that
// no two marks overlap. Only at a tip too sharp for that are some left out.
func chargeMarks(surfaces []frame.Surface, plot Plot, radius float64, most int) []chargeMark {
	const fewest = 16
	total := 0.0
	for _, s := range surfaces {
		total += s.Flux(1) + s.Flux(-1)
	}
	for count := most; ; count -= 4 {
		all := marksOfShare(surfaces, total/float64(count), plot, radius)
		marks := apart(all, radius)
		if len(marks) == len(all) || count <= fewest {
			return marks
		}
	}
}

func marksOfShare(surfaces []frame.Surface, share float64, plot Plot, radius float64) []chargeMark {
	var marks []chargeMark
	for k, s := range surfaces {
		for _, sign := range []float64{1, -1} {
			for _, e := range s.Shares(sign, share) {
				// A mark lies just inside its own face. Those of a thin plate's two faces meet along its middle.
				depth := min(e.Thickness*plot.Scale()/2-radius, radius)
				at := plot.ToCanvas(e.At).Sub(flipped(e.Normal).Scale(depth))
				marks = append(marks, chargeMark{at, sign, k})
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
