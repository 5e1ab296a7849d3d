package poisson

import (
	"cmp"
	"context"
	"math"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/sim/field"
)

// measuredGroups is how many cycles are spent on S at most. The conductors that share one lie far apart.
const measuredGroups = 12

// floaters is the floating conductors' part of the preconditioner.
//
// A conductor that rose alone would be held back by all its links, ever more on finer grids. So it rises with the
// field around it. That motion, V·c, is the upward half of a V-cycle in which every level is fed through its leaks
// from conductors at the potentials c. The downward half gives the transpose, and the preconditioner gains
// V·S⁻¹·Vᵀ, where S is about VᵀAV: the conductors' capacitances, which do not depend on the grid.
type floaters struct {
	device  backend.Multigrid
	samples []int32 // of all levels, that leak to a conductor
	leaks   []leak
	values  []float64 // for each of those samples

	floating  []bool
	stiffness *capacitors // S
}

// leak is the part of a sample's leak that goes to one conductor.
type leak struct {
	sample, conductor int
	conductance       float64
}

// newFloaters follows the leaks of the finest level down through the others.
func newFloaters(device backend.Multigrid, levels []backend.Level, leaks []leak) *floaters {
	f := &floaters{device: device}
	for k, level := range levels {
		if k > 0 {
			for n, c := range leaks {
				leaks[n].sample = c.sample/levels[k-1].NX/2*level.NX + c.sample%levels[k-1].NX/2
			}
		}
		leaks = f.addLevel(level, leaks)
	}
	f.values = make([]float64, len(f.samples))
	return f
}

// addLevel shares out a level's leaks in the proportions of a list. It returns them, one for each sample and conductor.
func (f *floaters) addLevel(level backend.Level, parts []leak) (leaks []leak) {
	slices.SortFunc(parts, func(a, b leak) int { return cmp.Or(a.sample-b.sample, a.conductor-b.conductor) })
	var samples []int32
	var sums []float64
	for k, c := range parts {
		if k == 0 || c.sample != parts[k-1].sample {
			samples = append(samples, int32(level.Start+c.sample))
			sums = append(sums, 0)
		}
		if k == 0 || c.sample != parts[k-1].sample || c.conductor != parts[k-1].conductor {
			leaks = append(leaks, leak{c.sample, c.conductor, 0})
		}
		leaks[len(leaks)-1].conductance += c.conductance
		sums[len(sums)-1] += c.conductance
	}
	totals := make([]float64, len(samples))
	f.device.Gather(totals, backend.Leak, samples)
	place := 0
	for k, c := range leaks {
		if k > 0 && c.sample != leaks[k-1].sample {
			place++
		}
		leaks[k].conductance *= totals[place] / sums[place]
		f.leaks = append(f.leaks, leak{len(f.samples) + place, c.conductor, leaks[k].conductance})
	}
	f.samples = append(f.samples, samples...)
	return leaks
}

// collect sets loads to Vᵀ·residual, after a descent. It is given the conductors' own part of the residual.
func (f *floaters) collect(loads, own []float64) {
	copy(loads, own)
	f.device.Gather(f.values, backend.Smoothed, f.samples)
	for _, c := range f.leaks {
		loads[c.conductor] += c.conductance * f.values[c.sample]
	}
}

// feed makes the next ascent add V·rises to z.
func (f *floaters) feed(rises []float64) {
	clear(f.values)
	for _, c := range f.leaks {
		f.values[c.sample] += c.conductance * rises[c.conductor]
	}
	f.device.Add(backend.Source, f.samples, f.values)
}

// prepareFloaters measures S, unless it is known for these floating conductors.
// It spoils all vectors but the solution.
func (it *iteration) prepareFloaters(ctx context.Context) error {
	known := it.floaters != nil && slices.Equal(it.floaters.floating, it.floating)
	if known || !slices.Contains(it.floating, true) {
		return nil
	}
	levels, _ := backend.Levels(it.grid.X.N, it.grid.Y.N)
	it.floaters = newFloaters(it.device, levels, it.border.leaks())
	stiffness := newCapacitors(it.floating, it.border.Bridges)
	places := it.border.conductorPlaces()
	it.device.Load(nil, it.weights, 0)
	it.device.Advance(0)
	for _, group := range spreadGroups(it.floating, places) {
		if err := ctx.Err(); err != nil {
			return err
		}
		stiffness.learn(group, it.raise(group), places)
	}
	stiffness.settle()
	it.floaters.stiffness = stiffness
	it.floaters.floating = it.floating
	return nil
}

// conductorPlaces returns the middle of the contacts of each conductor, in cells.
func (b *border) conductorPlaces() []field.Point {
	places := make([]field.Point, b.Ground+1)
	counts := make([]float64, len(places))
	for _, c := range b.Contacts {
		at := field.Point{X: float64(c.Sample % b.Grid.X.N), Y: float64(c.Sample / b.Grid.X.N)}
		counts[c.Conductor]++
		places[c.Conductor] = places[c.Conductor].Add(at.Sub(places[c.Conductor]).Scale(1 / counts[c.Conductor]))
	}
	return places
}

// spreadGroups deals the floating conductors out: each joins the group whose nearest member is furthest from it.
func spreadGroups(floating []bool, places []field.Point) [][]int {
	var groups [][]int
	for k := range floating {
		if !floating[k] {
			continue
		}
		if len(groups) < measuredGroups {
			groups = append(groups, []int{k})
			continue
		}
		best, furthest := 0, -1.0
		for g, group := range groups {
			_, squared := nearestOf(group, places, places[k])
			if squared > furthest {
				best = g
				furthest = squared
			}
		}
		groups[best] = append(groups[best], k)
	}
	return groups
}

// nearestOf returns the member of a group that is nearest to a point, and the square of its distance.
func nearestOf(group []int, places []field.Point, p field.Point) (nearest int, squared float64) {
	squared = math.Inf(1)
	for _, k := range group {
		d := places[k].Sub(p)
		if d.Dot(d) < squared {
			nearest = k
			squared = d.Dot(d)
		}
	}
	return nearest, squared
}

// raise returns VᵀAV·c, where c is 1 for some conductors. The residual must be zero, and is left so.
func (it *iteration) raise(conductors []int) []float64 {
	it.p = make([]float64, len(it.floating))
	for _, k := range conductors {
		it.p[k] = 1
	}
	it.device.Descend()
	it.floaters.feed(it.p)
	it.device.Ascend()
	it.device.Turn(0)
	it.multiply()
	it.device.Advance(-1)
	it.device.Descend()
	charges := make([]float64, len(it.floating))
	it.floaters.collect(charges, it.q)
	it.device.Advance(1)
	return charges
}
