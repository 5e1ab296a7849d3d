package membrane

import (
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/sim/scene"
)

// reserveRun reports whether all that a run will need fits, so that it does not fail in its last steps.
func (m *membrane) reserveRun(next *model.Membrane) error {
	s := next.Scene
	arrays := 2 // the present and the past
	if !m.device.IsHost() {
		arrays = 4 // a GPU steps from one state into another
	}
	arrays += passingArrays(s, model.WithRole(s, physics.Disturbance))
	if showsSteady(s) {
		arrays += steadyArrays
	}
	onDevice := arrays * m.device.ArrayBytes(next.Padded)
	if s.View.Field == scene.Intensity {
		onDevice += m.averageBytes(next)
	}
	onHost := next.IndexBytes()
	if m.device.IsHost() {
		onDevice += m.gradeBytes(next)
	} else {
		onDevice += next.IndexBytes()
	}
	return memory.Grid.Reserve(m.device, onDevice, onHost)
}

// averageBytes returns the size of the intensity and of its sums, which are float64 at either precision.
func (m *membrane) averageBytes(next *model.Membrane) int {
	return m.device.ArrayBytes(next.Padded) + 8*next.Padded.Len()
}

// gradeBytes bounds the coefficients that the CPU lays out along each row, of which only a grade makes many.
func (m *membrane) gradeBytes(next *model.Membrane) int {
	for _, medium := range scene.All[*scene.Medium](next.Scene) {
		if model.IsGraded(medium) {
			return m.device.ArrayBytes(next.Padded) + 2*next.Padded.Len()
		}
	}
	return 0
}

// passingArrays returns the most arrays that are held for a moment, to add some disturbances, or to show
// the velocity or a field that free walls hide some of.
func passingArrays(s scene.Scene, disturbances []scene.Object) int {
	strikes := len(scene.All[*scene.Strike](scene.Scene{Objects: disturbances}))
	switch {
	case strikes > 0 && strikes < len(disturbances):
		return 2 // a displacement and a velocity
	case len(disturbances) > 0 || s.View.Field == scene.Velocity || model.HasFreeWall(s):
		return 1
	}
	return 0
}

func (m *membrane) reserveArrays(count int) error {
	return memory.Reserve(m.device, count*m.device.ArrayBytes(m.model.Padded))
}
