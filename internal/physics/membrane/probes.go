package membrane

import (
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
	traces frame.Traces
	points []field.Point
	readers
	readings  []float64 // room for those of one step
	unlimited bool
}

func (m *membrane) Traces() frame.Traces { return m.probes.clone().traces }

// clone returns probes whose traces grow on their own.
func (p probes) clone() probes {
	p.readings = slices.Clone(p.readings)
	p.traces.Values = slices.Clone(p.traces.Values)
	for k, values := range p.traces.Values {
		p.traces.Values[k] = slices.Clip(values)
	}
	return p
}

func (p *probes) areAt(points []field.Point) bool { return slices.Equal(points, p.points) }

// restart empties the traces, which then begin at a step.
func (p *probes) restart(step int, dt float64) {
	p.traces = frame.Traces{First: step, TimeStep: dt, Values: make([][]float64, len(p.points))}
}

// aim puts the probes on a wave, whose walls may have moved.
func (p *probes) aim(points []field.Point, wave sampled.Field) {
	p.points = points
	each := make([]reader, len(points))
	for k, point := range points {
		each[k] = newReader(wave, point)
	}
	p.readers = newReaders(wave, each)
	p.readings = make([]float64, len(points))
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
	p.blend(p.readings, samples)
	for k, reading := range p.readings {
		p.traces.Values[k] = append(p.traces.Values[k], reading)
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
