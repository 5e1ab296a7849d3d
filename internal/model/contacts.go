package model

import (
	"cmp"
	"math"
	"slices"

	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// contact is the share of a source that falls on one sample.
type contact struct {
	sample int
	weight float64
}

// contacts returns the samples that a shifted source pushes, in order, and by how much for a unit signal.
func (s *Sources) contacts(source *scene.Source, shift field.Point) []contact {
	var shares []contact
	spread := func(p field.Point, weight float64) {
		plain := s.plainK(p)
		for _, share := range s.share(p, weight, moves(source)) {
			share.weight *= s.strength(source, plain, share.sample)
			shares = append(shares, share)
		}
	}
	if source.Line {
		s.alongLine(source.From.Add(shift), source.To.Add(shift), spread)
	} else {
		spread(source.At.Add(shift), 1)
	}
	slices.SortStableFunc(shares, func(a, b contact) int { return cmp.Compare(a.sample, b.sample) })

	var contacts []contact
	for _, share := range shares {
		last := len(contacts) - 1
		if last >= 0 && contacts[last].sample == share.sample {
			contacts[last].weight += share.weight
		} else if share.weight != 0 {
			contacts = append(contacts, share)
		}
	}
	return contacts
}

// share divides a weight at a point among the samples. At a wall it does so as a probe there would read them,
// so that a source and a probe can change places.
func (s *Sources) share(p field.Point, weight float64, moving bool) []contact {
	g := s.membrane.Padded
	var shares []contact
	columns := footprint(g.X, p.X, moving)
	for _, row := range footprint(g.Y, p.Y, moving) {
		for _, column := range columns {
			shares = append(shares, contact{row.sample*g.X.N + column.sample, weight * row.weight * column.weight})
		}
	}
	if shares == nil || s.materials.Index == nil {
		return shares
	}
	margin := 0.0
	if moving {
		margin = 1
	}
	blend, near := s.materials.Terrain.blend(g, p, margin)
	if !near {
		return shares
	}
	shares = shares[:0]
	for k, sample := range blend.Samples {
		shares = append(shares, contact{sample, weight * blend.Weights[k]})
	}
	return shares
}

// plainK returns (c·dt/h)² at a point.
func (s *Sources) plainK(p field.Point) float64 {
	if s.materials.Index == nil {
		return s.materials.Table[bareNumber].K
	}
	courant := s.materials.Terrain.courantAt(p)
	return courant * courant
}

// strength returns what a whole share of a source adds to a sample, for a unit signal and a plain K at the source.
func (s *Sources) strength(source *scene.Source, plain float64, sample int) float64 {
	g := s.membrane.Padded
	material := s.materials.At(sample)
	gain := material.K // (c·dt)²·δ, where δ = 1/h²
	if source.Line {
		// This is the sine of the beam's angle.
		sin := source.PhaseGradient / 360 / source.Frequency * math.Sqrt(plain) * g.X.Step / s.membrane.DT
		gain = 2 * math.Sqrt(plain*max(1-sin*sin, 0.01)) * (material.K / plain)
	}
	cellShare := g.X.Weight(sample%g.X.N) * g.Y.Weight(sample/g.X.N)
	return source.Amplitude * gain * material.Gain / cellShare
}

// footprint shares a point out among the samples of an axis. A still point is shared linearly. One that moves
// is shared by a cubic B-spline, since a sharper shape would chatter from cell to cell and shed short waves.
func footprint(a field.Axis, x float64, moving bool) []contact {
	lo, hi, t, ok := a.Locate(x)
	if !ok {
		return nil
	}
	if !moving {
		return []contact{{lo, 1 - t}, {hi, t}}
	}
	s := 1 - t
	shares := []contact{
		{lo - 1, s * s * s / 6},
		{lo, 2.0/3 - t*t*(1-t/2)},
		{lo + 1, 2.0/3 - s*s*(1-s/2)},
		{lo + 2, t * t * t / 6},
	}
	for k, share := range shares {
		if a.Periodic {
			shares[k].sample = (share.sample + a.N) % a.N
		} else {
			shares[k].sample = min(max(share.sample, 0), a.N-1)
		}
	}
	return shares
}

// line is the points from + t·along.
type line struct{ from, along field.Point }

func (l line) at(t float64) field.Point { return l.from.Add(l.along.Scale(t)) }

// alongLine visits the points and weights, in cells, of a rule that integrates a bilinear function exactly along
// a line. A line that reaches an absorbing side goes on through the absorber, so that its wave has no end there.
func (s *Sources) alongLine(from, to field.Point, visit func(field.Point, float64)) {
	m := s.membrane
	l := line{from, to.Sub(from)}
	first, last := l.within(m.Grid.Bounds(), m.Grid)
	lo, hi := max(first, 0), min(last, 1)
	if lo > hi {
		return
	}
	const slack = 1e-9
	paddedFirst, paddedLast := l.within(m.Padded.Bounds(), m.Grid)
	if lo <= first+slack {
		lo = paddedFirst
	}
	if hi >= last-slack {
		hi = paddedLast
	}
	cells := l.along.Norm() / m.Grid.X.Step
	hi = min(hi, lo+4*float64(m.Padded.X.N+m.Padded.Y.N)/cells) // round a periodic domain a few times at most

	cuts := slices.Concat(
		[]float64{lo, hi},
		gridCrossings(m.Grid.X, from.X, l.along.X, lo, hi),
		gridCrossings(m.Grid.Y, from.Y, l.along.Y, lo, hi),
	)
	slices.Sort(cuts)
	cuts = s.cutAtWalls(l, cuts)
	for k := 1; k < len(cuts); k++ {
		middle := (cuts[k] + cuts[k-1]) / 2
		half := (cuts[k] - cuts[k-1]) / 2
		for _, node := range [2]float64{-1, 1} { // two-point Gauss
			visit(l.at(middle+node*half/math.Sqrt(3)), half*cells)
		}
	}
}

// cutAtWalls adds, to the sorted t at which a line is cut, those at which it enters or leaves a wall.
func (s *Sources) cutAtWalls(l line, cuts []float64) []float64 {
	if s.materials.Index == nil {
		return cuts
	}
	all := []float64{cuts[0]}
	for k := 1; k < len(cuts); k++ {
		lo, hi := cuts[k-1], cuts[k]
		for _, t := range s.materials.Terrain.wallCrossings(l.at(lo), l.at(hi)) {
			all = append(all, lo+t*(hi-lo))
		}
		all = append(all, hi)
	}
	return all
}

// gridCrossings returns the t between lo and hi at which start + t·step passes a sample of an axis.
func gridCrossings(a field.Axis, start, step, lo, hi float64) []float64 {
	u := (start + lo*step - a.Origin) / a.Step
	v := (start + hi*step - a.Origin) / a.Step
	var crossings []float64
	for k := range int(math.Abs(v-u)) + 1 {
		sample := math.Floor(min(u, v)) + 1 + float64(k)
		if sample < max(u, v) {
			crossings = append(crossings, lo+(hi-lo)*(sample-u)/(v-u))
		}
	}
	return crossings
}

// within returns the t for which the line lies in a box, with lo > hi if it never does.
// The periodic axes of the grid do not bound it.
func (l line) within(box field.Box, g field.Grid) (lo, hi float64) {
	loX, hiX := between(g.X, l.from.X, l.along.X, box.Min.X, box.Max.X)
	loY, hiY := between(g.Y, l.from.Y, l.along.Y, box.Min.Y, box.Max.Y)
	return max(loX, loY), min(hiX, hiY)
}

func between(a field.Axis, start, step, least, most float64) (lo, hi float64) {
	slack := 1e-9 * a.Step
	switch {
	case a.Periodic:
	case step != 0:
		enter := (least - start) / step
		leave := (most - start) / step
		return min(enter, leave), max(enter, leave)
	case start < least-slack || start > most+slack:
		return 1, 0
	}
	return math.Inf(-1), math.Inf(1)
}
