package sim_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim"
	"fieldlab/sim/scene"
)

// extreme returns the value of largest magnitude that a probe has recorded between two times.
func extreme(run *sim.Simulation, probe int, from, to float64) float64 {
	step := func(time float64) int { return int(time / run.TimeStep()) }
	values := run.Traces().Values[probe][step(from):step(to)]
	lowest, highest := slices.Min(values), slices.Max(values)
	if -lowest > highest {
		return lowest
	}
	return highest
}

func TestEchoesOfAPlanePulse(t *testing.T) {
	const channel = `
		cells = 800
		x = [-1, 1]
		y = [0, 0.02]
		boundary = { left = "absorbing", right = "absorbing", bottom = "periodic", top = "periodic" }
		[[source]]
		from = [-0.701, 0]
		to = [-0.701, 0.02]
		frequency = 8
		waveform = "pulse"
		amplitude = 2
		[[probe]]
		at = [-0.5, 0]
		[[probe]]
		at = [0.3, 0]
		[[%s]]
		rect = { from = [0, -1], to = [2, 1] }
		%s`
	obstacles := []struct {
		object, setting string
		echo, through   float64
	}{
		{"wall", `kind = "fixed"`, -1, 0},
		{"wall", `kind = "free"`, 1, 0},
		{"wall", `kind = "absorbing"`, 0, 0},
		{"medium", `speed = 2`, 1.0 / 3, 4.0 / 3},
		{"medium", `speed = 0.75`, -1.0 / 7, 6.0 / 7},
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, o := range obstacles {
			run := start(t, membrane(t, channel, o.object, o.setting), device)
			runTo(t, run, 1.7)
			check.Near(t, "sent", extreme(run, 0, 0, 0.8)/2, 1, 0.01)
			check.Near(t, "echo with "+o.setting, extreme(run, 0, 0.8, 1.7)/2, o.echo, 0.015)
			check.Near(t, "through with "+o.setting, extreme(run, 1, 0, 1.7)/2, o.through, 0.015)
		}
	})
}

func TestThinWallsDoNotLeakAtAnyAngle(t *testing.T) {
	kinds := []string{scene.Fixed, scene.Free, scene.Absorbing}
	middle := pt(0.004, 0.004)
	check.EachDevice(t, func(t *testing.T, device string) {
		for k := range 27 {
			angle := 7.5 * float64(k)
			line := &scene.Segment{From: middle.Sub(polar(1, angle)), To: middle.Add(polar(1, angle))}
			s := membrane(t, `cells = 48`).Add(
				&scene.Wall{Region: scene.Region{Shape: line}, Side: kinds[k%3]},
				&scene.Pluck{At: polar(0.42, angle-90), Amplitude: 1, Sigma: 0.03},
			)
			f := runTo(t, start(t, s, device), 2)
			check.Near(t, fmt.Sprint("beyond, at ", angle, "°"), f.Value(polar(0.2, angle+90)), 0, 0)
			if !(peak(f.Values) > 1e-3) {
				t.Errorf("there is no wave to leak")
			}
		}
	})
}

// A phase gradient steers a plane wave to 30°, and it then refracts.
func TestSnellsLaw(t *testing.T) {
	s := membrane(t, `
		cells = 600
		x = [-0.5, 1]
		y = [0, 0.2]
		boundary = { left = "absorbing", right = "absorbing", bottom = "periodic", top = "periodic" }
		[[source]]
		from = [-0.4, 0]
		to = [-0.4, 0.2]
		frequency = 10
		phase_gradient = -1800
		[[medium]]
		rect = { from = [0, -1], to = [2, 1] }
		speed = 1.5`)
	const omega = 20 * math.Pi
	const incident = math.Pi / 6
	const degree = math.Pi / 180
	refracted := math.Asin(1.5 * math.Sin(incident))
	transmitted := 2 / (1 + math.Tan(incident)/math.Tan(refracted))
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, s, device)
		u := runTo(t, run, 4)
		v := get(t, run, scene.Velocity)
		phasor := func(x, y float64) complex128 { return complex(v.Value(pt(x, y))/omega, u.Value(pt(x, y))) }
		lagAlongX := cmplx.Phase(phasor(0.5, 0.05) / phasor(0.55, 0.05))
		lagAlongY := cmplx.Phase(phasor(0.5, 0.05) / phasor(0.5, 0.1))
		check.Near(t, "angle", math.Atan2(lagAlongY, lagAlongX), refracted, 0.5*degree)
		check.Within(t, "amplitude", cmplx.Abs(phasor(0.5, 0)), transmitted, 0.02)
	})
}
