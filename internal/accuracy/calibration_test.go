package accuracy

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/model"
	"fieldlab/internal/simulation"
)

var (
	rounds = flag.Int("rounds", 2, "scenes of each kind in the calibration")
	cells  = flag.Int("cells", 32, "the fewest cells in the calibration, which goes up to twice as many")
	seed   = flag.Uint64("seed", 1, "of the calibration")
	coarse = flag.Bool("coarse", false, "calibrate without grids finer than a scene's own, as a large scene must")
)

// ratios holds true errors over their estimates. It is NaN where a reading was said not to converge.
type ratios []float64

// covered returns the share that is under 2.
func (r ratios) covered() float64 {
	within := slices.DeleteFunc(slices.Clone(r), func(ratio float64) bool { return !(ratio < 2) })
	return float64(len(within)) / float64(len(r))
}

// excess returns the median of the estimates over the true errors.
func (r ratios) excess() float64 { return 1 / slices.Sorted(slices.Values(r))[len(r)/2] }

func (r ratios) log(t *testing.T, name string) {
	t.Helper()
	const format = "%-40s %4d readings, %5.1f%% covered, median excess %.2f, worst miss %.2f"
	t.Logf(format, name, len(r), 100*r.covered(), r.excess(), slices.Max(r))
}

// solve returns the ratio of each of a problem's answers.
func (p problem) solve(t *testing.T, device string) ratios {
	s := decode(t, p.text)
	job := Job{Scene: s, Engine: simulation.Engine{Device: device}, Modes: p.modes}
	if p.time > 0 {
		job.Steps = model.NearestStep(p.time, model.TimeStep(s))
	}
	study := newStudy(job)
	if *coarse {
		study.ladder.affordable = s.Domain.Cells
	}
	e := check.Must(study.run(t.Context()))(t)
	var found ratios
	for _, a := range p.answers {
		found = append(found, math.Abs(a.read(e.Value)-a.value)/a.read(e.Error))
	}
	return found
}

func TestErrorBarsCoverTheTrueErrorsOfRandomScenes(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		var all ratios
		for k, kind := range family {
			random := rand.New(rand.NewPCG(*seed, uint64(k)))
			var p problem
			var byAnswer [3]ratios
			for range *rounds {
				p = kind.draw(dice{random, *cells + random.IntN(*cells)})
				for n, ratio := range p.solve(t, device) {
					byAnswer[n] = append(byAnswer[n], ratio)
				}
			}
			for n, a := range p.answers {
				byAnswer[n].log(t, kind.name+": "+a.name)
				all = append(all, byAnswer[n]...)
			}
		}
		all.log(t, "all")
		if !(all.covered() >= 0.95 && all.excess() < 10) {
			t.Error("the true error must be under twice the estimate 95% of the time, and typically over a tenth of it")
		}
	})
}
