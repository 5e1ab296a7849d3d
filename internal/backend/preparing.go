package backend

import "sync/atomic"

var preparations atomic.Int64

// Preparing notes that a driver is starting, or compiling kernels, until done is called. That can take seconds.
func Preparing() (done func()) {
	preparations.Add(1)
	return func() { preparations.Add(-1) }
}

// IsPreparing reports whether any driver is [Preparing].
func IsPreparing() bool { return preparations.Load() > 0 }
