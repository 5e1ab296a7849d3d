package sim_test

import (
	"fmt"
	"math"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim"
	"fieldlab/sim/scene"
)

func TestDrums(t *testing.T) {
	const pi = math.Pi
	drums := []struct {
		name, text string
		omegas     []float64
		tolerance  float64
	}{
		{
			name: "L-shaped",
			text: `
				cells = 256
				x = [-1, 1]
				y = [-1, 1]
				[[wall]]
				rect = { from = [0, 0], to = [1, 1] }`,
			omegas:    []float64{math.Sqrt(9.639723844), math.Sqrt(15.197251926), math.Sqrt2 * pi},
			tolerance: 5e-4,
		},
		{
			name: "free",
			text: `
				cells = 97
				boundary = "free"
				[membrane]
				speed = 2`,
			omegas:    []float64{0, 2 * pi, 2 * pi, 2 * math.Sqrt2 * pi},
			tolerance: 1e-4,
		},
		{
			name: "periodic",
			text: `
				cells = 61
				boundary = "periodic"`,
			omegas:    []float64{0, 2 * pi, 2 * pi, 2 * pi, 2 * pi, 2 * math.Sqrt2 * pi},
			tolerance: 1e-3,
		},
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, drum := range drums {
			modes := check.Must(sim.Modes(t.Context(), membrane(t, "%s", drum.text), len(drum.omegas), device))(t)
			for k, omega := range drum.omegas {
				check.Within(t, fmt.Sprint(drum.name, ", mode ", k+1), 2*pi*modes[k].Frequency, omega, drum.tolerance)
			}
		}
	})
}

func TestEveryModeOfATinyDrum(t *testing.T) {
	modes := check.Must(sim.Modes(t.Context(), membrane(t, `cells = 8`), 49, "cpu"))(t)
	check.Within(t, "the highest", 2*math.Pi*modes[48].Frequency, 16*math.Sqrt2*math.Sin(7*math.Pi/16), 1e-10)
}

func TestOpenMembraneHasNoModes(t *testing.T) {
	s := membrane(t, `
		cells = 8
		boundary = "absorbing"`)
	if _, err := sim.Modes(t.Context(), s, 1, "cpu"); err == nil {
		t.Error("there is no error")
	}
}

func TestEigenmodeRingsAtItsFrequency(t *testing.T) {
	s := membrane(t, `
		cells = 60
		[[medium]]
		circle = { at = [0.1, 0], radius = 0.2 }
		speed = 0.5
		[[eigenmode]]
		number = 3
		amplitude = 1`)
	check.EachDevice(t, func(t *testing.T, device string) {
		frequency := check.Must(sim.Modes(t.Context(), s, 3, device))(t)[2].Frequency
		run := start(t, s, device)
		want := get(t, run, scene.Displacement)
		got := runTo(t, run, 1)
		phaseStep := 2 * math.Asin(math.Pi*frequency*run.TimeStep()) // the leapfrog's ω·dt
		for k := range want.Values {
			want.Values[k] *= math.Cos(float64(run.Step()) * phaseStep)
		}
		wantSameField(t, "shape", got, want, 1e-4)
	})
}
