package render

import (
	"cmp"
	"strings"

	"fieldlab/internal/units"
	"fieldlab/sim/field"
)

// Wording is what the user has chosen to write on a figure's axes. What is left empty is automatic.
// A name is followed by its unit.
type Wording struct {
	X, Y       string
	Value      string // on the colour bar, and on a plot of the cuts
	Distance   string // along the cuts
	LengthUnit string // such as "cm"
	ValueUnits string // such as "kV, V/cm": each quantity takes the one that fits it
}

// Reword applies the wording to a plot of cuts.
func (w Wording) Reword(c *Chart) {
	c.X.Name = cmp.Or(w.Distance, c.X.Name)
	c.Y.Name = cmp.Or(w.Value, c.Y.Name)
	c.X.Wanted = w.LengthUnit
	c.Y.Wanted = w.ValueUnits
}

func (w Wording) axisNames(unit string) [2]string {
	names := axisNames(unit)
	return [2]string{cmp.Or(w.X, names[0]), cmp.Or(w.Y, names[1])}
}

func (w Wording) caption(f *field.Field) string { return cmp.Or(w.Value, Caption(f.Name)) }

// alikeIn returns a wording that gives both axes of a box one unit, where each alone would take another.
func (w Wording) alikeIn(box field.Box, unit string) Wording {
	const mostRatio = 10 // of their reaches, up to which the finer unit suits both
	x, y := max(-box.Min.X, box.Max.X), max(-box.Min.Y, box.Max.Y)
	_, alongX := linearTicks(-x, x, 2, unit)
	_, alongY := linearTicks(-y, y, 2, unit)
	if alongX != alongY && max(x, y) < mostRatio*min(x, y) {
		_, finer := units.Scale(min(x, y), unit)
		w.LengthUnit += "," + finer
	}
	return w
}

// lengthTicks returns those of an axis of the plane, and the unit that their labels are in.
func (w Wording) lengthTicks(lo, hi float64, count int, unit string) ([]tick, string) {
	return Scale{Kind: linear, Min: lo, Max: hi}.ticksIn(count, unit, w.LengthUnit)
}

// ticksIn is [Scale.ticks] in the first of some wanted units, with commas between them, that is a multiple of the unit.
func (s Scale) ticksIn(count int, unit, wanted string) ([]tick, string) {
	for typed := range strings.SplitSeq(wanted, ",") {
		exponent, printed, ok := units.Prefixed(typed, unit)
		if !ok {
			continue
		}
		scaled := s
		scaled.Min = units.Shift(s.Min, -exponent)
		scaled.Max = units.Shift(s.Max, -exponent)
		if !(scaled.peak() > 1e-290 && scaled.peak() < 1e290) {
			break
		}
		ticks, power := scaled.ticks(count, "")
		for k := range ticks {
			ticks[k].value = units.Shift(ticks[k].value, exponent)
		}
		return ticks, strings.TrimSpace(power + " " + printed)
	}
	return s.ticks(count, unit)
}
