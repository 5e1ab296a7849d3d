package workspace

import (
	"context"
	"image"
	"math"

	"fieldlab/internal/canvas"
	"fieldlab/internal/devices"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

const thumbnailCells = 200

// Thumbnail computes a scene on a small grid, and draws it with two pixels to a unit of the window.
func Thumbnail(ctx context.Context, s scene.Scene, size image.Point, dark bool) (image.Image, error) {
	const density = 2
	s = coarsened(s)
	run, err := simulation.Start(ctx, s, simulation.Engine{Device: devices.CPU})
	if err != nil {
		return nil, err
	}
	defer run.Close()
	if simulation.FieldEvolves(s) {
		steps := int(math.Round(s.View.Time / run.TimeStep()))
		run.Plan(steps, false)
		if err := run.Advance(ctx, steps); err != nil {
			return nil, err
		}
	}
	times, err := run.FlightTimes(ctx)
	if err != nil {
		return nil, err
	}
	if times != nil {
		run.FlyTo(times.Span())
	}
	pixels := size.Mul(density)
	f, err := run.Capture(ctx, nil, frame.Viewport{Pixels: pixels}, false, 0)
	if err != nil {
		return nil, err
	}
	raster := canvas.NewRaster(pixels, density)
	render.Draw(raster, render.Style{Dark: dark, Em: 5.5}, &render.Figure{Frame: f, Scene: f.Scene, Plain: true})
	return raster.RGBA, nil
}

// coarsened returns a scene on the grid of a thumbnail, if it is valid there.
func coarsened(s scene.Scene) scene.Scene {
	small := s
	small.Domain.Cells = min(s.Domain.Cells, thumbnailCells)
	if err := small.Validate(); err != nil {
		return s
	}
	return small
}
