package poisson

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"fieldlab/sim/field"
)

// patch is a small network round a conductor at 0 V, whose rim is held at the true field.
type patch struct {
	grid   field.Grid
	turned bool // whether its left side is an axis, and no part of the rim
	links  []patchLink
}

// patchLink joins a free sample inside the rim to another sample, or to the conductor.
type patchLink struct {
	from, to    int // the latter is −1 for the conductor
	conductance float64
	scaled      bool
}

func newPatch(local *Bodies, features []Feature) patch {
	g := local.Grid
	builder := newBuilder(local, nil)
	circuit := builder.build()
	p := patch{grid: g, turned: local.Turned}
	strides := [2]int{1, patchSide}
	cut := map[[2]int]bool{}
	add := func(from, neighbour, to int, conductance float64) {
		middle := p.at(from).Add(p.at(neighbour)).Scale(0.5)
		scaled := slices.ContainsFunc(features, func(f Feature) bool { return f.scales(middle, g.X.Step) })
		p.links = append(p.links, patchLink{from, to, conductance, scaled})
	}
	for _, c := range circuit.Contacts {
		neighbour := c.Sample + strides[c.Axis]*int(math.Copysign(1, c.Arm))
		if !p.onRim(c.Sample) {
			cut[[2]int{c.Sample, neighbour}] = true
			add(c.Sample, neighbour, -1, c.Conductance)
		}
	}
	for sample := range g.Len() {
		if p.onRim(sample) || circuit.owner(sample) != free {
			continue
		}
		neighbours := []int{sample - 1, sample + 1, sample - patchSide, sample + patchSide}
		if sample%patchSide == 0 {
			neighbours = neighbours[1:]
		}
		for _, neighbour := range neighbours {
			if !cut[[2]int{sample, neighbour}] && (p.onRim(neighbour) || neighbour > sample) {
				add(sample, neighbour, neighbour, builder.between(min(sample, neighbour), max(sample, neighbour)))
			}
		}
	}
	return p
}

// between returns the conductance of the whole link between two neighbouring samples.
func (b *builder) between(lower, upper int) float64 {
	i, j := lower%b.Grid.X.N, lower/b.Grid.X.N
	link := place{axis: 0, line: j, k: i}
	if upper != lower+1 {
		link = place{axis: 1, line: i, k: j}
	}
	along := b.axes[link.axis].along
	from, to := along.At(link.k), along.At(link.k+1)
	return b.conductance(link, from, to) * b.linkGirth(link, from, to)
}

func (p patch) onRim(sample int) bool {
	i, j := sample%patchSide, sample/patchSide
	return i == 0 && !p.turned || j == 0 || i == patchSide-1 || j == patchSide-1
}

func (p patch) at(sample int) field.Point { return p.grid.At(sample%patchSide, sample/patchSide) }

// factorFor returns the factor with which the patch takes as much power through its rim as a true field does.
// The power rises ever more slowly with the factor, so Newton's method finds it in a few steps.
func (p patch) factorFor(truth func(field.Point) float64) float64 {
	const lowest, highest = 0.1, 10
	rim := make([]float64, p.grid.Len())
	wanted := 0.0
	for _, link := range p.links {
		if link.to >= 0 && p.onRim(link.to) {
			rim[link.to] = truth(p.at(link.to))
			wanted += link.conductance * rim[link.to] * (rim[link.to] - truth(p.at(link.from)))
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
		if link.to >= 0 && p.onRim(link.to) {
			power += link.conductance * far * drop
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
		case p.onRim(link.to):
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
