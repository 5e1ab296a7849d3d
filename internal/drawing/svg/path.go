package svg

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"

	"fieldlab/sim/field"
)

// pathData returns a shape as the d of a path.
func (e *element) pathData(viewport field.Point) string {
	switch e.name {
	case "path":
		return e.attributes["d"]
	case "line":
		from, to := e.point("x1", "y1", viewport), e.point("x2", "y2", viewport)
		return fmt.Sprintf("M%g %g %g %g", from.X, from.Y, to.X, to.Y)
	case "polyline", "polygon":
		if e.attributes["points"] == "" {
			return ""
		}
		return "M" + e.attributes["points"] + map[string]string{"polygon": "Z"}[e.name]
	}
	radii := e.point("rx", "ry", viewport)
	radii = field.Point{X: cmp.Or(radii.X, radii.Y), Y: cmp.Or(radii.Y, radii.X)}
	if e.name == "rect" {
		return roundedBox(e.point("x", "y", viewport), e.point("width", "height", viewport), radii)
	}
	if e.name == "circle" {
		r := length(e.attributes["r"], viewport.Norm()/math.Sqrt2)
		radii = field.Point{X: r, Y: r}
	}
	return roundedBox(e.point("cx", "cy", viewport).Sub(radii), radii.Scale(2), radii)
}

func roundedBox(corner, size, radii field.Point) string {
	if size.X <= 0 || size.Y <= 0 {
		return ""
	}
	x, y := min(max(radii.X, 0), size.X/2), min(max(radii.Y, 0), size.Y/2)
	flat := size.Sub(field.Point{X: 2 * x, Y: 2 * y})
	arc := func(dx, dy float64) string { return fmt.Sprintf("a%g %g 0 0 1 %g %g", x, y, dx, dy) }
	const format = "M%g %gh%g%sv%g%sh%g%sv%g%sz"
	return fmt.Sprintf(format, corner.X+x, corner.Y,
		flat.X, arc(x, y), flat.Y, arc(-x, y), -flat.X, arc(-x, -y), -flat.Y, arc(x, -y))
}

// arguments gives those of each command of a path: x and y are coordinates, n a number, and f a flag.
var arguments = map[string]string{
	"M": "xy", "L": "xy", "H": "x", "V": "y", "Z": "",
	"C": "xyxyxy", "S": "xyxy", "Q": "xyxy", "T": "xy", "A": "nnnffxy",
}

// pen follows a path. The numbers of rasterx are fixed-point, so it gets them from an origin and at a scale
// that make them about pixels.
type pen struct {
	to     rasterx.Adder
	origin field.Point
	scale  float64
	failed func() error

	at, start   field.Point
	cubic, quad field.Point // the control points that a smooth curve would begin with
	down        bool
	tooFar      bool
}

func (p *pen) follow(data string) error {
	rest := text(data)
	command := ""
	for rest.skipSeparators(); rest != ""; rest.skipSeparators() {
		_, named := arguments[strings.ToUpper(string(rest[:1]))]
		if named {
			command = string(rest[:1])
			rest = rest[1:]
		}
		v, ok := p.read(&rest, command)
		if !ok || !named && len(v) == 0 {
			return fmt.Errorf("a path cannot be read at %.30q", command+string(rest))
		}
		p.draw(strings.ToUpper(command), v)
		if p.tooFar {
			return errors.New("a shape reaches hundreds of pages beyond the page: delete it")
		}
		if err := p.failed(); err != nil {
			return err
		}
		command = afterMove.Replace(command)
	}
	p.finish(false)
	return p.failed()
}

var afterMove = strings.NewReplacer("M", "L", "m", "l")

// read returns the arguments of a command, with coordinates that are absolute.
func (p *pen) read(rest *text, command string) ([]float64, bool) {
	var base field.Point
	if command != strings.ToUpper(command) {
		base = p.at
	}
	var values []float64
	for _, kind := range arguments[strings.ToUpper(command)] {
		read := rest.number
		if kind == 'f' {
			read = rest.flag
		}
		v, ok := read()
		if !ok {
			return nil, false
		}
		switch kind {
		case 'x':
			v += base.X
		case 'y':
			v += base.Y
		}
		values = append(values, v)
	}
	return values, true
}

func (p *pen) draw(command string, v []float64) {
	point := func(k int) field.Point { return field.Point{X: v[k], Y: v[k+1]} }
	var end field.Point
	switch command {
	case "Z":
		end = p.start
	case "H":
		end = field.Point{X: v[0], Y: p.at.Y}
	case "V":
		end = field.Point{X: p.at.X, Y: v[0]}
	default:
		end = point(len(v) - 2)
	}
	cubic, quad := end, end
	switch command {
	case "M":
		p.finish(false)
		p.start = end
	case "Z":
		p.finish(true)
	case "C", "S":
		first := p.cubic
		if command == "C" {
			first = point(0)
		}
		cubic = point(len(v) - 4)
		p.begin().CubeBezier(p.fixed(first), p.fixed(cubic), p.fixed(end))
	case "Q", "T":
		quad = p.quad
		if command == "Q" {
			quad = point(0)
		}
		p.begin().QuadBezier(p.fixed(quad), p.fixed(end))
	case "A":
		p.arc(v, end)
	default:
		p.line(end)
	}
	p.at = end
	p.cubic = end.Scale(2).Sub(cubic)
	p.quad = end.Scale(2).Sub(quad)
}

func (p *pen) line(end field.Point) {
	if p.fixed(end) != p.fixed(p.at) || !p.down {
		p.begin().Line(p.fixed(end))
	}
}

func (p *pen) arc(v []float64, end field.Point) {
	from, to := p.scaled(p.at), p.scaled(end)
	rx, ry := math.Abs(v[0])*p.scale, math.Abs(v[1])*p.scale
	if min(rx, ry) < 0.05 || p.fixed(end) == p.fixed(p.at) {
		p.line(end)
		return
	}
	cx, cy := rasterx.FindEllipseCenter(&rx, &ry, v[2]*math.Pi/180, from.X, from.Y, to.X, to.Y, v[4] == 0, v[3] == 0)
	if !(max(rx, ry) < farthest && math.Hypot(cx, cy) < 4*farthest) { // so wide an arc is all but straight
		p.line(end)
		return
	}
	rasterx.AddArc([]float64{rx, ry, v[2], v[3], v[4], to.X, to.Y}, cx, cy, from.X, from.Y, p.begin())
}

// begin starts a line where the pen is, unless one is under way.
func (p *pen) begin() rasterx.Adder {
	if !p.down {
		p.to.Start(p.fixed(p.at))
		p.down = true
	}
	return p.to
}

func (p *pen) finish(closed bool) {
	if p.down {
		p.to.Stop(closed)
		p.down = false
	}
}

// farthest is how many pixels from the page a point may be.
const farthest = 1 << 20

func (p *pen) scaled(q field.Point) field.Point { return q.Sub(p.origin).Scale(p.scale) }

func (p *pen) fixed(q field.Point) fixed.Point26_6 {
	q = p.scaled(q)
	if !(q.Norm() < farthest) {
		p.tooFar = true
		return fixed.Point26_6{}
	}
	return fixedOf(q)
}

func fixedOf(p field.Point) fixed.Point26_6 {
	return fixed.Point26_6{X: fixed.Int26_6(math.Round(64 * p.X)), Y: fixed.Int26_6(math.Round(64 * p.Y))}
}
