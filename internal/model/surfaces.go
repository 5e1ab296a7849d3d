package model

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"fieldlab/internal/frame"
	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// fitRadius is how far, in samples, the fit at a wall reaches.
const fitRadius = 2.6

// Interpolator returns what reads the membrane's fields near its walls, or nil if it has none.
func (t *Terrain) Interpolator() frame.Interpolator {
	if !t.has(fixedWall, freeWall, absorbingWall) {
		return nil
	}
	return t
}

// Near implements [frame.Interpolator]. Within a wall the field is 0. Beside one, it is a quadratic that is fitted
// to the samples which can be seen from the point, and to the wall's own condition. No sample in a wall is used.
func (t *Terrain) Near(g field.Grid, p field.Point) (frame.Blend, bool) { return t.blend(g, p, 0) }

// blend is Near, but with a margin of samples round the point's square that must also be clear of walls.
func (t *Terrain) blend(g field.Grid, p field.Point, margin float64) (frame.Blend, bool) {
	f := fit{Terrain: t, grid: g, spacing: g.X.Step / t.membrane.Grid.X.Step}
	f.at = t.wrapped(t.membrane.inCells(p))
	f.origin = t.membrane.inCells(g.At(0, 0))
	square := geometry.Grown(f.square(), margin*f.spacing+2*onOutline)
	wider := t.pile.Around(around(f.at, (fitRadius+1)*f.spacing))
	f.patch.Narrow(wider, square)
	if !t.wallsIn(&f.patch, fixedWall, freeWall, absorbingWall) {
		return frame.Blend{}, !t.isOpen(f.patch.At(f.at))
	}
	f.patch.Narrow(wider, around(f.at, (fitRadius+1)*f.spacing))
	switch t.wallAt(&f.patch, f.at) {
	case noWall:
		if margin == 0 && square.Size().Norm() < 8*onOutline { // on a sample
			return frame.Blend{}, false
		}
		return f.seenFrom(f.at), true
	case fixedWall:
		return frame.Blend{}, true
	}
	return f.onOutline(), true
}

// wrapped returns the periodic image of a place that lies in the domain.
func (t *Terrain) wrapped(at field.Point) field.Point {
	wrap := func(a field.Axis, x float64) float64 {
		if !a.Periodic {
			return x
		}
		return x - float64(a.N)*math.Floor(x/float64(a.N))
	}
	return field.Point{X: wrap(t.membrane.Grid.X, at.X), Y: wrap(t.membrane.Grid.Y, at.Y)}
}

// fit is the reading of a grid at one place.
type fit struct {
	*Terrain
	grid    field.Grid
	origin  field.Point // the place of its first sample
	spacing float64     // of its samples, in cells
	at      field.Point
	patch   geometry.Patch
}

// square returns the box of the samples that bilinear interpolation would use.
func (f *fit) square() field.Box {
	among := f.at.Sub(f.origin).Scale(1 / f.spacing)
	lo := field.Point{X: math.Floor(among.X + geometry.Slack), Y: math.Floor(among.Y + geometry.Slack)}
	hi := field.Point{X: math.Ceil(among.X - geometry.Slack), Y: math.Ceil(among.Y - geometry.Slack)}
	return field.Box{Min: f.origin.Add(lo.Scale(f.spacing)), Max: f.origin.Add(hi.Scale(f.spacing))}
}

// firstWall returns the first wall on a path, and how far along that lies.
func (f *fit) firstWall(path geometry.Edge) (wall, float64) {
	var room [8]geometry.Stretch
	for _, s := range f.patch.AppendStretches(room[:0], path) {
		if !f.isOpen(s.Layer) {
			return f.filling(s.Layer).wall, s.Lo
		}
	}
	return noWall, 1
}

func (f *fit) sees(from, to field.Point) bool {
	met, _ := f.firstWall(geometry.Edge{From: from, To: to})
	return met == noWall
}

// onOutline returns the limit from outside or, on a wall without width, the mean of the limits from each side.
func (f *fit) onOutline() frame.Blend {
	var eyes []field.Point
	for k := range 8 {
		sin, cos := math.Sincos((float64(k) + 0.5) * math.Pi / 4)
		eye := f.at.Add(field.Point{X: cos, Y: sin}.Scale(8 * onOutline))
		known := slices.ContainsFunc(eyes, func(other field.Point) bool { return f.sees(other, eye) })
		if !known && f.wallAt(&f.patch, eye) == noWall {
			eyes = append(eyes, eye)
		}
	}
	var mean frame.Blend
	for _, eye := range eyes {
		side := f.seenFrom(eye)
		mean.Samples = append(mean.Samples, side.Samples...)
		for _, weight := range side.Weights {
			mean.Weights = append(mean.Weights, weight/float64(len(eyes)))
		}
	}
	return mean
}

// terms are those of a quadratic: 1, x, y, x², xy and y².
type terms [6]float64

func termsAt(d field.Point) terms { return terms{1, d.X, d.Y, d.X * d.X, d.X * d.Y, d.Y * d.Y} }

// slopesAt returns the derivatives of the terms along a direction.
func slopesAt(d, along field.Point) terms {
	return terms{0, along.X, along.Y, 2 * d.X * along.X, d.X*along.Y + d.Y*along.X, 2 * d.Y * along.Y}
}

// nearness is the weight of an equation at some offset, in samples, from the place that is read.
func nearness(d field.Point) float64 {
	fade := max(0, 1-d.Dot(d)/(fitRadius*fitRadius))
	return fade * fade / (0.1 + d.Dot(d))
}

// normalEquations is the matrix of a fit by least squares.
type normalEquations [6 * 6]float64

