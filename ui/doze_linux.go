//go:build !ci

package ui

import (
	"context"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.3/glfw"
)

const (
	nap        = time.Second / 4
	afterInput = time.Second // the window stays awake so long
	afterCall  = time.Second / 4
	afterNap   = time.Second / 50 // for Fyne to paint what has changed
)

// dozer spares an idle window most of Fyne's 60 polls a second, which cost 1% of a core.
// It puts Fyne's goroutine to sleep in naps that any input ends at once.
type dozer struct{ stirred atomic.Bool }

// do is fyne.Do, and keeps the window awake.
func (d *dozer) do(call func()) {
	d.stirred.Store(true)
	fyne.Do(call)
}

// doze must be called in Fyne's goroutine, and goes on until ctx ends.
func (d *dozer) doze(ctx context.Context) {
	if ctx.Err() != nil {
		return
	}
	awake := d.sleep()
	time.AfterFunc(awake, func() {
		if ctx.Err() == nil {
			fyne.Do(func() { d.doze(ctx) })
		}
	})
}

// sleep takes a nap, unless there has been a call since the last. It returns how long to stay awake.
func (d *dozer) sleep() time.Duration {
	called := d.stirred.Swap(false)
	if called {
		return afterCall
	}
	began := time.Now()
	glfw.WaitEventsTimeout(nap.Seconds())
	if time.Since(began) < nap {
		return afterInput
	}
	called = d.stirred.Swap(false)
	if called {
		return afterCall
	}
	return afterNap
}
