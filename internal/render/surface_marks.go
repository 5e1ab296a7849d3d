package render

import (
	"image"
	"math"
	"slices"

	"fieldlab/internal/canvas"
	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// relief is a 3-D surface that has been painted, and on which lines and icons can be laid.
type relief struct {
	mesh
	plot    Plot
	view    *projection // onto the picture
	depths  []float32   // of each of its pixels
	pixels  image.Point
	density float64
}

// locate returns where on the canvas a point of the plane lies, and whether a nearer slope leaves it in sight.
func (r relief) locate(p field.Point) (at field.Point, seen bool) {
	const slack = 0.02 // in depth, since a pixel on a steep slope spans much of it
	box := r.plot.Box
	share := pt((p.X-box.Min.X)/box.Size().X, (p.Y-box.Min.Y)/box.Size().Y)
	if !(min(share.X, share.Y) >= -1e-9 && max(share.X, share.Y) <= 1+1e-9) {
		return field.Point{}, false
	}
	on := pt((share.X-0.5)*r.view.sides.X, (share.Y-0.5)*r.view.sides.Y)
	pixel, depth := r.view.project(on, r.heightAt(share))
	x := min(max(int(pixel.X), 0), r.pixels.X-1)
	y := min(max(int(pixel.Y), 0), r.pixels.Y-1)
	seen = depth-farthest <= float64(r.depths[y*r.pixels.X+x])+slack
	return r.plot.Rect.Min.Add(pixel.Scale(1 / r.density)), seen
}

// draped returns the pieces of some lines of the plane that are in sight, on the canvas.
func (r relief) draped(lines [][]field.Point) [][]field.Point {
	step := 3 * max(r.plot.Box.Size().X, r.plot.Box.Size().Y) / r.view.scale
	var pieces [][]field.Point
	for _, line := range lines {
		var piece []field.Point
		for _, p := range divided(line, r.plot.Box, step) {
			at, seen := r.locate(p)
			if seen {
				piece = append(piece, at)
			} else if piece != nil {
				pieces = append(pieces, piece)
				piece = nil
			}
		}
		pieces = append(pieces, piece)
	}
	return thinned(slices.DeleteFunc(pieces, func(piece []field.Point) bool { return len(piece) < 2 }))
}

// divided returns a line with more points, so that within a box they are no more than a step apart.
func divided(line []field.Point, box field.Box, step float64) []field.Point {
	var points []field.Point
	for k, p := range line {
		edge := geometry.Edge{From: line[max(k-1, 0)], To: p}
		if part, ok := edge.Clipped(box); ok && edge.Length() > step {
			count := math.Ceil(part.Length()/step) + 1
			for n := 0.0; n <= count; n++ {
				points = append(points, part.At(n/count))
			}
		}
		points = append(points, p)
	}
	return points
}

// drawOver lays a figure's contours, curves and objects on the surface.
func (r relief) drawOver(p Painter, f *Figure, panel panel) {
	ink := panel.palette.ink()
	if f.Frame.Scene.View.Contours {
		p.Stroke(r.draped(slices.Concat(panel.contours().lines...)), p.Pen(faded(ink, 0.4), 0.9))
	}
	if f.Frame.Scene.View.Spectrum {
		return
	}
	if !f.showsOthers() {
		p.Stroke(r.draped(f.Frame.Curves.FieldLines), p.Pen(faded(ink, 0.75), 1.1))
		for _, c := range f.Frame.Curves.Traced {
			p.Stroke(r.draped(c.Lines), p.Pen(SeriesColour(0), 2.2))
		}
	}
	for _, s := range scene.All[scene.Shaped](f.Scene) {
		var outlines [][]field.Point
		for _, outline := range f.Scene.FigureOf(s).Outlines(256) {
			outlines = append(outlines, canvas.Closed(outline))
		}
		_, pen := p.lookOf(s, ink)
		p.Stroke(r.draped(outlines), pen)
	}
	for k, c := range scene.All[*scene.Cut](f.Scene) {
		p.Stroke(r.draped([][]field.Point{courseOf(c)}), p.Pen(SeriesColour(k), 1.8))
	}
	if isMirrored(f.Scene) {
		p.Stroke(r.draped([][]field.Point{axisIn(r.plot.Box)}), p.turningPen(ink))
	}
	r.drawSources(p, f)
	r.drawPoints(p, f.Scene)
	r.drawFlight(p, f.Frame)
}

func (r relief) drawSources(p Painter, f *Figure) {
	for _, s := range scene.All[*scene.Source](f.Scene) {
		shift := s.Velocity.Scale(f.Frame.Time)
		if s.Line {
			p.Stroke(r.draped([][]field.Point{{s.From.Add(shift), s.To.Add(shift)}}), p.Pen(amber, 2.2))
		} else if at, ok := r.locate(s.At.Add(shift)); ok {
			p.pointSource(at)
		}
	}
}

// drawPoints draws the probes that are in sight, and all charges: a negative one lies at the bottom of its well.
func (r relief) drawPoints(p Painter, s scene.Scene) {
	for k, probe := range scene.All[*scene.Probe](s) {
		if at, ok := r.locate(probe.At); ok {
			p.probe(at, k)
		}
	}
	radiusOf := chargeRadii(s, p.Em)
	for _, c := range scene.All[*scene.Charge](s) {
		for _, place := range placesOf(s, c) {
			if r.plot.Box.Contains(place) {
				at, _ := r.locate(place)
				p.sign(at, radiusOf(c), c.Q)
			}
		}
	}
}
