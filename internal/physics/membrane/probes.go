package membrane

import (
	"math"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/frame"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
)

// maxTraceValues is how many values all probes keep between them, unless a run is planned to keep all.
const maxTraceValues = 1 << 19

// probes records the displacement at some points.
type probes struct {
	traces    frame.Traces
	points    []field.Point
	stencils  []*field.Stencil // whose indices lead into samples; nil outside the domain
	samples   []int32          // of the wave's array, in order
	unlimited bool
}

func (m *membrane) Traces() frame.Traces { return m.probes.clone().traces }

// clone returns probes whose traces grow on their own.
func (p probes) clone() probes {
	p.traces.Values = slices.Clone(p.traces.Values)
	for k, values := range p.traces.Values {
		p.traces.Values[k] = slices.Clip(values)
	}
	return p
}

func (p *probes) areAt(points []field.Point) bool { return slices.Equal(points, p.points) }

// place puts the probes on a wave, with empty traces that begin at a step.
func (p *probes) place(points []field.Point, wave sampled.Field, step int, dt float64) {
	p.points = points
	p.traces = frame.Traces{First: step, TimeStep: dt, Values: make([][]float64, len(points))}
	p.stencils = make([]*field.Stencil, len(points))
	p.samples = nil
	for k, point := range points {
		stencil, inside := wave.Stencil(point)
		if !inside {
			continue
		}
		p.stencils[k] = &stencil
		for _, sample := range stencil.Index {
			p.samples = append(p.samples, wave.ArrayIndex(sample))
		}
	}
	slices.Sort(p.samples)
	p.samples = slices.Compact(p.samples)
	for _, stencil := range p.stencils {
		if stencil == nil {
			continue
		}
		for corner, sample := range stencil.Index {
			stencil.Index[corner], _ = slices.BinarySearch(p.samples, wave.ArrayIndex(sample))
		}
	}
}

// remeasure makes the traces end with the wave as it is at a step.
func (p *probes) remeasure(now backend.Array, step int) {
	t := &p.traces
	t.First = min(t.First, step)
	for k, values := range t.Values {
		kept := values[:min(len(values), step-t.First)]
		t.Values[k] = slices.Clip(kept) // so that a frame's values stay as they are
	}
	p.add(now.Gather(p.samples))
}

func (p *probes) add(samples []float64) {
	for k, stencil := range p.stencils {
		value := math.NaN()
		if stencil != nil {
			at := stencil.Index
			value = stencil.Blend([4]float64{samples[at[0]], samples[at[1]], samples[at[2]], samples[at[3]]})
		}
		p.traces.Values[k] = append(p.traces.Values[k], value)
	}
}

// record takes the probed samples of some steps.
func (p *probes) record(steps int, records []float64) {
	t := &p.traces
	if len(t.Values) == 0 {
		return
	}
	for step := range steps {
		p.add(records[step*len(p.samples):])
	}
	excess := len(t.Values[0]) - maxTraceValues/len(t.Values) - 1
	if excess <= 0 || p.unlimited {
		return
	}
	t.First += excess
	for k := range t.Values {
		t.Values[k] = t.Values[k][excess:]
	}
}
