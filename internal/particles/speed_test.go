package particles_test

import (
	"image"
	"math"
	"testing"

	"fieldlab/internal/canvas"
	"fieldlab/internal/check"
	"fieldlab/internal/live"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// BenchmarkThousandParticles makes and draws the window's frames, at 512² cells, of a beam that is deflected between
// plates onto a screen: while it plays, while the beam is dragged, and while a plate is.
func BenchmarkThousandParticles(b *testing.B) {
	beam := electron(pt(-0.45, 0), pt(1e7, 0))
	beam.Count = 1000
	beam.Width = 0.12
	s := box(512, scene.Grounded,
		held(&scene.Rect{From: pt(-0.3, 0.1), To: pt(0, 0.12)}, 30),
		held(&scene.Rect{From: pt(-0.3, -0.12), To: pt(0, -0.1)}, -30),
		held(&scene.Rect{From: pt(0.42, -0.4), To: pt(0.44, 0.4)}, 0),
		beam,
	)
	dragging := func(object int) func(*live.Request, int) {
		return func(r *live.Request, frame int) {
			r.Dragging = true
			r.Scene = s.Edit(object, func(o scene.Object) { scene.Move(o, pt(0, 0.02*math.Sin(float64(frame)))) })
		}
	}
	b.Run("play", func(b *testing.B) {
		showFrames(b, s, func(r *live.Request, frame int) {
			r.Steps = live.FlightSteps / 50
			r.Reset = frame%50 == 0
		})
	})
	b.Run("drag the beam", func(b *testing.B) { showFrames(b, s, dragging(3)) })
	b.Run("drag a plate", func(b *testing.B) { showFrames(b, s, dragging(0)) })
}

func showFrames(b *testing.B, s scene.Scene, change func(r *live.Request, frame int)) {
	ready := make(chan struct{})
	runner := live.NewRunner(func() { ready <- struct{}{} })
	defer runner.Close()
	picture := canvas.NewRaster(image.Pt(900, 720), 1)
	frames := 0
	show := func() {
		request := live.Request{Scene: s, Engine: simulation.Engine{Device: "cpu"}}
		request.Viewport.Pixels = pixels
		change(&request, frames)
		frames++
		runner.Submit(request)
		<-ready
		status := runner.Status()
		check.OK(b, status.Err)
		render.Draw(picture, render.Style{Em: 13}, &render.Figure{Frame: status.Frame, Scene: request.Scene})
	}
	for range 4 { // in which a drag finds the grid that keeps up
		show()
	}
	for b.Loop() {
		show()
	}
	b.ReportMetric(float64(runner.Status().Frame.Scene.Domain.Cells), "cells")
}
