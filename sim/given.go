package sim

import (
	"context"
	"errors"
	"math"

	"fieldlab/internal/backend"
	"fieldlab/internal/exact"
	"fieldlab/internal/memory"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// given is a side that solves nothing: a field from a file, or the exact solution.
type given struct {
	sim   *Simulation
	array backend.Array
}

func (g *given) free()            { g.array = nil }
func (*given) warnings() []string { return nil }

func (g *given) apply(_ context.Context, s scene.Scene) error {
	if g.sim.Side.Data != nil {
		return nil
	}
	g.array = nil
	return CheckExact(s)
}

// CheckExact reports why a scene has no exact solution, if it has none.
func CheckExact(s scene.Scene) error {
	s = sourcesOf(s)
	if s.Physics == scene.Membrane {
		if s.Domain != s.Domain.WithSides(scene.Fixed) || len(scene.All[*scene.Mode](s)) != len(s.Objects) {
			return errors.New("a membrane has an exact solution only if its sides are fixed and it holds nothing but modes")
		}
	} else if s.Domain.Left != scene.Open || len(scene.All[*scene.Charge](s)) != len(s.Objects) {
		return errors.New("electrostatics has an exact solution only in open space, with nothing but charges and an applied field")
	}
	return nil
}

func (g *given) quantity(ctx context.Context, name string) (sampled, error) {
	if data := g.sim.Side.Data; data != nil {
		if !g.sim.scene.View.Spectrum {
			return onHost(data), nil
		}
		if g.array == nil { // a transform needs the device's own layout
			if err := memory.ReserveHost(8 * data.Len()); err != nil {
				return sampled{}, err
			}
			g.array = g.sim.device.NewArray(data.X.N, data.Y.N)
			g.array.Write(data.Values)
		}
		return newSampled(*data, g.array), nil
	}
	s, grid := g.sim.scene, g.sim.scene.Domain.Grid()
	if g.array == nil {
		if err := memory.ReserveHost(16 * grid.Len()); err != nil {
			return sampled{}, err
		}
		g.array = g.sim.device.NewArray(grid.X.N, grid.Y.N)
	}
	switch {
	case s.Physics == scene.Membrane && (name == scene.Displacement || name == scene.Velocity):
		var blobs []backend.Blob
		for _, m := range scene.All[*scene.Mode](s) {
			blobs = append(blobs, g.sim.tank.ModeShape(m, exactAmplitude(s, m, g.sim.Time(), name)))
		}
		g.array.Paint(nil, blobs)
	case s.Physics == scene.Membrane:
		return sampled{}, errors.New("the exact side gives the displacement and the velocity only")
	default:
		f, charges := field.New(grid), scene.All[*scene.Charge](s)
		parallel.For(grid.Y.N, func(j int) {
			for i := 0; i < grid.X.N && ctx.Err() == nil; i++ {
				f.Row(j)[i] = exactElectrostatics(&s, charges, name, grid.At(i, j))
			}
		})
		if err := ctx.Err(); err != nil {
			return sampled{}, err
		}
		g.array.Write(f.Values)
	}
	return g.sim.describe(name, grid, g.array), nil
}

// exactAmplitude returns the displacement or the velocity of a mode's antinodes.
func exactAmplitude(s scene.Scene, m *scene.Mode, time float64, name string) float64 {
	size := s.Domain.Grid().Bounds().Size()
	u, v := exact.Oscillation(math.Pi*s.Speed*math.Hypot(float64(m.M)/size.X, float64(m.N)/size.Y), s.Damping, time)
	if name == scene.Velocity {
		return m.Amplitude * v
	}
	return m.Amplitude * u
}

func exactElectrostatics(s *scene.Scene, charges []*scene.Charge, name string, p field.Point) float64 {
	e, scalar := s.AppliedField, 0.0
	if name == scene.Potential {
		scalar = -e.Dot(p)
	}
	for _, c := range charges {
		d := p.Sub(c.At)
		switch r2, variance := d.Dot(d), c.Sigma*c.Sigma; name {
		case scene.Potential:
			scalar += c.Q / s.Permittivity * exact.GaussianPotential(r2, c.Sigma)
		case scene.Density:
			scalar += c.Q / (2 * math.Pi * variance) * math.Exp(-r2/(2*variance))
		default:
			e = e.Add(d.Scale(c.Q / s.Permittivity * exact.GaussianField(r2, c.Sigma)))
		}
	}
	switch name {
	case scene.FieldX:
		return e.X
	case scene.FieldY:
		return e.Y
	case scene.Strength:
		return e.Norm()
	}
	return scalar
}

// exactCut returns the exact solution along a cut, or no values if there is none.
func (s *Simulation) exactCut(c field.Cut) field.Cut {
	name, values := s.scene.View.Field, make([]float64, len(c.Values))
	if c.Values = nil; s.Side.Data != nil || CheckExact(s.scene) != nil || name == scene.Intensity {
		return c
	}
	c.Values = values
	charges, box := scene.All[*scene.Charge](s.scene), s.scene.Domain.Grid().Bounds()
	for k := range values {
		if s.tank == nil {
			values[k] = exactElectrostatics(&s.scene, charges, name, c.At(k))
			continue
		}
		p := c.At(k).Sub(box.Min)
		for _, m := range scene.All[*scene.Mode](s.scene) {
			kx, ky := math.Pi*float64(m.M)/box.Size().X, math.Pi*float64(m.N)/box.Size().Y
			values[k] += exactAmplitude(s.scene, m, s.Time(), name) * math.Sin(kx*p.X) * math.Sin(ky*p.Y)
		}
	}
	return c
}
