package bench

import (
	"context"
	"math"

	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// cable is two conductors with 1 V between them and ε = 1, and what is known of the first.
type cable struct {
	scene             scene.Scene
	charge, peakField float64
	force             field.Point
}

func disc(x, radius, volts float64) *scene.Conductor {
	circle := &scene.Circle{At: pt(x, 0), Radius: radius}
	return &scene.Conductor{Region: scene.Region{Shape: circle}, Potential: volts}
}

// coax is the peer's cable, with radii in the ratio 1:4.
func coax() cable {
	const radius = 0.1
	s := scene.New(scene.Electrostatics)
	s.Domain = s.Domain.WithSides(scene.Grounded)
	s.Permittivity = 1
	shield := disc(0, 4*radius, 0)
	shield.Outside = true
	return cable{
		scene:     s.Add(disc(0, radius, 1), shield),
		charge:    2 * math.Pi / math.Log(4),
		peakField: 1 / (radius * math.Log(4)),
	}
}

// twoWires is a pair of round conductors in open space. Their field is that of two line charges.
func twoWires() cable {
	const radius, offset = 0.08, 0.2
	s := scene.New(scene.Electrostatics)
	s.Domain = s.Domain.WithSides(scene.Open)
	s.Permittivity = 1
	charge := math.Pi / math.Acosh(offset/radius)
	line := math.Sqrt(offset*offset - radius*radius) // from the middle to either line charge
	return cable{
		scene:     s.Add(disc(-offset, radius, 0.5), disc(offset, radius, -0.5)),
		charge:    charge,
		peakField: charge * line / (2 * math.Pi * radius * (offset - radius)),
		force:     pt(charge*charge/(4*math.Pi*line), 0),
	}
}

// conductors solves a cable from nothing, again and again.
func (j job) conductors(ctx context.Context, c cable) ([]Row, error) {
	var report frame.Report
	seconds, err := j.median(ctx, func() (err error) {
		report, err = j.solveCable(ctx, c)
		return err
	})
	if err != nil {
		return nil, err
	}
	row := j.timed(seconds)
	row.Iterations = report.Iterations
	return []Row{row}, j.verifyCable(c, report.Conductors[0])
}

// solveCable discretises, allocates, solves and takes all readings.
func (j job) solveCable(ctx context.Context, c cable) (frame.Report, error) {
	run, err := simulation.Start(ctx, c.scene.WithCells(j.cells), j.engine)
	if err != nil {
		return frame.Report{}, err
	}
	defer run.Close()
	return run.Measure(ctx)
}

func (j job) verifyCable(c cable, got frame.ConductorReading) error {
	n := float64(j.cells)
	if err := j.verify("the capacitance", math.Abs(got.Charge/c.charge-1), 1e-6+16/(n*n)); err != nil {
		return err
	}
	// These are read beside the chords that stand for a curve, and from differences of the rounded potential.
	allowed := 1e-3 + 200/(n*n) + n*j.engine.Precision.Epsilon()
	if err := j.verify("the peak field", math.Abs(got.PeakField/c.peakField-1), allowed); err != nil {
		return err
	}
	return j.verify("the force", got.Force.Sub(c.force).Norm()/(c.charge*c.peakField), allowed)
}
