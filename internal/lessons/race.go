package lessons

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/formats"
	"fieldlab/internal/lessons/kit"
	"fieldlab/sim"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// The membrane is a square of 1 m in float32, released from rest in one of its modes.
const (
	courantSquared = 0.45 // no power of two, so that multiplying by it rounds
	modeX, modeY   = 3, 2
)

var race = Lesson{
	Name:  "race",
	Title: "A different answer on every run",
	Explanation: `A GPU cuts a grid into blocks and runs them in no fixed order. Each step of a membrane needs its neighbours' values from the step before, also across the edge of a block.

A kernel is the code that each block runs. The wrong one loops over time inside a single launch. Its barrier makes the threads of one block wait for each other, but the next block may be steps ahead or behind.

**The cure: launch once a step. The end of a launch is a barrier for all blocks.**`,
	Wrong: Listing{"Wrong: the loop is inside the kernel", "for (int t = 0; t < steps; t++) {\n    past[i] = advance(now, past, i);\n    __syncthreads(); // this block only\n    swap(now, past);\n}"},
	Right: Listing{"Right: the loop is round the launch", "for (int t = 0; t < steps; t++) {\n    // ends before the next one starts\n    step<<<blocks, threads>>>(now, past);\n    swap(now, past);\n}"},
	Parameters: []Parameter{
		{Key: "cells", Label: "Cells", Default: "256", Min: 8, Max: 4096},
		{Key: "steps", Label: "Steps", Default: "200", Min: 1, Max: 10000},
		{Key: "runs", Label: "Runs", Default: "5", Min: 1, Max: 100},
	},
	run: runRace,
}

// drum is the membrane on a machine.
type drum struct {
	kit.Machine
	cells              int
	first, beforeFirst []float32
	now, past          kit.Buffer
}

func newDrum(m kit.Machine, cells int) *drum {
	pitch := cells + 1
	d := &drum{Machine: m, cells: cells, first: make([]float32, pitch*pitch), beforeFirst: make([]float32, pitch*pitch)}
	// At rest, a mode was smaller one step ago by the cosine of the phase that it gains in a step.
	kx, ky := modeX*math.Pi/float64(cells), modeY*math.Pi/float64(cells)
	cosine := 1 + courantSquared*(math.Cos(kx)+math.Cos(ky)-2)
	for j := 1; j < cells; j++ {
		for i := 1; i < cells; i++ {
			u := math.Sin(kx*float64(i)) * math.Sin(ky*float64(j))
			d.first[j*pitch+i], d.beforeFirst[j*pitch+i] = float32(u), float32(cosine*u)
		}
	}
	d.now, d.past = kit.Upload(m, d.first), kit.Upload(m, d.beforeFirst)
	return d
}

// play starts afresh, and returns the displacement after some steps of a kernel.
func (d *drum) play(kernel kit.Kernel, steps int) []float64 {
	d.now.Write(kit.Bytes(d.first))
	d.past.Write(kit.Bytes(d.beforeFirst))
	perLaunch, block, tiles := 1, kit.Tile*kit.Tile, kit.Tiles(d.cells)
	if kernel == kit.StepsRacy {
		perLaunch = steps
	}
	for range steps / perLaunch {
		d.Launch(kit.Launch{Kernel: kernel, Precision: field.Float32, Threads: tiles * tiles * block, Block: block,
			In: d.now, Out: d.past, N: d.cells, M: perLaunch, Scalar: courantSquared})
		if perLaunch%2 == 1 {
			d.now, d.past = d.past, d.now
		}
	}
	return floats(kit.Download[float32](d.now, len(d.first)))
}

// serial is what play should return: one loop on the host, with no blocks at all.
func (d *drum) serial(steps int, cancelled func() error) []float64 {
	u, past, pitch := slices.Clone(d.first), slices.Clone(d.beforeFirst), d.cells+1
	for t := 0; t < steps && cancelled() == nil; t++ {
		for j := 1; j < d.cells; j++ {
			for at := j*pitch + 1; at < j*pitch+d.cells; at++ {
				lap := u[at+1] + u[at-1] + u[at+pitch] + u[at-pitch] - 4*u[at]
				past[at] = 2*u[at] - past[at] + float32(courantSquared*lap)
			}
		}
		u, past = past, u
	}
	return floats(u)
}

// repeat plays several times. It returns the number of different results, the worst error, and the last result.
func (d *drum) repeat(kernel kit.Kernel, steps, runs int, want []float64) (distinct int, worst float64, last []float64) {
	seen := map[[sha256.Size]byte]bool{}
	for run := 0; run < runs && d.Err() == nil; run++ {
		last = d.play(kernel, steps)
		seen[sha256.Sum256(kit.Bytes(last))] = true
		worst = max(worst, distance(last, want))
	}
	return len(seen), worst, last
}

