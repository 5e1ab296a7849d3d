package sim_test

import (
	"runtime"
	"testing"

	"fieldlab/internal/check"
)

func TestIntensityTakesItsMemoryBeforeTheRun(t *testing.T) {
	s := membrane(t, `
		cells = 1000
		[view]
		field = "intensity"
		[[wall]]
		circle = { at = [0.2, 0], radius = 0.1 }
		[[source]]
		at = [0, 0]
		frequency = 100`)
	run := start(t, s, "cpu")
	run.Plan(100, false)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	check.OK(t, run.Advance(t.Context(), 100))
	runtime.ReadMemStats(&after)
	const array = 8 * 1000 * 1000
	check.Near(t, "arrays allocated on the way", float64(after.TotalAlloc-before.TotalAlloc)/array, 0, 0.25)
}
