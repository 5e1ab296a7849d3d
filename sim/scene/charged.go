package scene

import (
	"errors"
	"slices"
)

// Charged is a charge that is spread evenly over a shape, or along it if it has no width.
type Charged struct {
	Region
	Q     float64 // in all: C/m in a planar scene, and otherwise C
	Sigma float64 // of the balls that it is made of among point charges; or 0, for two cells
}

// Kind returns "charged".
func (*Charged) Kind() string { return "charged" }

// Properties implements [Object].
func (c *Charged) Properties() []Property {
	return c.with(
		Property{Key: "q", Label: "Line charge", Unit: "C/m", Value: &c.Q, Required: true},
		Property{Key: "sigma", Label: "Width σ", Unit: "m", Value: &c.Sigma, Rule: Positive, Inherits: true},
	)
}

func (c *Charged) check() error {
	if err := c.Region.check(); err != nil {
		return err
	}
	if c.Outside {
		return errors.New("a charge cannot be spread over all that is outside a shape: remove outside = true")
	}
	bounds := c.Figure().Bounds()
	if bounds.Min == bounds.Max {
		return errors.New("its shape has no length: make it longer, or use a [[charge]]")
	}
	return nil
}

// IsThin reports whether the shape is a line of no width, such as a segment or an arc whose width is 0.
func (r *Region) IsThin() bool {
	return slices.ContainsFunc(r.Shape.properties(), func(p Property) bool {
		return p.Key == "width" && *p.Numbers()[0] == 0
	})
}
