package bench

import (
	"context"
	"image"
	"math"
	"time"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/canvas"
	"fieldlab/internal/frame"
	"fieldlab/internal/live"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// activity is something that a user does with a scene.
type activity struct {
	name  string
	scene scene.Scene
}

func activities() []activity {
	charge := func(x, q float64) scene.Object { return &scene.Charge{At: pt(x, 0), Q: q, Sigma: 0.02} }
	dipole := scene.New(scene.Electrostatics).Add(charge(-0.15, 1e-9), charge(0.15, -1e-9))
	lined := dipole
	lined.View.FieldLines = true
	discs := scene.New(scene.Electrostatics).Add(disc(-0.2, 0.08, 1), disc(0.2, 0.08, -1))
	pluck := scene.New(scene.Membrane).Add(&scene.Pluck{At: pt(-0.15, 0.1), Amplitude: 1, Sigma: 0.02})
	surface := pluck
	surface.View.Surface = true
	return []activity{
		{"dragging a charge", dipole},
		{"dragging a charge with field lines", lined},
		{"dragging one of 100 point charges", lattice()},
		{"dragging a conductor", discs},
		{"running a membrane", pluck},
		{"running a membrane in 3-D", surface},
	}
}

// lattice returns ten rows of ten point charges, of alternate signs, with their field lines.
func lattice() scene.Scene {
	s := scene.New(scene.Electrostatics)
	s.Geometry = scene.Points
	s.View.FieldLines = true
	for k := range 100 {
		column, row := k%10, k/10
		at := pt(float64(column)-4.5, float64(row)-4.5).Scale(0.09)
		s = s.Add(&scene.Charge{At: at, Q: 1e-9 * float64(1-2*((column+row)%2)), Sigma: 0.01})
	}
	return s
}

// frames times the way from an edit to a finished picture, through the runner and the renderer that the window uses.
func (j job) frames(ctx context.Context) ([]Row, error) {
	var rows []Row
	for _, a := range activities() {
		row, err := j.frame(ctx, a)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func (j job) frame(ctx context.Context, a activity) (Row, error) {
	a.scene.Domain.Cells = j.cells
	w := openWindow(a.scene, j.engine)
	defer w.runner.Close()

	if err := w.settle(); err != nil {
		return Row{}, err
	}
	seconds, err := j.median(ctx, func() error { return w.showNext(true) })
	if err != nil {
		return Row{}, err
	}
	row := j.timed(seconds)
	row.Scene = a.name
	row.Draft = !simulation.FieldEvolves(a.scene)
	if w.preview {
		row.Scene += ", on a preview grid"
	}
	return row, j.verifyFrame(ctx, w)
}

// verifyFrame compares the last picture's field with that of a run which had no runner and was in no hurry.
func (j job) verifyFrame(ctx context.Context, w *window) error {
	w.runner.Close() // which frees the device's memory
	run, err := simulation.Start(ctx, w.scene.WithCells(w.last.Scene.Domain.Cells), j.engine)
	if err != nil {
		return err
	}
	defer run.Close()
	if err := run.Advance(ctx, w.last.Step); err != nil {
		return err
	}
	want, err := run.CaptureStill(ctx, nil, viewport, false, 0)
	if err != nil {
		return err
	}
	miss := floats.Distance(w.last.Field.Values, want.Field.Values, 1) / floats.Norm(want.Field.Values, 1)
	const shade = 1.0 / 256 // of a colour map, which is all that a draft promises
	return j.verify("the picture", miss, shade)
}

var viewport = frame.Viewport{Pixels: image.Pt(670, 670)}

// window asks for frames and draws them as the real one does, but has no display.
type window struct {
	scene   scene.Scene
	engine  simulation.Engine
	runner  *live.Runner
	ready   chan struct{}
	picture *canvas.Raster
	moves   int
	last    *frame.Frame
	preview bool // whether the last frame was from a coarser grid
}

func openWindow(s scene.Scene, engine simulation.Engine) *window {
	ready := make(chan struct{}, 1)
	return &window{
		scene:   s,
		engine:  engine,
		runner:  live.NewRunner(func() { ready <- struct{}{} }),
		ready:   ready,
		picture: canvas.NewRaster(image.Pt(900, 720), 1),
	}
}

// settle shows the few frames that the runner takes to choose a grid.
func (w *window) settle() error {
	began := time.Now()
	for k := 0; k < 6 || time.Since(began) < time.Second/4; k++ {
		if err := w.showNext(k > 0); err != nil {
			return err
		}
	}
	return nil
}

// showNext lets time pass or, where none does, moves the first object. It then draws the result.
func (w *window) showNext(dragging bool) error {
	steps := 0
	if simulation.FieldEvolves(w.scene) {
		steps = stepsInFrame(w.scene)
	} else {
		w.moves++
		by := pt(0, 0.005*math.Cos(float64(w.moves)/20))
		w.scene = w.scene.Edit(0, func(o scene.Object) { scene.Move(o, by) })
	}
	request := live.Request{Scene: w.scene, Engine: w.engine, Steps: steps, Dragging: dragging}
	request.Viewport = viewport
	w.runner.Submit(request)
	<-w.ready
	status := w.runner.Status()
	if status.Err != nil {
		return status.Err
	}
	w.preview = status.Preview
	w.last = status.Frame
	render.Draw(w.picture, render.Style{Em: 13}, &render.Figure{Frame: status.Frame, Scene: w.scene})
	return nil
}

// stepsInFrame returns how far a membrane runs between two frames, at the window's own speed.
func stepsInFrame(s scene.Scene) int {
	const framesPerCrossing = 4 * 60
	const launch = 24 // steps
	steps := max(1, int(float64(s.Domain.Cells)/s.Courant/framesPerCrossing))
	if steps <= 2*launch {
		return steps
	}
	return (steps + launch - 1) / launch * launch // in whole launches, as when it plays
}
