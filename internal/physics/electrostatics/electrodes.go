package electrostatics

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/poisson"
	"fieldlab/sim/scene"
)

const (
	speedOfLight       = 299792458        // m/s
	vacuumPermittivity = 8.8541878188e-12 // F/m
)

// body is conductors that touch each other, by their numbers. The grounded sides have the last number.
type body []int

// electrodes is a scene as a capacitor.
type electrodes struct {
	raised    body // the electrode that does not hold the ground
	bystander body // all conductors that float, uncharged, between the two
}

// pairCapacitance is the capacitance of two electrodes, in the network's unit.
type pairCapacitance struct{ filled, empty float64 } // with the dielectrics, and without

// measurePair returns nil unless the scene has exactly two electrodes. The matrix is in the network's unit.
func (e *electrostatics) measurePair(ctx context.Context, matrix [][]float64) (*frame.Pair, error) {
	found, ok := e.twoElectrodes(matrix)
	if !ok {
		return nil, nil
	}
	if e.network.pair == nil {
		pair, err := e.solvePair(ctx, found)
		if err != nil {
			return nil, err
		}
		e.network.pair = &pair
	}
	filled := e.network.pair.filled * e.network.unit(e.scene.Permittivity)
	if model.IsTurned(e.scene) {
		return &frame.Pair{Capacitance: filled}, nil
	}
	empty := e.network.pair.empty * vacuumPermittivity
	// Dielectrics leave the inductance as it is in a vacuum, L = 1/c²C₀, and Z = √(L/C).
	return &frame.Pair{
		Capacitance:  filled,
		Impedance:    1 / (speedOfLight * math.Sqrt(filled) * math.Sqrt(empty)),
		Permittivity: filled / empty,
	}, nil
}

func (e *electrostatics) solvePair(ctx context.Context, found electrodes) (pairCapacitance, error) {
	filled, err := e.network.capacitanceOf(ctx, found)
	if err != nil || model.IsTurned(e.scene) || len(scene.All[*scene.Dielectric](e.scene)) == 0 {
		return pairCapacitance{filled: filled, empty: filled}, err
	}
	bare := e.scene
	bare.Objects = nil
	for _, c := range scene.All[*scene.Conductor](e.scene) {
		bare.Objects = append(bare.Objects, c)
	}
	vacuum := &electrostatics{device: e.device}
	defer vacuum.Free()
	if err := vacuum.Apply(ctx, bare); err != nil {
		return pairCapacitance{}, err
	}
	empty, err := vacuum.network.capacitanceOf(ctx, found)
	return pairCapacitance{filled: filled, empty: empty}, err
}

// capacitanceOf returns the charge on one electrode, when it is 1 V above the other.
func (n *network) capacitanceOf(ctx context.Context, found electrodes) (float64, error) {
	if len(found.bystander) == 0 && len(n.matrix) == n.circuit.Ground {
		return found.raised.capacitance(n.matrix), nil
	}
	problem := poisson.Problem{Conductors: make([]poisson.Conductor, n.circuit.Ground), Tolerance: Tolerance}
	for _, k := range found.raised {
		problem.Conductors[k].Potential = 1
	}
	for _, k := range found.bystander {
		problem.Conductors[k].Floating = true
	}
	result, err := n.solver.Solve(ctx, nil, problem)
	if err != nil {
		return 0, err
	}
	n.matrixConverged = n.matrixConverged && result.Converged
	charge := 0.0
	for _, k := range found.raised {
		charge += result.Conductors[k].Charge
	}
	return charge, nil
}

// twoElectrodes reports whether a scene has exactly two. Conductors that touch are one, and one that is hidden from the
// field is none. Where that leaves more than two, those that float without a charge are none either.
func (e *electrostatics) twoElectrodes(matrix [][]float64) (electrodes, bool) {
	conductors := append(scene.All[*scene.Conductor](e.scene), &scene.Conductor{})
	whole := withGround(matrix)
	// A conductor that fills all outside a shape leaves no infinity.
	shield := slices.IndexFunc(conductors, func(c *scene.Conductor) bool { return c.Outside && e.reachesInfinity() })
	var all, connected []body
	var found electrodes
	for _, b := range e.network.bodies() {
		absent := b[0] == len(matrix) && (shield >= 0 || !e.hasGround())
		if b.isShorted(conductors) {
			return electrodes{}, false
		}
		if absent || b.capacitance(whole) < 100*solverNoise {
			continue
		}
		all = append(all, b)
		if b.isBystander(conductors) {
			found.bystander = append(found.bystander, b...)
		} else {
			connected = append(connected, b)
		}
	}
	if len(all) == 2 {
		connected = all
		found.bystander = nil
	}
	if len(connected) != 2 {
		return electrodes{}, false
	}
	found.raised = connected[0]
	if slices.Contains(found.raised, len(matrix)) || slices.Contains(found.raised, shield) {
		found.raised = connected[1]
	}
	return found, true
}

// withGround adds the row and the column of the ground, which takes whatever charge the conductors do not.
func withGround(matrix [][]float64) [][]float64 {
	var whole [][]float64
	last := make([]float64, len(matrix)+1)
	for _, row := range matrix {
		row = append(slices.Clone(row), -floats.Sum(row))
		whole = append(whole, row)
		floats.Sub(last, row)
	}
	return append(whole, last)
}

// bodies groups the conductors, and the ground, that touch. Each body is in ascending order.
func (n *network) bodies() []body {
	labels := make([]int, n.circuit.Ground+1)
	for k := range labels {
		labels[k] = k
	}
	for _, bridge := range n.circuit.Bridges {
		kept, replaced := labels[bridge.A], labels[bridge.B]
		if !bridge.Touching || kept == replaced {
			continue
		}
		for k := range labels {
			if labels[k] == replaced {
				labels[k] = kept
			}
		}
	}
	bodies := make([]body, len(labels))
	for k, label := range labels {
		bodies[label] = append(bodies[label], k)
	}
	return slices.DeleteFunc(bodies, func(b body) bool { return b == nil })
}

// capacitance returns the body's charge when it is at 1 V, and all else at 0.
func (b body) capacitance(matrix [][]float64) float64 {
	total := 0.0
	for _, i := range b {
		for _, j := range b {
			total += matrix[i][j]
		}
	}
	return total
}

// isShorted reports whether parts of the body are held at different potentials.
func (b body) isShorted(conductors []*scene.Conductor) bool {
	var held []float64
	for _, k := range b {
		if model.Varies(conductors[k]) {
			held = append(held, math.NaN()) // which is like no other
		} else if !conductors[k].Floating {
			held = append(held, conductors[k].Potential)
		}
	}
	return len(slices.Compact(held)) > 1
}

func (b body) isBystander(conductors []*scene.Conductor) bool {
	return !slices.ContainsFunc(b, func(k int) bool { return !conductors[k].Floating || conductors[k].Charge != 0 })
}
