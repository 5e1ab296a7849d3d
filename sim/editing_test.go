package sim_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"testing"

	"gonum.org/v1/gonum/dsp/fourier"

	"fieldlab/internal/check"
	"fieldlab/sim"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func TestClicksAreReplayedToTheBit(t *testing.T) {
	s := membrane(t, `
		cells = 90
		boundary = "absorbing"
		[[probe]]
		at = [0.1, 0.1]`+plucked)
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, s, device)
		for _, steps := range []int{0, 17, 30} {
			check.OK(t, run.Advance(t.Context(), steps))
			click := &scene.Strike{At: pt(-0.2, 0.1), Velocity: 5, Sigma: 0.03, Time: run.Time()}
			check.OK(t, run.Apply(t.Context(), run.Scene().Add(click)))
		}
		want := runTo(t, run, 1)
		trace := run.Traces().Values[0]
		check.OK(t, run.Reset(t.Context()))
		check.SameBits(t, "replay", runTo(t, run, 1).Values, want.Values)
		check.SameBits(t, "trace", run.Traces().Values[0], trace)
		check.SameBits(t, "the last of every step", trace[180:], []float64{want.Value(pt(0.1, 0.1))})
	})
}

func TestWaveSurvivesANewTimeStepOrGrid(t *testing.T) {
	cut := func(f *field.Field) []float64 { return f.Cut(pt(-0.4, 0), pt(0.1, 0), 50).Values }
	check.EachDevice(t, func(t *testing.T, device string) {
		s := membrane(t, `cells = 200`+plucked)
		want := runTo(t, start(t, s, device), 0.4)

		run := start(t, s, device)
		runTo(t, run, 0.1)
		s.Courant = 0.25
		check.OK(t, run.Apply(t.Context(), s))
		runTo(t, run, 0.2)
		s.Domain = s.Domain.WithSides(scene.Absorbing)
		s.Domain.Cells = 400
		check.OK(t, run.Apply(t.Context(), s))
		got := runTo(t, run, 0.4)
		check.Near(t, "the wave", check.Error(cut(got), cut(want)), 0, 0.02)
	})
}

// dragWall takes some steps, and then moves the first object of the scene.
func dragWall(t *testing.T, run *sim.Simulation, steps int, by field.Point) {
	t.Helper()
	check.OK(t, run.Advance(t.Context(), steps))
	moved := run.Scene().Edit(0, func(o scene.Object) { scene.Move(o, by) })
	check.OK(t, run.Apply(t.Context(), moved))
}

// pluckEnergy returns ½∫|∇u|² = πA²/2, with the scheme's second-order term at a Courant number of ½.
func pluckEnergy(amplitude, cellsToSigma float64) float64 {
	return math.Pi / 2 * amplitude * amplitude * (1 - 1/(4*cellsToSigma*cellsToSigma))
}

func TestDraggedWallTakesOnlyTheEnergyThatItCovers(t *testing.T) {
	const twoPlucks = `
		cells = 201
		[[wall]]
		rect = { from = [-0.48, -1], to = [0, -0.45] }
		kind = %q
		[[pluck]]
		at = [-0.24, 0]
		amplitude = 2
		sigma = 0.025
		[[pluck]]
		at = [0.24, 0]
		amplitude = 1
		sigma = 0.025`
	const cellsToSigma = 0.025 * 201
	covered := pluckEnergy(2, cellsToSigma)
	spared := pluckEnergy(1, cellsToSigma)
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, kind := range []string{scene.Fixed, scene.Free} {
			run := start(t, membrane(t, twoPlucks, kind), device)
			for range 5 {
				dragWall(t, run, 3, pt(0, 0.03))
			}
			check.Within(t, kind+", clear of both waves", measure(t, run).Energy, covered+spared, 2e-4)
			dragWall(t, run, 3, pt(0, 0.57))
			check.Within(t, kind+", over one wave", measure(t, run).Energy, spared, 2e-4)
		}
	})
}

// A free wall that creeps into a standing wave cuts off the energy density at its antinode, so dE/dL = E/L.
// A fixed one does work, and the adiabatic invariant E/ω then keeps the amplitude as it was.
func TestSlowlyDraggedWallFollowsTheAdiabaticLaws(t *testing.T) {
	const channel = `
		cells = 250
		x = [0, 1.25]
		y = [0, 0.04]
		boundary = { bottom = "periodic", top = "periodic" }
		[[wall]]
		rect = { from = [1, -1], to = [3, 1] }
		kind = %q
		[[eigenmode]]
		number = 1
		amplitude = 1
		[[probe]]
		at = [0.4, 0]`
	shorten := func(t *testing.T, run *sim.Simulation) {
		for range 280 { // from 1 m to 0.8 m, a seventh of a cell at a time
			dragWall(t, run, 101, pt(-0.2/280, 0))
		}
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		free := start(t, membrane(t, channel, scene.Free), device)
		const slope = math.Pi / 2 // of the quarter wave between the fixed side and the free wall
		const energy = slope * slope * 0.04 / 4
		shorten(t, free)
		check.Within(t, "energy at a free wall", measure(t, free).Energy, 0.8*energy, 0.01)

		fixed := start(t, membrane(t, channel, scene.Fixed), device)
		shorten(t, fixed)
		// Each jump also leaves a short ripple, so the mode is picked out by its period of 2L/c.
		const period = 640 // steps
		check.OK(t, fixed.Advance(t.Context(), period))
		trace := fixed.Traces().Values[0]
		fundamental := fourier.NewFFT(period).Coefficients(nil, trace[len(trace)-period:])[1]
		check.Within(t, "amplitude at a fixed wall", 2*cmplx.Abs(fundamental)/period, 1, 0.01)
	})
}

func TestEnergyIsSteadyOnceAShakenWallIsReleased(t *testing.T) {
	const paddle = `
		cells = 100
		[[wall]]
		rect = { from = [-0.3, -0.2], to = [-0.25, 0.2] }
		kind = %q` + plucked
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, kind := range []string{scene.Fixed, scene.Free} {
			run := start(t, membrane(t, paddle, kind), device)
			for k := range 60 {
				dragWall(t, run, 3, pt(0.1*math.Cos(float64(k)/3), 0.003))
			}
			released := measure(t, run).Energy
			runTo(t, run, 4)
			check.Near(t, kind, measure(t, run).Energy/released, 1, 1e-11)
		}
	})
}

func TestShakenWallDoesNotPumpTheWaveUp(t *testing.T) {
	const disc = `
		cells = 64
		[membrane]
		courant = 0.7
		[[wall]]
		circle = { at = [-0.2, 0.1], radius = 0.13 }
		kind = %q` + plucked
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, kind := range []string{scene.Fixed, scene.Free} {
			for _, stride := range []float64{0.005, 0.015, 0.035} { // from a third of a cell to over two
				run := start(t, membrane(t, disc, kind), device)
				first := measure(t, run).Energy
				for k := range 200 {
					dragWall(t, run, 2, pt(math.Cos(float64(k)/3), 0.6*math.Cos(float64(k)/4.3)).Scale(stride))
				}
				check.Near(t, fmt.Sprint(kind, " by ", stride), measure(t, run).Energy/first, 0, 3)
			}
		}
	})
}
