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
	floorLevel    = -0.7 * surfaceHeight
	startTurn     = -0.5
	startTilt     = 0.6
	pixelsPerQuad = 3
)

// vertex is a point of the surface on the picture.
type vertex struct{ x, y, depth, place, light float32 }

// projection shows the surface, whose longer side is 1 and whose middle is the origin, without perspective.
type projection struct {
	sides      field.Point
	turn, tilt field.Point // cosine and sine
	centre     field.Point
	scale      float64
}

// newProjection fits the surface into a box, at a scale that stays as it turns.
func newProjection(plane, within field.Box, camera Camera) projection {
	camera = camera.Turned(0, 0)
	v := projection{sides: plane.Size().Scale(1 / max(plane.Size().X, plane.Size().Y)), turn: polar(startTurn + camera.Turn), tilt: polar(startTilt + camera.Tilt)}
	v.centre, v.scale = within.Centre(), min(within.Size().X/v.sides.Norm(), within.Size().Y/(v.sides.Norm()*v.tilt.Y-2*floorLevel*v.tilt.X))
	return v
}

func (v projection) project(on field.Point, z float64) (at field.Point, depth float64) {
	right, away := on.X*v.turn.X-on.Y*v.turn.Y, on.X*v.turn.Y+on.Y*v.turn.X
	return v.centre.Add(pt(right, -(away*v.tilt.Y + z*v.tilt.X)).Scale(v.scale)), away*v.tilt.X - z*v.tilt.Y
}

func (v projection) place(on field.Point, z float64) field.Point {
	at, _ := v.project(on, z)
	return at
}

func (v projection) corners() []field.Point {
	return canvas.Corners(around(field.Point{}, v.sides.Scale(0.5)))
}

// heightOf returns the height of a place on the colour scale. Beyond the scale, the surface is soon cut off.
func heightOf(place float32) float64 {
	return min(max(surfaceHeight*(float64(place)-0.5), floorLevel), -floorLevel)
}

// drawSurface draws a field as a lit surface over the outline of its domain, with axes unless it is to be plain.
func drawSurface(p Painter, plot Plot, panel panel, camera Camera, plain bool) {
	size := canvas.Pixels(plot.Rect, p.Density()).Size()
	picture := canvas.NewRaster(size, 1)
	picture.Clear(p.Paper())
	room := plot.Rect
	if !plain { // for the labels of an axis on the right, beside the colour bar
		room.Max.X -= min(2.5*p.Em, room.Size().X/4)
	}
	v := newProjection(plot.Box, field.Box{Max: room.Size().Scale(p.Density())}, camera)
	var floor []field.Point
	for _, corner := range canvas.Closed(v.corners()) {
		floor = append(floor, v.place(corner, floorLevel))
	}
	picture.Stroke([][]field.Point{floor}, p.Pen(faded(p.Ink(), 0.4), p.Density()))

	mesh := image.Pt(2+int(v.sides.X*v.scale/pixelsPerQuad), 2+int(v.sides.Y*v.scale/pixelsPerQuad))
	vertices, depths, bands := panel.mesh(plot.Box, mesh, v), make([]float32, size.X*size.Y), parallel.Workers()
	parallel.Each(bands, bands, func(_, band int) {
		t := target{picture.RGBA, depths, panel.palette, band * size.Y / bands, (band + 1) * size.Y / bands}
		for k := range len(vertices) - mesh.X {
			if k%mesh.X < mesh.X-1 {
				t.triangle(&vertices[k], &vertices[k+1], &vertices[k+mesh.X+1])
				t.triangle(&vertices[k], &vertices[k+mesh.X+1], &vertices[k+mesh.X])
			}
		}
	})
	if p.Image(plot.Rect, picture.RGBA); !plain {
		drawSurfaceAxes(p, newProjection(plot.Box, room, camera), plot.Box, panel)
	}
}

func (s *shading) mesh(box field.Box, size image.Point, v projection) []vertex {
	places := make([]float32, size.X*size.Y)
	columns, rows := s.taps(s.X, box.Min.X, box.Max.X, size.X), s.taps(s.Y, box.Min.Y, box.Max.Y, size.Y)
	for j, r := range rows {
		below, above := s.places[r.lo*s.X.N:], s.places[r.hi*s.X.N:]
		for i, c := range columns {
			places[j*size.X+i] = (1-r.t)*(below[c.lo]+c.t*(below[c.hi]-below[c.lo])) + r.t*(above[c.lo]+c.t*(above[c.hi]-above[c.lo]))
		}
	}
	height := func(i, j int) float64 {
		t := places[min(max(j, 0), size.Y-1)*size.X+min(max(i, 0), size.X-1)]
		if math.IsNaN(float64(t)) {
			return 0
		}
		return heightOf(t)
	}
	vertices, step := make([]vertex, len(places)), pt(v.sides.X/float64(size.X-1), v.sides.Y/float64(size.Y-1))
	parallel.For(size.Y, func(j int) {
		for i := range size.X {
			at, depth := v.project(pt(float64(i)*step.X, float64(j)*step.Y).Sub(v.sides.Scale(0.5)), height(i, j))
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
