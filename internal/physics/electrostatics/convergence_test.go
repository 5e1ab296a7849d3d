package electrostatics_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/poisson"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

func TestExtremeContrastBesideAConductor(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		s := load(t, "contrast", 128)
		for _, relative := range []float64{1e4, 1e8, 1e12, 1e-12} {
			s = s.Edit(0, func(o scene.Object) { o.(*scene.Dielectric).Relative = relative })
			r := solveWell(t, s, device)
			check.Within(t, describe(relative), r.Conductors[0].Charge, epsilon0/(0.5+0.5/relative), 1e-5)
		}
	})
}

// A body of very high permittivity is a conductor. The solver must find that, or say that it has not.
func TestExtremeContrastIsRightOrSaysWhyNot(t *testing.T) {
	around := box(96, scene.Grounded, held(circle(pt(-0.25, 0), 0.1), 1))
	island := circle(pt(0.15, 0.02), 0.2)
	check.EachDevice(t, func(t *testing.T, device string) {
		want := solveWell(t, around.Add(floating(island, 0)), device).Conductors[0].Charge
		for _, relative := range []float64{1e4, 1e8, 1e12} {
			r := solveWell(t, around.Add(dielectric(island, relative)), device)
			check.Within(t, describe(relative), r.Conductors[0].Charge, want, 2e-3)
		}
		// Beyond that the iteration strays. Whether it also overflows depends on each device's rounding.
		for _, relative := range []float64{1e20, 1e100} {
			s := around.Add(dielectric(island, relative))
			run := check.Must(simulation.Start(t.Context(), s, simulation.Engine{Device: device}))(t)
			_, err := run.Measure(t.Context())
			warnings := describe(run.Warnings())
			run.Close()
			if !errors.Is(err, poisson.ErrContrast) && !strings.Contains(warnings, "differ by a factor of") {
				t.Errorf("at a contrast of %g the error is %v, with the warnings %s", relative, err, warnings)
			}
		}
	})
}

func TestOnlyDifferencesOfPotentialCostDigits(t *testing.T) {
	charge := func(offset float64) float64 {
		s := box(64, scene.Open, held(circle(pt(-0.2, 0), 0.1), offset+1), held(circle(pt(0.2, 0), 0.1), offset))
		return solveWell(t, s, "cpu").Conductors[0].Charge
	}
	check.Within(t, "a gigavolt higher", charge(1e9), charge(0), 1e-9)
}

func TestHundredsOfFloatingConductorsConverge(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	crowd := box(160, scene.Open)
	crowd.AppliedField = pt(1, 0)
	lattice := box(160, scene.Grounded, &scene.Charge{At: pt(0.47, 0), Q: 1, Sigma: 0.007})
	for k := range 400 {
		crowd = crowd.Add(floating(circle(pt(0.9*random.Float64()-0.45, 0.9*random.Float64()-0.45), 0.016), 0))
		lattice = lattice.Add(floating(circle(pt(float64(k%20)*0.044-0.43, float64(k/20)*0.044-0.42), 0.018), 0))
	}
	scenes := map[string]scene.Scene{"100": load(t, "floating-100", 128), "crowd": crowd, "lattice": lattice}
	check.EachDevice(t, func(t *testing.T, device string) {
		for name, s := range scenes {
			r := solve(t, s, device)
			check.Near(t, "iterations of "+name, float64(r.Iterations), 0, 30)
			check.Near(t, "a finite energy", r.Energy, 0, math.MaxFloat64)
		}
	})
}
