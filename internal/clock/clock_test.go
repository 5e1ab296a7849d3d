package clock

import (
	"testing"
	"time"
)

// The finest of many ticks is looked at, which a busy machine cannot make coarser.
func TestTicksAreFarShorterThanAMillisecond(t *testing.T) {
	finest := time.Hour
	for range 100 {
		began := Now()
		var tick time.Duration
		for tick == 0 {
			tick = Since(began)
		}
		finest = min(finest, tick)
	}
	if finest < 0 || finest > 100*time.Microsecond {
		t.Errorf("the finest tick is %v", finest)
	}
}

// The two are read one within the other, so the bounds hold however long each reading is delayed.
func TestItKeepsTheUsualClocksPace(t *testing.T) {
	const nap, coarseTick = 100 * time.Millisecond, 20 * time.Millisecond
	outer := time.Now()
	began := Now()
	time.Sleep(nap)
	took := Since(began)
	atMost := time.Since(outer)
	if took < nap-coarseTick || took > atMost+coarseTick {
		t.Errorf("a nap of %v to %v took %v", nap, atMost, took)
	}
}
