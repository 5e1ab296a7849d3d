package fieldlines

import (
	"math"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/internal/model"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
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
	// Each line is traced once: from its positive charge, or else from its negative one, or else from the edge.
	return slices.Concat(
		t.followAll(t.seedsOnBalls(balls, along, quantum), along),
		slices.DeleteFunc(t.followAll(t.seedsOnBalls(balls, against, quantum), against), t.startsInside),
		slices.DeleteFunc(t.followAll(t.seedsUpstream(balls.Applied), along), t.endsInside),
	)
}

// followAll returns the line from each point, in the direction of the field.
func (t *tracer) followAll(seeds []field.Point, sign float64) [][]field.Point {
	lines := make([][]field.Point, len(seeds))
	parallel.For(len(seeds), func(k int) {
		lines[k] = t.follow(seeds[k], sign)
		if sign == against {
			slices.Reverse(lines[k])
		}
	})
	return lines
}

func (t *tracer) startsInside(line []field.Point) bool { return t.wellInside(line[0]) }

func (t *tracer) endsInside(line []field.Point) bool { return t.wellInside(line[len(line)-1]) }

func (t *tracer) wellInside(p field.Point) bool {
	return geometry.Grown(t.ex.Bounds(), -t.spacing).Contains(p)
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
