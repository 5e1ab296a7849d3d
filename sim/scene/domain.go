package scene

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/physics"
	"fieldlab/sim/field"
)

// The kinds of side. A wall is Fixed, Free or Absorbing too.
const (
	Open       = "open"
	Grounded   = "grounded"
	Insulating = "insulating"
	Periodic   = "periodic"
	Fixed      = "fixed"
	Free       = "free"
	Absorbing  = "absorbing"
)

// The limits on the number of cells along an axis.
const (
	MinCells = 8
	MaxCells = 16384
)

// Sides returns the kinds of side that a physics has, the default first.
func Sides(physicsName string) []string { return slices.Clone(physics.Of(physicsName).Sides) }

// Domain is the rectangle that is computed.
type Domain struct {
	field.Box
	Cells                    int // along x
	Left, Right, Bottom, Top string
}

// WithSides returns the domain with all four sides of one kind.
func (d Domain) WithSides(kind string) Domain {
	d.Left, d.Right, d.Bottom, d.Top = kind, kind, kind, kind
	return d
}

// Spacing returns the width of a cell.
func (d Domain) Spacing() float64 { return d.Size().X / float64(d.Cells) }

func (d Domain) cellsAlongY() float64 { return math.Round(d.Size().Y / d.Spacing()) }

// Grid returns the samples. Since cells are square, its top may differ from the domain's by up to half a cell.
func (d Domain) Grid() field.Grid {
	axis := func(origin float64, cells int, side string) field.Axis {
		if side == Periodic {
			return field.Axis{Origin: origin, Step: d.Spacing(), N: cells, Periodic: true}
		}
		return field.Axis{Origin: origin, Step: d.Spacing(), N: cells + 1}
	}
	return field.Grid{X: axis(d.Min.X, d.Cells, d.Right), Y: axis(d.Min.Y, int(d.cellsAlongY()), d.Bottom)}
}

// Properties returns the domain's values.
func (d *Domain) Properties(physicsName string) []Property {
	sides := Sides(physicsName)
	return []Property{
		{Key: "x", Label: "x from, to", Unit: "m", Value: Pair{&d.Min.X, &d.Max.X}},
		{Key: "y", Label: "y from, to", Unit: "m", Value: Pair{&d.Min.Y, &d.Max.Y}},
		{Key: "cells", Label: "Cells", Value: &d.Cells},
		{Key: "boundary.left", Label: "Left", Value: &d.Left, Choices: sides},
		{Key: "boundary.right", Label: "Right", Value: &d.Right, Choices: sides},
		{Key: "boundary.bottom", Label: "Bottom", Value: &d.Bottom, Choices: sides},
		{Key: "boundary.top", Label: "Top", Value: &d.Top, Choices: sides},
	}
}

func (d Domain) check() error {
	if err := d.checkGrid(); err != nil {
		return err
	}
	return d.checkSides()
}

func (d Domain) checkGrid() error {
	size := d.Size()
	rows := d.cellsAlongY()
	reach := max(d.Min.Norm(), d.Max.Norm())
	switch {
	case size.X <= 0:
		return errors.New("x must run from a lower number to a higher one")
	case size.Y <= 0:
		return errors.New("y must run from a lower number to a higher one")
	case d.Cells < MinCells || d.Cells > MaxCells:
		return fmt.Errorf("cells is %d, and must be from %d to %d", d.Cells, MinCells, MaxCells)
	case rows < MinCells || rows > MaxCells:
		const format = "there would be %g cells along y, and there must be from %d to %d: change y or cells"
		return fmt.Errorf(format, rows, MinCells, MaxCells)
	case d.Spacing() < 1e-13*reach:
		return errors.New("x and y are too far from the origin to tell the samples apart: move the domain nearer")
	}
	return nil
}

func (d Domain) checkSides() error {
	if (d.Left == Periodic) != (d.Right == Periodic) || (d.Bottom == Periodic) != (d.Top == Periodic) {
		return errors.New("boundary: a periodic side needs the opposite side to be periodic too")
	}
	someOpen := slices.Contains([]string{d.Left, d.Right, d.Bottom, d.Top}, Open)
	if someOpen && d != d.WithSides(Open) {
		const remedy = "name a kind for each of left, right, bottom and top"
		return errors.New("boundary: all four sides must be open, or none: " + remedy)
	}
	return nil
}
