package workspace

import (
	"context"
	"sync"
	"time"
)

// Tasks is the background work of a window, which ends with it.
type Tasks struct {
	do      func(func()) // runs a function in the window's goroutine
	ctx     context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup
}

// NewTasks returns tasks that end with a context. The function do runs another in the window's goroutine.
func NewTasks(parent context.Context, do func(func())) *Tasks {
	t := &Tasks{do: do}
	t.ctx, t.stop = context.WithCancel(parent)
	return t
}

// Child returns the tasks of another window, which end with these at the latest.
func (t *Tasks) Child() *Tasks { return NewTasks(t.ctx, t.do) }

// Context returns one that ends with the tasks.
func (t *Tasks) Context() context.Context { return t.ctx }

// Stop cancels the work. None of it calls back from then on.
func (t *Tasks) Stop() { t.stop() }

// Wait returns when all work has ended.
func (t *Tasks) Wait() { t.workers.Wait() }

// post runs a function in the window's goroutine, unless the tasks stop before its turn. Any goroutine may call it.
func (t *Tasks) post(call func()) {
	if t.ctx.Err() != nil {
		return
	}
	t.do(func() {
		if t.ctx.Err() == nil {
			call()
		}
	})
}

// Background runs slow work in a goroutine, and then the function that it returns in the window's.
func (t *Tasks) Background(work func() (then func())) {
	if t.ctx.Err() != nil {
		return
	}
	t.workers.Go(func() { t.post(work()) })
}

// After runs a function in the window's goroutine after a while.
func (t *Tasks) After(delay time.Duration, then func()) {
	t.Background(func() func() {
		select {
		case <-time.After(delay):
		case <-t.ctx.Done():
		}
		return then
	})
}

// Every runs a function in the window's goroutine again and again, with a pause before each time.
func (t *Tasks) Every(pause time.Duration, call func()) {
	t.After(pause, func() {
		call()
		t.Every(pause, call)
	})
}

// Delayed returns a function that asks for a call after a while. All requests until then share that one call.
func (t *Tasks) Delayed(delay time.Duration, call func()) (request func()) {
	due := false
	return func() {
		if due {
			return
		}
		due = true
		t.After(delay, func() {
			due = false
			call()
		})
	}
}
