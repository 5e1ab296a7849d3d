package ui

import (
	"context"
	"sync"
	"time"
)

// tasks is the background work of a window, which ends with it.
type tasks struct {
	do      func(func()) // runs a function in Fyne's goroutine
	ctx     context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup
}

func newTasks(parent context.Context, do func(func())) *tasks {
	t := &tasks{do: do}
	t.ctx, t.stop = context.WithCancel(parent)
	return t
}

// background runs slow work in a goroutine, and then the function that it returns in Fyne's.
func (t *tasks) background(work func() (then func())) {
	if t.ctx.Err() != nil {
		return
	}
	t.workers.Go(func() {
		if then := work(); then != nil && t.ctx.Err() == nil {
			t.do(then)
		}
	})
}

// after runs a function in Fyne's goroutine after a while.
func (t *tasks) after(delay time.Duration, then func()) {
	t.background(func() func() {
		select {
		case <-time.After(delay):
		case <-t.ctx.Done():
		}
		return then
	})
}
