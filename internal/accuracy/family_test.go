package accuracy

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mathext"

	"fieldlab/internal/frame"
	"fieldlab/sim/field"
)

// problem is a scene with some readings whose true values are known.
type problem struct {
	text    string // of the scene; a semicolon ends a line
	time    float64
	modes   int
	answers []answer
}

type answer struct {
	name  string
	read  func(frame.Results) float64
	value float64
}

// dice draws the numbers of a problem.
type dice struct {
	*rand.Rand
	cells int
}

func (d dice) between(lo, hi float64) float64 { return lo + (hi-lo)*d.Float64() }

func (d dice) point(reach float64) field.Point {
	return field.Point{X: d.between(-reach, reach), Y: d.between(-reach, reach)}
}

func (d dice) direction() field.Point {
	y, x := math.Sincos(d.between(0, 2*math.Pi))
	return field.Point{X: x, Y: y}
}

func (d dice) openSpace() string {
	return fmt.Sprintf(`physics = "electrostatics"; domain.cells = %d; electrostatics.permittivity = 1;`, d.cells)
}

func (d dice) drum() string { return fmt.Sprintf(`physics = "membrane"; domain.cells = %d;`, d.cells) }

func pair(p field.Point) string { return fmt.Sprintf("[%v, %v]", p.X, p.Y) }

func circle(kind, settings string, at field.Point, radius float64) string {
	return fmt.Sprintf("[[%s]]; %s; circle = { at = %s, radius = %v };", kind, settings, pair(at), radius)
}

func probe(at field.Point) string { return "[[probe]]; at = " + pair(at) + ";" }

func charge(r frame.Results) float64    { return r.Report.Conductors[0].Charge }
func force(r frame.Results) float64     { return r.Report.Conductors[0].Force.X }
func peak(r frame.Results) float64      { return r.Report.Conductors[0].PeakField }
func potential(r frame.Results) float64 { return r.Report.Probes[0].Potential }
func fieldX(r frame.Results) float64    { return r.Report.Probes[0].Field.X }

func frequencies(values ...float64) []answer {
	var answers []answer
	for k, value := range values {
		answers = append(answers, answer{"frequency", func(r frame.Results) float64 { return r.Frequencies[k] }, value})
	}
	return answers
}

// family lists the kinds of random problem.
var family = []struct {
	name string
	draw func(dice) problem
}{
	{"eccentric cable", eccentricCable},
	{"thick wires", func(d dice) problem { return twoWires(d, d.between(0.05, 0.12)) }},
	{"thin wires", func(d dice) problem { return twoWires(d, d.between(0.1, 1.5)/float64(d.cells)) }},
	{"coated wire", coatedWire},
	{"dielectric cylinder", dielectricCylinder},
	{"stripline", stripline},
	{"image charge", imageCharge},
	{"lone charge", loneCharge},
	{"fixed disc", func(d dice) problem { return disc(d, "fixed", 2.404825557696, 3.831705970208) }},
	{"free disc", func(d dice) problem { return disc(d, "free", 0, 1.841183781341, 1.841183781341) }},
	{"turned rectangle", turnedRectangle},
	{"standing wave", standingWave},
}

func eccentricCable(d dice) problem {
	a, b := d.between(0.06, 0.15), d.between(0.35, 0.45)
	offset := d.between(0, 0.12)
	centre := d.point(0.03)
	return problem{
		text: d.openSpace() + circle("conductor", "potential = 1", centre.Add(d.direction().Scale(offset)), a) +
			circle("conductor", "potential = 0; outside = true", centre, b),
		answers: []answer{{"charge", charge, 2 * math.Pi / math.Acosh((a*a+b*b-offset*offset)/(2*a*b))}},
	}
}

// twoWires has the field of line charges at ±focus from the middle.
func twoWires(d dice, radius float64) problem {
	half := d.between(0.17, 0.3)
	centre, along := d.point(0.03), d.direction()
	focus := math.Sqrt(half*half - radius*radius)
	q := math.Pi / math.Acosh(half/radius)
	gap := half - radius
	return problem{
		text: d.openSpace() + circle("conductor", "potential = 1", centre.Add(along.Scale(half)), radius) +
			circle("conductor", "potential = 0", centre.Sub(along.Scale(half)), radius),
		answers: []answer{
			{"charge", charge, q},
			{"force", force, -along.X * q * q / (4 * math.Pi * focus)},
			{"peak field", peak, q * focus / (math.Pi * (focus*focus - gap*gap))},
		},
	}
}

func coatedWire(d dice) problem {
	a, b := d.between(0.08, 0.15), d.between(0.35, 0.45)
	coat := a + 0.003*math.Pow(50, d.Float64())
	relative := math.Pow(100, d.between(0.15, 1))
	centre := d.point(0.03)
	return problem{
		text: d.openSpace() + circle("conductor", "potential = 1", centre, a) +
			circle("conductor", "potential = 0; outside = true", centre, b) +
			circle("dielectric", fmt.Sprint("relative_permittivity = ", relative), centre, coat),
		answers: []answer{{"charge", charge, 2 * math.Pi / (math.Log(coat/a)/relative + math.Log(b/coat))}},
	}
}

