package poisson

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/sim/field"
)

// capacitors is a network between the floating conductors, and from each to all that is held.
// It is the matrix S of [floaters], and is positive definite however roughly it has been measured.
type capacitors struct {
	floating []bool
	toHeld   []float64
	bridges  []capacitor // which are known exactly
	measured []capacitor
}

type capacitor struct {
	a, b        int
	capacitance float64
}

func newCapacitors(floating []bool, bridges []Bridge) *capacitors {
	c := &capacitors{floating: floating, toHeld: make([]float64, len(floating))}
	for _, bridge := range bridges {
		if floating[bridge.A] && floating[bridge.B] {
			c.bridges = append(c.bridges, capacitor{bridge.A, bridge.B, bridge.Conductance})
		}
	}
	return c
}

// learn takes the charges that appear when a group is raised by 1 V. What appears on another conductor is put down to
// the nearest of the group. Each pair is met from both ends, and so gets half each time.
func (c *capacitors) learn(group []int, charges []float64, places []field.Point) {
	raised := make([]float64, len(charges))
	for _, k := range group {
		raised[k] = 1
	}
	throughBridges := make([]float64, len(charges))
	addFlows(throughBridges, raised, c.bridges)
	for k, floating := range c.floating {
		if !floating {
			continue
		}
		charge := charges[k] - throughBridges[k]
		c.toHeld[k] += charge
		if raised[k] == 0 && charge < 0 {
			nearest, _ := nearestOf(group, places, places[k])
			c.measured = append(c.measured, capacitor{k, nearest, -charge / 2})
		}
	}
}

// settle gives every conductor something to push against, even in a closed box.
func (c *capacitors) settle() {
	const leastInAll = 0.25
	for k, capacitance := range c.toHeld {
		c.toHeld[k] = max(capacitance, leastInAll/float64(len(c.toHeld)))
	}
	c.measured = slices.Concat(c.bridges, c.measured)
}

func addFlows(charges, potentials []float64, list []capacitor) {
	for _, c := range list {
		flow := c.capacitance * (potentials[c.a] - potentials[c.b])
		charges[c.a] += flow
		charges[c.b] -= flow
	}
}

// solve replaces charges by the potentials that they cause, by conjugate gradients. Held conductors get 0.
func (c *capacitors) solve(values []float64) {
	const tolerance, mostIterations = 1e-7, 1000
	n := len(values)
	diagonal := slices.Clone(c.toHeld)
	for _, link := range c.measured {
		diagonal[link.a] += link.capacitance
		diagonal[link.b] += link.capacitance
	}
	r, z, p, q := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	for k, floating := range c.floating {
		if floating {
			r[k] = values[k]
		}
	}
	clear(values)
	first := floats.Dot(r, floats.DivTo(z, r, diagonal))
	last := first
	for range mostIterations {
		alignment := floats.Dot(r, floats.DivTo(z, r, diagonal))
		if !(alignment > tolerance*tolerance*first) {
			return
		}
		floats.AddScaledTo(p, z, alignment/last, p)
		addFlows(floats.MulTo(q, c.toHeld, p), p, c.measured)
		alpha := alignment / floats.Dot(p, q)
		floats.AddScaled(values, alpha, p)
		floats.AddScaled(r, -alpha, q)
		last = alignment
	}
}
