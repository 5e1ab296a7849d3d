package lessons

import (
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/clock"
	"fieldlab/internal/units"
)

const timedBatches = 5

// spread is the seconds that some work took in the fastest and the slowest of several runs.
// Other programs can only slow a run down, so the fastest is the result, and the slowest says how far to trust it.
type spread struct{ least, most float64 }

func spreadOf(seconds ...float64) spread { return spread{slices.Min(seconds), slices.Max(seconds)} }

func (s spread) String() string {
	return fmt.Sprintf("%s (at worst %s)", duration(s.least), duration(s.most))
}

// over says how many times as long one piece of work takes as another, and how far the runs let that vary.
func (s spread) over(other spread) string {
	return fmt.Sprintf("%.3g times (%.3g to %.3g)", s.least/other.least, s.least/other.most, s.most/other.least)
}

func duration(seconds float64) string { return units.Format(seconds, "s", 3) }

// seconds returns how long some launches take to finish, or NaN after a failure.
func (m machine) seconds(work func()) float64 {
	if m.Err() != nil {
		return math.NaN()
	}
	start := clock.Now()
	work()
	if m.Err() != nil {
		return math.NaN()
	}
	return clock.Since(start).Seconds()
}

// timed returns the time that work takes once warm, from a few batches that are each long enough for any clock.
func (m machine) timed(work func()) spread {
	const shortest = 0.004 // seconds in a batch
	repeats := 1
	batch := func() {
		for range repeats {
			work()
		}
	}
	m.seconds(work)
	first := m.seconds(batch)
	for first < shortest {
		repeats *= 4
		first = m.seconds(batch)
	}
	each := []float64{first / float64(repeats)}
	for len(each) < timedBatches {
		each = append(each, m.seconds(batch)/float64(repeats))
	}
	return spreadOf(each...)
}
