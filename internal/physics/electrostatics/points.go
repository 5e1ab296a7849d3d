package electrostatics

import (
	"context"
	"math"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// PointMethods is electrostatics among point charges.
var PointMethods = solver.Methods{
	New:        func(d solver.Device) solver.Solver { return &pointCharges{device: d} },
	NewExact:   func(d solver.Device) solver.Solver { return &exactPoints{device: d} },
	CheckExact: func(scene.Scene) error { return nil },
	TimeStep:   func(scene.Scene) float64 { return 0 },
	Tolerance:  func(scene.Scene) float64 { return 0 },
	Work:       func(scene.Scene) backend.Work { return backend.SummingBalls },
	Rounding:   pointRounding,
}

// pointCharges adds up the fields of Gaussian balls. It solves no equation, and needs the grid only for its pictures:
// every reading comes from the balls themselves.
type pointCharges struct {
	device solver.Device
	hints  solver.Hints
	scene  scene.Scene
	grid   field.Grid
	balls  *model.Balls
	sums   map[string]*ballSum // by quantity
}

// ballSum is a quantity on the grid.
type ballSum struct {
	array backend.Array
	of    *model.Balls // what it is the field of, or nil if it is unfinished
	draft bool         // whether it has been corrected for the balls that moved, and so holds their old rounding
}

func (p *pointCharges) SetHints(h solver.Hints) { p.hints = h }

func (p *pointCharges) Warnings() []frame.Warning { return p.balls.Warnings }

func (p *pointCharges) Free() {
	for _, sum := range p.sums {
		sum.array.Free()
	}
	p.sums = map[string]*ballSum{}
}

func (p *pointCharges) Apply(_ context.Context, s scene.Scene) (err error) {
	if s.Domain.Grid() != p.grid {
		p.Free()
	}
	p.scene = s
	p.grid = s.Domain.Grid()
	p.balls, err = model.NewBalls(s)
	return err
}

func (p *pointCharges) Quantity(ctx context.Context, name string) (sampled.Field, error) {
	if p.sums[name] == nil {
		if err := memory.Reserve(p.device, p.device.ArrayBytes(p.grid)); err != nil {
			return sampled.Field{}, err
		}
		p.sums[name] = &ballSum{array: p.device.NewArray(p.grid.X.N, p.grid.Y.N)}
	}
	sum := p.sums[name]
	if !sameField(sum.of, p.balls) || sum.draft && !p.hints.Draft {
		if err := p.update(ctx, sum, name); err != nil {
			return sampled.Field{}, err
		}
	}
	quantity := p.device.Describe(physics.Electrostatics, name, p.grid, sum.array)
	quantity.Refine = readEach(quantityOf(p.balls, name))
	return quantity, nil
}

// sameSpace reports whether two sets of balls differ in nothing but the places, charges and widths of some.
func sameSpace(a, b *model.Balls) bool {
	return a != nil && len(a.All) == len(b.All) && a.Permittivity == b.Permittivity && a.Applied == b.Applied
}

func sameField(a, b *model.Balls) bool { return sameSpace(a, b) && slices.Equal(a.All, b.All) }

var derivatives = map[string]backend.Derivative{
	scene.Potential: backend.Value,
	scene.FieldX:    backend.SlopeX,
	scene.FieldY:    backend.SlopeY,
}

func (p *pointCharges) update(ctx context.Context, sum *ballSum, name string) (err error) {
	before := sum.of
	sum.of = nil
	sum.draft = p.hints.Draft
	switch name {
	case scene.Density:
		err = p.paintDensity(ctx, sum.array)
	case scene.Strength:
		err = computeStrength(ctx, p, sum.array)
	default:
		err = p.addUp(ctx, sum.array, before, derivatives[name])
	}
	if err == nil {
		sum.of = p.balls
	}
	return err
}

func (p *pointCharges) paintDensity(ctx context.Context, dst backend.Array) error {
	const batch = 256 // which bounds the memory for the blobs
	dst.Paint(nil, nil)
	for balls := range slices.Chunk(p.balls.All, batch) {
		if err := ctx.Err(); err != nil {
			return err
		}
		dst.Paint(dst, p.balls.DensityBlobs(balls))
	}
	return nil
}

// addUp sets an array to φ or to a component of E. During a drag, it takes the balls that have changed out of what the
// array holds, and puts them in anew, so a frame costs the same however many others there are.
func (p *pointCharges) addUp(ctx context.Context, dst backend.Array, before *model.Balls, d backend.Derivative) error {
	balls := p.balls.InCells(d)
	if p.hints.Draft && sameSpace(before, p.balls) {
		changes := changesBetween(before.InCells(d), balls)
		if len(changes) < len(balls) {
			return p.addBalls(ctx, dst, changes, d)
		}
	}
	e := p.balls.Applied
	applied := map[backend.Derivative][]backend.Blob{
		backend.Value:  model.AppliedPotential(p.grid, e),
		backend.SlopeX: {model.Uniform(p.grid, e.X)},
		backend.SlopeY: {model.Uniform(p.grid, e.Y)},
	}
	dst.Paint(nil, applied[d])
	return p.addBalls(ctx, dst, balls, d)
}

// changesBetween returns the balls whose sum turns that of one list into that of another, which is as long.
func changesBetween(before, after []backend.Ball) []backend.Ball {
	var changes []backend.Ball
	for k, old := range before {
		if old != after[k] {
			old.Strength = -old.Strength
			old.Core = -old.Core
			changes = append(changes, old, after[k])
		}
	}
	return changes
}

// addBalls works in batches, so that it can be stopped, and so that no launch keeps a GPU from its display.
func (p *pointCharges) addBalls(
	ctx context.Context, dst backend.Array, all []backend.Ball, d backend.Derivative,
) error {
	const pairsInBatch = 1 << 28 // of a ball and a sample
	for balls := range slices.Chunk(all, max(pairsInBatch/p.grid.Len(), 1)) {
		if err := ctx.Err(); err != nil {
			return err
		}
		p.device.SumBalls(dst, dst, balls, d)
	}
	return nil
}

// pointRounding bounds what rounding does. Where opposite charges overlap, their own peaks are above the field's.
func pointRounding(s scene.Scene, quantity string, _ int, peak float64) solver.Rounding {
	r := solver.Rounding{Size: peak}
	for _, c := range scene.All[*scene.Charge](s) {
		alone := model.Ball{Q: math.Abs(c.Q), Sigma: c.Sigma}
		reach := max(c.Sigma, s.Domain.Spacing())
		r.Size = max(r.Size, closedFormOfBalls([]model.Ball{alone}, s, quantity)(field.Point{X: reach}))
	}
	return r
}
