package scene

import (
	"errors"

	"fieldlab/sim/field"
)

// Cut plots the field along a straight line, or against the angle along an arc.
type Cut struct {
	From, To field.Point // of a straight one
	Curved   bool
	Arc      Arc // of a curved one, which follows its middle line
}

// Kind returns "cut".
func (*Cut) Kind() string { return "cut" }

// Properties implements [Object].
func (c *Cut) Properties() []Property {
	if !c.Curved {
		return []Property{position("from", "From", &c.From), position("to", "To", &c.To)}
	}
	properties := c.Arc.properties()
	for k, p := range properties {
		properties[k].Key = "arc." + p.Key
		properties[k].Idle = p.Key == "width"
	}
	return properties
}

func (c *Cut) choose(has func(string) bool) error {
	c.Curved = has("arc")
	if c.Curved && (has("from") || has("to")) {
		return errors.New("give it either from and to, for a straight line, or an arc")
	}
	return nil
}

func (c *Cut) check() error {
	if !c.Curved {
		return nil
	}
	return c.Arc.check()
}

func (c *Cut) handles() []Handle {
	if !c.Curved {
		return nil
	}
	return c.Arc.handles()
}

// On returns so many samples of the cut, with no values filled in. Asked for fewer than two, it takes one for each cell
// of a grid.
func (c *Cut) On(g field.Grid, samples int) field.Cut {
	if !c.Curved {
		return g.NewCut(c.From, c.To, samples)
	}
	bend := field.Bend{Centre: c.Arc.At, Radius: c.Arc.Radius, Start: c.Arc.Angles[0], Sweep: c.Arc.Sweep()}
	return g.NewArcCut(bend, samples)
}
