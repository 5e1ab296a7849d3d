package render

import (
	"image"
	"math"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// wallEdge is a piece of a wall's outline, in the coordinates in which sample (i, j) of a picture lies at (i, j).
type wallEdge struct {
	geometry.Edge
	fixed bool
}

// crossedSquares holds the edges that pass through squares of four samples, by the lower left of those.
// Plain interpolation there would blend in the far side of a wall, and draw its outline as a staircase.
type crossedSquares map[image.Point][]wallEdge

// onWall is the distance, in samples, within which one lies on an outline.
const onWall = 0.01

func squaresCrossedBy(walls []*scene.Wall, domain, g field.Grid) crossedSquares {
	squares := crossedSquares{}
	box := field.Box{Max: pt(float64(g.X.Cells()), float64(g.Y.Cells()))}
	for _, wall := range walls {
		figure := wall.Figure().Wrapped(domain).InCells(g)
		for _, edge := range figure.EdgesIn(geometry.Grown(box, onWall), onWall/4) {
			squares.add(wallEdge{edge, wall.Side == scene.Fixed}, image.Pt(g.X.Cells(), g.Y.Cells()))
		}
	}
	return squares
}

func (squares crossedSquares) add(e wallEdge, count image.Point) {
	within := func(a, b float64, n int) (lo, hi int) {
		return max(int(math.Floor(min(a, b)-onWall)), 0), min(int(math.Floor(max(a, b)+onWall)), n-1)
	}
	bottom, top := within(e.From.Y, e.To.Y, count.Y)
	for j := bottom; j <= top; j++ {
		row := field.Box{Min: pt(0, float64(j)), Max: pt(float64(count.X), float64(j+1))}
		part, _ := e.Clipped(geometry.Grown(row, onWall))
		left, right := within(part.From.X, part.To.X, count.X)
		for i := left; i <= right; i++ {
			squares[image.Pt(i, j)] = append(squares[image.Pt(i, j)], e)
		}
	}
}

// showWalls makes the shading stop at the true outlines of a scene's walls.
func (s *shading) showWalls(of scene.Scene) {
	walls := scene.All[*scene.Wall](of)
	if len(walls) > 0 && !s.blocky && s.phase == nil {
		s.crossed = squaresCrossedBy(walls, of.Domain.Grid(), s.Grid)
		s.zero = s.place()(0)
	}
}

var squareCorners = [4]image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}}

func (s *shading) indexOf(sample image.Point) int { return sample.Y%s.Y.N*s.X.N + sample.X%s.X.N }

// placeBeside interpolates within a crossed square from the corners that can be seen from a point.
// A fixed wall stands in for a corner that it hides, with its own value of zero.
func (s *shading) placeBeside(square image.Point, edges []wallEdge, at field.Point) float32 {
	var sum, total float64
	for _, offset := range squareCorners {
		sample := square.Add(offset)
		ray := pt(float64(sample.X), float64(sample.Y)).Sub(at)
		weight := (1 - math.Abs(ray.X)) * (1 - math.Abs(ray.Y))
		beyond := 1 + onWall/max(math.Abs(ray.X), math.Abs(ray.Y), onWall)
		wall, t := firstEdge(edges, geometry.Edge{From: at, To: at.Add(ray.Scale(beyond))})
		switch {
		case wall == nil:
			sum += weight * float64(s.places[s.indexOf(sample)]-s.zero)
			total += weight
		case wall.fixed:
			total += weight / max(t*beyond, 1e-6)
		}
	}
	if total == 0 {
		return s.zero
	}
	return s.zero + float32(sum/total)
}

func firstEdge(edges []wallEdge, path geometry.Edge) (first *wallEdge, along float64) {
	along = math.Inf(1)
	for k := range edges {
		t, meets := path.Meets(edges[k].Edge)
		if meets && t < along {
			first, along = &edges[k], t
		}
	}
	return first, along
}

// lattice is the pixels of a picture, or the vertices of a mesh, in the coordinates of the samples.
type lattice struct {
	first, step field.Point
	size        image.Point
}

// latticeOver returns the middles of so many parts of a box, from one of its corners to the opposite.
func (s *shading) latticeOver(from, to field.Point, size image.Point) lattice {
	step := pt((to.X-from.X)/s.X.Step/float64(size.X), (to.Y-from.Y)/s.Y.Step/float64(size.Y))
	corner := pt((from.X-s.X.Origin)/s.X.Step, (from.Y-s.Y.Origin)/s.Y.Step)
	return lattice{corner.Add(step.Scale(0.5)), step, size}
}

func (l lattice) at(i, j int) field.Point {
	return l.first.Add(pt(float64(i)*l.step.X, float64(j)*l.step.Y))
}

// within returns the points of the lattice that lie in a box.
func (l lattice) within(box field.Box) image.Rectangle {
	index := func(x, first, step float64, n int) int {
		return int(min(max(math.Ceil((x-first)/step), 0), float64(n)))
	}
	return image.Rect(
		index(box.Min.X, l.first.X, l.step.X, l.size.X), index(box.Min.Y, l.first.Y, l.step.Y, l.size.Y),
		index(box.Max.X, l.first.X, l.step.X, l.size.X), index(box.Max.Y, l.first.Y, l.step.Y, l.size.Y),
	)
}

// eachBesideWalls calls put with the place of each point of a lattice that lies in a crossed square.
func (s *shading) eachBesideWalls(l lattice, put func(i, j int, place float32)) {
	for square, edges := range s.crossed {
		corner := pt(float64(square.X), float64(square.Y))
		points := l.within(field.Box{Min: corner, Max: corner.Add(pt(1, 1))})
		for j := points.Min.Y; j < points.Max.Y; j++ {
			for i := points.Min.X; i < points.Max.X; i++ {
				put(i, j, s.placeBeside(square, edges, l.at(i, j)))
			}
		}
	}
}

// cliffTops returns, for each point of a lattice that is next to a wall where the field need not be zero,
// the step to the nearest point of its outline, in steps of the lattice.
func (s *shading) cliffTops(l lattice) map[image.Point]field.Point {
	const reach = 1.2
	steps := map[image.Point]field.Point{}
	order := func(p field.Point) []float64 { return []float64{p.Dot(p), p.X, p.Y} }
	for square, edges := range s.crossed {
		corner := pt(float64(square.X), float64(square.Y))
		points := l.within(around(corner.Add(pt(0.5, 0.5)), pt(0.5, 0.5).Add(l.step.Scale(reach))))
		for k := range points.Dx() * points.Dy() {
			point := points.Min.Add(image.Pt(k%points.Dx(), k/points.Dx()))
			at := l.at(point.X, point.Y)
			for _, e := range edges {
				step := e.Nearest(at).Sub(at)
				step = pt(step.X/l.step.X, step.Y/l.step.Y)
				best, known := steps[point]
				nearest := !known || slices.Compare(order(step), order(best)) < 0
				if nearest && !e.fixed && step.Dot(step) < reach*reach {
					steps[point] = step
				}
			}
		}
	}
	return steps
}
