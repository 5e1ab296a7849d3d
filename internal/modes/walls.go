package modes

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/sim/scene"
)

// freeWalls returns the materials of a drum that has a free wall, and otherwise none.
// Nor does it if they cannot be made, which the search for modes reports.
func freeWalls(s scene.Scene) *model.Materials {
	materials := &model.Materials{}
	if model.HasFreeWall(s) {
		_, _ = materials.Update(model.NewMembrane(Drum(s)))
	}
	return materials
}

// Shown returns modes whose shapes are 0 within walls. As they are found, they also hold the samples just inside
// a free wall, which carry the open part of their cells.
func Shown(s scene.Scene, found []frame.Mode) []frame.Mode {
	if len(found) == 0 {
		return found
	}
	hidden := freeWalls(s).Hidden()
	if len(hidden) == 0 {
		return found
	}
	shown := slices.Clone(found)
	for k, mode := range found {
		shape := *mode.Shape
		shape.Values = slices.Clone(shape.Values)
		for _, span := range hidden {
			clear(shape.Row(int(span.Y))[span.Lo:span.Hi])
		}
		peak := floats.Max(shape.Values)
		if peak > 0 {
			floats.Scale(1/peak, shape.Values)
		}
		shown[k].Shape = &shape
	}
	return shown
}
