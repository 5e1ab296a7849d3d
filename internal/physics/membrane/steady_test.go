package membrane_test

import (
	"image"
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"fieldlab/internal/angle"
	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// outgoing returns the complex amplitude of a unit point source, −i·H₀⁽²⁾(kr)/4.
func outgoing(kr float64) complex128 { return complex(-math.Y0(kr), -math.J0(kr)) / 4 }

const openWater = `
	cells = %d
	boundary = "absorbing"
	[[source]]
	at = [-0.113, -0.207]
	frequency = 4
	amplitude = 3
	phase = 40
	[[probe]]
	at = [0.21, -0.1]
	[[probe]]
	at = [-0.1, 0.033]
	[[probe]]
	at = [-0.37, 0.3]
	`

func TestPointSourceSettlesToAHankelFunction(t *testing.T) {
	const freeWall = `
		[[wall]]
		kind = "free"
		rect = { from = [-1, -1], to = [1, -0.207] }`
	check.EachDevice(t, func(t *testing.T, device string) {
		for text, gain := range map[string]float64{"": 1, freeWall: 2} {
			s := parse(t, scene.Amplitude, openWater+text, 255)
			run := settle(t, s, device)
			amplitude, phase := get(t, run, scene.Amplitude), get(t, run, scene.Phase)
			source := scene.All[*scene.Source](s)[0]
			for k, got := range phasors(t, run) {
				at := scene.All[*scene.Probe](s)[k].At
				want := outgoing(8*math.Pi*at.Sub(source.At).Norm()) * cmplx.Rect(3*gain, 40*math.Pi/180)
				check.Within(t, "amplitude", got.Amplitude, cmplx.Abs(want), 2e-3)
				wantPhasor(t, "probe", got, want, 4e-3)
				read := frame.Phasor{Amplitude: amplitude.Value(at), Phase: phase.Value(at)}
				wantPhasor(t, "fields", read, want, 4e-3)
			}
		}
	})
}

const slab = `
	cells = %d
	y = [0, %g]
	boundary = { left = "absorbing", right = "absorbing", bottom = "periodic", top = "periodic" }
	[[source]]
	from = [-0.4, 0]
	to = [-0.4, %[2]g]
	frequency = 3
	[[medium]]
	rect = { from = [0.013, -1], to = [%g, 1] }
	speed = 0.5
	[[probe]]
	at = [0.4, 0.01]`

func slabScene(t *testing.T, cells int, thickness float64) scene.Scene {
	t.Helper()
	return parse(t, scene.Amplitude, slab, cells, 8/float64(cells), 0.013+thickness)
}

// airy returns the wave at the probe behind the slab, whose index is 2.
func airy(frequency, thickness float64) complex128 {
	k := 2 * math.Pi * frequency
	sin, cos := math.Sincos(2 * k * thickness)
	return cmplx.Rect(1, -k*(0.8-thickness)) / complex(cos, (2+0.5)/2*sin)
}

func TestSlabTransmitsAsAiryFound(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, thickness := range []float64{0.0017, 0.0417, 0.0833, 0.1391} {
			miss := func(cells int) float64 {
				got := phasors(t, settle(t, slabScene(t, cells, thickness), device))[0]
				check.Within(t, "amplitude", got.Amplitude, cmplx.Abs(airy(3, thickness)), 2e-3)
				return cmplx.Abs(complexOf(got) - airy(3, thickness))
			}
			check.Near(t, "error at 256 cells", miss(256), 0, 8e-3)
			check.Near(t, "error at 509 cells", miss(509), 0, 2e-3)
		}
	})
}

// A push that does not add up to nothing leaves a free drum displaced for ever.
const freeDrum = `
	cells = 61
	boundary = "free"
	[membrane]
	damping = 0.4
	[[source]]
	at = [0.2, 0.1]
	frequency = 1.3
	[[pluck]]
	at = [0, 0]
	amplitude = 5
	sigma = 0.1
	time = 2
	[[probe]]
	at = [-0.3, 0.23]`

func TestSettledWaveIsWithinATenthOfAPerCentOfWhereItEnds(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		scenes := []scene.Scene{parse(t, scene.Amplitude, freeDrum), parse(t, scene.Amplitude, openWater, 101)}
		for _, s := range scenes {
			run := settle(t, s, device)
			early, probe := get(t, run, scene.Amplitude), phasors(t, run)[0]
			check.OK(t, run.Advance(t.Context(), 4*run.Step()))
			check.Near(t, "amplitude", check.Error(early.Values, get(t, run, scene.Amplitude).Values), 0, 1e-3)
			wantPhasor(t, "probe", probe, complexOf(phasors(t, run)[0]), 1e-3)
		}
	})
}

