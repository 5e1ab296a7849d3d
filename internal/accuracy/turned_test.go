package accuracy

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/sim/field"
)

func turnedProblems(d dice) []problem {
	a := d.between(0.1, 0.14)
	start := d.openSpace() + `electrostatics.geometry = "axisymmetric"; domain.x = [0, 0.5]; domain.y = [0, 0.5];`
	centre := field.Point{Y: 2 * a}
	disc := fmt.Sprintf("[[conductor]]; potential = 1; segment = { from = [0, %v], to = [%[1]v, %[1]v] };", 2*a)
	pull := func(r frame.Results) float64 { return r.Report.Conductors[0].Force.Y }
	energy := func(r frame.Results) float64 { return r.Report.Energy }
	return []problem{{
		text: start + `domain.boundary.bottom = "grounded";` + circle("conductor", "potential = 1", centre, a),
		answers: []answer{
			{"a sphere's charge", charge, 1.3410598 * 4 * math.Pi * a},
			{"its force", pull, -0.120670 * 4 * math.Pi},
		},
	}, {
		text:    start + disc,
		answers: []answer{{"a disc's charge", charge, 16 * a}},
	}, {
		text:    start + circle("charged", "q = 1", centre, a),
		answers: []answer{{"a ball's energy", energy, 3 / (20 * math.Pi * a)}},
	}}
}

func TestErrorBarsCoverTurnedScenes(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		random := rand.New(rand.NewPCG(*seed, 0))
		var all ratios
		for range *rounds {
			for _, p := range turnedProblems(dice{random, *cells + random.IntN(*cells)}) {
				all = append(all, p.solve(t, device)...)
			}
		}
		all.log(t, "turned scenes")
		check.Near(t, "the share that is covered", all.covered(), 1, 0.15)
		check.Near(t, "the median excess", all.excess(), 2, 1.5)
	})
}
