// Package parallel spreads loops over the processor's cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers returns the number of goroutines that a loop is shared among.
func Workers() int { return runtime.GOMAXPROCS(0) }

// Each calls work(worker, k) for every k in [0, n), and returns when all are done.
// Calls with the same worker, a number below workers, never overlap.
func Each(workers, n int, work func(worker, k int)) {
	var next atomic.Int64
	drain := func(worker int) {
		for k := int(next.Add(1)) - 1; k < n; k = int(next.Add(1)) - 1 {
			work(worker, k)
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < min(workers, n); worker++ {
		others.Go(func() { drain(worker) })
	}
	drain(0)
	others.Wait()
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
