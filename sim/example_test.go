package sim_test

import (
	"context"
	"fmt"
	"log"

	"fieldlab/sim"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// The capacitance of a coaxial cable is 2πε₀/ln(b/a), which is 40.1 pF/m here.
func ExampleStart() {
	core := scene.Region{Shape: &scene.Circle{Radius: 0.1}}
	shield := scene.Region{Shape: &scene.Circle{Radius: 0.4}, Outside: true}
	cable := scene.New(scene.Electrostatics).Add(
		&scene.Conductor{Region: core, Potential: 1},
		&scene.Conductor{Region: shield, Potential: 0},
	)
	cable.Domain.Cells = 128

	ctx := context.Background()
	run, err := sim.Start(ctx, cable, sim.Side{Device: "cpu"})
	if err != nil {
		log.Fatal(err)
	}
	report, err := run.Measure(ctx)
	run.Close()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f pF/m\n", report.Conductors[0].Charge*1e12)
	// Output: 40.1 pF/m
}

// The lowest mode of a square drum swings as cos(√2·πt).
func ExampleSimulation_Advance() {
	drum := scene.New(scene.Membrane).Add(&scene.Mode{M: 1, N: 1, Amplitude: 1})
	drum.Domain.Cells = 64

	ctx := context.Background()
	run, err := sim.Start(ctx, drum, sim.Side{Device: "cpu"})
	if err != nil {
		log.Fatal(err)
	}
	defer run.Close()
	if err := run.Advance(ctx, 32); err != nil {
		log.Print(err)
		return
	}
	u, err := run.Field(ctx, scene.Displacement)
	if err != nil {
		log.Print(err)
		return
	}
	fmt.Printf("after %g s the centre is at %.3f %s\n", run.Time(), u.Value(field.Point{}), u.Unit)
	// Output: after 0.25 s the centre is at 0.444 m
}

func ExampleModes() {
	drum := scene.New(scene.Membrane)
	drum.Domain.Cells = 64
	modes, err := sim.Modes(context.Background(), drum, 3, "cpu")
	if err != nil {
		log.Fatal(err)
	}
	for _, mode := range modes {
		fmt.Printf("%.3f Hz\n", mode.Frequency)
	}
	// Output:
	// 0.707 Hz
	// 1.118 Hz
	// 1.118 Hz
}

func ExampleCompare() {
	s := scene.New(scene.Electrostatics).Add(&scene.Charge{Q: 1e-9, Sigma: 0.05})
	s.Domain.Cells = 128
	potential := func(precision field.Precision) *field.Field {
		ctx := context.Background()
		run, err := sim.Start(ctx, s, sim.Side{Device: "cpu", Precision: precision})
		if err != nil {
			log.Fatal(err)
		}
		f, err := run.Field(ctx, scene.Potential)
		run.Close()
		if err != nil {
			log.Fatal(err)
		}
		return f
	}
	difference, err := sim.Compare(potential(field.Float32), potential(field.Float64), s, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(difference.Verdict)
	// Output: rounding only
}

// An electron falls from rest through 100 V.
func ExampleSimulation_Measure_particles() {
	const electronvolt = 1.602176634e-19
	s := scene.New(scene.Electrostatics).Add(&scene.Particle{Q: -electronvolt, Mass: 9.1093837e-31, Count: 1})
	s.Domain.Cells = 32
	s.AppliedField = field.Point{X: -200}
	ctx := context.Background()
	run, err := sim.Start(ctx, s, sim.Side{Device: "cpu"})
	if err != nil {
		log.Fatal(err)
	}
	if err := run.Advance(ctx, int(1e-6/run.TimeStep())); err != nil {
		log.Fatal(err)
	}
	report, err := run.Measure(ctx)
	run.Close()
	if err != nil {
		log.Fatal(err)
	}
	p := report.Particles[0]
	fmt.Printf("x = %.3f m after %.1f ns, with %.1f eV\n", p.At.X, p.Time*1e9, p.Kinetic/electronvolt)
	// Output: x = 0.500 m after 168.6 ns, with 100.0 eV
}