func dielectricCylinder(d dice) problem {
	radius, relative := d.between(0.12, 0.25), d.between(2, 12)
	centre := d.point(0.03)
	offset := d.direction().Scale(d.between(0.3, 0.45))
	outside := centre.Add(offset)
	dipole := (relative - 1) / (relative + 1) * radius * radius * offset.X / offset.Dot(offset)
	inside := func(r frame.Results) float64 { return r.Report.Probes[1].Field.X }
	return problem{
		text: d.openSpace() + "electrostatics.applied_field = [1, 0];" + probe(outside) + probe(d.point(0.04)) +
			circle("dielectric", fmt.Sprint("relative_permittivity = ", relative), centre, radius),
		answers: []answer{{"potential", potential, dipole - outside.X}, {"field", inside, 2 / (relative + 1)}},
	}
}

// stripline is a strip of no thickness, midway between grounded sides. The domain is too wide for its ends to matter.
func stripline(d dice) problem {
	cells := 2 * d.cells
	height := float64(cells/5) / float64(cells)
	left, width := d.between(-0.08, -0.05), d.between(0.08, 0.2)
	m := math.Pow(math.Tanh(math.Pi*width/(2*height)), 2)
	const text = `physics = "electrostatics"; electrostatics.permittivity = 1
		domain = { cells = %d, y = [0, %v], boundary = "grounded" }
		[[conductor]]; potential = 1; segment = { from = %s, to = %s }`
	from, to := field.Point{X: left, Y: height / 2}, field.Point{X: left + width, Y: height / 2}
	return problem{
		text:    fmt.Sprintf(text, cells, height, pair(from), pair(to)),
		answers: []answer{{"charge", charge, 4 * mathext.CompleteK(m) / mathext.CompleteK(1-m)}},
	}
}

func imageCharge(d dice) problem {
	radius, distance := d.between(0.08, 0.15), d.between(0.38, 0.45)
	along := d.direction()
	centre := along.Scale(-0.25)
	pull := along.X / (2 * math.Pi * (distance - radius*radius/distance))
	onCharge := func(r frame.Results) float64 { return r.Report.Forces[0].X }
	return problem{
		text: d.openSpace() + circle("conductor", "potential = 0", centre, radius) +
			"[[charge]]; q = 1; sigma = 0.035; at = " + pair(centre.Add(along.Scale(distance))),
		answers: []answer{{"force on the charge", onCharge, -pull}, {"force", force, pull}},
	}
}

func loneCharge(d dice) problem {
	at := d.point(0.05)
	offset := d.direction().Scale(d.between(0.25, 0.44))
	r := offset.Norm()
	loop := circle("loop", "", d.point(0.05), d.between(0.33, 0.44))
	return problem{
		text: d.openSpace() + loop + probe(at.Add(offset)) + "[[charge]]; q = 1; sigma = 0.035; at = " + pair(at),
		answers: []answer{
			{"flux", func(r frame.Results) float64 { return r.Report.Loops[0].Flux }, 1},
			{"potential", potential, -math.Log(r) / (2 * math.Pi)},
			{"field", fieldX, offset.X / (2 * math.Pi * r * r)},
		},
	}
}

// disc takes the lowest values of ωa/c.
func disc(d dice, kind string, roots ...float64) problem {
	radius := d.between(0.3, 0.45)
	for k := range roots {
		roots[k] /= 2 * math.Pi * radius
	}
	return problem{
		text:    d.drum() + circle("wall", fmt.Sprintf("outside = true; kind = %q", kind), d.point(0.03), radius),
		modes:   len(roots),
		answers: frequencies(roots...)[len(roots)-2:],
	}
}

func turnedRectangle(d dice) problem {
	width, height := d.between(0.6, 0.7), d.between(0.4, 0.55)
	centre, along := d.point(0.03), d.direction()
	u := along.Scale(width / 2)
	v := field.Point{X: -along.Y, Y: along.X}.Scale(height / 2)
	const text = `[[wall]]; outside = true; kind = "fixed"; polygon = [%s, %s, %s, %s]`
	low, high := centre.Sub(v), centre.Add(v)
	return problem{
		text:    d.drum() + fmt.Sprintf(text, pair(low.Sub(u)), pair(low.Add(u)), pair(high.Add(u)), pair(high.Sub(u))),
		modes:   2,
		answers: frequencies(math.Hypot(1/width, 1/height)/2, math.Hypot(2/width, 1/height)/2),
	}
}

func standingWave(d dice) problem {
	m, n := float64(1+d.IntN(3)), float64(1+d.IntN(3))
	at := d.point(0.45)
	time := float64(d.cells+d.IntN(3*d.cells)) * 0.5 / float64(d.cells)
	shape := math.Sin(m*math.Pi*(at.X+0.5)) * math.Sin(n*math.Pi*(at.Y+0.5))
	const text = "membrane.courant = 0.5; [[mode]]; m = %v; n = %v; amplitude = 1;"
	return problem{
		text: d.drum() + fmt.Sprintf(text, m, n) + probe(at),
		time: time,
		answers: []answer{
			{"displacement", func(r frame.Results) float64 { return r.Probes[0] },
				shape * math.Cos(math.Pi*math.Hypot(m, n)*time)},
			{"energy", func(r frame.Results) float64 { return r.Report.Energy }, math.Pi * math.Pi * (m*m + n*n) / 8},
		},
	}
}
