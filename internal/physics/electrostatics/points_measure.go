package electrostatics

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/integrate/quad"

	"fieldlab/internal/backend"
	"fieldlab/internal/exact"
	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/parallel"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// sumNoise is what rounding may leave in a sum over the balls, relative to the sum of its terms' sizes.
const sumNoise = 1e-14

func (p *pointCharges) Measure(ctx context.Context) (frame.Report, error) {
	var r frame.Report
	p.measureForces(ctx, &r)
	for _, at := range model.ProbePoints(p.scene) {
		r.Probes = append(r.Probes, frame.ProbeReading{Potential: p.balls.Potential(at), Field: p.balls.Field(at)})
		volts, strength := p.sizesAt(at)
		r.Noise.Potential = max(r.Noise.Potential, sumNoise*volts)
		r.Noise.Field = max(r.Noise.Field, sumNoise*strength)
		if err := ctx.Err(); err != nil {
			return frame.Report{}, err
		}
	}
	loops := scene.All[*scene.Loop](p.scene)
	r.Loops = make([]frame.LoopReading, len(loops))
	parallel.For(len(loops), func(k int) {
		if ctx.Err() == nil {
			r.Loops[k] = gaussSphere(loops[k], p.balls.All)
		}
	})
	for _, ball := range p.balls.All {
		r.Noise.Charge += 10 * sumNoise * math.Abs(ball.Q)
	}
	r.Noise.Flux = r.Noise.Charge
	return r, ctx.Err()
}

// sizesAt returns the sums of the sizes of the terms that make up φ and E at a point.
func (p *pointCharges) sizesAt(at field.Point) (volts, strength float64) {
	strength = p.balls.Applied.Norm()
	volts = strength * at.Norm()
	for _, ball := range p.balls.All {
		r := max(at.Sub(ball.At).Norm(), ball.Sigma)
		volts += math.Abs(p.balls.Strength(ball)) / r
		strength += math.Abs(p.balls.Strength(ball)) / (r * r)
	}
	return volts, strength
}

// interaction is what all charges, and the applied field, do to some balls.
type interaction struct {
	force       field.Point
	forceSize   float64 // the sum of the sizes of its terms
	own, mutual float64 // half of charge times potential: that of its own body, and that of all else
	energySize  float64
}

func (i *interaction) add(other interaction) {
	i.force = i.force.Add(other.force)
	i.forceSize += other.forceSize
	i.own += other.own
	i.mutual += other.mutual
	i.energySize += other.energySize
}

// measureForces adds the force on each charge and charged shape, and the energy.
func (p *pointCharges) measureForces(ctx context.Context, r *frame.Report) {
	bodies := slices.Concat(p.balls.Charges, p.balls.Rows)
	var owners []int
	for k, body := range bodies {
		owners = append(owners, slices.Repeat([]int{k}, len(body))...)
	}
	onBalls := make([]interaction, len(owners))
	parallel.For(len(onBalls), func(k int) {
		if ctx.Err() == nil {
			onBalls[k] = p.actingOn(k, owners)
		}
	})
	onBodies := make([]interaction, len(bodies))
	var all interaction
	for k, on := range onBalls {
		onBodies[owners[k]].add(on)
		all.add(on)
	}
	for _, on := range onBodies[:len(p.balls.Charges)] {
		r.Forces = append(r.Forces, on.force)
		r.Noise.Forces = append(r.Noise.Forces, sumNoise*on.forceSize)
	}
	for _, on := range onBodies[len(p.balls.Charges):] {
		r.ChargedForces = append(r.ChargedForces, on.force)
		r.Noise.Force = max(r.Noise.Force, sumNoise*on.forceSize)
	}
	r.Energy = all.own + all.mutual
	r.Noise.Energy = sumNoise * all.energySize
	r.EnergyNote = p.energyNote(all, len(bodies))
}

// actingOn returns what is done to one ball. Two balls act on each other as a point and a ball of σ² = σ₁² + σ₂² do.
func (p *pointCharges) actingOn(k int, owners []int) interaction {
	target := p.balls.All[k]
	pull := p.balls.Applied.Scale(target.Q)
	on := interaction{force: pull, forceSize: pull.Norm(), mutual: -pull.Dot(target.At) / 2}
	for n, source := range p.balls.All {
		sigma := math.Sqrt(target.Sigma*target.Sigma + source.Sigma*source.Sigma)
		pair := backend.NewBall(0, 0, sigma, target.Q*p.balls.Strength(source))
		d := target.At.Sub(source.At)
		energy := pair.Potential(d.Dot(d)) / 2
		on.energySize += math.Abs(energy)
		if owners[n] == owners[k] {
			on.own += energy
			continue
		}
		on.mutual += energy
		force := d.Scale(pair.Push(d.Dot(d)))
		on.force = on.force.Add(force)
		on.forceSize += math.Abs(force.X) + math.Abs(force.Y)
	}
	return on
}

