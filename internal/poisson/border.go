package poisson

import (
	"slices"
	"sort"

	"fieldlab/sim/field"
)

// exterior is all that lies outside an open domain. Its lists have an entry for each sample of the edge.
// A circuit is isolated if nothing holds a potential.
type exterior interface {
	edge() []int
	// flux returns what leaves the domain, for potentials g on the edge. It is valid until the next call.
	flux(g []float64, isolated bool) []float64
	// load returns what reaches the edge from far away.
	load(applied field.Point, netCharge float64, isolated bool) []float64
	// sinks returns conductances to infinity, which take about as much as the outside does.
	sinks() []float64
}

// border is the part of the system that the device's network leaves out: the conductors, whose potentials may be
// unknowns too, the facets of dielectrics, and the space outside an open domain. It couples only a thin set of samples,
// so the host handles it.
//
// Its vectors hold a value for each of those samples, and then one for each conductor and for the ground.
type border struct {
	*Circuit
	samples    []int32
	contacts   []int     // the place in a vector of each contact's sample
	facets     [][4]int  // and of each facet's samples
	exterior   exterior  // or nil
	edge       []int     // the place in a vector of each of the exterior's samples, or of the conductor that owns it
	sinks      []float64 // of the exterior
	stiffening []float64 // what stiffenRim has added to the link from each of them to the next
	onEdge     []float64 // room for the potential at each of its samples
	isolated   bool      // whether nothing holds a potential
	flux       []float64 // what apply returns
}

func newBorder(c *Circuit, exterior exterior) *border {
	var edge []int
	if exterior != nil {
		edge = exterior.edge()
	}
	b := &border{Circuit: c, exterior: exterior, samples: coupledSamples(c, edge)}
	b.flux = make([]float64, b.conductor(c.Ground+1))
	b.contacts = make([]int, len(c.Contacts))
	next := 0
	for k, contact := range c.Contacts { // which are in order too
		next += slices.Index(b.samples[next:], int32(contact.Sample))
		b.contacts[k] = next
	}
	near := 0
	placeOf := func(sample int) int { // or that of the conductor that owns it
		near = searchNear(len(b.samples), near, func(k int) bool { return int(b.samples[k]) >= sample })
		if near < len(b.samples) && int(b.samples[near]) == sample {
			return near
		}
		return b.conductor(b.owner(sample))
	}
	b.facets = make([][4]int, len(c.Facets))
	for k, facet := range c.Facets {
		for corner, sample := range facet.Samples {
			b.facets[k][corner] = placeOf(int(sample))
		}
	}
	b.edge = make([]int, len(edge))
	b.stiffening = make([]float64, len(edge))
	b.onEdge = make([]float64, len(edge))
	for k, sample := range edge {
		b.edge[k] = placeOf(sample)
	}
	return b
}

// searchNear is [sort.Search] for an answer that lies near a guess.
func searchNear(n, guess int, reached func(int) bool) int {
	lo, hi := guess, guess
	for step := 1; lo > 0 && reached(lo-1); step *= 2 {
		hi = lo - 1
		lo = max(lo-step, 0)
	}
	for step := 1; hi < n && !reached(hi); step *= 2 {
		lo = hi + 1
		hi = min(hi+step, n)
	}
	return lo + sort.Search(hi-lo, func(k int) bool { return reached(lo + k) })
}

// coupledSamples returns, in order, the free samples that have a contact or a facet, or lie on an open edge.
func coupledSamples(c *Circuit, edge []int) []int32 {
	samples := make([]int32, 0, len(c.Contacts)+len(edge))
	for _, contact := range c.Contacts {
		samples = append(samples, int32(contact.Sample))
	}
	add := func(sample int) {
		if c.owner(sample) == free {
			samples = append(samples, int32(sample))
		}
	}
	for _, facet := range c.Facets {
		for _, sample := range facet.Samples {
			add(int(sample))
		}
	}
	for _, sample := range edge {
		add(sample)
	}
	return slices.Compact(sortedByRow(samples, c.Grid))
}

// sortedByRow puts samples in order by counting those of each row, since a row has few.
func sortedByRow(samples []int32, g field.Grid) []int32 {
	nx := int32(g.X.N)
	starts := make([]int, g.Y.N+1)
	for _, sample := range samples {
		starts[sample/nx+1]++
	}
	for j := range g.Y.N {
		starts[j+1] += starts[j]
	}
	sorted := make([]int32, len(samples))
	next := slices.Clone(starts)
	for _, sample := range samples {
		sorted[next[sample/nx]] = sample
		next[sample/nx]++
	}
	for j := range g.Y.N {
		slices.Sort(sorted[starts[j]:starts[j+1]])
	}
	return sorted
}

