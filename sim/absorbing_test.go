package sim_test

import (
	"math"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/scene"
)

func TestAbsorbingSidesAreLikeAMuchLargerBox(t *testing.T) {
	small := membrane(t, `
		cells = 128
		boundary = "absorbing"`)
	large := membrane(t, `
		cells = 512
		x = [-2, 2]
		y = [-2, 2]`)
	const margin = (512 - 128) / 2
	plucks := []*scene.Pluck{
		{At: pt(0, 0), Amplitude: 1, Sigma: 0.06},
		{At: pt(0.35, 0.35), Amplitude: 1, Sigma: 0.02},
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, pluck := range plucks {
			absorbing := start(t, small.Add(pluck), device)
			endless := start(t, large.Add(pluck), device)
			var worst, arriving float64
			for k := range 50 {
				time := float64(k+1) / 20
				got := runTo(t, absorbing, time)
				want := runTo(t, endless, time)
				for j := range got.Y.N {
					for i, v := range got.Row(j) {
						worst = max(worst, math.Abs(v-want.Row(j + margin)[i+margin]))
					}
				}
				arriving = max(arriving, peak(got.Row(0)))
			}
			check.Near(t, "error", worst/arriving, 0, 1e-3)
		}
	})
}

func TestStrikeDrainsThroughAbsorbingSides(t *testing.T) {
	s := membrane(t, `
		cells = 16
		boundary = "absorbing"
		[[strike]]
		at = [0, 0]
		velocity = 1
		sigma = 0.07`)
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, s, device)
		check.Near(t, "after a million steps", peak(runTo(t, run, 1e6*run.TimeStep()).Values), 0, 1e-5)
	})
}
