// Package parallel spreads loops over the processor's cores.
//
// A panic in any call of a loop's work ends the loop, and is raised again in the goroutine that started it,
// once no call is running. So a caller can recover from it as from a plain loop.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"fieldlab/internal/clock"
)

// Workers returns the number of goroutines that a loop is shared among.
func Workers() int { return runtime.GOMAXPROCS(0) }

// Each calls work(worker, k) for every k in [0, n), and returns when all are done.
// Calls with the same worker, a number below workers, never overlap.
func Each(workers, n int, work func(worker, k int)) {
	l := &loop{n: n, work: work}
	for worker := 1; worker < min(workers, n); worker++ {
		go l.help(worker)
	}
	defer l.finish()
	l.drain(0)
}

// Spans covers [0, n) with calls of work(lo, hi), a few for each core.
func Spans(n int, work func(lo, hi int)) {
	parts := min(n, 4*Workers())
	Each(Workers(), parts, func(_, k int) { work(k*n/parts, (k+1)*n/parts) })
}

// For calls work(k) for every k in [0, n).
func For(n int, work func(k int)) {
	Spans(n, func(lo, hi int) {
		for k := lo; k < hi; k++ {
			work(k)
		}
	})
}

// Together calls some functions side by side.
func Together(tasks ...func()) {
	Each(Workers(), len(tasks), func(_, k int) { tasks[k]() })
}

// loop is what the workers of one call of [Each] share.
type loop struct {
	n       int
	work    func(worker, k int)
	taken   atomic.Int64 // how many indices have been handed out
	running sync.RWMutex // which each other worker holds for reading, and the caller takes for good at the end
	failed  sync.Once
	failure any // the first panic of the other workers
}

// help takes a share of the work. A core may be slow to wake, so the loop does not wait for one that is yet to start.
func (l *loop) help(worker int) {
	if !l.running.TryRLock() {
		return
	}
	defer l.running.RUnlock()
	defer l.catch()
	l.drain(worker)
}

func (l *loop) drain(worker int) {
	for {
		k := int(l.taken.Add(1)) - 1
		if k >= l.n {
			return
		}
		l.work(worker, k)
	}
}

// stop hands out no more indices.
func (l *loop) stop() { l.taken.Store(int64(l.n)) }

// catch keeps a worker's panic for the caller.
func (l *loop) catch() {
	failure := recover()
	if failure != nil {
		l.stop()
		l.failed.Do(func() { l.failure = failure })
	}
}

// finish waits for the other workers, even if the caller's own share has panicked, and raises their panic.
func (l *loop) finish() {
	l.stop()
	l.wait()
	if l.failure != nil {
		panic(l.failure)
	}
}

// wait returns when no other worker is running. They are seldom far behind, so it stays awake for a moment.
func (l *loop) wait() {
	const moment = 100 * time.Microsecond
	for began := clock.Now(); !l.running.TryLock(); {
		if clock.Since(began) > moment {
			l.running.Lock()
			return
		}
	}
}
