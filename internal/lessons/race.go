package lessons

import (
	"fmt"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/lessons/kit"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

var race = Lesson{
	Name:  "race",
	Title: "A different answer on every run",
	Explanation: paragraphs(
		"A GPU cuts a grid into blocks and runs them in no fixed order. Each step of a membrane needs its "+
			"neighbours' values from the step before, also across the edge of a block.",
		"A kernel is the code that each block runs. The wrong one loops over time inside a single launch. Its "+
			"barrier makes the threads of one block wait for each other, but the next block may be steps ahead or "+
			"behind.",
		"**The cure: launch once a step. The end of a launch is a barrier for all blocks.**",
	),
	Wrong: listing("Wrong: the loop is inside the kernel",
		"for (int t = 0; t < steps; t++) {",
		"    past[i] = advance(now, past, i);",
		"    __syncthreads(); // this block only",
		"    swap(now, past);",
		"}",
	),
	Right: listing("Right: the loop is round the launch",
		"for (int t = 0; t < steps; t++) {",
		"    // ends before the next one starts",
		"    step<<<blocks, threads>>>(now, past);",
		"    swap(now, past);",
		"}",
	),
	Parameters: []Parameter{
		{Key: "cells", Label: "Cells", Default: "256", Min: 8, Max: 4096},
		{Key: "steps", Label: "Steps", Default: "200", Min: 1, Max: 10000},
		{Key: "runs", Label: "Runs", Default: "5", Min: 1, Max: 100},
	},
	run: runRace,
}

// overlaid returns a picture of the safe result, with its difference from another laid over it.
func overlaid(safe, other heatmap, steps int) (heatmap, error) {
	gap, err := simulation.Compare(other.field, safe.field, scene.Scene{}, steps)
	if err != nil {
		return safe, err
	}
	gap.Field.Name = "difference"
	layer := frame.Layer{Field: gap.Field, Range: field.RangeOf(gap.Field.Values)}
	safe.over = &frame.Comparison{Difference: gap, Layer: layer}
	return safe, nil
}

// growth follows how far a kernel strays from the safe one.
type growth struct {
	kernel   kit.Kernel
	errors   []float64
	results  []heatmap
	overlays []heatmap
}

// follow runs each kernel, beside the safe one, for each number of steps.
func follow(d *drum, times []int, kernels ...*growth) error {
	for _, steps := range times {
		safe := d.play(kit.Step, steps)
		for _, g := range kernels {
			got := d.play(g.kernel, steps)
			if err := d.Err(); err != nil {
				return err
			}
			result := d.middle(fmt.Sprint("Wrong, at step ", steps), got)
			overlay, err := overlaid(d.middle(fmt.Sprint("Error at step ", steps), safe), result, steps)
			if err != nil {
				return err
			}
			g.errors = append(g.errors, distance(got, safe))
			g.results = append(g.results, result)
			g.overlays = append(g.overlays, overlay)
		}
	}
	return nil
}

func errorChart(title string, times []int, curves ...curve) chart {
	return chart{
		title:  title,
		x:      axis{Name: "steps", Log: true},
		y:      axis{Name: "largest difference", Unit: "m", Log: true},
		at:     floats(times),
		curves: curves,
	}
}

func runRace(m machine, v values, r *Result) error {
	cells := v.whole("cells")
	steps := v.whole("steps")
	if err := m.reserve(8*cells*cells, 160*cells*cells, "cells"); err != nil {
		return err
	}
	d := newDrum(m, cells)
	defer kit.Free(d.now, d.past)
	want := d.serial(steps, m.cancelled)
	if err := showRuns(d, steps, v.whole("runs"), want, r); err != nil {
		return err
	}
	if err := showGrowth(d, steps, r); err != nil {
		return err
	}
	return showRounding(d, steps, r)
}

// showRuns repeats the racy kernel and the safe one, and compares each with the right result.
func showRuns(d *drum, steps, runs int, want []float64, r *Result) error {
	safe := d.repeat(kit.Step, steps, runs, want)
	racy := d.repeat(kit.StepsRacy, steps, runs, want)
	if err := d.Err(); err != nil {
		return err
	}
	r.add("distinct_racy", float64(racy.distinct))
	r.add("distinct_safe", float64(safe.distinct))
	r.add("racy_error", racy.worst)
	r.add("safe_error", safe.worst)

	wrong := d.picture("Wrong: one launch", "racy", racy.last)
	right := d.picture("Right: a launch a step", "safe", safe.last)
	gap := d.picture("Wrong minus right", "difference", difference(racy.last, safe.last))
	gap.field.Precision = field.Float64
	r.Fields = []*field.Field{gap.field, wrong.field, right.field}

	finding := fmt.Sprintf("Of %d runs, the number of different results is %d for the racy kernel, "+
		"and %d for the safe one. "+
		"Against a plain loop, the first is off by up to %.2g m, and the second by %.2g m. The lines mark the blocks.",
		runs, racy.distinct, safe.distinct, racy.worst, safe.worst)
	if racy.worst == 0 {
		finding += " No race showed this time, which proves nothing: try more cells or steps."
	}
	if steps > racySteps(d.cells) {
		wrong.title = "Wrong: many steps a launch"
		finding += fmt.Sprintf(" The racy kernel took %d steps a launch, since a longer one can reset a display's GPU.",
			racySteps(d.cells))
	}
	r.show("Wrong and right", finding, wrong, right, gap)
	return nil
}

// showGrowth films the race. On paper, three stills stand for the film.
func showGrowth(d *drum, steps int, r *Result) error {
	times := ladder(1, steps, 1.3)
	racing := growth{kernel: kit.StepsRacy}
	if err := follow(d, times, &racing); err != nil {
		return err
	}
	view := View{
		Title: "How it grows",
		Finding: "The error is drawn in colour over the grey membrane. " +
			"It is born where a block reads its neighbour, and spreads inwards. " +
			"Errors that trace the block grid are the mark of a race. " +
			"Each picture is a run of its own, on a scale of its own.",
	}
	for k, step := range times {
		course := errorChart("The error against time", times, curve{"race", racing.errors})
		course.marks = []float64{float64(step)}
		view.Film = append(view.Film, View{
			Title:  fmt.Sprint("Step ", step),
			Panels: []Panel{racing.overlays[k], racing.results[k], course},
		})
	}
	last := len(times) - 1
	for _, k := range slices.Compact([]int{last / 6, last / 2, last}) {
		view.Panels = append(view.Panels, racing.overlays[k])
	}
	r.Views = append(r.Views, view)
	return nil
}

// showRounding sets two harmless ways of rounding beside the race.
func showRounding(d *drum, steps int, r *Result) error {
	times := ladder(1, steps, 2)
	racing := growth{kernel: kit.StepsRacy}
	fused := growth{kernel: kit.StepFused}
	wide := growth{kernel: kit.StepWide}
	if err := follow(d, times, &racing, &fused, &wide); err != nil {
		return err
	}
	last := len(times) - 1
	r.add("fma_difference", fused.errors[last])
	r.add("wide_difference", wide.errors[last])
	r.tabulate("steps", floats(times))
	r.tabulate("racy", racing.errors)
	r.tabulate("fma", fused.errors)
	r.tabulate("wide", wide.errors)

	fused.overlays[last].title = "Fused multiply-add"
	wide.overlays[last].title = "Wider sums"
	course := errorChart("Rounding against the race", times,
		curve{"fused", fused.errors}, curve{"race", racing.errors}, curve{"wider", wide.errors})
	finding := fmt.Sprintf("Not every difference is a race. "+
		"Rounding a·b + c once (a fused multiply-add) moves the result by %.2g m, and summing in float64 by %.2g m. "+
		"These are the same on every run, and ignore the blocks.",
		fused.errors[last], wide.errors[last])
	r.show("Innocent differences", finding, fused.overlays[last], wide.overlays[last], course)
	return nil
}
