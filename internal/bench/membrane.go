package bench

import (
	"context"
	"image"
	"math"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/cpu"
	"fieldlab/internal/devices"
	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/sim/scene"
)

// steps returns how many steps are timed together.
func (j job) steps() int {
	const batch = 96
	work := 1 << 27 // cells times steps
	if j.engine.Device != devices.CPU {
		work <<= 6
	}
	batches := work / (j.cells * j.cells) / batch
	return min(max(batches, 1), 100) * batch
}

// stepped returns the row of a membrane that took some seconds for its steps.
func (j job) stepped(seconds float64) Row {
	n := float64(j.cells)
	row := j.row()
	row.GCells = significant(float64(j.steps()) * n * n / seconds / 1e9)
	return row
}

// wave steps n × n samples of noise between fixed edges.
func (j job) wave(ctx context.Context) ([]Row, error) {
	start := noise{
		width:  j.cells,
		now:    random(j.cells, j.cells, 1),
		before: random(j.cells, j.cells, 2),
	}
	m := start.membrane(j.device, j.cells)
	defer m.Free()
	if err := j.verifyCorner(m, start); err != nil {
		return nil, err
	}
	energy := m.Energy()
	seconds, err := j.median(ctx, func() error {
		m.Step(j.steps(), backend.Drive{})
		return nil
	})
	if err != nil {
		return nil, err
	}
	drift := math.Abs(m.Energy()/energy - 1)
	return []Row{j.stepped(seconds)}, j.verify("the energy", drift, 1e5*j.engine.Precision.Epsilon())
}

// verifyCorner steps a membrane beside the plain Go kernel, which has only a corner of it.
// In so few steps, most of that corner cannot tell how far the membrane goes on.
func (j job) verifyCorner(m backend.Membrane, start noise) error {
	const steps = 96
	size := min(j.cells, 4*steps)
	twin := start.membrane(cpu.Plain.Open(j.engine.Precision), size)
	m.Step(steps, backend.Drive{})
	twin.Step(steps, backend.Drive{})
	if size < j.cells {
		size -= steps + 1
	}
	same := image.Rect(0, 0, size, size)
	miss := floats.Distance(m.Now().Read(same, 1), twin.Now().Read(same, 1), 1)
	return j.verify("a corner", miss, 0)
}

// noise is the two time levels that a square membrane starts from.
type noise struct {
	width       int
	now, before []float64
}

// membrane returns a uniform membrane that starts from the first n values of the first n rows.
func (start noise) membrane(d backend.Device, n int) backend.Membrane {
	corner := func(values []float64) []float64 {
		if n == start.width {
			return values
		}
		return cpu.Wrap(values, start.width).Read(image.Rect(0, 0, n, n), 1)
	}
	axis := backend.MembraneAxis{Samples: n}
	layout := backend.MembraneLayout{X: axis, Y: axis}
	m := d.NewMembrane(layout)
	m.SetMaterials([]backend.Material{{K: 0.25, Centre: 4, Drag: 1, Gain: 1}}, nil, layout.Bounds())
	m.Now().Write(corner(start.now))
	m.Before().Write(corner(start.before))
	m.Disturb(nil, nil, layout.Bounds()) // which pins the edges
	return m
}

// rippleTankScene is a plane wave on a double slit, with a lens behind it, two probes and absorbing sides.
func rippleTankScene(cells int) scene.Scene {
	s := scene.New(scene.Membrane)
	s.Domain = s.Domain.WithSides(scene.Absorbing)
	s.Domain.Cells = cells
	source := scene.NewSource()
	source.Line = true
	source.From = pt(-0.4, -0.5)
	source.To = pt(-0.4, 0.5)
	source.Frequency = 20
	slits := &scene.Slits{
		From:    pt(-0.25, -0.5),
		To:      pt(-0.25, 0.5),
		Width:   0.01,
		Count:   2,
		Opening: 0.04,
		Spacing: 0.2,
	}
	lens := &scene.Lens{From: pt(0.1, -0.3), To: pt(0.1, 0.3), Thickness: 0.16}
	return s.Add(
		source,
		&scene.Probe{At: pt(-0.39, 0)},
		&scene.Probe{At: pt(0.4, 0.1)},
		&scene.Wall{Region: scene.Region{Shape: slits}, Side: scene.Fixed},
		&scene.Medium{Region: scene.Region{Shape: lens}, Speed: 0.7, Grade: scene.Ungraded},
	)
}

// rippleTank times the steps of that scene, and checks its plane wave too.
func (j job) rippleTank(ctx context.Context) ([]Row, error) {
	s := rippleTankScene(j.cells)
	row, traces, err := j.filled(ctx, s)
	if err != nil {
		return nil, err
	}
	return []Row{row}, j.verifyPlaneWave(s, traces)
}

// verifyPlaneWave checks that the first probe sees the source's own waveform, delayed, until the slits' echo returns.
func (j job) verifyPlaneWave(s scene.Scene, traces frame.Traces) error {
	const echo = 0.25  // s
	const delay = 0.01 // s
	source := scene.All[*scene.Source](s)[0]
	miss := 0.0
	for k, got := range traces.Values[0] {
		t := traces.Time(k)
		if t >= echo {
			break
		}
		miss = max(miss, math.Abs(got-model.Waveform(source, t-delay)))
	}
	allowed := 0.01 + 2e4/float64(j.cells*j.cells)
	return j.verify("the plane wave", miss, allowed)
}
