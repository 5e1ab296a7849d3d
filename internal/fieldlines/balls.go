package fieldlines

import (
	"math"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/internal/model"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// amongBalls returns about so many lines in the plane of some point charges. Flux leaves that plane, so they cannot
// carry equal shares of it. Each charge has lines in proportion to its size, and an applied field adds its own.
func (t *tracer) amongBalls(count int) [][]field.Point {
	balls, err := model.NewBalls(t.scene)
	if err != nil { // which the solver has reported
		return nil
	}
	rising, sinking := 0.0, 0.0
	for _, ball := range balls.All {
		rising += max(ball.Q, 0)
		sinking += max(-ball.Q, 0)
	}
	quantum := max(rising, sinking, math.SmallestNonzeroFloat64) / float64(count)
	lines := t.followAll(t.seedsOnBalls(balls, along, quantum), along)
	lines = append(lines, t.followAll(t.seedsUpstream(balls.Applied), along)...)
	// Of the lines into the negative charges, only those that come from beyond the picture are still missing.
	inwards := t.followAll(t.withoutSated(lines, quantum).seedsOnBalls(balls, against, quantum), against)
	return append(lines, slices.DeleteFunc(inwards, t.startsInside)...)
}

// withoutSated returns a tracer without the charges on which their share of some lines already ends.
func (t *tracer) withoutSated(lines [][]field.Point, quantum float64) *tracer {
	rest := *t
	rest.charges = slices.DeleteFunc(slices.Clone(t.charges), func(c *scene.Charge) bool {
		lacking := math.Round(-c.Q / quantum)
		reach := max(c.Sigma, 2*t.spacing)
		for k := 0; k < len(lines) && lacking > 0; k++ {
			away := lines[k][len(lines[k])-1].Sub(c.At)
			if away.Dot(away) <= reach*reach {
				lacking--
			}
		}
		return lacking <= 0
	})
	return &rest
}

// followAll returns the line from each point, in the direction of the field.
func (t *tracer) followAll(seeds []field.Point, sign float64) [][]field.Point {
	lines := make([][]field.Point, len(seeds))
	parallel.For(len(seeds), func(k int) {
		lines[k] = t.stride(seeds[k], sign)
		if sign == against {
			slices.Reverse(lines[k])
		}
	})
	return lines
}

// stride is [tracer.follow] for empty space, where it can take long steps while the line is nearly straight.
func (t *tracer) stride(p field.Point, sign float64) []field.Point {
	const straight = 0.9995 // the cosine of the turn in half a step
	direction := func(r reading) field.Point { return r.field.Scale(sign / math.Sqrt(r.field.Dot(r.field))) }
	shortest := 0.7 * t.spacing
	step := shortest
	line := []field.Point{p}
	last := t.read(p)
	here := direction(last)
	for len(line) < 8*(t.ex.X.N+t.ex.Y.N) {
		middle := direction(t.read(p.Add(here.Scale(step / 2))))
		to := p.Add(middle.Scale(step))
		next := t.read(to)
		onward := direction(next)
		falls := sign*next.potential < sign*last.potential && next.field.Dot(next.field) > t.feeble*t.feeble
		isStraight := falls && min(here.Dot(middle), middle.Dot(onward)) > straight
		switch {
		case isStraight:
			step = min(1.5*step, 8*shortest)
		case step > shortest:
			step = max(step/2, shortest)
			continue
		case !falls || !(here.Dot(middle) > 0.5):
			return line
		}
		line = append(line, to)
		p = to
		last = next
		here = onward
	}
	return line
}

func (t *tracer) startsInside(line []field.Point) bool {
	return geometry.Grown(t.ex.Bounds(), -t.spacing).Contains(line[0])
}

// seedsOnBalls spreads a seed for each quantum of the charge of one sign: round a charge, and on both sides of a row.
func (t *tracer) seedsOnBalls(balls *model.Balls, sign, quantum float64) []field.Point {
	var seeds []field.Point
	for _, s := range t.seedsOnCharges(sign, quantum/t.scene.Permittivity) {
		seeds = append(seeds, s.at)
	}
	for _, row := range balls.Rows {
		total := 0.0
		for _, ball := range row {
			total += sign * ball.Q
		}
		pairs := math.Round(total / quantum / 2)
		for k := 0.5; k < pairs; k++ {
			place := k/pairs*float64(len(row)) - 0.5 // counted in balls
			ball := row[min(max(int(math.Round(place)), 0), len(row)-1)]
			gap := row[1].At.Sub(row[0].At).Norm()
			middle := ball.At.Add(ball.Along.Scale(gap * (place - math.Round(place))))
			aside := field.Point{X: -ball.Along.Y, Y: ball.Along.X}.Scale(max(ball.Sigma, 2*t.spacing))
			seeds = append(seeds, middle.Add(aside), middle.Sub(aside))
		}
	}
	return seeds
}

// seedsUpstream returns evenly spaced places at which a uniform field enters the domain.
func (t *tracer) seedsUpstream(e field.Point) []field.Point {
	const across = 24 // the domain's diagonal
	if e == (field.Point{}) {
		return nil
	}
	box := geometry.Grown(t.ex.Bounds(), -t.spacing/2)
	reach := e.Scale(box.Size().Norm() / e.Norm())
	var seeds []field.Point
	for k := range across {
		middle := box.Centre().Add(field.Point{X: -reach.Y, Y: reach.X}.Scale(rankOf(k, across) / across))
		line := geometry.Edge{From: middle.Sub(reach), To: middle.Add(reach)}
		if inside, ok := line.Clipped(box); ok {
			seeds = append(seeds, inside.From)
		}
	}
	return seeds
}
