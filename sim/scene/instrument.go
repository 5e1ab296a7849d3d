package scene

import "fieldlab/sim/field"

// Probe reads the field at a point.
type Probe struct{ At field.Point }

// Kind returns "probe".
func (*Probe) Kind() string { return "probe" }

// Properties implements [Object].
func (p *Probe) Properties() []Property { return []Property{position("at", "Position", &p.At)} }

// Cut plots the field along a line.
type Cut struct{ From, To field.Point }

// Kind returns "cut".
func (*Cut) Kind() string { return "cut" }

// Properties implements [Object].
func (c *Cut) Properties() []Property {
	return []Property{position("from", "From", &c.From), position("to", "To", &c.To)}
}

// Ruler shows the distance between two points.
type Ruler struct{ From, To field.Point }

// Kind returns "ruler".
func (*Ruler) Kind() string { return "ruler" }

// Properties implements [Object].
func (r *Ruler) Properties() []Property {
	return []Property{position("from", "From", &r.From), position("to", "To", &r.To)}
}
