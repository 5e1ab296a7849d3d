// Package accuracy says how wrong a result is. It computes a scene on several grids of one domain, and follows each
// reading to an infinitely fine one.
package accuracy

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// Job is a computation whose errors are wanted.
type Job struct {
	Scene       scene.Scene
	Engine      simulation.Engine // a device
	Steps       int               // that a membrane takes on its own grid, from time 0
	Capacitance bool              // whether the capacitances are among the readings
	Modes       int               // if not 0, the readings are so many natural frequencies, and nothing else

	Known    *frame.Results      // on the scene's own grid, or nil to compute them too
	Progress func(share float64) // or nil. It is called from the goroutine that called Estimate.
}

// Estimate returns a job's readings with their errors. It opens devices of its own, and may run in any goroutine.
func Estimate(ctx context.Context, job Job) (*frame.Estimate, error) {
	if !job.Engine.Solves() {
		return nil, fmt.Errorf("%s is not computed on a grid, so it has no error to estimate", job.Engine)
	}
	if err := job.Scene.Validate(); err != nil {
		return nil, err
	}
	return newStudy(job).run(ctx)
}

// study is a job on its way through the grids.
type study struct {
	Job
	ladder  ladder
	results map[int]frame.Results // by the number of cells
}

func newStudy(job Job) *study {
	s := &study{Job: job, results: map[int]frame.Results{}}
	s.ladder = newLadder(job.Scene.Domain, s.affordable())
	if job.Known != nil {
		s.results[job.Scene.Domain.Cells] = *job.Known
	}
	return s
}

func (s *study) run(ctx context.Context) (*frame.Estimate, error) {
	own := s.Scene.Domain.Cells
	var setback error
	for {
		grids := s.ladder.grids()
		if len(grids) < fewestGrids {
			return nil, errors.Join(s.ladder.explainShortage(), setback)
		}
		failed, err := s.computeAll(ctx, grids)
		switch {
		case err == nil:
			return s.estimate(grids), nil
		case ctx.Err() != nil || failed == own:
			return nil, err
		case failed < own: // too coarse to hold the scene
			s.ladder.fewest = failed + 1
		case errors.Is(err, memory.ErrFull):
			s.ladder.most = failed - 1
		default:
			return nil, fmt.Errorf("the error cannot be estimated: at %d cells, %w", failed, err)
		}
		setback = fmt.Errorf("(At %d cells, %w)", failed, err)
	}
}

// computeAll begins with the finest grid, which is the likeliest not to fit. It returns the cells of one that fails.
func (s *study) computeAll(ctx context.Context, grids []int) (failed int, err error) {
	var missing []int
	total := 0.0
	for _, cells := range slices.Backward(grids) {
		if _, ok := s.results[cells]; !ok {
			missing = append(missing, cells)
			total += s.work(cells)
		}
	}
	done := 0.0
	for _, cells := range missing {
		progress := func(share float64) {
			if s.Progress != nil {
				s.Progress((done + share*s.work(cells)) / total)
			}
		}
		progress(0)
		results, err := s.compute(ctx, cells, progress)
		if err != nil {
			return cells, err
		}
		s.results[cells] = results
		progress(1)
		done += s.work(cells)
	}
	return 0, nil
}

// work returns about what a grid costs, in steps of one sample of a membrane.
func (s *study) work(cells int) float64 {
	const (
		ofSolve = 1500 // for each sample
		ofMode  = 30   // for each sample, and for each cell along x
	)
	ratio := float64(cells) / float64(s.Scene.Domain.Cells)
	samples := float64(s.Scene.Domain.Grid().Len()) * ratio * ratio
	switch {
	case s.Modes > 0:
		return samples * ofMode * float64(cells*max(s.Modes, 6))
	case simulation.FieldEvolves(s.Scene):
		return samples * (100 + float64(s.Steps)*ratio)
	case s.Capacitance:
		return samples * ofSolve * float64(1+len(scene.All[*scene.Conductor](s.Scene)))
	}
	return samples * ofSolve
}

// affordable returns the most cells that take only some seconds, and never fewer than the scene's own.
func (s *study) affordable() int {
	const budget = 8e9
	own := s.Scene.Domain.Cells
	for _, ratio := range []float64{4, 2, math.Sqrt2} {
		cells := int(math.Round(float64(own) * ratio))
		if s.work(cells) <= budget {
			return cells
		}
	}
	return own
}

// compute returns the readings on one grid.
func (s *study) compute(ctx context.Context, cells int, progress func(float64)) (frame.Results, error) {
	if err := ctx.Err(); err != nil {
		return frame.Results{}, err
	}
	regridded, steps := simulation.Regridded(s.Scene, cells, s.Steps)
	if s.Modes > 0 {
		modes, err := simulation.Modes(ctx, regridded, s.Modes, s.Engine.Device)
		return frame.Results{Frequencies: frame.Frequencies(modes)}, err
	}
	run, err := simulation.Start(ctx, regridded, s.Engine)
	if err != nil {
		return frame.Results{}, err
	}
	defer run.Close()
	run.Plan(steps, false)
	const pieces = 50
	for piece := 1; piece <= pieces && steps > 0; piece++ {
		if err := run.Advance(ctx, steps*piece/pieces-run.Step()); err != nil {
			return frame.Results{}, err
		}
		progress(float64(piece) / pieces)
	}
	return run.Results(ctx, s.Capacitance)
}
