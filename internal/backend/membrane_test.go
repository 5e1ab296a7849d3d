package backend_test

import (
	"cmp"
	"fmt"
	"image"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"fieldlab/gpu"
	"fieldlab/internal/backend"
	"fieldlab/internal/check"
	"fieldlab/internal/cpu"
	"fieldlab/sim/field"
)

func randomAxis(r *rand.Rand, samples int, absorbing bool) backend.MembraneAxis {
	a := backend.MembraneAxis{Samples: samples, Low: backend.End(r.IntN(2)), High: backend.End(r.IntN(2))}
	if r.IntN(3) == 0 {
		a.Low, a.High = backend.Wrapped, backend.Wrapped
	} else if absorbing {
		a.LowPad, a.HighPad = r.IntN(min(20, samples/2)), r.IntN(min(20, samples/2))
	}
	for range a.LowPad + a.HighPad {
		a.Absorber = append(a.Absorber, backend.Absorption{
			Keep: [3]float64{0.9, 0.8, 0.7},
			Take: [3]float64{-0.1 * r.Float64(), -0.2, -0.15},
		})
	}
	return a
}

func randomDrive(r *rand.Rand, samples, steps, taps int) backend.Drive {
	d := backend.Drive{Channels: 2, Signals: noise(r, 2*steps)}
	d.Signals[0] = 0
	for range taps {
		tap := backend.Tap{Sample: int32(r.IntN(samples)), Weight: r.Float64()}
		second := backend.Tap{Sample: tap.Sample, Channel: 1, Weight: 0.3}
		d.Taps = append(d.Taps, tap, second)
		d.Probes = append(d.Probes, int32(r.IntN(samples)))
	}
	slices.SortStableFunc(d.Taps, func(a, b backend.Tap) int { return cmp.Compare(a.Sample, b.Sample) })
	slices.Sort(d.Probes)
	d.Probes = slices.Compact(d.Probes)
	return d
}

// materialTable returns an undamped and a damped medium, in either order, a wall, a sample beside a wall,
// and two with cut links.
func materialTable(dampedFirst bool) []backend.Material {
	table := []backend.Material{
		{K: 0.3, Centre: 4, Drag: 1, Gain: 1},
		{K: 0.1, Centre: 4, Drag: 0.99, Gain: 1 / 1.01},
		{K: 1, Centre: 4},
		{K: 0.2, Centre: 3, Drag: 1, Gain: 1},
		{K: 0.2, Centre: 4, Drag: 1, Gain: 1, Cut: [4]float64{0, 0, 1, 0}},
		{K: 0.3, Centre: 3.1, Drag: 0.9, Gain: 1 / 1.1, Cut: [4]float64{0.1, 0.7, -0.3, 0.4}},
	}
	if dampedFirst {
		table[0], table[1] = table[1], table[0]
	}
	return table
}

func paintIndex(index []uint32, nx int, region image.Rectangle, material uint32) {
	for j := region.Min.Y; j < region.Max.Y; j++ {
		for i := region.Min.X; i < region.Max.X; i++ {
			index[j*nx+i] = material
		}
	}
}

// exercise puts a random membrane, at least so many samples wide and tall, through everything that a back end can do,
// and returns all that it can read.
func exercise(d backend.Device, seed, least int) (readings []float64) {
	r := seeded(seed)
	busy := seed%2 == 1
	largest := []int{12, 60, 420}[seed%3]
	nx, ny := least+r.IntN(largest), least+r.IntN(largest/2)
	layout := backend.MembraneLayout{X: randomAxis(r, nx, busy), Y: randomAxis(r, ny, busy)}
	all := layout.Bounds()
	spare := d.NewArray(nx, ny)
	m := d.NewMembrane(layout)
	defer m.Free()
	table := materialTable(seed%8 >= 4)
	firstCut := 4
	if seed == 5 { // numbers that do not fit in 16 bits
		firstCut = 70000
		table = slices.Insert(table, 4, make([]backend.Material, firstCut-4)...)
	}
	var index []uint32
	if busy {
		index = make([]uint32, nx*ny)
	}
	m.SetMaterials(table, index, all)
	// Tiny values go through the subnormal numbers of float32.
	scale := []float64{1, 1e-37}[seed/8%2]
	spare.Subtract(filled(d, nx, ny, noise(r, nx*ny)), nil, scale)
	m.Disturb(spare, spare, all)

	for round, steps := range []int{1, 24, 37, 12} {
		taps := 0
		if busy {
			region := randomRegion(r, nx, ny)
			paintIndex(index, nx, region, uint32(3-round))
			m.SetMaterials(table, index, region)
			m.Disturb(nil, nil, region)
			region = randomRegion(r, nx, ny)
			paintIndex(index, nx, region, uint32(firstCut+round%2))
			m.SetMaterials(table, index, region)
			taps = r.IntN(4)
		}
		drive := randomDrive(r, nx*ny, steps, taps)
		drive.Accumulate = round == 3
		readings = append(readings, m.Step(steps, drive)...)
		m.Peek(spare, drive)
		readings = slices.Concat(readings, spare.Read(all, 1), []float64{m.Energy()})
		if round == 1 {
			m.Reverse()
		}
	}
	m.MeanSquare(spare, 0.5)
	memory := m.Memory().Read(image.Rect(0, 0, layout.MemorySize(), 1), 1)
	return slices.Concat(readings, m.Now().Read(all, 1), m.Before().Read(all, 1), spare.Read(all, 1), memory)
}

func TestMembranesMatchTheirTwinsToTheBit(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	eachTwin(t, func(t *testing.T, tuned, plain backend.Device, _ field.Precision) {
		for seed := range 48 {
			runtime.GOMAXPROCS(1 + seed%5)
			check.SameBits(t, fmt.Sprint("seed ", seed), exercise(tuned, seed, 9), exercise(plain, seed, 9))
		}
	})
}

// A large GPU leaves a small membrane with walls to its general kernel, so only these mix that with its fast one.
func TestLargeMembranesMatchTheirTwinsOnTheGPU(t *testing.T) {
	check.NeedGPU(t)
	for _, p := range []field.Precision{field.Float32, field.Float64} {
		for seed := range 16 {
			t.Run(fmt.Sprint(p, "/", seed), func(t *testing.T) {
				t.Parallel()
				const least = 1500
				d := check.Must(gpu.Open(0, p))(t)
				defer d.Close()
				check.SameBits(t, "all", exercise(d, seed, least), exercise(cpu.Open(p), seed, least))
				check.OK(t, d.Err())
			})
		}
	}
}
