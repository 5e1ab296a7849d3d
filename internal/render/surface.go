package render

import (
	"image"
	"image/color"
	"math"

	"fieldlab/internal/canvas"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

const (
	surfaceHeight = 0.3 // of the colour range, over the longer side
	startTurn     = -0.5
	startTilt     = 0.6
	pixelsPerQuad = 3
)

// vertex is a point of the surface on the picture.
type vertex struct{ x, y, depth, place, light float32 }

// view projects the surface, whose longer side is 1, without perspective.
type view struct {
	turn, tilt field.Point // cosine and sine
	centre     field.Point
	scale      float64
}

func (v view) project(x, y, z float64) (at field.Point, depth float64) {
	right, away := x*v.turn.X-y*v.turn.Y, x*v.turn.Y+y*v.turn.X
	return v.centre.Add(pt(right, -(away*v.tilt.Y + z*v.tilt.X)).Scale(v.scale)), away*v.tilt.X - z*v.tilt.Y
}

// drawSurface draws a field as a lit surface, over the outline of its domain.
func drawSurface(p Painter, plot Plot, s *shading, camera Camera) {
	rect := plot.Rect
	if least := 0.7 * max(rect.Size().X, rect.Size().Y); rect.Size().Y < least {
		half := min(least/2, rect.Centre().Y, p.Size().Y-rect.Centre().Y)
		rect.Min.Y, rect.Max.Y = rect.Centre().Y-half, rect.Centre().Y+half
	}
	size, sides := canvas.Pixels(rect, p.Density()).Size(), plot.Box.Size().Scale(1/max(plot.Box.Size().X, plot.Box.Size().Y))
	v := view{turn: polar(startTurn + camera.Turn), tilt: polar(min(max(startTilt+camera.Tilt, 0.05), math.Pi/2))}
	v.centre = pt(float64(size.X), float64(size.Y)).Scale(0.5)
	v.scale = 0.98 * min(float64(size.X)/sides.Norm(), float64(size.Y)/(sides.Norm()*v.tilt.Y+1.4*surfaceHeight*v.tilt.X))

	mesh := image.Pt(2+int(sides.X*v.scale/pixelsPerQuad), 2+int(sides.Y*v.scale/pixelsPerQuad))
	vertices := s.mesh(plot.Box, mesh, sides, v)
	picture := canvas.NewRaster(size, 1)
	picture.Clear(p.Paper())
	var floor []field.Point
	for _, c := range canvas.Closed(canvas.Corners(field.Box{Min: sides.Scale(-0.5), Max: sides.Scale(0.5)})) {
		at, _ := v.project(c.X, c.Y, -0.7*surfaceHeight)
		floor = append(floor, at)
	}
	picture.Stroke([][]field.Point{floor}, canvas.Pen{Colour: faded(p.Ink(), 0.4), Width: p.Em / 12 * p.Density()})

	depths, bands := make([]float32, size.X*size.Y), parallel.Workers()
	parallel.Each(bands, bands, func(_, band int) {
		t := target{picture.RGBA, depths, s.palette, band * size.Y / bands, (band + 1) * size.Y / bands}
		for k := range len(vertices) - mesh.X {
			if k%mesh.X < mesh.X-1 {
				t.triangle(&vertices[k], &vertices[k+1], &vertices[k+mesh.X+1])
				t.triangle(&vertices[k], &vertices[k+mesh.X+1], &vertices[k+mesh.X])
			}
		}
	})
	p.Image(rect, picture.RGBA)
	for name, at := range map[string]field.Point{"x": pt(0, -sides.Y/2-0.06), "y": pt(sides.X/2+0.06, 0)} {
		if place, depth := v.project(at.X, at.Y, -0.7*surfaceHeight); depth < 0.7*surfaceHeight*v.tilt.Y {
			p.Write(rect.Min.Add(place.Scale(1/p.Density())), name, 0.5, p.Ink())
		}
	}
}

func (s *shading) mesh(box field.Box, size image.Point, sides field.Point, v view) []vertex {
	places := make([]float32, size.X*size.Y)
	columns, rows := s.taps(s.X, box.Min.X, box.Max.X, size.X), s.taps(s.Y, box.Min.Y, box.Max.Y, size.Y)
	for j, r := range rows {
		below, above := s.places[r.lo*s.X.N:], s.places[r.hi*s.X.N:]
		for i, c := range columns {
			places[j*size.X+i] = (1-r.t)*(below[c.lo]+c.t*(below[c.hi]-below[c.lo])) + r.t*(above[c.lo]+c.t*(above[c.hi]-above[c.lo]))
		}
	}
	height := func(i, j int) float64 {
		t := float64(places[min(max(j, 0), size.Y-1)*size.X+min(max(i, 0), size.X-1)])
		if math.IsNaN(t) {
			return 0
		}
		return surfaceHeight * min(max(t-0.5, -0.7), 0.7)
	}
	vertices, step := make([]vertex, len(places)), pt(sides.X/float64(size.X-1), sides.Y/float64(size.Y-1))
	parallel.For(size.Y, func(j int) {
		for i := range size.X {
			at, depth := v.project(float64(i)*step.X-sides.X/2, float64(j)*step.Y-sides.Y/2, height(i, j))
			slope := pt((height(i+1, j)-height(i-1, j))/(2*step.X), (height(i, j+1)-height(i, j-1))/(2*step.Y))
			// The lamp stays at the viewer's upper left as the surface turns.
			right, away := slope.X*v.turn.X-slope.Y*v.turn.Y, slope.X*v.turn.Y+slope.Y*v.turn.X
			lit := (0.55*right + 0.25*away + 0.8) / math.Sqrt(1+slope.Dot(slope))
			vertices[j*size.X+i] = vertex{float32(at.X), float32(at.Y), float32(depth - 10), places[j*size.X+i], float32(min(0.42+0.6*max(lit, 0), 1))}
		}
	})
	return vertices
}

// target is the rows of a picture that one goroutine fills. Depths are negative, and the lowest is nearest.
type target struct {
	*image.RGBA
	depths      []float32
	palette     *palette
	top, bottom int
}

func (t target) triangle(a, b, c *vertex) {
	top, bottom := max(int(min(a.y, b.y, c.y)+0.5), t.top), min(int(max(a.y, b.y, c.y)+0.5), t.bottom)
	if top >= bottom {
		return
	}
	left, right := max(int(min(a.x, b.x, c.x)+0.5), 0), min(int(max(a.x, b.x, c.x)+0.5), t.Rect.Max.X)
	inverse := 1 / ((b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x))
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			dx, dy := float32(x)+0.5-a.x, float32(y)+0.5-a.y
			u, v := (dx*(c.y-a.y)-dy*(c.x-a.x))*inverse, (dy*(b.x-a.x)-dx*(b.y-a.y))*inverse
			k, depth := y*t.Rect.Max.X+x, a.depth+u*(b.depth-a.depth)+v*(c.depth-a.depth)
			if u >= -1e-4 && v >= -1e-4 && u+v <= 1+1e-4 && depth < t.depths[k] {
				paint, light := t.palette.at(a.place+u*(b.place-a.place)+v*(c.place-a.place)), a.light+u*(b.light-a.light)+v*(c.light-a.light)
				t.depths[k] = depth
				setPixel(t.Pix[4*k:], color.RGBA{R: uint8(float32(paint.R) * light), G: uint8(float32(paint.G) * light), B: uint8(float32(paint.B) * light)})
			}
		}
	}
}
