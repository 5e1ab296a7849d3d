package poisson

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// chargedOutline is a unit charge that is spread over the straight panels of a conductor so that they are at one
// potential, with the bound charge on any dielectric faces beside it. It gives the true field round a feature that is
// finer than the grid. Lengths are in cells.
type chargedOutline struct {
	panels  []geometry.Edge
	charges []float64
	level   float64 // the mean of ln(distance) over the charge, on the conductor
}

// facePanel is a piece of a dielectric face.
type facePanel struct {
	geometry.Edge
	right, left float64 // the permittivities
}

// newChargedOutline finds the charges by collocation at the middle of each panel.
func newChargedOutline(metal []geometry.Edge, faces []facePanel) (chargedOutline, bool) {
	const separation = 1e-7 // which lets two panels coincide, as the faces of a plate with no thickness do
	panels := slices.Clone(metal)
	for _, face := range faces {
		panels = append(panels, face.Edge)
	}
	n := len(panels)
	system := mat.NewDense(n+1, n+1, nil)
	for i, panel := range metal {
		for j, other := range panels {
			system.Set(i, j, meanLog(other, panel.At(0.5)))
		}
		system.Set(i, i, system.At(i, i)-separation)
		system.Set(i, n, -1)
		system.Set(n, i, 1)
	}
	// D is continuous through a face, if its own charge makes up for the flux that the others send through it.
	for k, face := range faces {
		i := len(metal) + k
		contrast := (face.right - face.left) / (face.right + face.left)
		for j, other := range panels {
			system.Set(i, j, contrast*geometry.Angle(face.From.Sub(other.At(0.5)), face.To.Sub(other.At(0.5))))
		}
		system.Set(i, i, math.Pi)
	}
	load := mat.NewVecDense(n+1, nil)
	load.SetVec(n, 1)
	var solution mat.VecDense
	if err := solution.SolveVec(system, load); err != nil {
		return chargedOutline{}, false
	}
	return chargedOutline{panels, solution.RawVector().Data[:n], solution.AtVec(n)}, true
}

// radius returns that of the round wire which looks the same from far away.
func (c chargedOutline) radius() float64 { return math.Exp(c.level) }

// at returns the harmonic function that is 0 on the panels, and ln(r/radius) far away.
func (c chargedOutline) at(p field.Point) float64 {
	sum := -c.level
	for k, panel := range c.panels {
		sum += c.charges[k] * meanLog(panel, p)
	}
	return sum
}

// meanLog returns the mean along an edge of the logarithm of the distance to p.
func meanLog(e geometry.Edge, p field.Point) float64 {
	d := e.To.Sub(e.From)
	length := math.Sqrt(d.Dot(d))
	start := e.From.Sub(p).Dot(d) / length
	end := start + length
	across := math.Abs(geometry.Cross(e.From.Sub(p), d)) / length
	term := func(s float64) float64 { return s * math.Log(s*s+across*across+math.SmallestNonzeroFloat64) / 2 }
	angle := math.Atan2(across*length, across*across+start*end)
	return (term(end)-term(start)+across*angle)/length - 1
}

// panelsOf divides edges into panels. They are no longer than
// the finest length plus a share of their distance from the nearest of some points, where the charge crowds.
func panelsOf(edges []geometry.Edge, finest float64, crowded []field.Point) []geometry.Edge {
	const growth = 0.7
	var panels []geometry.Edge
	var divide func(e geometry.Edge)
	divide = func(e geometry.Edge) {
		distance := math.Inf(1)
		for _, p := range crowded {
			distance = min(distance, geometry.SegmentDistance(p, e.From, e.To))
		}
		if e.Length() > finest+growth*distance {
			divide(geometry.Edge{From: e.From, To: e.At(0.5)})
			divide(geometry.Edge{From: e.At(0.5), To: e.To})
			return
		}
		if e.Length() > 1e-5*finest {
			panels = append(panels, e)
		}
	}
	for _, e := range edges {
		divide(e)
	}
	return panels
}

// rescale moves the origin of some panels to a centre, and measures them in a unit of length.
func rescale(panels []geometry.Edge, centre field.Point, unit float64) []geometry.Edge {
	rescaled := make([]geometry.Edge, len(panels))
	for k, e := range panels {
		rescaled[k] = geometry.Edge{From: e.From.Sub(centre).Scale(1 / unit), To: e.To.Sub(centre).Scale(1 / unit)}
	}
	return rescaled
}
