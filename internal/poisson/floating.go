package poisson

import (
	"cmp"
	"slices"

	"fieldlab/internal/backend"
)

const (
	// measuredGroups is how many cycles are spent on S. Conductors that share one are taken not to affect each other.
	measuredGroups = 3
	// leastCapacitance stands in for that of a conductor with nothing to push against, in a closed box.
	leastCapacitance = 0.25
	// overRise makes up for the neighbours that rise too. From 1 to 4, the count of iterations changes little.
	overRise = 2
)

// floaters is the floating conductors' part of the preconditioner.
//
// A conductor that rose alone would be held back by all its links, ever more on finer grids. So it rises with the
// field around it. That motion, V·c, is the upward half of a V-cycle in which every level is fed through its leaks
// from conductors at the potentials c. The downward half gives the transpose, and the preconditioner gains
// V·S⁻¹·Vᵀ, where S is the diagonal of VᵀAV: the conductors' capacitances, which do not depend on the grid.
type floaters struct {
	device  backend.Multigrid
	samples []int32 // of all levels, that leak to a conductor
	leaks   []leak
	values  []float64 // for each of those samples

	floating   []bool
	compliance []float64 // S⁻¹, or 0 for a conductor that is held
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

// prepareFloaters measures S, unless it is known for these floating conductors. It spoils all vectors but the solution.
func (it *iteration) prepareFloaters() {
	if !slices.Contains(it.floating, true) || it.floaters != nil && slices.Equal(it.floaters.floating, it.floating) {
		return
	}
	n := len(it.floating)
	levels, _ := backend.Levels(it.grid.X.N, it.grid.Y.N)
	it.floaters = newFloaters(it.device, levels, it.border.leaks())
	it.floaters.floating = it.floating
	it.floaters.compliance = make([]float64, n)
	var groups [measuredGroups][]int
	for k, floating := range it.floating {
		if floating {
			groups[k%measuredGroups] = append(groups[k%measuredGroups], k)
		}
	}
	least := slices.Repeat([]float64{leastCapacitance}, n)
	for _, c := range it.border.Bridges {
		least[c.A] += c.Conductance
		least[c.B] += c.Conductance
	}
	it.device.Load(nil, Weights(it.grid), 0)
	it.device.Advance(0)
	for _, group := range groups {
		if len(group) > 0 {
			charges := it.raise(group)
			for _, k := range group {
				it.floaters.compliance[k] = overRise / max(charges[k], least[k])
			}
		}
	}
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
