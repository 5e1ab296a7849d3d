package bench

import (
	"context"
	"image"
	"math"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/cpu"
	"fieldlab/internal/devices"
	"fieldlab/internal/model"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// steps returns how many steps are timed together.
func (j *job) steps() int {
	work := 1 << 29
	if j.Row.Device != devices.CPU {
		work <<= 4
	}
	return min(max(work/(j.N*j.N)/96, 1), 100) * 96
}

func (j *job) rate(steps int, seconds float64) {
	j.GCells = significant(float64(steps) * float64(j.N) * float64(j.N) / seconds / 1e9)
}

// wave steps n × n samples of noise between fixed edges.
func (j *job) wave(ctx context.Context) error {
	now, before := random(j.N, j.N, 1), random(j.N, j.N, 2)
	start := func(d backend.Device, n int) backend.Membrane {
		layout := backend.MembraneLayout{X: backend.MembraneAxis{Samples: n}, Y: backend.MembraneAxis{Samples: n}}
		m := d.NewMembrane(layout)
		m.SetMaterials([]backend.Material{{K: 0.25, Centre: 4, Drag: 1, Gain: 1}}, nil, layout.Bounds())
		m.Now().Write(corner(now, j.N, n))
		m.Before().Write(corner(before, j.N, n))
		m.Disturb(nil, nil, layout.Bounds()) // which pins the edges
		return m
	}
	// In so few steps, a corner cannot tell how far the membrane goes on.
	const checkedSteps = 96
	size, m := min(j.N, 4*checkedSteps), start(j.Device, j.N)
	defer m.Free()
	twin, same := start(cpu.Plain.Open(j.precision), size), image.Rect(0, 0, size, size)
	if size < j.N {
		same.Max = same.Max.Sub(image.Pt(checkedSteps+1, checkedSteps+1))
	}
	m.Step(checkedSteps, backend.Drive{})
	twin.Step(checkedSteps, backend.Drive{})
	if err := j.verify("a corner", floats.Distance(m.Now().Read(same, 1), twin.Now().Read(same, 1), 1), 0); err != nil {
		return err
	}
	energy := m.Energy()
	seconds, err := j.median(ctx, func() error {
		m.Step(j.steps(), backend.Drive{})
		return nil
	})
	if err != nil {
		return err
	}
	j.rate(j.steps(), seconds)
	return j.verify("the energy", math.Abs(m.Energy()/energy-1), 1e5*j.precision.Epsilon())
}

// corner returns the first n values of the first n rows.
func corner(values []float64, width, n int) []float64 {
	if n == width {
		return values
	}
	return cpu.Wrap(values, width).Read(image.Rect(0, 0, n, n), 1)
}

// tankScene is a plane wave on a double slit, with a lens behind it, two probes and absorbing sides.
func tankScene(cells int) scene.Scene {
	at := func(x, y float64) field.Point { return field.Point{X: x, Y: y} }
	s, source := scene.New(scene.Membrane), scene.NewSource()
	s.Domain = s.Domain.WithSides(scene.Absorbing)
	s.Domain.Cells = cells
	source.Line, source.From, source.To, source.Frequency = true, at(-0.4, -0.5), at(-0.4, 0.5), 20
	slits := &scene.Slits{From: at(-0.25, -0.5), To: at(-0.25, 0.5), Width: 0.01, Count: 2, Opening: 0.04, Spacing: 0.2}
	lens := &scene.Lens{From: at(0.1, -0.3), To: at(0.1, 0.3), Thickness: 0.16}
	return s.Add(source, &scene.Probe{At: at(-0.39, 0)}, &scene.Probe{At: at(0.4, 0.1)},
		&scene.Wall{Region: scene.Region{Shape: slits}, Side: scene.Fixed},
		&scene.Medium{Region: scene.Region{Shape: lens}, Speed: 0.7, Grade: scene.Ungraded})
}

// tank runs a real scene from rest, exactly as "fieldlab run" does.
func (j *job) tank(ctx context.Context) error {
	s := tankScene(j.N)
	run, err := simulation.Start(ctx, s, simulation.Engine{Device: j.Row.Device, Precision: j.precision})
	if err != nil {
		return err
	}
	defer run.Close()
	seconds, err := j.median(ctx, func() error { return run.Advance(ctx, j.steps()) })
	if err != nil {
		return err
	}
	j.rate(j.steps(), seconds)
	// Until the echo from the slits returns, the first probe sees the source's own waveform, delayed.
	traces, miss := run.Traces(), 0.0
	for k, got := range traces.Values[0] {
		if t := traces.Time(k); t < 0.25 {
			miss = max(miss, math.Abs(got-model.Waveform(scene.All[*scene.Source](s)[0], t-0.01)))
		}
	}
	return j.verify("the plane wave", miss, 0.01+2e4/float64(j.N*j.N))
}
