package poisson

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/geometry"
	"fieldlab/internal/memory"
	"fieldlab/internal/varying"
	"fieldlab/sim/field"
)

// uneven is a held potential that varies over its conductor.
//
// The network knows the conductor as one electrode, at the mean over its surface. What the formula adds to that, where
// each link meets the true surface, is a battery in the link. So it changes only the load, and stays second order.
type uneven struct {
	*varying.Value
	mean            float64
	lowest, highest float64 // round the edge of the part that lies on the grid
	isWire          bool    // too thin to have more than its mean

	samples *varying.Lattice // which is kept so that the next circuit need not evaluate it
}

// unevenOf returns the potential of a conductor, or nil if that is the same all over it.
func (b *Bodies) unevenOf(conductor int) *uneven {
	if conductor >= len(b.uneven) {
		return nil
	}
	return b.uneven[conductor]
}

// surveyPotentials finds the mean and the range of each potential that varies.
func (b *Bodies) surveyPotentials() {
	b.uneven = make([]*uneven, len(b.Formulas))
	for k, v := range b.Formulas {
		if v != nil {
			b.uneven[k] = &uneven{Value: v, lowest: math.Inf(1), highest: math.Inf(-1)}
		}
	}
	for _, w := range b.Wires {
		if u := b.unevenOf(w.Conductor); u != nil {
			u.isWire = true
			u.mean = u.meanOver(w.figure.EdgesIn(b.indexBox(), b.h/100))
		}
	}
	for k, u := range b.uneven {
		if u != nil && !u.isWire {
			u.mean = b.surfaceMean(k)
			b.findRange(k)
		}
	}
}

func (u *uneven) meanOver(edges []geometry.Edge) float64 {
	var sum, length float64
	for _, e := range edges {
		sum += e.Length() * u.At(e.At(0.5))
		length += e.Length()
	}
	return sum / cmp.Or(length, 1)
}

func (b *Bodies) surfaceMean(conductor int) float64 {
	var sum, area float64
	for _, e := range b.surfaceOf(b.runsOf(conductor), b.h) {
		sum += e.Length * b.girth(e.At.X) * b.uneven[conductor].At(e.At)
		area += e.Length * b.girth(e.At.X)
	}
	return sum / cmp.Or(area, 1)
}

func (b *Bodies) findRange(conductor int) {
	u := b.uneven[conductor]
	note := func(p field.Point) {
		v := u.Unchecked(p)
		if math.Abs(v) <= varying.Largest && !b.onAxis(p) {
			u.lowest = min(u.lowest, v)
			u.highest = max(u.highest, v)
		}
	}
	for p := range u.Outline() {
		note(p)
	}
	extent := b.Conductors[conductor].Extent()
	for _, sample := range edgeSamples(field.Grid{X: unwrapped(b.Grid.X), Y: unwrapped(b.Grid.Y)}) {
		p := b.placeOfSample(sample)
		if extent.Contains(p) && b.Conductors[conductor].Contains(p) {
			note(p)
		}
	}
}

func unwrapped(a field.Axis) field.Axis {
	a.Periodic = false
	return a
}

func (b *Bodies) placeOfSample(sample int) field.Point {
	return b.Grid.At(sample%b.Grid.X.N, sample/b.Grid.X.N)
}

// inside returns what is shown within the conductor, where the formula has some value. The field does not depend on it,
// so it may have a pole or a gap there, as x/r has.
func (u *uneven) inside(value float64) float64 {
	if math.IsNaN(value) || u.lowest > u.highest {
		return u.mean
	}
	return min(max(value, u.lowest), u.highest)
}

// Excess returns how far the potential at a point on a conductor's surface lies above that of the conductor as a whole.
func (b *Bodies) Excess(conductor int, p field.Point) float64 {
	u := b.unevenOf(conductor)
	if u == nil || u.isWire {
		return 0
	}
	return u.At(p) - u.mean
}

// Swing returns how far a conductor's potential varies over it.
func (b *Bodies) Swing(conductor int) float64 {
	u := b.unevenOf(conductor)
	if u == nil {
		return 0
	}
	return max(u.highest-u.lowest, 0)
}

// Mean returns the mean over its surface of a potential that varies, or false if the conductor's does not.
func (b *Bodies) Mean(conductor int) (float64, bool) {
	u := b.unevenOf(conductor)
	if u == nil {
		return 0, false
	}
	return u.mean, true
}

// excessAt returns the [Bodies.Excess] where a contact meets its conductor.
func (b *Bodies) excessAt(c *Contact) float64 {
	if b.unevenOf(c.Conductor) == nil {
		return 0
	}
	return b.Excess(c.Conductor, b.endOf(c))
}