func (p *pointCharges) energyNote(all interaction, bodies int) string {
	switch {
	case p.balls.Applied != (field.Point{}):
		return appliedEnergyNote
	case bodies < 2:
		return ""
	case math.Abs(all.mutual) <= sumNoise*all.energySize:
		all.mutual = 0
	}
	const format = "%s between the charges, and %s that it takes to make each of them alone"
	return fmt.Sprintf(format, units.Format(all.mutual, "J", 4), units.Format(all.own, "J", 4))
}

// gaussSphere measures the two sides of Gauss's law, each in its own way. A uniform field adds to neither.
func gaussSphere(loop *scene.Loop, balls []model.Ball) frame.LoopReading {
	sphere := loop.Shape.(*scene.Circle) // as validation has seen to
	var inside frame.LoopReading
	total := 0.0
	for _, ball := range balls {
		d := ball.At.Sub(sphere.At).Norm()
		inside.Flux += ball.Q * fluxThroughSphere(sphere.Radius, d, ball.Sigma)
		inside.Enclosed += ball.Q * exact.BallShare(sphere.Radius, d, ball.Sigma)
		total += ball.Q
	}
	if loop.Outside {
		return frame.LoopReading{Flux: total - inside.Flux, Enclosed: total - inside.Enclosed}
	}
	return inside
}

// legendre holds the places and weights of Gauss's rule on [0, 1].
var legendre = func() (rule struct{ places, weights [16]float64 }) {
	quad.Legendre{}.FixedLocations(rule.places[:], rule.weights[:], 0, 1)
	return rule
}()

// fluxThroughSphere returns ∮εE·n dA for a ball of unit charge, at a distance d from the sphere's centre.
// It adds up the rings of the sphere that lie at a distance s from the ball, in panels that grow with s.
func fluxThroughSphere(radius, d, sigma float64) float64 {
	ball := backend.NewBall(0, 0, sigma, 1/(4*math.Pi))
	if d == 0 {
		return 4 * math.Pi * radius * radius * radius * ball.Push(radius*radius)
	}
	nearest := math.Abs(radius - d)
	span := 2 * min(radius, d)
	sum := 0.0
	for from := 0.0; from < span; {
		width := min(max(sigma, (nearest+from)/2), span-from)
		for k, place := range legendre.places {
			beyond := from + place*width
			s := nearest + beyond
			outward := 2*radius*(radius-d) + beyond*(nearest+s) // R² − d² + s², which is 2R times s·n
			sum += ball.Push(s*s) * outward * s * legendre.weights[k] * (width / d)
		}
		from += width
	}
	return math.Pi * sum
}

func (p *pointCharges) Annotate(ctx context.Context, f *frame.Frame) error {
	a := annotator{source: p, samples: overlaySamples}
	if p.hints.Draft {
		a.samples = draftSamples * 2 / 3 // since the field has no surfaces to resolve
	}
	if err := annotateBalls(ctx, f, a, p.balls); err != nil {
		return err
	}
	return addDrawnReadings(ctx, f, p)
}

// annotateBalls adds the closed form beside the cuts, the curves, and the field at each probe.
func annotateBalls(ctx context.Context, f *frame.Frame, a annotator, balls *model.Balls) error {
	solver.SetExactCuts(f, closedFormOfBalls(balls.All, f.Scene, f.Scene.View.Field))
	if err := a.trace(ctx, f); err != nil {
		return err
	}
	probes := model.ProbePoints(f.Scene)
	if len(probes) == 0 {
		return nil
	}
	for _, at := range probes {
		probe := frame.ProbeField{At: at, Field: balls.Field(at)}
		if f.Scene.View.Superposition {
			probe.Parts = strongestParts(partsOfBalls(balls, at), probe.Field)
		}
		f.Curves.Probes = append(f.Curves.Probes, probe)
	}
	f.Curves.MeanField = meanFieldOf(balls, f.Scene.Domain)
	f.Curves.Feeble = max(f.Curves.Feeble, 1e-12*f.Curves.MeanField)
	return nil
}

// partsOfBalls returns the field of each charge and of each charged shape.
func partsOfBalls(balls *model.Balls, at field.Point) []frame.FieldPart {
	var parts []frame.FieldPart
	for _, body := range slices.Concat(balls.Charges, balls.Rows) {
		parts = append(parts, frame.FieldPart{Field: balls.FieldOf(body, at), Charge: chargeOf(body)})
	}
	return parts
}

func chargeOf(body []model.Ball) float64 {
	q := 0.0
	for _, ball := range body {
		q += ball.Q
	}
	return q
}

// meanFieldOf returns a scale for arrows: the field of the largest charge, half the picture away.
func meanFieldOf(balls *model.Balls, d scene.Domain) float64 {
	largest := 0.0
	for _, body := range slices.Concat(balls.Charges, balls.Rows) {
		largest = max(largest, math.Abs(chargeOf(body)))
	}
	distance := d.Size().Norm() / 2
	return max(balls.Strength(model.Ball{Q: largest})/(distance*distance), balls.Applied.Norm())
}
