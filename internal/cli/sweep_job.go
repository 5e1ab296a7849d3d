package cli

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"fieldlab/internal/accuracy"
	"fieldlab/internal/export"
	"fieldlab/internal/frame"
	"fieldlab/internal/notebook"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// sweepJob is a sweep on its way through the runs.
type sweepJob struct {
	*console
	each       runCommand // what is done with each scene
	sweep      notebook.Sweep
	experiment scene.Experiment
	needs      notebook.Needs
	options    export.Options

	lock sync.Mutex // of the bar and the count
	bar  *progress
	done float64 // runs, and parts of them

	table     notebook.Table
	summaries []object // only for --json
	cautions  notebook.Cautions
}

// sweptRun is what one run of a sweep has found.
type sweptRun struct {
	*outcome
	console *console // with its own warnings
	whyCPU  error
	modes   []notebook.Measurement
}

// follower returns a function that takes the progress of one run, whose stages each count from 0.
func (j *sweepJob) follower() func(share float64) {
	reached := 0.0
	return func(share float64) {
		j.lock.Lock()
		defer j.lock.Unlock()
		j.done += max(share-reached, 0)
		reached = max(reached, share)
		j.bar.update(min(j.done/float64(j.sweep.Runs()), 1))
	}
}

// measure computes one scene as "run" does.
func (j *sweepJob) measure(ctx context.Context, _ int, run *simulation.Simulation) (sweptRun, error) {
	progress := j.follower()
	found := sweptRun{console: quietConsole(ctx, progress), whyCPU: run.WhyCPU}
	options := j.options
	options.Page.Pixels = notebook.Glance.Pixels
	var err error
	found.outcome, err = j.each.compute(found.console, run, options)
	if err != nil {
		return found, err
	}
	found.Page = j.options.Page
	found.blow, err = j.each.hearBlow(found.console, run.Scene())
	if err != nil {
		return found, err
	}
	if err := j.each.addErrors(found.console, found.outcome); err != nil {
		return found, err
	}
	found.modes, err = j.findModes(found.console, found.Frame)
	progress(1)
	return found, err
}

// take adds the row of a run to the table, and writes its own files.
func (j *sweepJob) take(k int, found sweptRun) error {
	readings := append([]notebook.Measurement{{Results: found.results, Estimate: found.estimate}}, found.modes...)
	var err error
	j.table, err = j.table.With(notebook.Cells(found.Frame, readings...))
	if err != nil {
		return err
	}
	if k == 0 { // only now is it known which columns there are
		j.explainCPU(found.whyCPU)
		if _, err := j.table.Plot(j.experiment); err != nil {
			return err
		}
	}
	if err := j.numbered(k).writeAll(found.console, found.outcome); err != nil {
		return err
	}
	j.cautions.Add(k, found.console.warnings)
	if j.each.JSON {
		j.summaries = append(j.summaries, found.summary())
	}
	return nil
}

// findModes returns the natural frequencies, if any are read.
func (j *sweepJob) findModes(own *console, f *frame.Frame) ([]notebook.Measurement, error) {
	seen := notebook.Observation{Frame: f}
	if err := seen.AddModes(own.ctx, j.needs); err != nil || seen.Readings == nil {
		return nil, err
	}
	own.warn(frame.Texts(seen.Warnings)...)
	modes := seen.Readings[0]
	var err error
	modes.Estimate, err = j.each.estimate(own, accuracy.Job{
		Scene:  f.Scene,
		Engine: simulation.Engine{Device: f.Engine.Device},
		Modes:  j.needs.Modes,
		Known:  &modes.Results,
	})
	return []notebook.Measurement{modes}, err
}

// numbered returns the command with the number of a run, from 1, in the name of each of its own files.
func (j *sweepJob) numbered(k int) *runCommand {
	command := j.each
	digits := len(strconv.Itoa(j.sweep.Runs()))
	for _, paths := range command.files() {
		*paths = mapped(*paths, func(path string) string {
			extension := filepath.Ext(path)
			return fmt.Sprintf("%s-%0*d%s", strings.TrimSuffix(path, extension), digits, k+1, extension)
		})
	}
	return &command
}

func (s sweptRun) summary() object {
	summary := s.outcome.summary()
	summary["parameters"] = s.Frame.Scene.Values()
	summary["warnings"] = append([]string{}, s.console.warnings...)
	frequencies := func(r frame.Results) object { return object{"frequencies": numbers(r.Frequencies)} }
	for _, m := range s.modes {
		maps.Copy(summary, frequencies(m.Results))
		if m.Estimate != nil {
			maps.Copy(summary["error"].(object), frequencies(m.Estimate.Error))
			maps.Copy(summary["extrapolated"].(object), frequencies(m.Estimate.Extrapolated))
		}
	}
	return summary
}
