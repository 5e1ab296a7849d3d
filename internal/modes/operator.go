package modes

import (
	"context"
	"math"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
)

// operator is −K·lap, whose eigenvalues are (ω·dt)². It is symmetric under the masses.
type operator struct {
	model     *model.Membrane
	materials model.Materials
	membrane  backend.Membrane
	mass      []float64 // 0 where a sample is held
	moving    int
	weighted  [][]float64 // for each worker, a vector times the masses
}

func newOperator(d backend.Device, m *model.Membrane) (*operator, error) {
	if model.HasFreeWall(m.Scene) { // whose masses are most accurate at short steps
		s := m.Scene
		s.Courant = model.LeastCourant
		m = model.NewMembrane(s)
	}
	o := &operator{model: m, mass: make([]float64, m.Grid.Len())}
	if _, err := o.materials.Update(m); err != nil {
		return nil, err
	}
	for k := range o.mass {
		i, j := k%m.Grid.X.N, k/m.Grid.X.N
		c := o.materials.At(k)
		if c.Gain != 0 && !m.Layout.X.IsPinned(i) && !m.Layout.Y.IsPinned(j) {
			o.mass[k] = m.Grid.X.Weight(i) * m.Grid.Y.Weight(j) / c.K
			o.moving++
		}
	}
	o.membrane = d.NewMembrane(m.Layout)
	return o, nil
}

// setShift makes a step compute (2 + shift − operator)·u − prev.
func (o *operator) setShift(shift float64) {
	table := slices.Clone(o.materials.Table)
	for k, c := range table {
		if c.Gain != 0 {
			table[k] = backend.Material{K: c.K, Centre: c.Centre - shift/c.K, Drag: 1, Gain: 1, Cut: c.Cut}
		}
	}
	o.membrane.SetMaterials(table, o.materials.Index, o.model.Layout.Bounds())
}

// firstStep leaves (2 + shift − operator)·v in the present, and v in the past.
func (o *operator) firstStep(v []float64) {
	o.membrane.Now().Write(v)
	o.membrane.Before().Paint(nil, nil)
	o.membrane.Step(1, backend.Drive{})
}

func (o *operator) read() []float64 {
	memory.MakeRoom(8 * len(o.mass))
	return o.membrane.Now().Read(o.model.Layout.Bounds(), 1)
}

func (o *operator) filter(ctx context.Context, basis [][]float64, shift float64) error {
	const batch = 96
	o.setShift(shift)
	steps := int(growth / math.Acosh(1+shift/2))
	for k, v := range basis {
		o.firstStep(v)
		o.membrane.Now().Subtract(o.membrane.Now(), nil, 0.5)
		for done := 1; done < steps; done += batch {
			if err := ctx.Err(); err != nil {
				return err
			}
			o.membrane.Step(min(batch, steps-done), backend.Drive{})
		}
		basis[k] = o.read()
	}
	return nil
}
