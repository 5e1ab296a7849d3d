package assets_test

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// elements is a second solver, for the notes that no formula checks. It uses no grid: each short piece of the
// conductors' outlines is a line charge, and together they bring each piece to its potential.
type elements struct {
	green   func(at, source field.Point) float64 // the potential of a charge with q/ε = 1
	outer   func(field.Point) float64            // that of everything but the pieces
	pieces  []piece
	charges []float64 // q/ε
}

type piece struct {
	middle, along field.Point
	conductor     *scene.Conductor
}

func inOpenSpace(at, source field.Point) float64 {
	return -math.Log(at.Sub(source).Norm()) / (2 * math.Pi)
}

// piecesOf divides an outline. The pieces of a straight edge shorten towards its corners, where the charge gathers.
func piecesOf(c *scene.Conductor, perCurve int) (pieces []piece) {
	outline := c.Figure().Outlines(perCurve)[0]
	count := perCurve / len(outline)
	for k, corner := range outline {
		edge := outline[(k+1)%len(outline)].Sub(corner)
		at := func(k float64) field.Point {
			return corner.Add(edge.Scale((1 - math.Cos(math.Pi*k/float64(count))) / 2))
		}
		for k := 0.0; k < float64(count); k++ {
			pieces = append(pieces, piece{at(k + 0.5), at(k + 1).Sub(at(k)), c})
		}
	}
	return pieces
}

// solve finds the charges. In open space they add up to a total, and the potential at infinity is one more unknown.
func (e *elements) solve(t check.T, open bool, total float64) {
	n := len(e.pieces)
	matrix := mat.NewDense(n+1, n+1, nil)
	wanted := mat.NewVecDense(n+1, nil)
	for i, p := range e.pieces {
		for j, source := range e.pieces {
			matrix.Set(i, j, e.green(p.middle, source.middle))
		}
		// A row of wires a apart acts as a smooth sheet if their radius is a/2π.
		matrix.Set(i, i, e.green(p.middle.Add(p.along.Scale(1/(2*math.Pi))), p.middle))
		wanted.SetVec(i, p.conductor.Potential-e.outer(p.middle))
		if open {
			matrix.Set(i, n, 1)
			matrix.Set(n, i, 1)
		}
	}
	wanted.SetVec(n, total)
	if !open {
		matrix.Set(n, n, 1)
	}
	var solution mat.VecDense
	check.OK(t, solution.SolveVec(matrix, wanted))
	e.charges = solution.RawVector().Data[:n]
}

// field returns the field of the pieces alone.
func (e *elements) field(p field.Point) (sum field.Point) {
	const step = 1e-6
	for k, source := range e.pieces {
		fall := func(d field.Point) float64 {
			return e.green(p.Sub(d), source.middle) - e.green(p.Add(d), source.middle)
		}
		sum = sum.Add(pt(fall(pt(step, 0)), fall(pt(0, step))).Scale(e.charges[k] / (2 * step)))
	}
	return sum
}

// byElements solves a scene of held conductors in open space, with its charges taken as thin wires.
func (l *lab) byElements(perCurve int) *elements {
	s := l.scene
	e := &elements{green: inOpenSpace, outer: func(p field.Point) float64 {
		potential := -s.AppliedField.Dot(p)
		for _, c := range scene.All[*scene.Charge](s) {
			potential += c.Q / s.Permittivity * inOpenSpace(p, c.At)
		}
		return potential
	}}
	total := 0.0
	for _, c := range scene.All[*scene.Charge](s) {
		total -= c.Q / s.Permittivity
	}
	for _, c := range scene.All[*scene.Conductor](s) {
		e.pieces = append(e.pieces, piecesOf(c, perCurve)...)
	}
	e.solve(l, true, total)
	return e
}

// rodByElements solves the first conductor between the ground at y = 0 and the second at y = 1 m. The scene is
// symmetric, so its insulating sides repeat it every metre.
func (l *lab) rodByElements() (e *elements, uniform field.Point) {
	conductors := scene.All[*scene.Conductor](l.scene)
	uniform.Y = -conductors[1].Potential
	e = &elements{outer: func(p field.Point) float64 { return -uniform.Dot(p) }}
	e.green = func(at, source field.Point) (sum float64) {
		for image := -5.0; image <= 5; image++ { // whose potential falls as exp(−πx)
			cosh := math.Cosh(math.Pi * (at.X - source.X - image))
			fromMirror := cosh - math.Cos(math.Pi*(at.Y+source.Y))
			fromSource := cosh - math.Cos(math.Pi*(at.Y-source.Y))
			sum += math.Log(fromMirror/fromSource) / (4 * math.Pi)
		}
		return sum
	}
	e.pieces = piecesOf(conductors[0], 800)[:400] // the half above the ground
	e.solve(l, false, 0)
	return e, uniform
}
