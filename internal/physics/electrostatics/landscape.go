package electrostatics

import (
	"context"

	"fieldlab/internal/particles"
	"fieldlab/internal/physics"
	"fieldlab/internal/poisson"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Landscape implements [solver.Surveyor].
func (e *electrostatics) Landscape(ctx context.Context) (particles.Landscape, error) {
	potential, err := e.Quantity(ctx, scene.Potential)
	if err != nil {
		return particles.Landscape{}, err
	}
	var reader *poisson.Reader
	if e.network != nil {
		reader = new(e.network.reader())
	}
	return particles.Landscape{
		Field: particles.OnGrid(potential, reader, physics.GeometryOf(e.scene.Geometry).Mirrored),
		Noise: e.noise(potential, nil).Field,
	}, nil
}

// Landscape implements [solver.Surveyor].
func (x *exactSolver) Landscape(context.Context) (particles.Landscape, error) {
	potential := closedForm(x.scene, scene.Potential)
	ex := closedForm(x.scene, scene.FieldX)
	ey := closedForm(x.scene, scene.FieldY)
	at := func(p field.Point) (float64, field.Point) { return potential(p), field.Point{X: ex(p), Y: ey(p)} }
	return particles.Landscape{Field: particles.FieldFunc(at)}, nil
}
