package parallel

import (
	"sync/atomic"
	"testing"
	"time"
)

func TestEveryIndexIsVisitedOnce(t *testing.T) {
	for _, n := range []int{0, 1, 2, 7, 1009} {
		visits := make([]atomic.Int32, n)
		For(n, func(k int) { visits[k].Add(1) })
		Each(5, n, func(_, k int) { visits[k].Add(1) })
		for k := range visits {
			if got := visits[k].Load(); got != 2 {
				t.Fatalf("two loops over %d visited %d %d times", n, k, got)
			}
		}
	}
}

func panicOf(work func()) (failure any) {
	defer func() { failure = recover() }()
	work()
	return nil
}

func TestPanicOfAnyWorkerReachesTheCallerAndEndsTheLoop(t *testing.T) {
	const workers, endless = 3, 1 << 30
	for failing := range workers {
		var running atomic.Int32
		work := func(worker, _ int) {
			if worker == failing {
				panic("broken")
			}
			running.Add(1)
			time.Sleep(time.Millisecond)
			running.Add(-1)
		}
		failure := panicOf(func() { Each(workers, endless, work) })
		if failure != "broken" || running.Load() != 0 {
			t.Errorf("worker %d: recovered %v, with %d calls still running", failing, failure, running.Load())
		}
	}
}
