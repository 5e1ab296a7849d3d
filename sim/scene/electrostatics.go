package scene

import (
	"errors"
	"fmt"

	"fieldlab/sim/field"
)

// Charge is a line charge with the density Q/(2πσ²)·exp(−r²/2σ²). In the other geometries it is a ball or a ring.
type Charge struct {
	At    field.Point
	Q     float64 // C/m in a planar scene, and otherwise C
	Sigma float64
}

// Kind returns "charge".
func (*Charge) Kind() string { return "charge" }

// Properties implements [Object].
func (c *Charge) Properties() []Property {
	return []Property{
		position("at", "Position", &c.At),
		{Key: "q", Label: "Line charge", Unit: "C/m", Value: &c.Q, Required: true},
		radius("sigma", "Width σ", &c.Sigma),
	}
}

// DensityFile adds the values of a field file or of a formula, in C/m³, to the charge density.
type DensityFile struct {
	File   string    // relative to the scene's folder
	Extent field.Box // of its first and last samples; along an axis where both are 0, the file's own or else the grid's
	Column string    // the title, or the number from 1, of the quantity to read; empty if there is only one
	Layout string    // "list", "matrix" or "labelled"; empty or "auto" if it is found from the file

	Formula string // of x and y, in place of the file
}

var fileLayouts = []string{"auto", "list", "matrix", "labelled"}

// Kind returns "density".
func (*DensityFile) Kind() string { return "density" }

// Properties implements [Object].
func (d *DensityFile) Properties() []Property {
	if d.Formula != "" {
		p := ofPosition("formula", "Density ρ(x, y)", "C/m³", &d.Formula)
		p.Required = true
		return []Property{p}
	}
	return []Property{
		{Key: "file", Label: "File", Value: &d.File, Required: true},
		{Key: "x", Label: "x from, to", Unit: "m", Value: Pair{&d.Extent.Min.X, &d.Extent.Max.X}},
		{Key: "y", Label: "y from, to", Unit: "m", Value: Pair{&d.Extent.Min.Y, &d.Extent.Max.Y}},
		{Key: "column", Label: "Column", Value: &d.Column},
		{Key: "layout", Label: "Layout", Value: &d.Layout, Inherits: true, Choices: fileLayouts},
	}
}

func (d *DensityFile) choose(has func(string) bool) error {
	if has("file") == has("formula") {
		return errors.New("give it either a file or a formula of x and y")
	}
	if has("formula") {
		d.Formula = "0"
	}
	return nil
}

func (d *DensityFile) check() error {
	backwards := func(first, last float64) bool { return last <= first && (first != 0 || last != 0) }
	if backwards(d.Extent.Min.X, d.Extent.Max.X) || backwards(d.Extent.Min.Y, d.Extent.Max.Y) {
		return errors.New("x and y must each run from a lower number to a higher one")
	}
	return nil
}

// Conductor is held at a potential, or floats with a fixed charge.
type Conductor struct {
	Region
	Floating  bool
	Potential float64
	Charge    float64 // C/m in a planar scene, and otherwise C

	PotentialFormula string // of x and y, in place of Potential
}

// Kind returns "conductor".
func (*Conductor) Kind() string { return "conductor" }

// Properties implements [Object].
func (c *Conductor) Properties() []Property {
	floating := Property{Label: "Floating", Value: &c.Floating}
	fixed := Property{Key: "potential", Label: "Potential", Unit: "V", Value: &c.Potential, Required: true}
	fixed.Varying = &c.PotentialFormula
	if c.Floating {
		fixed = Property{Key: "charge", Label: "Line charge", Unit: "C/m", Value: &c.Charge, Required: true}
	}
	return c.with(floating, fixed)
}

func (c *Conductor) choose(has func(string) bool) error {
	c.Floating = has("charge")
	if has("charge") == has("potential") {
		return errors.New("give it either a potential or, to make it float, a charge")
	}
	return c.Region.choose(has)
}

// Dielectric multiplies the permittivity in a region.
type Dielectric struct {
	Region
	Relative float64

	RelativeFormula string // of x and y, in place of Relative
}

// Kind returns "dielectric".
func (*Dielectric) Kind() string { return "dielectric" }

// Properties implements [Object].
func (d *Dielectric) Properties() []Property {
	return d.with(Property{
		Key:      "relative_permittivity",
		Label:    "Relative ε",
		Value:    &d.Relative,
		Required: true,
		Rule:     Positive,
		Varying:  &d.RelativeFormula,
	})
}

func (d *Dielectric) check() error {
	const least = 1e-30 // the solver's coefficients may be float32, in which a smaller one vanishes
	if d.Relative < least && d.RelativeFormula == "" {
		return fmt.Errorf("relative_permittivity is %g, and must be at least %g", d.Relative, least)
	}
	return d.Region.check()
}

// Loop measures the free charge in a region from the flux through its outline.
type Loop struct{ Region }

// Kind returns "loop".
func (*Loop) Kind() string { return "loop" }

// Properties implements [Object].
func (l *Loop) Properties() []Property { return l.with() }

// The curves that a [Trace] can follow.
const (
	FieldLine     = "field-line"
	Equipotential = "equipotential"
)

// Trace draws the field line or the equipotential through a point.
type Trace struct {
	At    field.Point
	Curve string
}

// Kind returns "trace".
func (*Trace) Kind() string { return "trace" }

// Properties implements [Object].
func (t *Trace) Properties() []Property {
	return []Property{
		position("at", "Position", &t.At),
		{Key: "curve", Label: "Curve", Value: &t.Curve, Choices: []string{FieldLine, Equipotential}},
	}
}
