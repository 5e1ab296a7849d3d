package membrane_test

import (
	"context"
	"errors"
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func respond(t *testing.T, s scene.Scene, device string, from, to float64, points int) *frame.Response {
	t.Helper()
	band := simulation.Band{From: from, To: to, Points: points}
	return check.Must(simulation.Response(t.Context(), s, simulation.Engine{Device: device}, band, nil))(t).Response
}

func settleAt(t *testing.T, s scene.Scene, device string, frequency float64) *simulation.Simulation {
	t.Helper()
	s = model.Driven(s, frequency)
	s.View.Field = scene.Amplitude
	return settle(t, s, device)
}

const dampedDrum = `
	cells = 61
	y = [-0.5, 0.27049180327868855]
	[membrane]
	damping = %g
	[[source]]
	at = [0.03, -0.11]
	frequency = 1
	[[probe]]
	at = [-0.07, -0.13]`

func TestDampedDrumResonatesAtItsModeWithAWidthOfGammaOverPi(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, gamma := range []float64{0.03, 0.06} {
			r := respond(t, parse(t, scene.Displacement, dampedDrum, gamma), device, 0.77, 0.87, 1001)
			mode := math.Hypot(1, 61.0/47) / 2
			peaks := render.ResponsePeaks(r)
			check.Near(t, "peaks", float64(len(peaks)+len(r.Warnings)), 1, 0)
			check.Within(t, "frequency", peaks[0], mode, 6e-4)
			amplitudes := r.Amplitudes(0)
			halfPower := slices.Max(amplitudes) / math.Sqrt2
			within := slices.DeleteFunc(amplitudes, func(a float64) bool { return a < halfPower })
			check.Within(t, "width", 1e-4*float64(len(within)), gamma/math.Pi, 0.012)
			check.Near(t, "phase", r.Phases(0)[int((peaks[0]-0.77)/1e-4)], -90, 2)
		}
	})
}

func TestResponseOfASlabIsAirysAtEveryFrequency(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		const thickness = 0.1391
		r := respond(t, slabScene(t, 509, thickness), device, 0.4, 4, 200)
		if r.Steps > 5*settle(t, slabScene(t, 509, thickness), device).Step() {
			t.Errorf("the response took %d steps", r.Steps)
		}
		for k, frequency := range r.Frequencies {
			check.Within(t, "amplitude", r.Probes[0][k].Amplitude, cmplx.Abs(airy(frequency, thickness)), 2e-3)
			wantPhasor(t, "transmission", r.Probes[0][k], airy(frequency, thickness), 5e-3)
		}
	})
}

const secondSource = `
	[[source]]
	from = [-0.3, -0.4]
	to = [-0.35, 0.1]
	wavelength = 0.2
	phase = -115
	amplitude = 0.4`

const opposedSource = `
	[[source]]
	at = [0.1, 0.2]
	frequency = 1
	phase = 220`

func TestResponseIsTheSteadyStateAndCostsLessThanFiveRuns(t *testing.T) {
	cases := []struct {
		scene    scene.Scene
		from, to float64
	}{
		{parse(t, scene.Displacement, openWater+screen+secondSource, 101), 1.5, 9},
		{parse(t, scene.Displacement, openWater+opposedSource, 81), 0.5, 8},
		{parse(t, scene.Displacement, freeDrum), 0.2, 3},
		{parse(t, scene.Displacement, dampedDrum, 0.2), 0.5, 2.5},
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, c := range cases {
			r := respond(t, c.scene, device, c.from, c.to, 200)
			if !r.Broadband || len(r.Warnings) > 0 {
				t.Errorf("broadband is %v, with the warnings %v", r.Broadband, r.Warnings)
			}
			steps := 0
			for _, k := range []int{0, 37, 100, 151, 199} {
				run := settleAt(t, c.scene, device, r.Frequencies[k])
				steps += run.Step()
				for probe, want := range phasors(t, run) {
					wantPhasor(t, "response", r.Probes[probe][k], complexOf(want), 3e-3)
				}
			}
			if r.Steps > steps {
				t.Errorf("the response took %d steps, and five steady runs %d", r.Steps, steps)
			}
		}
	})
}

func TestResponseHasTheSameBitsOnAnyDevice(t *testing.T) {
	s := parse(t, scene.Displacement, openWater+screen, 67)
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, precision := range []field.Precision{field.Float32, field.Float64} {
			on := func(device string) []float64 {
				engine := simulation.Engine{Device: device, Precision: precision}
				band := simulation.Band{From: 2, To: 5, Points: 9}
				r := check.Must(simulation.Response(t.Context(), s, engine, band, nil))(t)
				check.Near(t, "warnings", float64(len(r.Warnings)), 0, 0)
				return append(r.Amplitudes(0), r.Phases(2)...)
			}
			check.SameBits(t, "response", on(device), on("cpu"))
		}
	})
}

func TestSteeredBeamHasARunForEachFrequency(t *testing.T) {
	s := parse(t, scene.Displacement, openWater+secondSource+"\nphase_gradient = 300", 64)
	r := respond(t, s, "cpu", 2, 4, 3)
	wantWords(t, r.Warnings, "source 2 has a phase gradient")
	for k, frequency := range r.Frequencies {
		wantPhasor(t, "response", r.Probes[1][k], complexOf(phasors(t, settleAt(t, s, "cpu", frequency))[1]), 1e-12)
	}
}

func TestDrumWithoutLossesSaysWhereItHasNotSettled(t *testing.T) {
	r := respond(t, parse(t, scene.Displacement, dampedDrum, 0.0), "cpu", 0.6, 1, 41)
	wantWords(t, r.Warnings, "has not settled at", "of 41 frequencies", "nothing takes energy out")
	check.Near(t, "peak", render.ResponsePeaks(r)[0], math.Hypot(1, 61.0/47)/2, 0.005)
}

func TestProbesThatHearNothingDoNotHoldAResponseUp(t *testing.T) {
	const hidden = `
		[[wall]]
		circle = { at = [0.3, 0.3], radius = 0.1 }
		[[probe]]
		at = [0.3, 0.3]
		[[probe]]
		at = [3, 0]`
	r := respond(t, parse(t, scene.Displacement, openWater+hidden, 64), "cpu", 3, 3, 1)
	check.SameBits(t, "in a wall and outside", append(r.Amplitudes(3), r.Amplitudes(4)...), []float64{0, math.NaN()})
	check.Near(t, "warnings", float64(len(r.Warnings)), 1, 0)
	wantWords(t, r.Warnings, "probe 5 is outside")
}

func TestResponseShowsProgressAndCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var shares []float64
	progress := func(share float64) {
		shares = append(shares, share)
		if share > 0.5 {
			cancel()
		}
	}
	s := parse(t, scene.Displacement, dampedDrum, 0.03)
	band := simulation.Band{From: 1, To: 2, Points: 50}
	_, err := simulation.Response(ctx, s, simulation.Engine{Device: "cpu"}, band, progress)
	if !errors.Is(err, context.Canceled) || len(shares) < 3 || !slices.IsSorted(shares) {
		t.Errorf("got %v after the shares %v", err, shares)
	}
}
