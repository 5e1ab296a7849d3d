package bench

import (
	"context"
	"math"

	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// discRoots are the zeros of Bessel functions that give the ten lowest modes of a fixed disc, as ω·a/c.
var discRoots = []float64{
	2.404825558, 3.831705970, 3.831705970, 5.135622302, 5.135622302,
	5.520078110, 6.380161896, 6.380161896, 7.015586670, 7.015586670,
}

// modes finds those of the peer's round drum from nothing: each run discretises, allocates and returns the shapes.
// Its row says float64 whatever was asked for, since modes are always found in that.
func (j job) modes(ctx context.Context) ([]Row, error) {
	const radius = 0.45
	s := scene.New(scene.Membrane)
	s.Domain.Cells = j.cells
	rim := scene.Region{Shape: &scene.Circle{Radius: radius}, Outside: true}
	s = s.Add(&scene.Wall{Region: rim, Side: scene.Fixed})
	var found []frame.Mode
	seconds, err := j.median(ctx, func() (err error) {
		found, err = simulation.Modes(ctx, s, len(discRoots), j.engine.Device)
		return err
	})
	if err != nil {
		return nil, err
	}
	miss := 0.0
	for k, root := range discRoots {
		miss = max(miss, math.Abs(2*math.Pi*found[k].Frequency*radius/s.Speed/root-1))
	}
	j.engine.Precision = field.Float64
	return []Row{j.timed(seconds)}, j.verify("a frequency", miss, 1e-8+16/float64(j.cells*j.cells))
}