// conductor returns the place of conductor k in a vector.
func (b *border) conductor(k int) int { return len(b.samples) + k }

// apply returns the flux out of each sample and conductor, apart from that through the network.
// It is valid until the next call.
func (b *border) apply(u []float64) []float64 {
	flux := b.flux
	clear(flux)
	link := func(from, to int, conductance float64) {
		flow := conductance * (u[from] - u[to])
		flux[from] += flow
		flux[to] -= flow
	}
	for k, c := range b.Contacts {
		link(b.contacts[k], b.conductor(c.Conductor), c.Conductance)
	}
	for _, c := range b.Bridges {
		link(b.conductor(c.A), b.conductor(c.B), c.Conductance)
	}
	b.addFacetFlux(flux, u)
	b.addOuterFlux(flux, u)
	return flux
}

func (b *border) addFacetFlux(flux, u []float64) {
	for k, places := range b.facets {
		facet := &b.Facets[k]
		slope := 0.0
		for corner, place := range places {
			slope += facet.Weights[corner] * (u[place] - u[places[0]])
		}
		for corner, place := range places {
			flux[place] += facet.Stiffness * slope * facet.Weights[corner]
		}
	}
}

func (b *border) addOuterFlux(flux, u []float64) {
	g := b.onEdge
	for k, place := range b.edge {
		g[k] = u[place]
	}
	if !slices.ContainsFunc(g, func(v float64) bool { return v != 0 }) {
		return
	}
	last := len(g) - 1
	arriving := b.stiffening[last] * (g[last] - g[0])
	for k, out := range b.exterior.flux(g, b.isolated) {
		next := k + 1
		if k == last {
			next = 0
		}
		leaving := b.stiffening[k] * (g[k] - g[next])
		flux[b.edge[k]] += out - (leaving - arriving)
		arriving = leaving
	}
}

// addSinks makes the preconditioner's network leak at the edge about as much as the outside takes.
// A closed network in which nothing leaks gets a weak sink there too, or it could not be inverted.
func (b *border) addSinks(isolated bool) {
	nodes := b.Nodes
	if b.exterior != nil {
		b.sinks = b.exterior.sinks()
		at := 0
		for k, sample := range b.exterior.edge() {
			at = searchNear(len(nodes), at, func(n int) bool { return int(nodes[n].Sample) >= sample })
			if b.edge[k] < len(b.samples) {
				nodes[at].Leak += float32(b.sinks[k])
			}
		}
	} else if isolated {
		for k := range nodes {
			nodes[k].Leak = min(nodes[k].East, nodes[k].North) / float32(len(nodes))
		}
	}
}

// stiffenRim strengthens the network's links along the edge of an open plane. The border takes that back.
//
// The outside resists a ripple on the edge about as much as the inside does, whatever its length. Each level of the
// preconditioner deals with ripples a few of its own cells long, for which one more link does the same.
// That saves a quarter of the iterations.
func (b *border) stiffenRim() {
	if !b.Open || b.Turned {
		return
	}
	b.Rim = 1
	at := 0
	for k, from := range b.edge {
		to := b.edge[(k+1)%len(b.edge)]
		lower, upper := min(from, to), max(from, to)
		if upper >= len(b.samples) {
			continue
		}
		at = searchNear(len(b.Nodes), at, func(n int) bool { return b.Nodes[n].Sample >= b.samples[lower] })
		link := &b.Nodes[at].North
		if b.samples[upper] == b.samples[lower]+1 {
			link = &b.Nodes[at].East
		}
		before := *link
		if before > 0 {
			*link += b.Rim
			b.stiffening[k] = float64(*link) - float64(before)
		}
	}
}

// leaks lists where the preconditioner's network leaks to. The outside counts as ground.
func (b *border) leaks() (leaks []leak) {
	for _, c := range b.Contacts {
		leaks = append(leaks, leak{c.Sample, c.Conductor, c.Conductance})
	}
	for k, place := range b.edge {
		if place < len(b.samples) {
			leaks = append(leaks, leak{int(b.samples[place]), b.Ground, b.sinks[k]})
		}
	}
	return leaks
}
