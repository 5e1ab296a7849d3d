package electrostatics

import (
	"context"
	"math"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/frame"
	"fieldlab/internal/geometry"
	"fieldlab/internal/model"
	"fieldlab/internal/parallel"
	"fieldlab/internal/poisson"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func (n *network) reader() poisson.Reader {
	r := poisson.Reader{Bodies: n.circuit.Bodies}
	for _, c := range n.result.Conductors {
		r.Potentials = append(r.Potentials, c.Potential)
	}
	return r
}

// parts gives each quantity that is a part of E.
var parts = map[string]func(field.Point) float64{
	scene.FieldX:   func(e field.Point) float64 { return e.X },
	scene.FieldY:   func(e field.Point) float64 { return e.Y },
	scene.Strength: field.Point.Norm,
}

// readUpToSurfaces keeps a quantity from blending the two sides of an outline. Near one, E is read from the potential.
func (n *network) readUpToSurfaces(quantity *sampled.Field, potential backend.Array) {
	reader := n.reader()
	if quantity.Name == scene.Potential {
		quantity.Interpolator = reader
	}
	part := parts[quantity.Name]
	if part == nil {
		return
	}
	quantity.Interpolator = poisson.OneSided{Bodies: reader.Bodies}
	quantity.Refine = func(points []field.Point, values []float64) {
		locals := make([]poisson.Local, len(points))
		near := make([]bool, len(points))
		parallel.For(len(points), func(k int) { locals[k], near[k] = reader.FieldNear(points[k]) })
		for k, e := range poisson.Fields(potential, locals) {
			if near[k] {
				values[k] = part(e)
			}
		}
	}
}

// continueIntoMetal gives the samples of a picture of E that lie just inside a conductor the mean of their neighbours
// outside. The conductor is drawn over them, and the colours and contours then meet it smoothly, without steps.
func (n *network) continueIntoMetal(picture *field.Field) {
	nx, ny := picture.X.N, picture.Y.N
	original := slices.Clone(picture.Values)
	parallel.For(ny, func(j int) {
		for i, v := range original[j*nx:][:nx] {
			if v != 0 {
				continue
			}
			sum, count := 0.0, 0.0
			for y := max(j-1, 0); y < min(j+2, ny); y++ {
				for _, neighbour := range original[y*nx+max(i-1, 0) : y*nx+min(i+2, nx)] {
					if neighbour != 0 {
						sum += neighbour
						count++
					}
				}
			}
			if count == 0 {
				continue
			}
			if _, inMetal := n.circuit.ConductorAt(picture.At(i, j)); inMetal {
				picture.Row(j)[i] = sum / count
			}
		}
	})
}

func (e *electrostatics) measureConductors(ctx context.Context, r *frame.Report, potential backend.Array) error {
	n := e.network
	if n == nil {
		return nil
	}
	if n.surfaces == nil {
		survey := poisson.Survey{Potential: potential, Draft: n.isDraft, Clearance: clearanceOf(e.scene)}
		survey.Applied = e.scene.AppliedField != field.Point{}
		survey.Filled = len(scene.All[*scene.DensityFile](e.scene)) > 0
		surfaces, err := n.reader().Surfaces(ctx, survey, n.result.Conductors)
		if err != nil {
			return err
		}
		n.surfaces = surfaces
	}
	r.Iterations = n.result.Iterations
	permittivity := e.scene.Permittivity
	for k, surface := range n.surfaces {
		_, varies := n.circuit.Mean(k)
		r.Conductors = append(r.Conductors, frame.ConductorReading{
			Varies:    varies,
			Potential: n.result.Conductors[k].Potential,
			Charge:    n.result.Conductors[k].Charge * n.unit(permittivity),
			Force:     surface.Force.Scale(n.unit(permittivity)),
			PeakField: surface.PeakField,
			Outline:   outlineOf(surface, permittivity),

			ForceNoise: 2 * e.interpolationNoise() * surface.Pull * n.unit(permittivity),
		})
	}
	r.Warnings = append(r.Warnings, n.surfaceWarnings(new(e.solved))...)
	return nil
}

// clearanceOf returns a function that gives the distance from a point to the nearest of a scene's charges.
func clearanceOf(s scene.Scene) func(field.Point) float64 {
	charges := scene.All[*scene.Charge](s)
	var shapes []geometry.Figure
	for _, c := range scene.All[*scene.Charged](s) {
		shapes = append(shapes, c.Figure())
	}
	return func(p field.Point) float64 {
		nearest := math.Inf(1)
		for _, c := range charges {
			nearest = min(nearest, p.Sub(model.Home(s, c.At)).Norm()-4*c.Sigma)
		}
		for _, f := range shapes {
			if f.Contains(p) {
				return 0
			}
			nearest = min(nearest, f.Distance(p)-2*s.Domain.Spacing())
		}
		return nearest
	}
}

func outlineOf(s poisson.Surface, permittivity float64) []frame.OutlinePoint {
	outline := make([]frame.OutlinePoint, len(s.Points))
	distance := 0.0
	for k, p := range s.Points {
		if k > 0 {
			distance += (p.Length + s.Points[k-1].Length) / 2
		}
		normalField := p.Field.Dot(p.Normal)
		outline[k] = frame.OutlinePoint{
			At:       p.At,
			Normal:   p.Normal,
			Distance: distance,
			Length:   p.Length,
			Density:  permittivity * p.Relative * normalField,
			Field:    normalField,
		}
	}
	return outline
}
