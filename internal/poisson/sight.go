package poisson

import (
	"iter"
	"math"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// viewpoint returns a point that stands for p, and is on no outline. On one, it lies just outside the body,
// or above a plate with no thickness.
func (b *Bodies) viewpoint(p field.Point) field.Point {
	for _, index := range []*geometry.Index{b.metalEdges(), b.matterEdges()} {
		k, on := index.Nearest(p, onOutline*b.h)
		if !on {
			continue
		}
		step := normalOf(index.Edges[k].Tangent()).Scale(nudge * b.h)
		if b.onAxis(p) {
			step = field.Point{Y: nudge * b.h}
		}
		if step.Y < 0 || step.Y == 0 && step.X < 0 {
			step = step.Scale(-1)
		}
		above, below := p.Add(step), p.Sub(step)
		isMetal := index == b.metalEdges()
		if b.inField(below) && (!b.inField(above) || !isMetal && b.matter.Top(above) == index.Owners[k]) {
			return below
		}
		return above
	}
	return p
}

// RelativeAt returns the relative permittivity at a point or, on an outline, just outside it.
func (b *Bodies) RelativeAt(p field.Point) float64 { return b.relativeAt(b.viewpoint(b.home(p))) }

// sight is what can be seen from a point within some distance, without looking through any outline.
type sight struct {
	from   field.Point
	reach  float64
	walls  []geometry.Edge // the conductors' first
	owners []int           // of those
}

func (b *Bodies) sightFrom(p field.Point, reach float64) sight {
	s := sight{from: p, reach: reach}
	metal, matter := b.metalEdges(), b.matterEdges()
	near := metal.Within(p, reach)
	s.walls = make([]geometry.Edge, 0, len(near))
	s.owners = make([]int, 0, len(near))
	for _, k := range near {
		s.walls = append(s.walls, b.toAxis(metal.Edges[k]))
		s.owners = append(s.owners, metal.Owners[k])
	}
	for _, k := range matter.Within(p, reach) {
		s.walls = append(s.walls, b.toAxis(matter.Edges[k]))
	}
	return s
}

// sees reports whether the way to a point is clear, and stays so for some distance beyond, which may be negative.
func (s *sight) sees(p field.Point, beyond float64) bool {
	d := p.Sub(s.from)
	length := math.Sqrt(d.Dot(d))
	if length <= max(-beyond, 0) {
		return true
	}
	ray := geometry.Edge{From: s.from, To: p.Add(d.Scale(beyond / length))}
	for k := range s.walls {
		if !s.straddles(k, ray) {
			continue
		}
		if _, blocked := ray.Meets(s.walls[k]); blocked {
			return false
		}
	}
	return true
}

// straddles reports whether a wall reaches the line of a ray. Most do not, and this is quick to see.
func (s *sight) straddles(k int, ray geometry.Edge) bool {
	dx, dy := ray.To.X-ray.From.X, ray.To.Y-ray.From.Y
	w := &s.walls[k]
	from := (w.From.X-ray.From.X)*dy - (w.From.Y-ray.From.Y)*dx
	to := (w.To.X-ray.From.X)*dy - (w.To.Y-ray.From.Y)*dx
	return from*to <= 1e-9*(from-to)*(from-to)
}

// weight falls smoothly from 1 at the viewpoint to 0 at the reach.
func (s *sight) weight(p field.Point) float64 {
	d := p.Sub(s.from)
	w := max(1-d.Dot(d)/(s.reach*s.reach), 0)
	return w * w
}

// samples yields those of a grid that can be seen, each with its place, which may be past a periodic side.
func (s *sight) samples(g field.Grid) iter.Seq2[int, field.Point] {
	span := func(a field.Axis, x float64) (lo, hi int) {
		lo = int(math.Ceil((x - s.reach - a.Origin) / a.Step))
		hi = int(math.Floor((x + s.reach - a.Origin) / a.Step))
		if a.Periodic {
			return lo, hi
		}
		return max(lo, 0), min(hi, a.N-1)
	}
	wrap := func(i, n int) int { return (i%n + n) % n }
	return func(yield func(int, field.Point) bool) {
		i0, i1 := span(g.X, s.from.X)
		j0, j1 := span(g.Y, s.from.Y)
		for j := j0; j <= j1; j++ {
			for i := i0; i <= i1; i++ {
				at := g.At(i, j)
				if s.weight(at) == 0 || !s.sees(at, nudge*g.X.Step) {
					continue
				}
				if !yield(wrap(j, g.Y.N)*g.X.N+wrap(i, g.X.N), at) {
					return
				}
			}
		}
	}
}

// surface yields points of the conductors that can be seen, about a spacing apart, each with its conductor.
func (s *sight) surface(spacing float64) iter.Seq2[int, field.Point] {
	around := geometry.Grown(field.Box{Min: s.from, Max: s.from}, s.reach)
	return func(yield func(int, field.Point) bool) {
		owed := spacing / 2
		for k, conductor := range s.owners {
			wall, _ := s.walls[k].Clipped(around)
			length := wall.Length()
			for ; owed < length; owed += spacing {
				at := wall.At(owed / length)
				if s.weight(at) > 0 && s.sees(at, -nudge*spacing) && !yield(conductor, at) {
					return
				}
			}
			owed -= length
		}
	}
}

// cutLink is a link from a sample that meets a conductor, at a share of its length.
type cutLink struct {
	link      geometry.Edge
	arm       float64
	conductor int
}

// contacts yields the links, of length h, from some samples that can be seen to a conductor.
func (s *sight) contacts(samples []field.Point, h float64) iter.Seq[cutLink] {
	return func(yield func(cutLink) bool) {
		for _, at := range samples {
			for _, step := range [4]field.Point{{X: h}, {X: -h}, {Y: h}, {Y: -h}} {
				next := at.Add(step)
				seen := func(p field.Point) bool { return math.Abs(p.X-next.X)+math.Abs(p.Y-next.Y) < nudge*h }
				if slices.ContainsFunc(samples, seen) {
					continue
				}
				c, cut := s.firstMetal(geometry.Edge{From: at, To: next})
				if cut && !yield(c) {
					return
				}
			}
		}
	}
}

// firstMetal returns where a link first meets a conductor, if no dielectric face comes before that.
// A sample that lies on the surface counts.
func (s *sight) firstMetal(link geometry.Edge) (cutLink, bool) {
	ray := geometry.Edge{From: link.From, To: link.At(1 + nudge)}
	first, share := len(s.walls), math.Inf(1)
	for k := range s.walls {
		if !s.straddles(k, ray) {
			continue
		}
		if t, meets := ray.Meets(s.walls[k]); meets && t < share-1e-6 {
			first = k
			share = t
		}
	}
	if first >= len(s.owners) {
		return cutLink{}, false
	}
	return cutLink{link, share * (1 + nudge), s.owners[first]}, true
}
