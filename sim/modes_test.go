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
	square := func(v float64) float64 { return v * v }
	pi2 := square(math.Pi)
	drums := []struct {
		text      string
		squares   []float64 // ω²
		tolerance float64   // of ω
	}{
		{`cells = 256; x = [-1, 1]; y = [-1, 1]; [[wall]]; circle = { at = [0, 0], radius = 1 }; outside = true`,
			[]float64{square(2.404825558), square(3.831705970), square(3.831705970), square(5.135622302), square(5.135622302), square(5.520078110)}, 5e-3},
		{`cells = 256; x = [-1, 1]; y = [-1, 1]; [[wall]]; rect = { from = [0, 0], to = [1, 1] }`, []float64{9.639723844, 15.197251926, 19.739208802}, 5e-4},
		{`cells = 97; boundary = "free"; [membrane]; speed = 2`, []float64{0, 4 * pi2, 4 * pi2, 8 * pi2}, 1e-4},
		{`cells = 61; boundary = "periodic"`, []float64{0, 4 * pi2, 4 * pi2, 4 * pi2, 4 * pi2, 8 * pi2}, 1e-3},
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, drum := range drums {
			for k, mode := range check.Must(sim.Modes(t.Context(), membrane(t, "%s", drum.text), len(drum.squares), device))(t) {
				check.Within(t, fmt.Sprint(drum.text, ", mode ", k+1), 2*math.Pi*mode.Frequency, math.Sqrt(drum.squares[k]), drum.tolerance)
			}
		}
	})
}

func TestEveryModeOfATinyDrum(t *testing.T) {
	modes := check.Must(sim.Modes(t.Context(), membrane(t, `cells = 8`), 49, "cpu"))(t)
	check.Within(t, "the highest", 2*math.Pi*modes[48].Frequency, 16*math.Sqrt2*math.Sin(7*math.Pi/16), 1e-10)
	if _, err := sim.Modes(t.Context(), membrane(t, `cells = 8; boundary = "absorbing"`), 1, "cpu"); err == nil {
		t.Error("an open membrane has modes")
	}
}

func TestEigenmodeRingsAtItsFrequency(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		s := membrane(t, `cells = 60; [[medium]]; circle = { at = [0.1, 0], radius = 0.2 }; speed = 0.5; [[eigenmode]]; number = 3; amplitude = 1`)
		frequency := check.Must(sim.Modes(t.Context(), s, 3, device))(t)[2].Frequency
		run := start(t, s, device)
		want := get(t, run, scene.Displacement).Values
		got := runTo(t, run, 1).Values
		for k := range want {
			want[k] *= math.Cos(2 * float64(run.Step()) * math.Asin(math.Pi*frequency*run.TimeStep()))
		}
		check.Near(t, "shape", check.Error(got, want), 0, 1e-4)
	})
}
