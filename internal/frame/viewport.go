package frame

import (
	"image"

	"fieldlab/sim/field"
)

// Viewport is the part of the plane that is looked at, and how many pixels it fills. An empty box means everything.
type Viewport struct {
	Box    field.Box
	Pixels image.Point
}
