package sim_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func amplitudeAt(intensity *field.Field, r, degrees float64) float64 {
	return math.Sqrt(2 * intensity.Value(polar(r, degrees)))
}

func TestPointSourceIsAHankelFunctionOnAnyGrid(t *testing.T) {
	const openWater = `
		cells = %d
		boundary = "absorbing"
		[view]
		field = "intensity"
		[[source]]
		at = [0, 0]
		frequency = 1
		amplitude = 3`
	hankel := func(r float64) float64 { return math.Hypot(math.J0(2*math.Pi*r), math.Y0(2*math.Pi*r)) }
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, cells := range []int{100, 161} {
			f := runTo(t, start(t, membrane(t, openWater, cells), device), 12)
			for _, angle := range []float64{0, 45, 200} {
				near := amplitudeAt(f, 0.2, angle)
				check.Within(t, "amplitude", near, 3*hankel(0.2)/4, 2e-3)
				check.Within(t, "ratio", amplitudeAt(f, 0.4, angle)/near, hankel(0.4)/hankel(0.2), 2e-3)
			}
		}
	})
}

// brightest returns the angle, within a range, at which the amplitude on the unit circle is highest.
func brightest(intensity *field.Field, from, to float64) float64 {
	angles := floats.Span(make([]float64, 400), from, to)
	return slices.MaxFunc(angles, func(a, b float64) int {
		return cmp.Compare(amplitudeAt(intensity, 1, a), amplitudeAt(intensity, 1, b))
	})
}

func TestTwoSourcesMakeFringes(t *testing.T) {
	s := membrane(t, `
		cells = 480
		x = [-0.1, 1.1]
		y = [-0.2, 0.7]
		boundary = "absorbing"
		[view]
		field = "intensity"`)
	source := func(y float64) *scene.Source {
		source := scene.NewSource()
		source.At = pt(0, y)
		source.Frequency = 20
		return source
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		two := runTo(t, start(t, s.Add(source(0.1), source(-0.1)), device), 1.6)
		for order := range 3 {
			want := math.Asin(float64(order)/4) * 180 / math.Pi // they are four wavelengths apart
			check.Near(t, "maximum", brightest(two, want-5, want+5), want, 0.5)
		}
		one := runTo(t, start(t, s.Add(source(0)), device), 1.6)
		for _, angle := range []float64{7, 14, 22} {
			check.Within(t, "no fringes", amplitudeAt(one, 1, angle), amplitudeAt(one, 1, 0), 0.02)
		}
	})
}

// frequencyOf returns how often a trace rises through zero.
func frequencyOf(trace []float64, timeStep float64) float64 {
	var rises []int
	for k := 1; k < len(trace); k++ {
		if trace[k-1] < 0 && trace[k] >= 0 {
			rises = append(rises, k)
		}
	}
	periods := len(rises) - 1
	return float64(periods) / (float64(rises[periods]-rises[0]) * timeStep)
}

func TestDopplerShift(t *testing.T) {
	s := membrane(t, `
		cells = 500
		x = [-1, 1]
		y = [-0.1, 0.1]
		boundary = "absorbing"
		[[source]]
		at = [-0.6, 0]
		frequency = 8
		velocity = [0.3, 0]
		[[probe]]
		at = [0.9, 0]
		[[probe]]
		at = [-0.9, 0]`)
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, s, device)
		runTo(t, run, 4)
		for k, want := range []float64{8 / 0.7, 8 / 1.3} {
			trace := run.Traces().Values[k]
			check.Within(t, "frequency", frequencyOf(trace[len(trace)/2:], run.TimeStep()), want, 3e-3)
		}
	})
}

func TestWhatTheGridCannotResolveGetsAWarning(t *testing.T) {
	coarse := func(text string) scene.Scene { return membrane(t, "cells = 64%s", text) }
	cases := []struct {
		text  string
		words []string
	}{
		{`
			[[source]]
			at = [0, 0]
			frequency = 16`, []string{"source 1", "4 cells per wavelength", "160 cells"}},
		{`
			[[source]]
			at = [0, 0]
			frequency = 1e90`, []string{"source 1", "use longer waves"}},
		{`
			[[source]]
			from = [0, -1e16]
			to = [0, 1e16]
			frequency = 1`, []string{"source 1", "so long"}},
		{`
			[membrane]
			damping = 129`, []string{"the membrane", "below 128/s"}},
		{`
			[[medium]]
			circle = { at = [0, 0], radius = 1 }
			damping = 1e9`, []string{"medium 1", "below 128/s"}},
	}
	for _, c := range cases {
		wantWarning(t, start(t, coarse(c.text), "cpu"), c.words...)
	}
	justResolved := coarse(`
		[membrane]
		damping = 127
		[[source]]
		from = [0, -1e3]
		to = [0, 1e3]
		frequency = 6`)
	wantNoWarning(t, start(t, justResolved, "cpu"))
}
