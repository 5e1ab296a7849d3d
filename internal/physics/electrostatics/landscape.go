package electrostatics

import (
	"context"

	"fieldlab/internal/model"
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
		Field:  particles.OnGrid(potential, reader, physics.GeometryOf(e.scene.Geometry).Mirrored),
		Detail: e.grid.X.Step,
		Noise:  e.noise(potential, nil).Field,
	}, nil
}

// Landscape implements [solver.Surveyor].
func (x *exactSolver) Landscape(context.Context) (particles.Landscape, error) {
	return closedLandscape(x.scene, x.solution.Potential, x.solution.Field), nil
}

// Landscape implements [solver.Surveyor].
func (p *pointCharges) Landscape(context.Context) (particles.Landscape, error) {
	return closedLandscape(p.scene, p.balls.Potential, p.balls.Field), nil
}

// Landscape implements [solver.Surveyor].
func (x *exactPoints) Landscape(context.Context) (particles.Landscape, error) {
	balls := ballsInSpace{x.balls, x.scene.Permittivity, x.scene.AppliedField}
	return closedLandscape(x.scene, balls.Potential, balls.Field), nil
}

// closedLandscape is that of a closed form, in which a charge may be far narrower than a cell.
func closedLandscape(
	s scene.Scene, potential func(field.Point) float64, e func(field.Point) field.Point,
) particles.Landscape {
	narrowest := s.Domain.Spacing()
	for _, c := range scene.All[*scene.Charge](s) {
		narrowest = min(narrowest, c.Sigma)
	}
	return particles.Landscape{
		Field:  particles.ClosedForm{Potential: potential, E: e},
		Detail: narrowest,
		Noise:  1e-13 * model.Voltage(s) / model.Extent(s),
	}
}