func TestAmplitudeAndPhaseGiveTheDisplacement(t *testing.T) {
	run := settle(t, parse(t, scene.Phase, openWater, 83), "cpu")
	check.OK(t, run.Advance(t.Context(), 3001))
	wave := get(t, run, scene.Amplitude).Values
	for k, phase := range get(t, run, scene.Phase).Values {
		wave[k] *= math.Sin(2*math.Pi*4*run.Time() + phase*math.Pi/180)
	}
	check.Near(t, "displacement", check.Error(wave, get(t, run, scene.Displacement).Values), 0, 1e-4)
}

const screen = `
	[[wall]]
	kind = "free"
	slits = { from = [0.1, -1], to = [0.12, 1], width = 0.04, count = 2, opening = 0.1, spacing = 0.3 }`

func TestSteadyStateHasTheSameBitsOnAnyDeviceAndInAnyBatches(t *testing.T) {
	s := parse(t, scene.Amplitude, openWater+screen, 131)
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, precision := range []field.Precision{field.Float32, field.Float64} {
			after := func(device string, batches ...int) []float64 {
				run := startIn(t, s, device, precision)
				for _, steps := range batches {
					check.OK(t, run.Advance(t.Context(), steps))
					get(t, run, scene.Amplitude)
				}
				probe := phasors(t, run)[0]
				fields := slices.Concat(get(t, run, scene.Amplitude).Values, get(t, run, scene.Phase).Values)
				return append(fields, probe.Amplitude, probe.Phase)
			}
			check.SameBits(t, "before three looks", after(device, 7, 20), after("cpu", 27))
			check.SameBits(t, "later", after(device, 5, 370, 1, 9, 16), after("cpu", 401))
		}
	})
}

func TestCheckpointKeepsTheSteadyState(t *testing.T) {
	s := parse(t, scene.Amplitude, openWater, 64)
	check.EachDevice(t, func(t *testing.T, device string) {
		old := settle(t, s, "cpu")
		run := start(t, s, device)
		check.OK(t, run.TakeOver(old))
		for range 3 {
			check.SameBits(t, "amplitude", get(t, run, scene.Amplitude).Values, get(t, old, scene.Amplitude).Values)
			if len(run.Warnings()) > 0 {
				t.Errorf("it is no longer known to have settled: %v", run.Warnings())
			}
			check.OK(t, run.Advance(t.Context(), 11))
			check.OK(t, old.Advance(t.Context(), 11))
		}
	})
}

func TestTurningToTheAmplitudeShowsItAtOnce(t *testing.T) {
	s := parse(t, scene.Displacement, openWater, 101)
	run := settle(t, s, "cpu")
	heard := check.Must(run.Capture(t.Context(), nil, frame.Viewport{}, false, 0))(t).Phasors[0]
	s.View.Field = scene.Amplitude
	check.OK(t, run.Apply(t.Context(), s))
	steady := settle(t, s, "cpu")
	got, want := get(t, run, scene.Amplitude), get(t, steady, scene.Amplitude)
	check.Near(t, "amplitude", check.Error(got.Values, want.Values), 0, 5e-3)
	wantPhasor(t, "probe", heard, complexOf(phasors(t, steady)[0]), 0.02)
}

func TestWarningFollowsTheWave(t *testing.T) {
	s := parse(t, scene.Amplitude, openWater, 64)
	run := start(t, s, "cpu")
	check.OK(t, run.Advance(t.Context(), 200))
	wantWords(t, run.Warnings(), "has not settled", "run for longer")
	run = settle(t, s, "cpu")
	check.OK(t, run.Apply(t.Context(), s.Add(&scene.Probe{})))
	if len(run.Warnings()) > 0 {
		t.Errorf("a probe has unsettled the wave: %v", run.Warnings())
	}
	check.OK(t, run.Apply(t.Context(), parse(t, scene.Amplitude, openWater+screen, 64)))
	wantWords(t, run.Warnings(), "has not settled")
}

func TestDrumWithoutLossesIsGivenTwoHundredCrossings(t *testing.T) {
	s := parse(t, scene.Amplitude, "cells = 31\n[[source]]\nat = [0.1, 0.2]\nfrequency = 1")
	run := start(t, s, "cpu")
	check.OK(t, run.Settle(t.Context(), nil))
	check.Within(t, "time", run.Time(), 200, 0.01)
	wantWords(t, run.Warnings(), "has not settled", "add damping")
}

