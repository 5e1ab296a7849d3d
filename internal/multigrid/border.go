package multigrid

import (
	"cmp"
	"math"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/model"
)

// border is the part of the system that the device's network leaves out: the conductors, whose potentials may be
// unknowns too, and the space outside an open domain. It couples only a thin set of samples, so the host handles it.
//
// Its vectors hold a value for each of those samples, and then one for each conductor and for the ground.
type border struct {
	*model.Circuit
	samples  []int32
	contacts []int // the place in a vector of each contact's sample
	exterior *model.Exterior
	edge     []int     // the place in a vector of each of the exterior's samples, or of the conductor that owns it
	pin      float64   // a stiffness that ties the mean of the edge down, where no conductor holds a potential
	flux     []float64 // what apply returns

	skin          []follower // for each sample
	skinStiffness []float64  // about what it takes to raise each conductor with its skin
}

// follower is a sample that takes a share of the rise of the nearest conductor, the more the shorter its arm.
type follower struct {
	conductor int
	share     float64
}

func newBorder(c *model.Circuit, exterior *model.Exterior) *border {
	b := &border{Circuit: c, exterior: exterior, samples: make([]int32, 0, len(c.Contacts)), contacts: make([]int, 0, len(c.Contacts))}
	for _, contact := range c.Contacts {
		b.samples = append(b.samples, int32(contact.Sample))
	}
	var edge []int
	if exterior != nil {
		edge = exterior.Samples
	}
	for _, sample := range edge {
		if c.Owner(sample) < 0 {
			b.samples = append(b.samples, int32(sample))
		}
	}
	slices.Sort(b.samples)
	b.samples = slices.Compact(b.samples)
	b.flux = make([]float64, b.conductor(c.Ground+1))
	place := func(sample int) int {
		k, found := slices.BinarySearch(b.samples, int32(sample))
		if !found {
			return b.conductor(c.Owner(sample))
		}
		return k
	}
	for _, contact := range c.Contacts {
		b.contacts = append(b.contacts, place(contact.Sample))
	}
	for _, sample := range edge {
		b.edge = append(b.edge, place(sample))
	}
	b.findSkin()
	return b
}

func (b *border) findSkin() {
	b.skin, b.skinStiffness = make([]follower, len(b.samples)), make([]float64, b.Ground+1)
	for k, c := range b.Contacts {
		arm := math.Abs(c.Arm)
		b.skinStiffness[c.Conductor] += c.Conductance * arm
		if s := &b.skin[b.contacts[k]]; 1-arm > s.share {
			*s = follower{c.Conductor, 1 - arm}
		}
	}
	for _, c := range b.Bridges {
		b.skinStiffness[c.A] += c.Conductance
		b.skinStiffness[c.B] += c.Conductance
	}
}

func (b *border) conductor(k int) int { return len(b.samples) + k }

// apply returns the flux out of each sample and conductor, apart from that through the network.
// It is valid until the next call.
func (b *border) apply(u []float64) []float64 {
	flux := b.flux
	clear(flux)
	for k, c := range b.Contacts {
		sample, conductor := b.contacts[k], b.conductor(c.Conductor)
		flow := c.Conductance * (u[sample] - u[conductor])
		flux[sample], flux[conductor] = flux[sample]+flow, flux[conductor]-flow
	}
	for _, c := range b.Bridges {
		from, to := b.conductor(c.A), b.conductor(c.B)
		flow := c.Conductance * (u[from] - u[to])
		flux[from], flux[to] = flux[from]+flow, flux[to]-flow
	}
	g, mean := make([]float64, len(b.edge)), 0.0
	for k, place := range b.edge {
		g[k] = u[place]
		mean += b.exterior.Shares[k] * g[k]
	}
	if slices.ContainsFunc(g, func(v float64) bool { return v != 0 }) {
		for k, out := range b.exterior.Flux(g) {
			flux[b.edge[k]] += out + b.pin*mean*b.exterior.Shares[k]
		}
	}
	return flux
}

// outerLoad adds what reaches the edge from far away: an applied field, and the return of a net charge's flux.
func (b *border) outerLoad(load []float64, p Problem, netCharge float64) {
	potential, flux := b.exterior.Applied(p.Applied)
	mean := -netCharge * math.Log(b.exterior.Radius) / (2 * math.Pi)
	for k, share := range b.exterior.Shares {
		mean += share * potential[k]
	}
	for k, out := range b.exterior.Flux(potential) {
		load[b.edge[k]] += out - flux[k] + (b.pin*mean-netCharge)*b.exterior.Shares[k]
	}
}

// addSinks makes the preconditioner's network leak at the edge about as much as the outside takes.
// A closed network in which nothing leaks gets a weak sink there too, or it could not be inverted.
func (b *border) addSinks(isolated bool) {
	nodes := b.Nodes
	if b.exterior != nil {
		for k, sample := range b.exterior.Samples {
			at, _ := slices.BinarySearchFunc(nodes, int32(sample), func(n backend.Node, s int32) int { return cmp.Compare(n.Sample, s) })
			if b.edge[k] < len(b.samples) {
				nodes[at].Leak += float32(2 * b.exterior.Shares[k])
			}
		}
	} else if isolated {
		for k := range nodes {
			nodes[k].Leak = min(nodes[k].East, nodes[k].North) / float32(len(nodes))
		}
	}
}

// stiffness returns the total conductance of each conductor's links, which is 0 if the grid does not see it.
func (b *border) stiffness() []float64 {
	diagonal := make([]float64, b.Ground+1)
	for _, c := range b.Contacts {
		diagonal[c.Conductor] += c.Conductance
	}
	for _, c := range b.Bridges {
		diagonal[c.A] += c.Conductance
		diagonal[c.B] += c.Conductance
	}
	return diagonal
}
