package bench

import (
	"image"
	"math"
	"testing"

	"fieldlab/internal/canvas"
	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// BenchmarkPointCharges times a frame of a hundred, on their own grid however slow that is: while one is dragged, and
// when it is let go, which adds them all up anew.
func BenchmarkPointCharges(b *testing.B) {
	for name, draft := range map[string]bool{"dragged": true, "released": false} {
		b.Run(name, func(b *testing.B) {
			s := lattice()
			run := check.Must(simulation.Start(b.Context(), s, simulation.Engine{Device: "cpu"}))(b)
			defer run.Close()
			run.SetHints(solver.Hints{Draft: draft, Repeated: true})
			picture := canvas.NewRaster(image.Pt(900, 720), 1)
			for k := 0.0; b.Loop(); k++ {
				s = s.Edit(0, func(o scene.Object) { scene.Move(o, pt(0, 0.005*math.Cos(k/20))) })
				check.OK(b, run.Apply(b.Context(), s))
				viewport := frame.Viewport{Pixels: image.Pt(670, 670)}
				f := check.Must(run.Capture(b.Context(), nil, viewport, false, 0))(b)
				render.Draw(picture, render.Style{Em: 13}, &render.Figure{Frame: f, Scene: s})
			}
		})
	}
}
