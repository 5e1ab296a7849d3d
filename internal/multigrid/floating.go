package multigrid

import (
	"cmp"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/model"
)

const (
	// liftGroups is how many cycles are spent on S. Conductors that share one are taken not to affect each other.
	liftGroups = 3
	// leastCapacitance stands in for that of a conductor with nothing to push against, in a closed box.
	leastCapacitance = 0.25
	// overLift makes up for the neighbours that rise too. From 1 to 4, the count of iterations changes little.
	overLift = 2
)

// lift is the floating conductors' part of the preconditioner.
//
// A conductor that rose alone would be held back by all its links, ever more on finer grids. So it rises with the
// field around it. That motion, V·c, is the upward half of a V-cycle in which every level is fed through its leaks
// from conductors at the potentials c. The downward half gives the transpose, and the preconditioner gains V·S⁻¹·Vᵀ,
// where S is the diagonal of VᵀAV: the conductors' capacitances, which do not depend on the grid.
type lift struct {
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

// newLift follows the leaks of the finest level down through the others.
func newLift(device backend.Multigrid, levels []backend.Level, leaks []leak) *lift {
	l := &lift{device: device}
	for k, level := range levels {
		if k > 0 {
			for n, c := range leaks {
				leaks[n].sample = c.sample/levels[k-1].NX/2*level.NX + c.sample%levels[k-1].NX/2
			}
		}
		leaks = l.addLevel(level, leaks)
	}
	l.values = make([]float64, len(l.samples))
	return l
}

// addLevel shares out a level's leaks in the proportions of a list. It returns them, one for each sample and conductor.
func (l *lift) addLevel(level backend.Level, parts []leak) (leaks []leak) {
	slices.SortFunc(parts, func(a, b leak) int { return cmp.Or(a.sample-b.sample, a.conductor-b.conductor) })
	var samples []int32
	var sums []float64
	for k, c := range parts {
		if k == 0 || c.sample != parts[k-1].sample {
			samples, sums = append(samples, int32(level.Start+c.sample)), append(sums, 0)
		}
		if k == 0 || c.sample != parts[k-1].sample || c.conductor != parts[k-1].conductor {
			leaks = append(leaks, leak{c.sample, c.conductor, 0})
		}
		leaks[len(leaks)-1].conductance += c.conductance
		sums[len(sums)-1] += c.conductance
	}
	totals := make([]float64, len(samples))
	l.device.Gather(totals, backend.Leak, samples)
	place := 0
	for k, c := range leaks {
		if k > 0 && c.sample != leaks[k-1].sample {
			place++
		}
		leaks[k].conductance *= totals[place] / sums[place]
		l.leaks = append(l.leaks, leak{len(l.samples) + place, c.conductor, leaks[k].conductance})
	}
	l.samples = append(l.samples, samples...)
	return leaks
}

// collect sets loads to Vᵀ·residual, after a descent. It is given the conductors' own part of the residual.
func (l *lift) collect(loads, own []float64) {
	copy(loads, own)
	l.device.Gather(l.values, backend.Smoothed, l.samples)
	for _, c := range l.leaks {
		loads[c.conductor] += c.conductance * l.values[c.sample]
	}
}

// feed makes the next ascent add V·rises to z.
func (l *lift) feed(rises []float64) {
	clear(l.values)
	for _, c := range l.leaks {
		l.values[c.sample] += c.conductance * rises[c.conductor]
	}
	l.device.Add(backend.Source, l.samples, l.values)
}

// prepareLift measures S, unless it is known for these floating conductors. It spoils all vectors but the solution.
func (it *iteration) prepareLift() {
	if !slices.Contains(it.floating, true) || it.lift != nil && slices.Equal(it.lift.floating, it.floating) {
		return
	}
	n := len(it.floating)
	levels, _ := backend.Levels(it.grid.X.N, it.grid.Y.N)
	it.lift = newLift(it.device, levels, it.border.leaks())
	it.lift.floating, it.lift.compliance = it.floating, make([]float64, n)
	var groups [liftGroups][]int
	for k, floating := range it.floating {
		if floating {
			groups[k%liftGroups] = append(groups[k%liftGroups], k)
		}
	}
	least := slices.Repeat([]float64{leastCapacitance}, n)
	for _, c := range it.border.Bridges {
		least[c.A], least[c.B] = least[c.A]+c.Conductance, least[c.B]+c.Conductance
	}
	it.device.Load(nil, model.Weights(it.grid), 0)
	it.device.Advance(0)
	for _, group := range groups {
		if len(group) > 0 {
			charges := it.raise(group)
			for _, k := range group {
				it.lift.compliance[k] = overLift / max(charges[k], least[k])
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
	it.lift.feed(it.p)
	it.device.Ascend()
	it.device.Turn(0)
	it.multiply()
	it.device.Advance(-1)
	it.device.Descend()
	charges := make([]float64, len(it.floating))
	it.lift.collect(charges, it.q)
	it.device.Advance(1)
	return charges
}
