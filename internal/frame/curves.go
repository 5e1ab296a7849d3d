package frame

import (
	"math"
	"slices"

	"fieldlab/sim/field"
)

// Curves is what has been traced through an electric field, in metres. It holds only what the scene's view shows.
type Curves struct {
	FieldLines [][]field.Point // which carry equal flux, and run in the direction of the field
	Traced     []Traced        // for each of the scene's traces that lies within the domain
	Surfaces   []Surface       // for each conductor
	Bound      []Surface       // the charge on the dielectrics
	Probes     []ProbeField
	MeanField  float64 // the span of the potential over the domain's diagonal, in V/m: a scale for arrows
	Feeble     float64 // a field that is too weak to have a direction
}

// ProbeField is E at a probe, in V/m. It is NaN outside the domain.
type ProbeField struct {
	At, Field field.Point
	Parts     []FieldPart // which add up to it
}

// FieldPart is the field that one charge would have alone, or else that of everything but those charges.
type FieldPart struct {
	Field  field.Point
	Charge float64 // 0 for the rest
}

// Traced is the field line or the equipotential through a point that the user has chosen.
type Traced struct {
	At            field.Point
	Potential     float64 // at that point, in V
	Equipotential bool
	Lines         [][]field.Point // an equipotential may have several branches
}

// Surface is the charge on a body's outline, in order along it.
type Surface []Element

// Element is a short piece of a surface.
type Element struct {
	At        field.Point
	Normal    field.Point // a unit vector, which points out of the body
	Start     field.Point // just off the surface, where the grid resolves the field
	Length    float64
	Thickness float64 // of the body, on average
	Density   float64 // the relative permittivity times E·Normal: the surface charge over the scene's ε
}

// flux returns what leaves an element (+1) or enters it (−1), which is never negative.
func (e Element) flux(sign float64) float64 { return max(sign*e.Density, 0) * e.Length }

// Flux returns what leaves the surface (+1) or enters it (−1): its charge of that sign, over the scene's ε.
func (s Surface) Flux(sign float64) float64 {
	total := 0.0
	for _, e := range s {
		total += e.flux(sign)
	}
	return total
}

// Shares divides the flux of one sign into shares of about a quantum, and returns the element in the middle of each.
// Each stretch has a whole number of them, so that a symmetric body gets a symmetric pattern.
func (s Surface) Shares(sign, quantum float64) []Element {
	quanta := func(stretch Surface) float64 { return stretch.Flux(sign) / quantum }
	return slices.Concat(s.SharesByStretch(sign, quanta)...)
}

// SharesByStretch is [Surface.Shares] with a list for each stretch, given how many shares one is due.
func (s Surface) SharesByStretch(sign float64, due func(stretch Surface) float64) [][]Element {
	var all [][]Element
	for _, stretch := range s.stretches(sign) {
		flux := stretch.Flux(sign)
		count := math.Round(due(stretch))
		if !(count >= 1) {
			continue
		}
		var middles []Element
		share := flux / count
		owed := share / 2
		for _, e := range stretch {
			owed += e.flux(sign)
			if owed >= share {
				owed -= share
				middles = append(middles, e)
			}
		}
		all = append(all, middles)
	}
	return all
}

// stretches splits the surface wherever it has a gap, or no flux of a sign. One that closes on itself is split where
// its density is lowest.
func (s Surface) stretches(sign float64) []Surface {
	if !(s.Flux(sign) > 0) {
		return nil
	}
	var starts []int
	for k, e := range s {
		before := s[(k+len(s)-1)%len(s)]
		step := e.At.Sub(before.At)
		gap := step.Dot(step) > (e.Length+before.Length)*(e.Length+before.Length)
		if e.flux(sign) > 0 && (gap || !(before.flux(sign) > 0)) {
			starts = append(starts, k)
		}
	}
	if starts == nil {
		starts = []int{s.weakestJoint(sign)}
	}
	var stretches []Surface
	last := len(starts) - 1
	for k := range last {
		stretches = append(stretches, s[starts[k]:starts[k+1]])
	}
	return append(stretches, slices.Concat(s[starts[last]:], s[:starts[0]]))
}

// weakestJoint returns the element at whose start a closed surface has the lowest density. Of two that mirror each
// other, the lower one would be chosen by rounding, but the joint between them is not.
func (s Surface) weakestJoint(sign float64) int {
	weakest, least := 0, math.Inf(1)
	for k, e := range s {
		density := sign * (e.Density + s[(k+len(s)-1)%len(s)].Density)
		if density < least {
			weakest = k
			least = density
		}
	}
	return weakest
}
