package editor

import (
	"fmt"

	"fieldlab/sim/scene"
)

// The functions here make the objects that cover the whole domain, with formulas that suit the scene.

// from returns the text of a coordinate that is measured from some place.
func from(coordinate string, place float64) string {
	switch {
	case place > 0:
		return fmt.Sprintf("(%s - %g)", coordinate, place)
	case place < 0:
		return fmt.Sprintf("(%s + %g)", coordinate, -place)
	}
	return coordinate
}

// middle returns x and y as measured from the middle of a scene, and a length that is well within it.
func middle(s scene.Scene) (x, y string, length float64) {
	centre, size := tidy(s.Domain.Centre()), s.Domain.Size()
	if s.Geometry == scene.Axisymmetric {
		centre.X = 0
	}
	return from("x", centre.X), from("y", centre.Y), Rounded(min(size.X, size.Y)/10, 1)
}

// NewDensity returns a cloud that is positive above and negative below, so that it suits any sides.
func NewDensity(s scene.Scene) *scene.DensityFile {
	x, y, length := middle(s)
	peak := Rounded(113*s.Permittivity/(length*length), 1) // each half then holds about as much as a new charge
	return &scene.DensityFile{Formula: fmt.Sprintf("%g*%s/%g*exp(-(%s^2 + %[2]s^2)/%[3]g^2)", peak, y, length, x)}
}

// NewInitial returns a ring, which closes in on its centre as it spreads.
func NewInitial(s scene.Scene) *scene.Initial {
	x, y, length := middle(s)
	width := Rounded(max(length/4, 4*s.Domain.Spacing()), 2)
	ring := fmt.Sprintf("exp(-((sqrt(%s^2 + %s^2) - %g)/%g)^2)", x, y, 2*length, width)
	return &scene.Initial{Displacement: ring}
}
