package electrostatics

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/model"
	"fieldlab/internal/poisson"
	"fieldlab/internal/varying"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func hasDensityFormula(s scene.Scene) bool {
	hasFormula := func(d *scene.DensityFile) bool { return d.Formula != "" }
	return slices.ContainsFunc(scene.All[*scene.DensityFile](s), hasFormula)
}

func sameConductors(a, b scene.Scene) bool {
	same := func(x, y *scene.Conductor) bool { return scene.SameObject(x, y) }
	return slices.EqualFunc(scene.All[*scene.Conductor](a), scene.All[*scene.Conductor](b), same)
}

// addFormula adds a formula to a density, except within the conductors of a network, which may be nil.
func (f *densityFiles) addFormula(density *field.Field, s scene.Scene, text string, n *network) error {
	table, err := varying.OnGrid(text, density.Grid)
	if err != nil {
		return err
	}
	f.tables = append(f.tables, table)
	var insides []poisson.Inside
	if n != nil {
		insides = n.circuit.Insides
	}
	rule := varying.Finite("formula")
	metal := make([]bool, density.X.N)
	for j := range density.Y.N {
		clear(metal)
		for ; len(insides) > 0 && insides[0].Y == j; insides = insides[1:] {
			for i := insides[0].Lo; i < insides[0].Hi; i++ {
				metal[i] = insides[0].Conductor != n.circuit.Ground
			}
		}
		row := density.Row(j)
		for i, v := range table.Row(j) {
			if metal[i] {
				continue
			}
			if !rule.Allows(v) {
				return &varying.RuleError{Rule: rule, At: density.At(i, j), Value: v}
			}
			row[i] += v
		}
	}
	if n != nil {
		f.addBesideMetal(table, model.Volumes(s), n.circuit)
	}
	return nil
}

// addBesideMetal counts the charge between each conductor and the faces of the cells next to it, which would otherwise
// leave an error of first order in the conductor's own.
func (f *densityFiles) addBesideMetal(density *varying.Table, volumes backend.Blob, c *poisson.Circuit) {
	if f.onMetal == nil {
		f.onMetal = make([]float64, c.Ground+1)
	}
	area := c.Grid.X.Step * c.Grid.Y.Step
	for _, contact := range c.Contacts {
		if contact.Conductor == c.Ground {
			continue
		}
		volume := area * volumes.X[contact.Sample%density.Width] * volumes.Y[contact.Sample/density.Width]
		f.onMetal[contact.Conductor] += density.Values[contact.Sample] * volume * c.Strip(&contact)
	}
}

// onMetal returns, by conductor, the charge in space that no free sample holds, or nil if there is none.
func (e *electrostatics) onMetal() []float64 {
	switch {
	case e.files.onMetal == nil:
		return e.shapes.onMetal
	case e.shapes.onMetal == nil:
		return e.files.onMetal
	}
	return floats.AddTo(make([]float64, len(e.files.onMetal)), e.files.onMetal, e.shapes.onMetal)
}

// isLevel reports whether both ends of a bridge are held at one potential. The last conductor is the ground.
func (n *network) isLevel(bridge poisson.Bridge, conductors []*scene.Conductor) bool {
	const slight = 1e-3 // of what the potentials vary by
	potential := func(k int, at field.Point) float64 {
		if mean, ok := n.circuit.Mean(k); ok {
			return mean + n.circuit.Excess(k, at)
		}
		return conductors[k].Potential
	}
	drop := potential(bridge.A, bridge.Ends[0]) - potential(bridge.B, bridge.Ends[1])
	held := !conductors[bridge.A].Floating && !conductors[bridge.B].Floating
	return held && math.Abs(drop) <= slight*(n.circuit.Swing(bridge.A)+n.circuit.Swing(bridge.B))
}
