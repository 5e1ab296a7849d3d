package accuracy

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/devices"
	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

func decode(t *testing.T, text string) scene.Scene {
	t.Helper()
	return check.Must(scene.Decode(strings.NewReader(strings.ReplaceAll(text, ";", "\n"))))(t)
}

func jobOf(t *testing.T, device, text string) Job {
	t.Helper()
	return Job{Scene: decode(t, text), Engine: simulation.Engine{Device: device}}
}

func seriesOf(value func(h float64) float64, cells ...int) series {
	var s series
	for _, n := range cells {
		s = append(s, point{n, value(1 / float64(n))})
	}
	return s
}

func TestPowerLawsAreExtrapolated(t *testing.T) {
	for _, order := range []float64{2.0 / 3, 1, 4.0 / 3, 1.6, 2, 3} {
		for _, cells := range [][]int{{50, 71, 100, 141, 200}, {25, 35, 50, 71, 100}, {100, 200, 300}} {
			found := seriesOf(func(h float64) float64 { return 7 - math.Pow(100*h, order) }, cells...).limit(100, 0)
			what := fmt.Sprint("order ", order, " on ", cells)
			check.Near(t, what+": the error", found.error, 1.4, 0.6)
			check.Near(t, what+": the limit", found.value, 7, 0.3)
		}
	}
}

func TestWhatGrowsWithoutBoundHasNoLimit(t *testing.T) {
	for name, value := range map[string]func(float64) float64{
		"a logarithm": math.Log,
		"a corner":    func(h float64) float64 { return math.Pow(h, -1.0/3) },
		"a contact":   func(h float64) float64 { return 1e3 + 1/h },
	} {
		found := seriesOf(value, 50, 71, 100, 141, 200).limit(100, 0)
		if !math.IsNaN(found.error) || !math.IsNaN(found.value) {
			t.Errorf("%s has the limit %+v", name, found)
		}
	}
}

func TestEveryGridHasTheSameTopAndTheSameEndTime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		s := scene.New(scene.Membrane)
		s.Domain.Cells = 16 + random.IntN(600)
		s.Domain.Max.Y = 0.05 * float64(random.IntN(30))
		own, steps := s.Domain.Cells, random.IntN(1000)
		grids := newLadder(s.Domain, own*(1+random.IntN(3))).grids()
		if len(grids) < fewestGrids || len(grids) > 5 || !slices.Contains(grids, own) {
			t.Fatalf("%+v has the grids %v", s.Domain, grids)
		}
		for _, cells := range grids {
			other, otherSteps := simulation.Regridded(s, cells, steps)
			check.OK(t, other.Validate())
			check.Near(t, "the top", other.Domain.Grid().Y.End(), s.Domain.Grid().Y.End(), 1e-14)
			end := float64(otherSteps) * model.TimeStep(other)
			check.Within(t, "the end", end, float64(steps)*model.TimeStep(s), 1e-14)
		}
	}
}

func TestLargeScenesUseOnlyCoarserGrids(t *testing.T) {
	s := newStudy(jobOf(t, devices.CPU, `physics = "electrostatics"; domain.cells = 4096`))
	if got := s.ladder.grids(); !slices.Equal(got, []int{1024, 1536, 2048, 3072, 4096}) {
		t.Errorf("got %v", got)
	}
}

func TestDomainWithNoOtherGridIsRefusedAtOnce(t *testing.T) {
	job := jobOf(t, devices.CPU, `physics = "electrostatics"; domain = { cells = 9001, y = [0, 0.3] }`)
	_, err := Estimate(t.Context(), job)
	if err == nil || !strings.Contains(err.Error(), "do not fit its height") {
		t.Errorf("got %v", err)
	}
}

func TestExactAndSymmetricReadingsHaveErrorsOfRounding(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		e := check.Must(Estimate(t.Context(), jobOf(t, device, `physics = "electrostatics"; domain.cells = 96
			electrostatics.permittivity = 1
			[[charge]]; at = [-0.2, 0]; q = 1; sigma = 0.03
			[[charge]]; at = [0.2, 0]; q = -1; sigma = 0.03
			[[probe]]; at = [0.25, 0.25]
			[[probe]]; at = [0, 0.123]
			[[probe]]; at = [9, 9]`)))(t)
		r := e.Error.Report
		check.Near(t, "a force", r.Forces[0].Norm(), 0, 1e-11)
		check.Near(t, "the energy", r.Energy, 0, 1e-11)
		check.Near(t, "a probe on a sample", r.Probes[0].Potential, 0, 1e-11)
		check.Near(t, "a probe midway", r.Probes[1].Potential, 0, 1e-11)
		if !math.IsNaN(e.Error.Probes[2]) || len(e.Warnings) > 0 {
			t.Errorf("a probe outside has the error %g, and the warnings are %v", e.Error.Probes[2], e.Warnings)
		}
	})
}

func TestEnergyOfAnUnresolvedChargeDoesNotConverge(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		e := check.Must(Estimate(t.Context(), jobOf(t, device, `physics = "electrostatics"
			domain = { cells = 60, boundary = "grounded" }
			[[charge]]; at = [0, 0]; q = 1e-9; sigma = 1e-6`)))(t)
		warnings := fmt.Sprint(frame.Texts(e.Warnings))
		if !math.IsNaN(e.Error.Report.Energy) || !strings.Contains(warnings, "the energy does not converge") {
			t.Errorf("the error is %g, and the warnings are %s", e.Error.Report.Energy, warnings)
		}
	})
}

func TestGridThatIsTooCoarseForTheJobIsLeftOut(t *testing.T) {
	job := jobOf(t, devices.CPU, `physics = "membrane"; domain.cells = 12`)
	job.Modes = 50 // of the 49 that 8 cells have
	e := check.Must(Estimate(t.Context(), job))(t)
	if e.Cells[0] <= 8 || len(e.Cells) < fewestGrids {
		t.Errorf("the grids are %v", e.Cells)
	}
}

func TestEstimateReportsProgressAndCanBeCancelled(t *testing.T) {
	job := jobOf(t, devices.CPU, `physics = "membrane"; domain.cells = 32; [[mode]]; m = 1; n = 1; amplitude = 1`)
	job.Steps = 100
	var shares []float64
	job.Progress = func(share float64) { shares = append(shares, share) }
	check.Must(Estimate(t.Context(), job))(t)
	if !slices.IsSorted(shares) || len(shares) < 100 {
		t.Errorf("the progress is %v", shares)
	}
	check.Near(t, "the last share", shares[len(shares)-1], 1, 1e-12)

	ctx, cancel := context.WithCancel(t.Context())
	job.Steps = 1e12
	job.Progress = func(float64) { cancel() }
	if _, err := Estimate(ctx, job); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
