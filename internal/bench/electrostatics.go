package bench

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/exact"
	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/simulation"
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

// coaxScene is a cable with radii in the ratio 1:4, at 1 V and with ε = 1.
func coaxScene(cells int) scene.Scene {
	s := scene.New(scene.Electrostatics)
	s.Domain = s.Domain.WithSides(scene.Grounded)
	s.Domain.Cells = cells
	s.Permittivity = 1
	core := &scene.Conductor{Region: scene.Region{Shape: &scene.Circle{Radius: 0.1}}, Potential: 1}
	shield := &scene.Conductor{Region: scene.Region{Shape: &scene.Circle{Radius: 0.4}, Outside: true}}
	return s.Add(core, shield)
}

// multigrid solves the peer's coax from nothing: each run discretises, allocates and solves.
func (j job) multigrid(ctx context.Context) ([]Row, error) {
	s := coaxScene(j.cells)
	var report frame.Report
	seconds, err := j.median(ctx, func() error {
		run, err := simulation.Start(ctx, s, j.engine)
		if err != nil {
			return err
		}
		defer run.Close()
		report, err = run.Measure(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	row := j.timed(seconds)
	row.Iterations = report.Iterations
	capacitance := 2 * math.Pi / math.Log(4)
	miss := math.Abs(report.Conductors[0].Charge/capacitance - 1)
	allowed := 1e-6 + 16/float64(j.cells*j.cells)
	return []Row{row}, j.verify("the capacitance", miss, allowed)
}
