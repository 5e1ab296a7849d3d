package model

import (
	"cmp"
	"fmt"
	"math"

	"fieldlab/internal/varying"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// densityBits is the precision of a density that a formula gives, so that the samples share a table of materials
// which stays in the cache. It changes a speed by less than 1 part in 60 000, as often up as down.
const densityBits = 15

// speedFormula is a medium's speed that varies over it.
type speedFormula struct {
	*varying.Value
	samples *varying.Lattice
}

// surveySpeeds finds the lowest and the highest speed. A formula counts where no later material covers it.
func (m *Membrane) surveySpeeds() {
	s := m.Scene
	m.Slowest, m.Fastest = s.Speed, s.Speed
	highest := 0.0 // of the formulas
	for k, material := range MaterialsOf(s) {
		medium, ok := material.(*scene.Medium)
		if !ok {
			continue
		}
		if medium.SpeedFormula == "" {
			start, end := mediumSpeeds(s, medium)
			m.Slowest = min(m.Slowest, start, end)
			m.Fastest = max(m.Fastest, start, end)
			continue
		}
		low, high, err := m.addFormula(medium, k)
		if err != nil {
			m.fault = fmt.Errorf("%s: %w", s.Name(medium), err)
			return
		}
		m.Slowest = min(m.Slowest, low)
		highest = max(highest, high)
	}
	// A formula that only reaches another speed, to rounding, leaves the time step as it is.
	if highest > m.Fastest*(1+1e-6) {
		m.Fastest = highest
	}
}

// addFormula evaluates the speed of a medium, which is material k, and returns its range.
func (m *Membrane) addFormula(medium *scene.Medium, k int) (lowest, highest float64, err error) {
	v, err := varying.New(medium.SpeedFormula, speedRule, medium.Figure(), m.Grid)
	if err != nil {
		return 0, 0, err
	}
	samples, err := v.Lattice(field.Point{})
	if err != nil {
		return 0, 0, err
	}
	if m.formulas == nil {
		m.formulas = map[scene.Object]*speedFormula{}
		for _, o := range MaterialsOf(m.Scene) {
			m.figures = append(m.figures, o.Area().Figure().Wrapped(m.Grid))
		}
	}
	m.formulas[medium] = &speedFormula{v, samples}
	lowest, highest = samples.Range(m.figures[k+1:])
	return lowest, highest, v.Err()
}

// Err names a medium whose speed is no positive number at a place that has been used.
func (m *Membrane) Err() error {
	if m.fault != nil {
		return m.fault
	}
	for _, o := range m.Scene.Objects {
		if f := m.formulas[o]; f != nil && f.Err() != nil {
			return fmt.Errorf("%s: %w", m.Scene.Name(o), f.Err())
		}
	}
	return nil
}

// speedAt returns the speed at a place, in cells.
func (f *speedFormula) speedAt(g field.Grid, at field.Point) float64 {
	i, j := int(at.X), int(at.Y)
	if float64(i) == at.X && float64(j) == at.Y {
		return f.samples.At(i, j)
	}
	return f.At(g.At(0, 0).Add(at.Scale(g.X.Step)))
}

// coarsened keeps [densityBits] significant bits of a positive number.
func coarsened(v float64) float64 {
	const dropped = 53 - densityBits
	return math.Float64frombits((math.Float64bits(v) + 1<<(dropped-1)) >> dropped << dropped)
}

// TableBytes bounds what the materials of the speeds that are formulas take, on the host and on a device together.
func (m *Membrane) TableBytes() int {
	const materialBytes = 400 // in the table as it grows, in the maps that lead to it, and in the device's copy
	levels := math.Ceil(2*math.Log2(m.Fastest/m.Slowest)) * (1 << (densityBits - 1))
	samples := 0
	for _, f := range m.formulas {
		samples += f.samples.Region.Dx() * f.samples.Region.Dy()
	}
	return materialBytes * min(samples, len(m.formulas)*int(levels))
}

// IsGraded reports whether a medium's speed varies over it.
func IsGraded(m *scene.Medium) bool {
	return m.SpeedFormula != "" || cmp.Or(m.Grade, scene.Ungraded) != scene.Ungraded
}
