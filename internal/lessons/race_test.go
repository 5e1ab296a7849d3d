package lessons

import (
	"math"
	"slices"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/devices"
	"fieldlab/internal/lessons/kit"
	"fieldlab/sim/field"
)

func TestOnlyTheRacyKernelVaries(t *testing.T) {
	check.CPUAndCUDA(t, func(t *testing.T, device string) {
		r := run(t, race, device)
		r.between("distinct_safe", 1, 1)
		r.between("safe_error", 0, 0)
		r.between("distinct_racy", 2, 5)
		r.between("racy_error", 1e-3, math.Inf(1))
		r.between("fma_difference", 1e-8, 1e-3)
		r.between("wide_difference", 1e-8, 1e-3)
	})
}

func TestSafeSteppingFollowsTheMode(t *testing.T) {
	const cells = 70
	const steps = 37
	sine2 := func(m float64) float64 { return math.Pow(math.Sin(m*math.Pi/(2*cells)), 2) }
	phase := 2 * math.Asin(math.Sqrt(0.45*(sine2(3)+sine2(2)))) // the scheme's dispersion relation
	check.CPUAndCUDA(t, func(t *testing.T, device string) {
		safe := run(t, race, device, "cells=70", "steps=37", "runs=2").Fields[2]
		want := make([]float64, (cells+1)*(cells+1))
		for k := range want {
			x := float64(k%(cells+1)) / cells
			y := float64(k/(cells+1)) / cells
			want[k] = math.Cos(steps*phase) * math.Sin(3*math.Pi*x) * math.Sin(2*math.Pi*y)
		}
		check.Near(t, "error", check.Error(safe.Values, want), 0, 2e-5)
	})
}

func TestOneBlockCannotRace(t *testing.T) {
	check.CPUAndCUDA(t, func(t *testing.T, device string) {
		r := run(t, race, device, "cells=32", "steps=51")
		r.between("distinct_racy", 1, 1)
		r.between("racy_error", 0, 0)
	})
}

// launchLog notes the steps of each launch, and runs none.
type launchLog struct {
	kit.Machine
	steps []int
}

func (l *launchLog) Launch(launch kit.Launch) { l.steps = append(l.steps, launch.M) }

func TestALongRaceIsSplitIntoShortLaunches(t *testing.T) {
	for cells, want := range map[int][]int{64: {1100}, 1024: {512, 512, 76}} {
		log := &launchLog{Machine: kit.CPU(t.Context())}
		newDrum(log, cells).play(kit.StepsRacy, 1100)
		if !slices.Equal(log.steps, want) {
			t.Errorf("on %d cells, the launches take %v steps, want %v", cells, log.steps, want)
		}
	}
}

// requireErrorsAtBlockEdges checks a difference after three steps, when an error can be no more than two samples from
// where a block reads its neighbour.
func requireErrorsAtBlockEdges(t *testing.T, gap *field.Field) {
	t.Helper()
	inside := func(i int) bool { return i%kit.Tile >= 3 && i%kit.Tile < kit.Tile-3 }
	for k, v := range gap.Values {
		i, j := k%gap.X.N, k/gap.X.N
		if v != 0 && inside(i) && inside(j) {
			t.Fatalf("sample (%d, %d) is off by %g, far from the edges of its block", i, j, v)
		}
	}
	if peak(gap.Values) == 0 {
		t.Error("there is no error at all")
	}
}

func TestErrorsStartAtBlockEdges(t *testing.T) {
	check.CPUAndCUDA(t, func(t *testing.T, device string) {
		r := run(t, race, device, "cells=1024", "steps=3", "runs=1")
		requireErrorsAtBlockEdges(t, r.Fields[0])
		r.between("racy_error", 1e-7, 1)
	})
}

func TestFilmOfALargeMembraneShowsWholeBlocks(t *testing.T) {
	film := run(t, race, devices.CPU, "cells=600", "steps=3", "runs=1").Views[1].Film
	if len(film) != 3 {
		t.Fatalf("three steps gave %d stills", len(film))
	}
	still := film[2].Panels[0].(heatmap)
	gap := still.over.Layer.Field
	check.Near(t, "the first sample", gap.X.Origin*600, 5*kit.Tile, 1e-9)
	requireErrorsAtBlockEdges(t, gap)
}
