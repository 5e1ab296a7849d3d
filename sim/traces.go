package sim

import (
	"math"
	"slices"

	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// maxTraceValues is how many values all probes keep between them, unless a run is planned to keep all.
const maxTraceValues = 1 << 19

// Traces holds the displacement at each probe, at every step from First on. The values are never changed.
type Traces struct {
	First    int
	TimeStep float64
	Values   [][]float64 // NaN for a probe outside the domain
}

// Time returns the time of value k.
func (t Traces) Time(k int) float64 { return float64(t.First+k) * t.TimeStep }

// Traces returns what a membrane's probes have recorded since they were last moved.
func (s *Simulation) Traces() Traces {
	m, ok := s.solver.(*membrane)
	if !ok {
		return Traces{}
	}
	t := m.traces.Traces
	t.Values = slices.Clone(t.Values)
	return t
}

type traces struct {
	Traces
	points    []field.Point
	stencils  []*field.Stencil // whose indices lead into samples; nil outside the domain
	samples   []int32
	unlimited bool
}

func (t *traces) follow(m *membrane, points []field.Point, afresh bool) {
	if slices.Equal(points, t.points) && !afresh {
		return
	}
	q := m.describe(scene.Displacement, nil)
	t.points, t.stencils, t.samples = points, make([]*field.Stencil, len(points)), nil
	for k, p := range points {
		if s, ok := q.Stencil(p); ok {
			t.stencils[k] = &s
			for _, index := range s.Index {
				t.samples = append(t.samples, q.arrayIndex(index))
			}
		}
	}
	slices.Sort(t.samples)
	t.samples = slices.Compact(t.samples)
	for _, s := range t.stencils {
		for corner := 0; s != nil && corner < len(s.Index); corner++ {
			s.Index[corner], _ = slices.BinarySearch(t.samples, q.arrayIndex(s.Index[corner]))
		}
	}
	t.Traces = Traces{m.sim.step, m.tank.DT, make([][]float64, len(points))}
	t.remeasure(m)
}

// remeasure makes the traces end with the membrane as it is now.
func (t *traces) remeasure(m *membrane) {
	t.First = min(t.First, m.sim.step)
	for k, values := range t.Values {
		t.Values[k] = slices.Clip(values[:min(len(values), m.sim.step-t.First)]) // so that a frame's values stay as they are
	}
	t.add(m.engine.Now().Gather(t.samples))
}

func (t *traces) add(samples []float64) {
	for k, s := range t.stencils {
		v := math.NaN()
		if s != nil {
			v = s.Blend([4]float64{samples[s.Index[0]], samples[s.Index[1]], samples[s.Index[2]], samples[s.Index[3]]})
		}
		t.Values[k] = append(t.Values[k], v)
	}
}

// record takes the probed samples of some steps.
func (t *traces) record(steps int, records []float64) {
	if len(t.Values) == 0 {
		return
	}
	for step := range steps {
		t.add(records[step*len(t.samples):])
	}
	if excess := len(t.Values[0]) - maxTraceValues/len(t.Values) - 1; excess > 0 && !t.unlimited {
		t.First += excess
		for k := range t.Values {
			t.Values[k] = t.Values[k][excess:]
		}
	}
}
