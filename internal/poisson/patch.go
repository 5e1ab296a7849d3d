package poisson

import (
	"cmp"
	"math"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"fieldlab/internal/geometry"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// The grid misses the energy that crowds round a feature, which would make every reading first order in the cell size.
// So the few links round each feature are scaled, by the factor that gives a small patch of the grid the energy of
// the true field there. That restores the second order everywhere but within a few cells of the feature.

// These are in cells.
const (
	patchReach   = 5    // from the middle of a patch to its rim
	outlineReach = 9.0  // of the outline that the true field is found from
	scaledReach  = 1.25 // from a feature to the middle of a link that is scaled
)

// patchSide is the number of samples along a patch.
const patchSide = 2*patchReach + 1

// scaling is the factor for the links round a feature.
type scaling struct {
	Feature
	factor float64
}

func (f Feature) scales(middleOfLink field.Point, h float64) bool {
	return middleOfLink.Sub(f.At).Norm() < f.Size+scaledReach*h
}

// scalings returns the factor for each feature, which is 0 where the outline is too intricate.
// They are taken from an earlier circuit, unless that is nil, for each conductor that has not changed.
func (b *Bodies) scalings(earlier *Circuit) [][]scaling {
	const mostWork = 2e6 // the features of a conductor, times its corners
	features := make([][]Feature, len(b.Conductors))
	for _, f := range b.Features {
		features[f.Conductor] = append(features[f.Conductor], f)
	}
	scalings := make([][]scaling, len(b.Conductors))
	var wanted []*scaling
	for k, list := range features {
		if earlier.hasAlike(b, k, list) {
			scalings[k] = earlier.scalings[k]
			continue
		}
		corners := len(slices.Concat(b.Conductors[k].Polygons...))
		scalings[k] = make([]scaling, len(list))
		for n, f := range list {
			scalings[k][n].Feature = f
			if corners*len(list) <= mostWork {
				wanted = append(wanted, &scalings[k][n])
			}
		}
	}
	parallel.For(len(wanted), func(k int) {
		wanted[k].factor = b.calibrate(wanted[k].Feature, features[wanted[k].Conductor])
	})
	return scalings
}

// hasAlike reports whether a circuit, which may be nil, has the same conductor k as some bodies, with these features.
func (c *Circuit) hasAlike(b *Bodies, k int, features []Feature) bool {
	if c == nil || c.Grid != b.Grid || k >= len(c.scalings) || len(features) == 0 {
		return false
	}
	same := func(s scaling, f Feature) bool { return s.Feature == f }
	return slices.EqualFunc(c.scalings[k], features, same) && reflect.DeepEqual(c.Conductors[k], b.Conductors[k])
}

// calibrate returns the factor for a feature, among the others of its conductor, or 0 if the outline is too intricate.
// The conductor is taken alone, and in empty space.
func (b *Bodies) calibrate(f Feature, siblings []Feature) float64 {
	const mostPanels = 240
	near := slices.DeleteFunc(slices.Clone(siblings), func(other Feature) bool {
		return other.At.Sub(f.At).Norm() > (patchReach+1)*b.h
	})
	box := geometry.Grown(field.Box{Min: f.At, Max: f.At}, outlineReach*b.h)
	figure := b.Conductors[f.Conductor].Near(box)
	edges := figure.EdgesIn(box, 0.004*b.h)
	if len(edges) > mostPanels {
		return 0
	}
	var crowded []field.Point
	for _, other := range near {
		crowded = append(crowded, other.At)
	}
	if f.Size > 0 {
		crowded = append(crowded, slices.Concat(figure.Polygons...)...)
	}
	panels := panelsOf(edges, f.At, b.h, 0.05, crowded)
	if len(panels) > mostPanels {
		return 0
	}
	outline, ok := newChargedOutline(panels)
	if !ok {
		return 1
	}
	p := newPatch(b.patchGrid(f.At), figure, near)
	return p.factorFor(func(at field.Point) float64 { return outline.at(at.Sub(f.At).Scale(1 / b.h)) })
}

// patchGrid returns the samples round a point, as if the grid had no end.
func (b *Bodies) patchGrid(centre field.Point) field.Grid {
	axis := func(a field.Axis, x float64) field.Axis {
		first := int(math.Round((x-a.Origin)/a.Step)) - patchReach
		return field.Axis{Origin: a.At(first), Step: a.Step, N: patchSide}
	}
	return field.Grid{X: axis(b.Grid.X, centre.X), Y: axis(b.Grid.Y, centre.Y)}
}

// patch is a small network round a conductor at 0 V, whose rim is held at the true field.
type patch struct {
	grid  field.Grid
	links []patchLink
}

// patchLink joins a free sample inside the rim to another sample, or to the conductor.
type patchLink struct {
	from, to    int // the latter is −1 for the conductor
	conductance float64
	scaled      bool
}

func newPatch(g field.Grid, conductor geometry.Figure, features []Feature) patch {
	plain := &Bodies{Geometry: Geometry{Grid: g}, h: g.X.Step}
	plain.Conductors = []geometry.Figure{conductor}
	circuit := newBuilder(plain, nil).build()
	p := patch{grid: g}
	strides := [2]int{1, patchSide}
	cut := map[[2]int]bool{}
	add := func(from, neighbour, to int, conductance float64) {
		middle := p.at(from).Add(p.at(neighbour)).Scale(0.5)
		scaled := slices.ContainsFunc(features, func(f Feature) bool { return f.scales(middle, g.X.Step) })
		p.links = append(p.links, patchLink{from, to, conductance, scaled})
	}
	for _, c := range circuit.Contacts {
		neighbour := c.Sample + strides[c.Axis]*int(math.Copysign(1, c.Arm))
		if !onRim(c.Sample) {
			cut[[2]int{c.Sample, neighbour}] = true
			add(c.Sample, neighbour, -1, c.Conductance)
		}
	}
	for sample := range g.Len() {
		if onRim(sample) || circuit.owner(sample) != free {
			continue
		}
		for _, neighbour := range []int{sample - 1, sample + 1, sample - patchSide, sample + patchSide} {
			if !cut[[2]int{sample, neighbour}] && (onRim(neighbour) || neighbour > sample) {
				add(sample, neighbour, neighbour, 1)
			}
		}
	}
	return p
}

func onRim(sample int) bool {
	i, j := sample%patchSide, sample/patchSide
	return i == 0 || j == 0 || i == patchSide-1 || j == patchSide-1
}

func (p patch) at(sample int) field.Point { return p.grid.At(sample%patchSide, sample/patchSide) }

// factorFor returns the factor with which the patch takes as much power through its rim as a true field does.
// The power rises ever more slowly with the factor, so Newton's method finds it in a few steps.
func (p patch) factorFor(truth func(field.Point) float64) float64 {
	const lowest, highest = 0.1, 10
	rim := make([]float64, p.grid.Len())
	wanted := 0.0
	for _, link := range p.links {
		if link.to >= 0 && onRim(link.to) {
			rim[link.to] = truth(p.at(link.to))
			wanted += rim[link.to] * (rim[link.to] - truth(p.at(link.from)))
		}
	}
	factor := 1.0
	for range 8 {
		power, slope := p.power(rim, factor)
		if !(slope > 1e-3*power) { // the feature is shielded, and does not matter
			return factor
		}
		next := min(max(factor+(wanted-power)/slope, factor/3, lowest), highest)
		if math.Abs(next-factor) < 1e-3 {
			return next
		}
		factor = next
	}
	return factor
}

// power solves the patch, and returns the power that its rim delivers, and the derivative of that by the factor.
func (p patch) power(rim []float64, factor float64) (power, slope float64) {
	u := p.solve(rim, factor)
	for _, link := range p.links {
		far := 0.0
		if link.to >= 0 {
			far = u[link.to]
		}
		drop := far - u[link.from]
		if link.scaled {
			slope += link.conductance * drop * drop
		}
		if link.to >= 0 && onRim(link.to) {
			power += far * drop
		}
	}
	return power, slope
}

func (p patch) solve(rim []float64, factor float64) []float64 {
	n := len(rim)
	system := mat.NewSymBandDense(n, patchSide, nil)
	load := slices.Clone(rim)
	diagonal := make([]float64, n)
	for _, link := range p.links {
		conductance := link.conductance
		if link.scaled {
			conductance *= factor
		}
		diagonal[link.from] += conductance
		switch {
		case link.to < 0:
		case onRim(link.to):
			load[link.from] += conductance * rim[link.to]
		default:
			diagonal[link.to] += conductance
			system.SetSymBand(link.from, link.to, -conductance)
		}
	}
	for k, sum := range diagonal {
		system.SetSymBand(k, k, cmp.Or(sum, 1)) // the rim and the conductor keep their values
	}
	band, _ := lapack64.Pbtrf(system.RawSymBand()) // a network of positive conductances is positive definite
	lapack64.Pbtrs(band, blas64.General{Rows: n, Cols: 1, Stride: 1, Data: load})
	return load
}
