package sim_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// dice makes random membrane scenes.
type dice struct{ *rand.Rand }

func oneOf[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) point() field.Point { return pt(1.2*d.Float64()-0.6, 0.8*d.Float64()-0.4) }

func (d dice) sideOrWallKind() string { return oneOf(d, scene.Fixed, scene.Free, scene.Absorbing) }

func (d dice) region() scene.Region {
	return scene.Region{Shape: oneOf[scene.Shape](d,
		&scene.Circle{At: d.point(), Radius: 0.17},
		&scene.Segment{From: d.point(), To: d.point()},
		&scene.Polygon{Points: []field.Point{d.point(), d.point(), d.point()}},
		&scene.Rect{From: d.point(), To: d.point()},
	)}
}

func (d dice) medium() *scene.Medium {
	return &scene.Medium{
		Region:   d.region(),
		Speed:    0.7,
		Damped:   true,
		Damping:  2,
		Grade:    oneOf(d, scene.Ungraded, scene.Radial),
		EndSpeed: 1.1,
	}
}

func (d dice) pointSource() *scene.Source {
	s := scene.NewSource()
	s.At = d.point()
	s.Frequency = 9
	s.Velocity = oneOf(d, pt(0, 0), d.point())
	return s
}

func (d dice) lineSource() *scene.Source {
	s := scene.NewSource()
	s.Line = true
	s.From, s.To = d.point(), d.point()
	s.Frequency = 6
	s.PhaseGradient = 400
	s.Waveform = oneOf(d, scene.Sine, scene.Pulse, scene.Burst)
	return s
}

func (d dice) scene(t *testing.T) scene.Scene {
	s := membrane(t, `y = [-0.35, 0.35]`+plucked).Add(&scene.Probe{At: d.point()})
	s.Domain.Cells = 30 + d.IntN(500)
	s.Domain.Left, s.Domain.Right = d.sideOrWallKind(), d.sideOrWallKind()
	s.Domain.Bottom, s.Domain.Top = d.sideOrWallKind(), d.sideOrWallKind()
	s.Domain = oneOf(d, s.Domain, s.Domain.WithSides(scene.Periodic))
	s.Courant = 0.3 + 0.4*d.Float64()
	s.Damping = oneOf(d, 0, 0.7)
	s.View.Field = oneOf(d, scene.Displacement, scene.Velocity, scene.Intensity)
	for range d.IntN(6) {
		s = s.Add(oneOf[scene.Object](d,
			&scene.Wall{Region: d.region(), Side: d.sideOrWallKind()},
			d.medium(),
			d.pointSource(),
			d.lineSource(),
			&scene.Strike{At: d.point(), Velocity: 9, Sigma: 0.02, Time: 0.07},
		))
	}
	return s
}

// Each device, with three threads and in three batches, is set against the CPU with one thread and in one batch.
func TestRandomScenesGiveTheSameBitsEverywhere(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	check.EachDevice(t, func(t *testing.T, device string) {
		for seed := range 30 {
			s := dice{rand.New(rand.NewPCG(uint64(seed), 1))}.scene(t)
			precision := field.Precision(seed % 2)
			outcome := func(device string, threads int, batches ...int) []float64 {
				runtime.GOMAXPROCS(threads)
				run := startIn(t, s, device, precision)
				for _, steps := range batches {
					check.OK(t, run.Advance(t.Context(), steps))
				}
				shown := get(t, run, s.View.Field)
				return slices.Concat(shown.Values, run.Traces().Values[0], []float64{measure(t, run).Energy})
			}
			check.SameBits(t, s.Text(), outcome(device, 3, 5, 100, 195), outcome("cpu", 1, 300))
		}
	})
}
