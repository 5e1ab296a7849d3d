package notebook

import (
	"context"
	"fmt"
	"sync"

	"fieldlab/internal/devices"
	"fieldlab/internal/parallel"
	"fieldlab/internal/simulation"
)

// Measure reads run k of a sweep from a simulation that is at time 0, and has the timings of that run alone.
// It may be called from several goroutines at once.
type Measure[T any] func(ctx context.Context, k int, run *simulation.Simulation) (T, error)

// Run checks that every scene of a sweep is valid, and then measures each. It calls take with the results, in their
// order and in its own goroutine. The error of a scene names the values that it came with.
func Run[T any](ctx context.Context, s Sweep, measure Measure[T], take func(k int, result T) error) error {
	if err := s.check(ctx); err != nil {
		return err
	}
	var helpers sync.WaitGroup
	defer helpers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	own := lane[T]{sweep: s, measure: measure}
	defer own.close()
	if err := own.start(ctx, 0); err != nil {
		return s.locate(0, err)
	}

	s.Engine = own.run.Engine
	queues := make([]chan outcome[T], lanesFor(own.run))
	for first := 1; first < len(queues); first++ {
		queues[first] = make(chan outcome[T], 2)
		helper := lane[T]{sweep: s, measure: measure}
		helpers.Go(func() { helper.fill(ctx, queues[first], first, len(queues)) })
	}
	for k := range s.Runs() {
		out := own.next(ctx, k, queues[k%len(queues)])
		if out.err != nil {
			return s.locate(k, out.err)
		}
		if err := take(k, out.result); err != nil {
			return err
		}
	}
	return nil
}

// lanesFor returns how many runs to compute at once. One on a small grid cannot keep the processor's cores busy.
func lanesFor(run *simulation.Simulation) int {
	const smallGrid, mostLanes = 600 * 600, 4
	if run.Engine.Device != devices.CPU || run.Scene().Domain.Grid().Len() > smallGrid {
		return 1
	}
	return min(parallel.Workers(), mostLanes)
}

// lane is a simulation that takes one scene after another, and so keeps its device and its plans.
type lane[T any] struct {
	sweep   Sweep
	measure Measure[T]
	run     *simulation.Simulation // nil until the first scene
}

type outcome[T any] struct {
	result T
	err    error
}

func (l *lane[T]) close() {
	if l.run != nil {
		l.run.Close()
	}
}

func (l *lane[T]) start(ctx context.Context, k int) error {
	next, err := l.sweep.sceneOf(k)
	if err != nil {
		return err
	}
	if l.run != nil {
		return l.run.Restart(ctx, next)
	}
	l.run, err = simulation.Start(ctx, next, l.sweep.Engine)
	return err
}

// next waits for run k in the queue of another lane or, if that is nil, computes it.
func (l *lane[T]) next(ctx context.Context, k int, queue <-chan outcome[T]) outcome[T] {
	if queue == nil {
		return l.compute(ctx, k)
	}
	select {
	case out := <-queue:
		return out
	case <-ctx.Done():
		return outcome[T]{err: ctx.Err()}
	}
}

// compute turns a panic into an error, since no caller could recover from one in another goroutine.
func (l *lane[T]) compute(ctx context.Context, k int) (out outcome[T]) {
	defer func() {
		failure := recover()
		if failure != nil {
			out.err = fmt.Errorf("internal error: %v. Please report it, with the scene", failure)
		}
	}()
	out.err = ctx.Err()
	if out.err == nil && k > 0 { // the first run has been started, to choose the device
		out.err = l.start(ctx, k)
	}
	if out.err != nil {
		return out
	}
	out.result, out.err = l.measure(ctx, k, l.run)
	return out
}

// fill computes some evenly spaced runs, until one fails.
func (l *lane[T]) fill(ctx context.Context, queue chan<- outcome[T], first, stride int) {
	defer l.close()
	for k := first; k < l.sweep.Runs(); k += stride {
		out := l.compute(ctx, k)
		select {
		case queue <- out:
		case <-ctx.Done():
		}
		if out.err != nil {
			return
		}
	}
}
