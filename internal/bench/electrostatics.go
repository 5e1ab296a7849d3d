package bench

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/exact"
	"fieldlab/internal/model"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// poisson solves for noise with periodic, grounded or open sides.
func (j job) poisson(ctx context.Context, sides string) ([]Row, error) {
	domain := scene.New(scene.Electrostatics).Domain.WithSides(sides)
	domain.Cells = j.cells
	g := domain.Grid()
	n := float64(j.cells)
	plan := model.SpectralPlan(domain)
	known := sineCharge(n)
	if sides == scene.Open {
		plan.Green = backend.OpenGreen(plan.X.Length, plan.Y.Length, 1)
		known = gaussianCharge(n)
	}
	solver := j.device.NewSpectral(plan)
	defer solver.Free()
	source := j.device.NewArray(g.X.N, g.Y.N)
	potential := j.device.NewArray(g.X.N, g.Y.N)
	noise := random(g.X.N, g.Y.N, 1)
	source.Write(noise)
	seconds, err := j.median(ctx, func() error {
		solver.Solve(potential, source, backend.Value, 1)
		return nil
	})
	if err != nil {
		return nil, err
	}

	// By reciprocity, the potential weighted by any charge is the noise weighted by that charge's known potential.
	weighted := field.New(g)
	for k := range weighted.Values {
		weighted.Values[k] = noise[k] * known.potential(g.At(k%g.X.N, k/g.X.N))
	}
	charge := model.Separable(g, known.profile, known.profile)
	got := potential.Project([]backend.Blob{charge})[0]
	want := weighted.Integral() * n * n
	miss := math.Abs(got-want) / floats.Norm(weighted.Values, 2)
	allowed := 10*n*j.engine.Precision.Epsilon() + 1e-9 + math.Exp(-n/2)
	return []Row{j.timed(seconds)}, j.verify("a projection of the potential", miss, allowed)
}

// knownCharge is the density profile(x)·profile(y), and its potential with lengths counted in cells.
type knownCharge struct {
	profile   func(x float64) float64
	potential func(p field.Point) float64
}

// sineCharge has two periods across n cells, and so suits both periodic and grounded sides.
func sineCharge(n float64) knownCharge {
	profile := func(x float64) float64 { return math.Sin(4 * math.Pi * (x + 0.5)) }
	potential := func(p field.Point) float64 { return profile(p.X) * profile(p.Y) * n * n / (32 * math.Pi * math.Pi) }
	return knownCharge{profile, potential}
}

// gaussianCharge is a unit charge in the middle of n cells, in open space.
func gaussianCharge(n float64) knownCharge {
	const sigma = 1.0 / 16
	profile := func(x float64) float64 { return math.Exp(-x*x/(2*sigma*sigma)) / (math.Sqrt(2*math.Pi) * sigma * n) }
	potential := func(p field.Point) float64 { return exact.GaussianPotential(p.Dot(p)*n*n, sigma*n) }
	return knownCharge{profile, potential}
}
