package sim_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"

	"fieldlab/internal/check"
	"fieldlab/sim"
	"fieldlab/sim/scene"
)

func TestModeConvergesAtSecondOrder(t *testing.T) {
	const lowest = `
		cells = %d
		[[mode]]
		m = 1
		n = 1
		amplitude = 1`
	exact := math.Cos(math.Pi * math.Sqrt2 / 4)
	check.EachDevice(t, func(t *testing.T, device string) {
		for cells, miss := range map[int]float64{32: 2.0e-4, 64: 5.0e-5, 128: 1.25e-5} {
			f := runTo(t, start(t, membrane(t, lowest, cells), device), 0.25)
			check.Within(t, fmt.Sprint(cells, " cells"), math.Abs(f.Value(pt(0, 0))-exact), miss, 0.01)
		}
	})
}

func TestModeFollowsTheGridsDispersion(t *testing.T) {
	s := membrane(t, `
		cells = 61
		[[mode]]
		m = 7
		n = 3
		amplitude = 2`)
	const steps = 333
	phaseStep := 2 * math.Asin(s.Courant*math.Hypot(math.Sin(7*math.Pi/61/2), math.Sin(3*math.Pi/61/2)))
	sin, cos := math.Sincos(steps * phaseStep)
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, s, device)
		omega := math.Sin(phaseStep) / run.TimeStep() // as a centred difference sees it
		shape := get(t, run, scene.Displacement)
		check.OK(t, run.Advance(t.Context(), steps))
		u := get(t, run, scene.Displacement)
		v := get(t, run, scene.Velocity)
		for k, first := range shape.Values {
			check.Near(t, "displacement", u.Values[k], first*cos, 1e-12)
			check.Near(t, "velocity", v.Values[k], -first*omega*sin, 1e-10)
		}
	})
}

func TestDampedStrikeIsSecondOrder(t *testing.T) {
	const struck = `
		cells = %d
		[membrane]
		damping = 4
		[[strike]]
		at = [0, 0]
		velocity = 1
		sigma = 0.07`
	check.EachDevice(t, func(t *testing.T, device string) {
		centre := func(cells int) float64 {
			return runTo(t, start(t, membrane(t, struck, cells), device), 0.125).Value(pt(0, 0))
		}
		coarse, middle, fine := centre(64), centre(128), centre(256)
		check.Near(t, "order", math.Log2((coarse-middle)/(middle-fine)), 2, 0.05)
	})
}

func TestDampedModeFollowsTheExactSolution(t *testing.T) {
	const damped = `
		cells = 128
		[membrane]
		damping = %g
		[view]
		field = "velocity"
		[[mode]]
		m = 2
		n = 1
		amplitude = 1`
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, damping := range []float64{1, 30} {
			s := membrane(t, damped, damping)
			got := runTo(t, start(t, s, device), 0.3)
			want := runTo(t, start(t, s, sim.Exact), 0.3)
			wantSameField(t, fmt.Sprint("γ = ", damping), got, want, 5e-4)
		}
	})
}

func TestPluckLeavesASlowTail(t *testing.T) {
	s := membrane(t, `
		cells = 320
		[[pluck]]
		at = [0, 0]
		amplitude = 1
		sigma = 0.05`)
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, s, device)
		for _, tau := range []float64{1, 2, 4} {
			hankelTransform := func(k float64) float64 { return k * math.Exp(-k*k/2) * math.Cos(k*tau) }
			want := quad.Fixed(hankelTransform, 0, 10, 80, nil, 0)
			check.Near(t, fmt.Sprint("ct/σ = ", tau), runTo(t, run, 0.05*tau).Value(pt(0, 0)), want, 1e-3)
		}
	})
}

func TestEnergyOfAPluck(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		r := reportOf(t, membrane(t, `cells = 400`+plucked), device)
		check.Within(t, "½∫|∇u|² = πA²/2", r.Energy, math.Pi/2, 2e-3)
	})
}

func TestEnergyIsKeptAndTimeReverses(t *testing.T) {
	const cluttered = `
		cells = 101
		boundary = %s
		[[wall]]
		circle = { at = [-0.3, 0.2], radius = 0.1 }
		kind = "free"
		[[wall]]
		segment = { from = [0, 0.2], to = [0.6, 0.4] }
		[[medium]]
		rect = { from = [-1, -1], to = [-0.1, -0.2] }
		speed = 0.5
		grade = "x"
		end_speed = 1.5` + plucked
	boundaries := []string{`"fixed"`, `"free"`, `"periodic"`, `{ left = "periodic", right = "periodic", top = "free" }`}
	later := &scene.Strike{At: pt(0.2, 0), Velocity: 9, Sigma: 0.03, Time: 3.5}
	moving := &scene.Source{Frequency: 5, Amplitude: 1, Waveform: scene.Burst, Cycles: 3, Velocity: pt(0.1, 0)}
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, boundary := range boundaries {
			s := membrane(t, cluttered, boundary)
			run := start(t, s, device)
			first := get(t, run, scene.Displacement)
			energy := measure(t, run).Energy
			runTo(t, run, 3)
			check.Within(t, "energy, "+boundary, measure(t, run).Energy, energy, 1e-12)

			driven := start(t, s.Add(later, moving), device)
			runTo(t, driven, 4)
			wantSameField(t, "reversal, "+boundary, runTo(t, driven, 0), first, 1e-11)
		}
	})
}

func TestUnstableRunGrowsAndThenFails(t *testing.T) {
	s := membrane(t, `
		cells = 32
		boundary = "periodic"
		[membrane]
		courant = 0.72
		allow_unstable = true
		[[pluck]]
		at = [0, 0]
		amplitude = 1
		sigma = 0.01`)
	x := 4*s.Courant*s.Courant - 1
	growth := x + math.Sqrt(x*x-1) // of a chequerboard, in a step
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, s, device)
		before := runTo(t, run, 1500*run.TimeStep())
		after := runTo(t, run, 1501*run.TimeStep())
		check.Within(t, "growth", peak(after.Values)/peak(before.Values), growth, 1e-9)
		wantWarning(t, run, "unstable")

		overflow, ok := errors.AsType[*sim.OverflowError](run.Advance(t.Context(), 1e9))
		if !ok || !overflow.Unstable {
			t.Errorf("the run went on to step %d", run.Step())
		}
	})
}

func TestFastDiscShortensTheStep(t *testing.T) {
	s := membrane(t, `
		cells = 64
		[membrane]
		courant = 0.707
		[[medium]]
		circle = { at = [0, 0], radius = 0.05 }
		speed = 3`+plucked)
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, s, device)
		check.Within(t, "dt", run.TimeStep(), 0.707/64/3, 1e-15)
		check.Near(t, "bounded", peak(runTo(t, run, 40).Values), 0.5, 0.5)
	})
}
