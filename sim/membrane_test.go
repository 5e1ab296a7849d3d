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

const plucked = `; [[pluck]]; at = [0.1, -0.05]; amplitude = 1; sigma = 0.04`

func TestModeConvergesAtSecondOrder(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for cells, miss := range map[int]float64{32: 2.0e-4, 64: 5.0e-5, 128: 1.25e-5} {
			f := runTo(t, start(t, membrane(t, `cells = %d; [[mode]]; m = 1; n = 1; amplitude = 1`, cells), device), 0.25)
			check.Within(t, fmt.Sprint(cells, " cells"), math.Abs(f.Value(pt(0, 0))-math.Cos(math.Pi*math.Sqrt2/4)), miss, 0.01)
		}
	})
}

func TestModeFollowsTheGridsDispersion(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		const cells, m, n, steps = 61, 7, 3, 333
		run := start(t, membrane(t, `cells = %d; [[mode]]; m = %d; n = %d; amplitude = 2`, cells, m, n), device)
		want := get(t, run, scene.Displacement).Values
		phase := 2 * math.Asin(0.5*math.Hypot(math.Sin(m*math.Pi/cells/2), math.Sin(n*math.Pi/cells/2)))
		check.OK(t, run.Advance(t.Context(), steps))
		u, v := get(t, run, scene.Displacement), get(t, run, scene.Velocity)
		for k, start := range want {
			check.Near(t, "displacement", u.Values[k], start*math.Cos(steps*phase), 1e-12)
			check.Near(t, "velocity", v.Values[k], -start*math.Sin(steps*phase)*math.Sin(phase)/run.TimeStep(), 1e-10)
		}
	})
}

func TestDampingIsSecondOrder(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		centre := func(cells int) float64 {
			s := membrane(t, `cells = %d; [membrane]; damping = 4; [[strike]]; at = [0, 0]; velocity = 1; sigma = 0.07`, cells)
			return runTo(t, start(t, s, device), 0.125).Value(pt(0, 0))
		}
		a, b, c := centre(64), centre(128), centre(256)
		check.Near(t, "a strike's order", math.Log2((a-b)/(b-c)), 2, 0.05)
		for _, damping := range []float64{1, 30} {
			s := membrane(t, `cells = 128; [membrane]; damping = %g; [view]; field = "velocity"; [[mode]]; m = 2; n = 1; amplitude = 1`, damping)
			check.Near(t, "a damped mode", check.Error(runTo(t, start(t, s, device), 0.3).Values, runTo(t, start(t, s, sim.Exact), 0.3).Values), 0, 5e-4)
		}
	})
}

func TestPluckLeavesASlowTail(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, membrane(t, `cells = 320; [[pluck]]; at = [0, 0]; amplitude = 1; sigma = 0.05`), device)
		for _, tau := range []float64{1, 2, 4} {
			want := quad.Fixed(func(k float64) float64 { return k * math.Exp(-k*k/2) * math.Cos(k*tau) }, 0, 10, 80, nil, 0)
			check.Near(t, fmt.Sprint("ct/σ = ", tau), runTo(t, run, 0.05*tau).Value(pt(0, 0)), want, 1e-3)
		}
	})
}

func TestEnergyIsKeptAndTimeReverses(t *testing.T) {
	const things = `; [[wall]]; circle = { at = [-0.3, 0.2], radius = 0.1 }; kind = "free"; [[wall]]; segment = { from = [0, 0.2], to = [0.6, 0.4] }
		[[medium]]; rect = { from = [-1, -1], to = [-0.1, -0.2] }; speed = 0.5; grade = "x"; end_speed = 1.5`
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, boundary := range []string{`"fixed"`, `"free"`, `"periodic"`, `{ left = "periodic", right = "periodic", top = "free" }`} {
			run := start(t, membrane(t, `cells = 101; boundary = `+boundary+plucked+things), device)
			first, energy := get(t, run, scene.Displacement), measure(t, run).Energy
			runTo(t, run, 3)
			check.Within(t, "energy, "+boundary, measure(t, run).Energy, energy, 1e-12)

			later := &scene.Strike{At: pt(0.2, 0), Velocity: 9, Sigma: 0.03, Time: 3.5}
			source := &scene.Source{At: pt(0, 0), Frequency: 5, Amplitude: 1, Waveform: scene.Burst, Cycles: 3, Velocity: pt(0.1, 0)}
			run = start(t, run.Scene().Add(later, source), device)
			runTo(t, run, 4)
			check.Near(t, "reversal, "+boundary, check.Error(runTo(t, run, 0).Values, first.Values), 0, 1e-11)
		}
		check.Within(t, "a pluck's energy", measure(t, start(t, membrane(t, `cells = 400`+plucked), device)).Energy, math.Pi/2, 2e-3)
	})
}