// endOf returns where a contact meets its conductor.
func (b *Bodies) endOf(c *Contact) field.Point {
	return b.placeOfSample(c.Sample).Add(place{axis: c.Axis}.point(c.Arm*b.h, 0))
}

// onSurface returns the potential at a point on the surface of a conductor.
func (r Reader) onSurface(conductor int, p field.Point) float64 {
	if r.unevenOf(conductor) == nil {
		return r.Potentials[conductor]
	}
	return r.Potentials[conductor] + r.Excess(conductor, p)
}

// within returns the potential at a point inside a conductor.
func (r Reader) within(conductor int, p field.Point) float64 {
	if u := r.unevenOf(conductor); u != nil {
		return u.inside(u.Unchecked(p))
	}
	return r.Potentials[conductor]
}

// batteries is what the potentials that vary add to a border.
type batteries struct {
	flux    []float64      // out of each sample and conductor, while all of those are at 0
	work    float64        // each battery's voltage times that flux through it, summed with the work of the strips
	squares float64        // of the load, in which a short arm counts as a whole link
	insides []backend.Span // the potential within the conductors
}

// newBatteries returns nil if no potential varies.
func newBatteries(b *border) (*batteries, error) {
	if len(b.uneven) == 0 {
		return nil, nil
	}
	all := &batteries{flux: make([]float64, len(b.flux))}
	add := func(from, to int, conductance, volts, counted float64) {
		all.flux[from] += conductance * volts
		all.flux[to] -= conductance * volts
		all.work += conductance * volts * volts
		all.squares += counted * counted * volts * volts
	}
	for k := range b.Contacts {
		c := &b.Contacts[k]
		add(b.conductor(c.Conductor), b.contacts[k], c.Conductance, b.excessAt(c), c.Conductance*c.Arm)
		all.work += b.stripWork(c)
	}
	for _, c := range b.Bridges {
		volts := b.Excess(c.A, c.Ends[0]) - b.Excess(c.B, c.Ends[1])
		add(b.conductor(c.A), b.conductor(c.B), c.Conductance, volts, min(c.Conductance, 1))
	}
	if b.exterior != nil {
		all.addOuter(b)
	}
	return all, all.fillInsides(b.Circuit)
}

// addOuter adds the flux into open space from the conductors that lie on the edge of the domain.
func (all *batteries) addOuter(b *border) {
	edge := b.exterior.edge()
	volts := make([]float64, len(edge))
	for k, place := range b.edge {
		if place >= len(b.samples) {
			volts[k] = b.Excess(place-len(b.samples), b.placeOfSample(edge[k]))
		}
	}
	flux := b.exterior.flux(volts, false)
	for k, place := range b.edge {
		all.flux[place] += flux[k]
	}
	all.work += floats.Dot(volts, flux)
	all.squares += floats.Dot(flux, flux)
}

func (all *batteries) fillInsides(c *Circuit) error {
	const spanBytes = 2 * 24 // here, and on its way to the device
	count := 0
	for _, inside := range c.Insides {
		if c.unevenOf(inside.Conductor) != nil {
			count += inside.Hi - inside.Lo
		}
	}
	for _, u := range c.uneven {
		if u == nil {
			continue
		}
		var err error
		u.samples, err = u.Lattice(field.Point{})
		if err != nil {
			return err
		}
	}
	if err := memory.ReserveHost(spanBytes * count); err != nil {
		return err
	}
	all.insides = make([]backend.Span, 0, count)
	for _, inside := range c.Insides {
		u := c.unevenOf(inside.Conductor)
		for i := inside.Lo; i < inside.Hi && u != nil; i++ {
			all.insides = append(all.insides, span(inside.Y, i, i+1, u.inside(u.samples.Unchecked(i, inside.Y))))
		}
	}
	return nil
}

// varies reports whether the potentials that vary take part in the solve.
func (it *iteration) varies() bool { return it.problem.Varied && it.batteries != nil }

// loadBatteries adds them to the load on the border, and returns what that adds to its squared norm.
func (it *iteration) loadBatteries() float64 {
	if !it.varies() {
		return 0
	}
	floats.Sub(it.outer, it.batteries.flux)
	return it.batteries.squares
}

// finishBatteries finds their energy, and fills in the conductors.
func (it *iteration) finishBatteries(dst backend.Array) {
	if !it.varies() {
		return
	}
	it.device.Gather(it.gathered, backend.Solution, it.border.samples)
	potentials := it.gathered
	potentials = append(potentials, it.x...)
	it.result.UnevenEnergy = (floats.Dot(potentials, it.batteries.flux) + it.batteries.work) / 2
	it.addStripEnds()
	if dst != nil {
		dst.Fill(it.batteries.insides)
	}
}
