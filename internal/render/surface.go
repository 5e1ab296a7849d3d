package render

import (
	"image"
	"image/color"
	"math"

	"fieldlab/internal/canvas"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// drawSurface draws a field as a lit surface over the outline of its domain, with axes unless it is to be plain.
func (f *Figure) drawSurface(p Painter, plot Plot, panel panel) {
	picture := canvas.NewRaster(canvas.Pixels(plot.Rect, p.Density()).Size(), 1)
	picture.Clear(p.Paper())
	room := plot.Rect
	if !f.Plain { // for the labels of an axis on the right, beside the colour bar
		room.Max.X -= min(2.5*p.Em, room.Size().X/4)
	}
	v := newProjection(plot.Box, field.Box{Max: room.Size().Scale(p.Density())}, f.Camera)
	var floor []field.Point
	for _, corner := range canvas.Closed(v.corners()) {
		floor = append(floor, v.place(corner, floorLevel))
	}
	picture.Stroke([][]field.Point{floor}, p.Pen(faded(p.Ink(), 0.4), p.Density()))
	m := newMesh(panel.shading, plot.Box, v)
	if !f.Frame.Scene.View.Spectrum {
		m.coverWithSolids(f.Scene, plot.Box)
	}
	depths := m.paint(picture.RGBA, panel.palette)
	p.Image(plot.Rect, picture.RGBA)
	relief{m, plot, v, depths, picture.Rect.Size(), p.Density()}.drawOver(p, f, panel)
	if !f.Plain {
		drawSurfaceAxes(p, newProjection(plot.Box, room, f.Camera), plot.Box, panel)
	}
}

// vertex is a point of the surface on the picture. Depths are negative, and the lowest is nearest.
type vertex struct {
	x, y, depth, place, light float32
	solid                     color.RGBA // the colour of a conductor or a wall that is here, or else clear
}

// farthest is taken from every depth, to make it negative.
const farthest = 10

// mesh is rows of vertices.
type mesh struct {
	vertices []vertex
	columns  int
}

func newMesh(s *shading, box field.Box, v *projection) mesh {
	const pixelsPerQuad = 3
	size := image.Pt(2+int(v.sides.X*v.scale/pixelsPerQuad), 2+int(v.sides.Y*v.scale/pixelsPerQuad))
	places := s.resampled(box, size)
	height := func(i, j int) float64 {
		return heightOf(places[min(max(j, 0), size.Y-1)*size.X+min(max(i, 0), size.X-1)])
	}
	step := pt(v.sides.X/float64(size.X-1), v.sides.Y/float64(size.Y-1))
	cliffs := s.cliffTops(s.latticeOver(box.Min, box.Max, size))
	vertices := make([]vertex, len(places))
	parallel.For(size.Y, func(j int) {
		for i := range size.X {
			on := pt(float64(i)*step.X, float64(j)*step.Y).Sub(v.sides.Scale(0.5))
			slope := pt((height(i+1, j)-height(i-1, j))/(2*step.X), (height(i, j+1)-height(i, j-1))/(2*step.Y))
			// The vertices on both sides of a free wall's outline move onto it, which makes the cliff there smooth.
			if toCliff, ok := cliffs[image.Pt(i, j)]; ok {
				on = on.Add(pt(toCliff.X*step.X, toCliff.Y*step.Y))
				slope = field.Point{}
			}
			at, depth := v.project(on, height(i, j))
			vertices[j*size.X+i] = vertex{
				x:     float32(at.X),
				y:     float32(at.Y),
				depth: float32(depth - farthest),
				place: places[j*size.X+i],
				light: light(v, slope),
			}
		}
	})
	return mesh{vertices, size.X}
}

func (m mesh) rows() int { return len(m.vertices) / m.columns }

// heightAt interpolates at some shares of the way along the two sides.
func (m mesh) heightAt(share field.Point) float64 {
	x, y := share.X*float64(m.columns-1), share.Y*float64(m.rows()-1)
	i, j := min(int(x), m.columns-2), min(int(y), m.rows()-2)
	alongRow := func(j int) float64 {
		left, right := heightOf(m.vertices[j*m.columns+i].place), heightOf(m.vertices[j*m.columns+i+1].place)
		return left + (x-float64(i))*(right-left)
	}
	return alongRow(j) + (y-float64(j))*(alongRow(j+1)-alongRow(j))
}

// coverWithSolids gives the vertices in a scene's conductors and walls their colours.
func (m mesh) coverWithSolids(s scene.Scene, box field.Box) {
	g := field.Grid{
		X: field.Spanning(box.Min.X, box.Max.X, m.columns),
		Y: field.Spanning(box.Min.Y, box.Max.Y, m.rows()),
	}
	for _, shaped := range scene.All[scene.Shaped](s) {
		fill, _ := Style{}.lookOf(shaped, black)
		if fill.A < 255 {
			continue
		}
		for j, runs := range s.FigureOf(shaped).Raster(g).Rows {
			for _, run := range runs {
				for i := run.Lo; i < run.Hi; i++ {
					m.vertices[j*m.columns+i].solid = color.RGBA(fill)
				}
			}
		}
	}
}

// light returns the brightness of a slope. The lamp stays at the viewer's upper left as the surface turns.
func light(v *projection, slope field.Point) float32 {
	right, away := v.turned(slope)
	lit := (0.55*right + 0.25*away + 0.8) / math.Sqrt(1+slope.Dot(slope))
	return float32(min(0.42+0.6*max(lit, 0), 1))
}

// paint returns the depth of each pixel, which is 0 beside the surface.
func (m mesh) paint(picture *image.RGBA, colours *palette) []float32 {
	size := picture.Rect.Size()
	depths := make([]float32, size.X*size.Y)
	bands := parallel.Workers()
	parallel.Each(bands, bands, func(_, band int) {
		t := &target{picture, depths, colours, band * size.Y / bands, (band + 1) * size.Y / bands}
		for first := 0; first+m.columns < len(m.vertices); first += m.columns {
			near, far := m.vertices[first:], m.vertices[first+m.columns:]
			for i := range m.columns - 1 {
				t.triangle(&near[i], &near[i+1], &far[i+1])
				t.triangle(&near[i], &far[i+1], &far[i])
			}
		}
	})
	return depths
}

// target is the rows of a picture that one goroutine fills.
type target struct {
	*image.RGBA
	depths      []float32
	palette     *palette
	top, bottom int
}

func (t *target) triangle(a, b, c *vertex) {
	top := max(int(min(a.y, b.y, c.y)+0.5), t.top)
	bottom := min(int(max(a.y, b.y, c.y)+0.5), t.bottom)
	if top >= bottom {
		return
	}
	left := max(int(min(a.x, b.x, c.x)+0.5), 0)
	right := min(int(max(a.x, b.x, c.x)+0.5), t.Rect.Max.X)
	inverse := 1 / ((b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x))
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			// The pixel's centre is a + u(b − a) + v(c − a).
			dx, dy := float32(x)+0.5-a.x, float32(y)+0.5-a.y
			u := (dx*(c.y-a.y) - dy*(c.x-a.x)) * inverse
			v := (dy*(b.x-a.x) - dx*(b.y-a.y)) * inverse
			if !(u >= -1e-4 && v >= -1e-4 && u+v <= 1+1e-4) {
				continue
			}
			blend := func(atA, atB, atC float32) float32 { return atA + u*(atB-atA) + v*(atC-atA) }
			k := y*t.Rect.Max.X + x
			depth := blend(a.depth, b.depth, c.depth)
			if depth < t.depths[k] {
				t.depths[k] = depth
				paint := t.palette.at(blend(a.place, b.place, c.place))
				solid := nearestOf(a, b, c, u, v).solid
				if solid.A > 0 {
					paint = solid
				}
				setPixel(t.Pix[4*k:], dimmed(paint, blend(a.light, b.light, c.light)))
			}
		}
	}
}

// nearestOf returns the corner that weighs most in a + u(b − a) + v(c − a).
func nearestOf(a, b, c *vertex, u, v float32) *vertex {
	switch {
	case 1-u-v >= u && 1-u-v >= v:
		return a
	case u >= v:
		return b
	}
	return c
}

func dimmed(c color.RGBA, light float32) color.RGBA {
	c.R = uint8(float32(c.R) * light)
	c.G = uint8(float32(c.G) * light)
	c.B = uint8(float32(c.B) * light)
	return c
}