func TestUnstableRunGrowsAndThenFails(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, membrane(t, `cells = 32; boundary = "periodic"; [membrane]; courant = 0.72; allow_unstable = true
			[[pluck]]; at = [0, 0]; amplitude = 1; sigma = 0.01`), device)
		before, after := peak(runTo(t, run, 1500*run.TimeStep()).Values), peak(runTo(t, run, 1501*run.TimeStep()).Values)
		x := 4*0.72*0.72 - 1
		check.Within(t, "growth", after/before, x+math.Sqrt(x*x-1), 1e-9)
		wantWarning(t, run, "unstable")
		if overflow, ok := errors.AsType[*sim.OverflowError](run.Advance(t.Context(), 1e9)); !ok || !overflow.Unstable {
			t.Errorf("the run went on to step %d", run.Step())
		}
	})
}

func TestFastDiscShortensTheStep(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, membrane(t, `cells = 64; [membrane]; courant = 0.707; [[medium]]; circle = { at = [0, 0], radius = 0.05 }; speed = 3`+plucked), device)
		check.Within(t, "dt", run.TimeStep(), 0.707/64/3, 1e-15)
		check.Near(t, "bounded", peak(runTo(t, run, 40).Values), 0.5, 0.5)
	})
}

func TestAbsorbingSidesAreLikeAMuchLargerBox(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, pluck := range []string{`[0, 0]; sigma = 0.06`, `[0.35, 0.35]; sigma = 0.02`} {
			pluck = `; [[pluck]]; amplitude = 1; at = ` + pluck
			small := start(t, membrane(t, `cells = 128; boundary = "absorbing"`+pluck), device)
			large := start(t, membrane(t, `cells = 512; x = [-2, 2]; y = [-2, 2]`+pluck), device)
			worst, arriving := 0.0, 0.0
			for step := 1.0; step <= 50; step++ {
				a, b := runTo(t, small, step/20), runTo(t, large, step/20)
				for j := range a.Y.N {
					for i, v := range a.Row(j) {
						worst = max(worst, math.Abs(v-b.Row(j + 192)[i+192]))
					}
				}
				arriving = max(arriving, peak(a.Row(0)))
			}
			t.Log(worst / arriving)
			check.Near(t, "error", worst/arriving, 0, 1e-3)
		}
	})
}

func TestStrikeDrainsThroughAbsorbingSides(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, membrane(t, `cells = 16; boundary = "absorbing"; [[strike]]; at = [0, 0]; velocity = 1; sigma = 0.07`), device)
		check.Near(t, "after a million steps", peak(runTo(t, run, 1e6*run.TimeStep()).Values), 0, 1e-5)
	})
}

func TestClicksAreReplayedToTheBit(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		s := membrane(t, `cells = 90; boundary = "absorbing"; [[probe]]; at = [0.1, 0.1]`+plucked)
		live := start(t, s, device)
		for _, steps := range []int{0, 17, 30} {
			check.OK(t, live.Advance(t.Context(), steps))
			s = s.Add(&scene.Strike{At: pt(-0.2, 0.1), Velocity: 5, Sigma: 0.03, Time: live.Time()})
			check.OK(t, live.Apply(t.Context(), s))
		}
		want, trace := runTo(t, live, 1), live.Traces().Values[0]
		check.OK(t, live.Reset(t.Context()))
		check.SameBits(t, "replay", runTo(t, live, 1).Values, want.Values)
		check.SameBits(t, "trace", live.Traces().Values[0], trace)
		check.SameBits(t, "the last of every step", trace[180:], []float64{want.Value(pt(0.1, 0.1))})
	})
}

func TestWaveSurvivesANewTimeStepOrGrid(t *testing.T) {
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
		check.Near(t, "the wave", check.Error(got.Cut(pt(-0.4, 0), pt(0.1, 0), 50).Values, want.Cut(pt(-0.4, 0), pt(0.1, 0), 50).Values), 0, 0.02)
	})
}

func TestDraggedWallLeavesTheEnergySteady(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, kind := range []string{scene.Fixed, scene.Free} {
			s := membrane(t, `cells = 100; [[wall]]; rect = { from = [-0.3, -0.2], to = [-0.25, 0.2] }; kind = %q`+plucked, kind)
			run := start(t, s, device)
			for k := range 60 {
				check.OK(t, run.Advance(t.Context(), 3))
				s = s.Edit(0, func(o scene.Object) { scene.Move(o, pt(0.1*math.Cos(float64(k)/3), 0.003)) })
				check.OK(t, run.Apply(t.Context(), s))
			}
			released := measure(t, run).Energy
			runTo(t, run, 4)
			check.Within(t, kind, measure(t, run).Energy, released, 1e-11)
			check.Near(t, "the wave went on", math.Log10(released), 1, 2)
		}
	})
}
