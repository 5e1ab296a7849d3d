package bench

import (
	"context"
	"image"
	"math"
	"time"

	"fieldlab/internal/canvas"
	"fieldlab/internal/devices"
	"fieldlab/internal/live"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Sizes returns the grids that a case is measured on unless others are asked for.
func Sizes(name, device string) []int {
	onCPU, onGPU := []int{1024, 4096}, []int{1024, 4096, 8192}
	switch name {
	case "frame":
		onCPU, onGPU = []int{512}, []int{4096, 8192}
	case "multigrid":
		onCPU, onGPU = []int{1024}, []int{2048}
	}
	if device == devices.CPU {
		return onCPU
	}
	return onGPU
}

// frames times the way from an edit to a finished picture, through the runner and the renderer that the window uses.
func (j *job) frames(ctx context.Context) ([]Row, error) {
	at := func(x, y float64) field.Point { return field.Point{X: x, Y: y} }
	disc := func(x, volts float64) scene.Object {
		return &scene.Conductor{Region: scene.Region{Shape: &scene.Circle{At: at(x, 0), Radius: 0.08}}, Potential: volts}
	}
	static := scene.New(scene.Electrostatics)
	dipole := static.Add(&scene.Charge{At: at(-0.15, 0), Q: 1e-9, Sigma: 0.02}, &scene.Charge{At: at(0.15, 0), Q: -1e-9, Sigma: 0.02})
	pluck := scene.New(scene.Membrane).Add(&scene.Pluck{At: at(-0.15, 0.1), Amplitude: 1, Sigma: 0.02})
	lined, surface := dipole, pluck
	lined.View.FieldLines, surface.View.Surface = true, true
	var rows []Row
	for _, c := range []struct {
		name  string
		scene scene.Scene
	}{
		{"dragging a charge", dipole},
		{"dragging a charge with field lines", lined},
		{"dragging a conductor", static.Add(disc(-0.2, 1), disc(0.2, -1))},
		{"running a membrane", pluck},
		{"running a membrane in 3-D", surface},
	} {
		c.scene.Domain.Cells = j.N
		row, err := j.frame(ctx, c.name, c.scene)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func (j *job) frame(ctx context.Context, name string, s scene.Scene) (Row, error) {
	const framesPerCrossing = 4 * 60 // at the window's own speed
	window, ready := canvas.NewRaster(image.Pt(900, 720), 1), make(chan struct{}, 1)
	runner := live.NewRunner(func() { ready <- struct{}{} })
	defer runner.Close()
	var status live.Status
	moves := 0.0
	show := func(dragging bool) error {
		var r live.Request
		if moves++; s.Physics == scene.Membrane {
			r.Steps = max(1, int(float64(j.N)/s.Courant/framesPerCrossing))
			if r.Steps > 48 { // in whole launches, as when it plays
				r.Steps = (r.Steps + 23) / 24 * 24
			}
		} else {
			s = s.Edit(0, func(o scene.Object) { scene.Move(o, field.Point{Y: 0.005 * math.Cos(moves/20)}) })
		}
		r.Scene, r.Engine, r.Dragging = s, simulation.Engine{Device: j.Row.Device, Precision: j.precision}, dragging
		r.Viewport.Pixels = image.Pt(670, 670)
		runner.Submit(r)
		<-ready
		if status = runner.Status(); status.Err == nil {
			render.Draw(window, render.Style{Em: 13}, &render.Figure{Frame: status.Frame, Scene: s})
		}
		return status.Err
	}
	for began, k := time.Now(), 0; k < 6 || time.Since(began) < time.Second/4; k++ { // until the runner has settled on a grid
		if err := show(k > 0); err != nil {
			return Row{}, err
		}
	}
	seconds, err := j.median(ctx, func() error { return show(true) })
	row := j.Row
	if row.Scene, row.MS = name, significant(1000*seconds); status.Preview {
		row.Scene += ", on a preview grid"
	}
	return row, err
}
