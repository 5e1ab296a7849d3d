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
func (j *job) poisson(ctx context.Context) error {
	s := scene.New(scene.Electrostatics)
	s.Domain = s.Domain.WithSides(map[string]string{"poisson": scene.Periodic, "walls": scene.Grounded, "open": scene.Open}[j.Case])
	s.Domain.Cells = j.N
	g, plan := s.Domain.Grid(), model.SpectralPlan(s.Domain)
	if j.Case == "open" {
		plan.Green = backend.OpenGreen(plan.X.Length, plan.Y.Length, 1)
	}
	solver, source, potential := j.NewSpectral(plan), j.NewArray(g.X.N, g.Y.N), j.NewArray(g.X.N, g.Y.N)
	defer solver.Free()
	noise := random(g.X.N, g.Y.N, 1)
	source.Write(noise)
	seconds, err := j.median(ctx, func() error {
		solver.Solve(potential, source, backend.Value, 1)
		return nil
	})
	if err != nil {
		return err
	}
	j.MS = significant(1000 * seconds)

	// By reciprocity, the potential weighted by any charge is the noise weighted by that charge's known potential.
	n, want := float64(j.N), field.New(g)
	wave := func(x float64) float64 { return math.Sin(4 * math.Pi * (x + 0.5)) }
	test, potentialOf := model.Separable(g, wave, wave), func(p field.Point) float64 { return wave(p.X) * wave(p.Y) * n * n / (32 * math.Pi * math.Pi) }
	if j.Case == "open" {
		const sigma = 1.0 / 16
		bell := func(x float64) float64 { return math.Exp(-x*x/(2*sigma*sigma)) / (math.Sqrt(2*math.Pi) * sigma * n) }
		test, potentialOf = model.Separable(g, bell, bell), func(p field.Point) float64 { return exact.GaussianPotential(p.Dot(p)*n*n, sigma*n) }
	}
	for k := range want.Values {
		want.Values[k] = noise[k] * potentialOf(g.At(k%g.X.N, k/g.X.N))
	}
	miss := math.Abs(potential.Project([]backend.Blob{test})[0]-want.Integral()*n*n) / floats.Norm(want.Values, 2)
	return j.verify("a projection of the potential", miss, 10*n*j.precision.Epsilon()+1e-9+math.Exp(-n/2))
}

// multigrid solves the peer's coax from nothing: each run discretises, allocates and solves.
func (j *job) multigrid(ctx context.Context) error {
	s := scene.New(scene.Electrostatics)
	s.Domain = s.Domain.WithSides(scene.Grounded)
	s.Domain.Cells, s.Permittivity = j.N, 1
	s = s.Add(&scene.Conductor{Region: scene.Region{Shape: &scene.Circle{Radius: 0.1}}, Potential: 1},
		&scene.Conductor{Region: scene.Region{Shape: &scene.Circle{Radius: 0.4}, Outside: true}})
	var report frame.Report
	seconds, err := j.median(ctx, func() error {
		run, err := simulation.Start(ctx, s, simulation.Engine{Device: j.Row.Device, Precision: j.precision})
		if err != nil {
			return err
		}
		defer run.Close()
		report, err = run.Measure(ctx)
		return err
	})
	if err != nil {
		return err
	}
	j.MS, j.Iterations = significant(1000*seconds), report.Iterations
	return j.verify("the capacitance", math.Abs(report.Conductors[0].Charge*math.Log(4)/(2*math.Pi)-1), 1e-6+16/float64(j.N*j.N))
}
