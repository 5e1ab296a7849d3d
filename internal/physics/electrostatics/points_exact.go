package electrostatics

import (
	"context"
	"math"

	"fieldlab/internal/exact"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/parallel"
	"fieldlab/internal/physics"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// exactPoints evaluates the error function for each ball at each sample. It shares no arithmetic with the back ends.
type exactPoints struct {
	device solver.Device
	scene  scene.Scene
	balls  *model.Balls
}

func (x *exactPoints) Apply(_ context.Context, s scene.Scene) (err error) {
	x.scene = s
	x.balls, err = model.NewBalls(s)
	return err
}

func (x *exactPoints) Quantity(ctx context.Context, name string) (sampled.Field, error) {
	grid := x.scene.Domain.Grid()
	if err := memory.ReserveHost(8 * grid.Len()); err != nil {
		return sampled.Field{}, err
	}
	f := field.New(grid)
	valueAt := closedFormOfBalls(x.balls.All, x.scene, name)
	parallel.For(grid.Y.N, func(j int) {
		for i := 0; i < grid.X.N && ctx.Err() == nil; i++ {
			f.Row(j)[i] = valueAt(grid.At(i, j))
		}
	})
	quantity := x.device.Describe(physics.Electrostatics, name, grid, sampled.OnHost(f).Array)
	quantity.Refine = readEach(valueAt)
	return quantity, ctx.Err()
}

func (x *exactPoints) Annotate(ctx context.Context, f *frame.Frame) error {
	return annotateBalls(ctx, f, annotator{source: x, samples: overlaySamples}, x.balls)
}

func (*exactPoints) Measure(context.Context) (frame.Report, error) { return frame.Report{}, nil }
func (*exactPoints) Warnings() []frame.Warning                     { return nil }
func (*exactPoints) Free()                                         {}

// closedFormOfBalls returns a quantity of some balls, in a scene's space and its applied field.
func closedFormOfBalls(balls []model.Ball, s scene.Scene, name string) func(field.Point) float64 {
	return quantityOf(ballsInSpace{&model.Balls{All: balls}, s.Permittivity, s.AppliedField}, name)
}

// ballsInSpace is the closed form of Gaussian balls in a uniform field.
type ballsInSpace struct {
	*model.Balls
	permittivity float64
	applied      field.Point
}

func (b ballsInSpace) Potential(p field.Point) float64 {
	sum := 0.0
	for _, ball := range b.All {
		sum += ball.Q * exact.BallPotential(p.Sub(ball.At).Norm(), ball.Sigma)
	}
	return sum/(4*math.Pi*b.permittivity) - b.applied.Dot(p)
}

func (b ballsInSpace) Field(p field.Point) field.Point {
	var sum field.Point
	for _, ball := range b.All {
		d := p.Sub(ball.At)
		sum = sum.Add(d.Scale(ball.Q * exact.BallField(d.Norm(), ball.Sigma)))
	}
	return sum.Scale(1 / (4 * math.Pi * b.permittivity)).Add(b.applied)
}

// readEach returns a way to replace interpolated values by those of a function.
func readEach(valueAt func(field.Point) float64) func(points []field.Point, values []float64) {
	return func(points []field.Point, values []float64) {
		parallel.For(len(points), func(k int) { values[k] = valueAt(points[k]) })
	}
}