func TestSceneWithoutASteadyStateSaysWhy(t *testing.T) {
	const source = "\n[[source]]\nat = [0, 0]\n"
	for text, reason := range map[string]string{
		"":                         "no source",
		source + "frequency = 100": "fewer than 3 time steps",
		source + "frequency = 2\nwaveform = 'pulse'":           "source 1 is a pulse",
		source + "frequency = 2\nvelocity = [0.1, 0]":          "source 1 moves",
		source + "frequency = 2" + source + "frequency = 2.01": "source 1 is at 2 Hz and source 2 at 2.01 Hz",
	} {
		s := parse(t, scene.Phase, "cells = 32%s", text)
		_, err := simulation.Start(t.Context(), s, simulation.Engine{Device: "cpu"})
		wantWords(t, err, "steady wave", reason)
		s.View.Field = scene.Displacement
		wantWords(t, start(t, s, "cpu").Settle(t.Context(), nil), reason)
	}
}

func TestRoundingHasNoPhase(t *testing.T) {
	const opposed = `
		cells = 64
		x = [-0.3, 0.7]
		boundary = "absorbing"
		[[source]]
		at = [0.1, 0]
		frequency = 4
		[[source]]
		at = [0.3, 0]
		frequency = 4
		phase = 180
		[[probe]]
		at = [0.2, 0.31]`
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, precision := range []field.Precision{field.Float32, field.Float64} {
			run := startIn(t, parse(t, scene.Phase, opposed), device, precision)
			check.OK(t, run.Settle(t.Context(), nil))
			phase := get(t, run, scene.Phase)
			for j := range phase.Y.N {
				row := phase.Row(j)
				check.Near(t, "on the calm line", row[32], 0, 0)
				check.Near(t, "across it", math.Abs(angle.Wrapped(row[31]-row[33])), 180, 0.1)
			}
			if got := phasors(t, run)[0]; got != (frame.Phasor{}) {
				t.Errorf("the probe reads %v", got)
			}
		}
	})
}

func TestPhaseIsNeverMixedAcrossItsWrap(t *testing.T) {
	s := slabScene(t, 200, 0.1).Add(&scene.Cut{From: field.Point{X: -0.35}, To: field.Point{X: 0.4513, Y: 0.03}})
	scene.All[*scene.Medium](s)[0].Speed = 1
	s.View.Field = scene.Phase
	run := settle(t, s, "cpu")
	want := func(what string, got, x float64) {
		t.Helper()
		check.Near(t, what, angle.Wrapped(got+360*3*(x+0.4)), 0, 0.6)
	}
	f := check.Must(run.Capture(t.Context(), nil, frame.Viewport{Pixels: image.Pt(60, 2)}, false, 0))(t)
	if f.Field.X.Step == s.Domain.Spacing() {
		t.Fatal("the frame has every sample")
	}
	cut := f.Cuts[0]
	for k, phase := range cut.Values {
		want("cut", phase, cut.At(k).X)
		want("reduced picture", f.ValueAt(field.Point{X: cut.At(k).X}), cut.At(k).X)
	}
}

func TestPhasesAreComparedTheShortWayRound(t *testing.T) {
	s := parse(t, scene.Phase, openWater, 101)
	turned := parse(t, scene.Phase, openWater, 101)
	scene.All[*scene.Source](turned)[0].Phase += 2
	a := settle(t, s, "cpu")
	for other, most := range map[*simulation.Simulation]float64{
		settle(t, turned, "cpu"):                                2.1,
		settle(t, parse(t, scene.Phase, openWater, 143), "cpu"): 15,
	} {
		d := check.Must(a.Subtract(other, get(t, a, scene.Phase), get(t, other, scene.Phase)))(t)
		check.Near(t, "largest difference", d.MaxAbs, 0, most)
	}
}

func TestWaveInAThinTubeIsNotOverlooked(t *testing.T) {
	const tube = `
		cells = 192
		boundary = "absorbing"
		[[wall]]
		kind = "free"
		rect = { from = [-1, -0.0079], to = [1, 0.0079] }
		outside = true
		[[source]]
		from = [-0.48, -0.01]
		to = [-0.48, 0.01]
		frequency = 12
		[[probe]]
		at = [0.48, 0]`
	check.Within(t, "amplitude", phasors(t, settle(t, parse(t, scene.Amplitude, tube), "cpu"))[0].Amplitude, 1, 0.02)
}