func (n *normalEquations) add(row terms, weight float64) {
	for i, a := range row {
		for j, b := range row {
			n[6*i+j] += weight * a * b
		}
	}
}

// firstOfInverse returns the first column of the inverse. Terms that the samples leave open are kept small.
func (n *normalEquations) firstOfInverse() (column terms, ok bool) {
	for k, caution := range (terms{0, 1e-6, 1e-6, 1e-3, 1e-3, 1e-3}) {
		n[7*k] += caution
	}
	var factors mat.Cholesky
	if ok := factors.Factorize(mat.NewSymDense(6, n[:])); !ok {
		return column, false
	}
	err := factors.SolveVecTo(mat.NewVecDense(6, column[:]), mat.NewVecDense(6, []float64{1, 0, 0, 0, 0, 0}))
	return column, err == nil
}

// seenFrom fits the samples that can be seen from a point outside the walls.
func (f *fit) seenFrom(eye field.Point) frame.Blend {
	var blend frame.Blend
	var offsets []field.Point
	var equations normalEquations
	among := f.at.Sub(f.origin).Scale(1 / f.spacing)
	for j := math.Ceil(among.Y - fitRadius); j <= among.Y+fitRadius; j++ {
		for i := math.Ceil(among.X - fitRadius); i <= among.X+fitRadius; i++ {
			d := field.Point{X: i, Y: j}.Sub(among)
			sample, exists := sampleOf(f.grid, int(i), int(j))
			if !exists || nearness(d) == 0 {
				continue
			}
			place := f.at.Add(d.Scale(f.spacing))
			if f.sees(eye, place) && f.wallAt(&f.patch, place) == noWall {
				blend.Samples = append(blend.Samples, sample)
				offsets = append(offsets, d)
				equations.add(termsAt(d), nearness(d))
			}
		}
	}
	f.addWalls(&equations, eye)
	column, ok := equations.firstOfInverse()
	if !ok {
		return frame.Blend{}
	}
	for _, d := range offsets {
		weight := 0.0
		for k, term := range termsAt(d) {
			weight += column[k] * term
		}
		blend.Weights = append(blend.Weights, nearness(d)*weight)
	}
	return blend
}

func sampleOf(g field.Grid, i, j int) (int, bool) {
	if g.X.Periodic {
		i = (i + g.X.N) % g.X.N
	}
	if g.Y.Periodic {
		j = (j + g.Y.N) % g.Y.N
	}
	return j*g.X.N + i, i >= 0 && i < g.X.N && j >= 0 && j < g.Y.N
}

// addWalls adds what holds on the outlines that can be seen: u = 0 on a fixed wall, and no slope into a free one.
func (f *fit) addWalls(equations *normalEquations, eye field.Point) {
	const trust = 4 // a length of wall against a sample
	for _, border := range f.patch.Borders {
		kind := f.filling(f.patch.LayerOf(border)).wall
		edge, near := border.Clipped(around(f.at, 1.5*f.spacing))
		if !near || edge.Length() < hairline || kind != fixedWall && kind != freeWall {
			continue
		}
		tangent := edge.Tangent()
		normal := field.Point{X: -tangent.Y, Y: tangent.X}
		length := edge.Length() / f.spacing
		count := math.Ceil(4 * length)
		for k := range int(count) {
			point := edge.At((float64(k) + 0.5) / count)
			if !f.endsSight(eye, point) {
				continue
			}
			d := point.Sub(f.at).Scale(1 / f.spacing)
			row := termsAt(d)
			if kind == freeWall {
				row = slopesAt(d, normal)
			}
			equations.add(row, trust*nearness(d)*length/count)
		}
	}
}

// endsSight reports whether the first wall that is seen in the direction of a point lies at that point.
func (f *fit) endsSight(eye, point field.Point) bool {
	distance := point.Sub(eye).Norm()
	reach := distance + onOutline
	met, t := f.firstWall(geometry.Edge{From: eye, To: eye.Add(point.Sub(eye).Scale(reach / distance))})
	return met != noWall && math.Abs(t*reach-distance) < grazing
}

// wallCrossings returns the shares of a short path at which it enters or leaves a wall.
func (t *Terrain) wallCrossings(from, to field.Point) []float64 {
	path := geometry.Edge{From: t.membrane.inCells(from), To: t.membrane.inCells(to)}
	shift := t.wrapped(path.At(0.5)).Sub(path.At(0.5))
	path = geometry.Edge{From: path.From.Add(shift), To: path.To.Add(shift)}
	box := around(path.At(0.5), path.Length())
	patch := t.pile.Around(box)
	if !patch.Touches(box) {
		return nil
	}
	var crossings []float64
	stretches := patch.AppendStretches(nil, path)
	for k := 1; k < len(stretches); k++ {
		if t.isOpen(stretches[k].Layer) != t.isOpen(stretches[k-1].Layer) {
			crossings = append(crossings, stretches[k].Lo)
		}
	}
	return crossings
}

// courantAt returns c·dt/h at a point. Where media meet, it takes the mean of their impedances.
func (t *Terrain) courantAt(p field.Point) float64 {
	at := t.wrapped(t.membrane.inCells(p))
	patch := t.pile.Around(around(at, 1))
	var slowness, count float64
	for _, aside := range [4]field.Point{{X: 1, Y: 2}, {X: -2, Y: 1}, {X: -1, Y: -2}, {X: 2, Y: -1}} {
		f := t.filling(patch.At(at.Add(aside.Scale(2 * onOutline))))
		if f.wall == noWall {
			slowness += math.Sqrt(t.membrane.substanceOf(f, at).density)
			count++
		}
	}
	if count == 0 {
		return t.membrane.Scene.Courant
	}
	return t.membrane.Scene.Courant * count / slowness
}