func (d *drum) picture(title, name string, values []float64) heatmap {
	side := field.Spanning(0, 1, d.cells+1)
	f := &field.Field{Grid: field.Grid{X: side, Y: side}, Values: values, Name: name, Unit: "m", AxisUnit: "m", Precision: field.Float32}
	return heatmap{title: title, field: f, blocks: kit.Tile}
}

// growth follows how far a kernel strays from the safe one.
type growth struct {
	kernel kit.Kernel
	errors []float64
	latest heatmap // the safe result, with the difference laid over it
}

func (g *growth) measure(d *drum, steps int, safe []float64) error {
	got := d.play(g.kernel, steps)
	g.errors, g.latest = append(g.errors, distance(got, safe)), d.picture(fmt.Sprint("Error at step ", steps), "displacement", safe)
	gap, err := sim.Compare(d.picture("", "displacement", got).field, g.latest.field, scene.Scene{}, steps)
	if err != nil {
		return err
	}
	gap.Field.Name = "difference"
	g.latest.over = &sim.Comparison{Difference: gap, Layer: sim.Layer{Field: gap.Field, Range: field.RangeOf(gap.Field.Values)}}
	return nil
}

func runRace(b bench, v values, r *Result) error {
	const firstShown, secondShown = 4, 16 // steps
	cells, steps, runs := v.whole("cells"), v.whole("steps"), v.whole("runs")
	if err := b.reserve(8*cells*cells, 160*cells*cells, "cells"); err != nil {
		return err
	}
	d := newDrum(b, cells)
	defer kit.Free(d.now, d.past)
	want := d.serial(steps, b.cancelled)
	distinctSafe, safeError, safe := d.repeat(kit.Step, steps, runs, want)
	distinctRacy, racyError, racy := d.repeat(kit.StepsRacy, steps, runs, want)

	times := ladder(1, steps, 2)
	racing, fused, wide := growth{kernel: kit.StepsRacy}, growth{kernel: kit.StepFused}, growth{kernel: kit.StepWide}
	var snapshots []Panel
	for _, t := range times {
		reference := d.play(kit.Step, t)
		if err := cmp.Or(racing.measure(d, t, reference), fused.measure(d, t, reference), wide.measure(d, t, reference), b.Err()); err != nil {
			return err
		}
		if t == firstShown || t == secondShown || t == steps {
			snapshots = append(snapshots, racing.latest)
		}
	}

	r.add("distinct_racy", float64(distinctRacy))
	r.add("distinct_safe", float64(distinctSafe))
	r.add("racy_error", racyError)
	r.add("safe_error", safeError)
	fusedError, wideError := fused.errors[len(times)-1], wide.errors[len(times)-1]
	r.add("fma_difference", fusedError)
	r.add("wide_difference", wideError)
	r.Table = formats.Table{Names: []string{"steps", "racy", "fma", "wide"}, Columns: [][]float64{floats(times), racing.errors, fused.errors, wide.errors}}
	wrong, right := d.picture("Wrong: one launch", "racy", racy), d.picture("Right: a launch a step", "safe", safe)
	gap := d.picture("Wrong minus right", "difference", difference(racy, safe))
	gap.field.Precision = field.Float64
	r.Fields = []*field.Field{gap.field, wrong.field, right.field}

	finding := fmt.Sprintf("Of %d runs, the number of different results is %d for the racy kernel, and %d for the safe one. "+
		"Against a plain loop, the first is off by up to %.2g m, and the second by %.2g m. The lines mark the blocks.",
		runs, distinctRacy, distinctSafe, racyError, safeError)
	if racyError == 0 {
		finding += " No race showed this time, which proves nothing: try more cells or steps."
	}
	r.show("Wrong and right", finding, wrong, right, gap)
	r.show("How it grows", "The error is drawn in colour over the grey membrane. It is born where a block reads its neighbour, and spreads inwards. "+
		"Errors that trace the block grid are the mark of a race. Each picture is a run of its own.", snapshots...)
	fused.latest.title, wide.latest.title = "Fused multiply-add", "Wider sums"
	r.show("Innocent differences", fmt.Sprintf("Not every difference is a race. Rounding a·b + c once (a fused multiply-add) moves the result by %.2g m, and summing in float64 by %.2g m. "+
		"These are the same on every run, and ignore the blocks.", fusedError, wideError), fused.latest, wide.latest,
		chart{title: "Rounding against the race", x: axis{Name: "steps", Log: true}, y: axis{Name: "largest difference", Unit: "m", Log: true}, at: floats(times),
			curves: []curve{{"fused", fused.errors}, {"race", racing.errors}, {"wider", wide.errors}}})
	return nil
}
