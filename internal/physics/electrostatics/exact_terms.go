package electrostatics

import (
	"math"

	"fieldlab/internal/exact"
	"fieldlab/sim/field"
)

// solution is a field in closed form, which can be read at any point.
type solution interface {
	Potential(p field.Point) float64
	Field(p field.Point) field.Point
	Density(p field.Point) float64
}

// superposition is the sum of some solutions.
type superposition []solution

func (s superposition) Potential(p field.Point) float64 {
	sum := 0.0
	for _, term := range s {
		sum += term.Potential(p)
	}
	return sum
}

func (s superposition) Field(p field.Point) field.Point {
	var sum field.Point
	for _, term := range s {
		sum = sum.Add(term.Field(p))
	}
	return sum
}

func (s superposition) Density(p field.Point) float64 {
	sum := 0.0
	for _, term := range s {
		sum += term.Density(p)
	}
	return sum
}

// uncharged is embedded by a solution that has no free charge in space.
type uncharged struct{}

func (uncharged) Density(field.Point) float64 { return 0 }

// induced is a solution whose charge is an image, or is bound.
type induced struct{ solution }

func (induced) Density(field.Point) float64 { return 0 }

// uniform is a field that is the same everywhere.
type uniform struct {
	uncharged
	e     field.Point
	level float64 // the potential at the origin
}

func (u uniform) Potential(p field.Point) float64 { return u.level - u.e.Dot(p) }
func (u uniform) Field(field.Point) field.Point   { return u.e }

// swept is a Gaussian ball that is swept round the axis, which makes a ring unless it lies on that.
type swept struct {
	at                     field.Point
	q, sigma, permittivity float64
}

// mean averages over the places of the ball, given its offset from p in the picture and its whole distance.
// The trapezoidal rule reaches rounding with a few places to each stretch of the ring as long as that distance.
func (s swept) mean(p field.Point, f func(offset field.Point, distance float64) float64) float64 {
	const perStretch, most = 12, 1 << 14
	a, x := math.Abs(s.at.X), math.Abs(p.X)
	nearest := max(math.Hypot(x-a, p.Y-s.at.Y), s.sigma)
	count := min(math.Ceil(perStretch*math.Sqrt(a*x)/nearest)+2, most)
	if a == 0 {
		count = 1
	}
	sum := 0.0
	for k := 0.5; k < count; k++ {
		sin, cos := math.Sincos(math.Pi * k / count)
		offset := field.Point{X: p.X - a*cos, Y: p.Y - s.at.Y}
		sum += f(offset, math.Sqrt(offset.Dot(offset)+a*a*sin*sin))
	}
	return sum / count
}

func (s swept) strength() float64 { return s.q / (4 * math.Pi * s.permittivity) }

func (s swept) Potential(p field.Point) float64 {
	return s.strength() * s.mean(p, func(_ field.Point, r float64) float64 { return exact.BallPotential(r, s.sigma) })
}

func (s swept) Field(p field.Point) field.Point {
	x := s.mean(p, func(d field.Point, r float64) float64 { return d.X * exact.BallField(r, s.sigma) })
	y := s.mean(p, func(d field.Point, r float64) float64 { return d.Y * exact.BallField(r, s.sigma) })
	return field.Point{X: x, Y: y}.Scale(s.strength())
}

func (s swept) Density(p field.Point) float64 {
	a, x := math.Abs(s.at.X), math.Abs(p.X)
	variance := s.sigma * s.sigma
	d := field.Point{X: x - a, Y: p.Y - s.at.Y}
	return s.q * math.Exp(-d.Dot(d)/(2*variance)) * exact.ScaledI0(a*x/variance) / math.Pow(2*math.Pi*variance, 1.5)
}

// shell is what lies between two radii, which may be equal, of a centre.
type shell struct {
	centre       field.Point
	inner, outer float64
}

func (s shell) contains(p field.Point) bool {
	r := p.Sub(s.centre).Norm()
	return s.inner <= r && r <= s.outer
}

// evenShell is a charge that is spread evenly over a shell.
type evenShell struct {
	shell
	dimensions      float64 // 2 for a tube, and 3 for a hollow sphere
	q, permittivity float64
}

// turn returns the size of the unit circle or sphere.
func (s evenShell) turn() float64 { return 2 * math.Pi * (s.dimensions - 1) }

// size returns the area or volume of the shell, times its dimensions over the turn.
func (s evenShell) size() float64 {
	return math.Pow(s.outer, s.dimensions) - math.Pow(s.inner, s.dimensions)
}

// green returns the potential of a unit charge at the centre, times the turn.
func (s evenShell) green(r float64) float64 {
	if s.dimensions == 2 {
		return -math.Log(r)
	}
	return 1 / r
}

func (s evenShell) Potential(p field.Point) float64 {
	r := p.Sub(s.centre).Norm()
	unit := s.q / (s.turn() * s.permittivity)
	if r >= s.outer || s.inner == s.outer {
		return unit * s.green(max(r, s.outer))
	}
	r = max(r, s.inner)
	rise := (s.outer*s.outer - r*r) / 2
	if s.inner > 0 {
		rise -= math.Pow(s.inner, s.dimensions) * (s.green(r) - s.green(s.outer))
	}
	return unit * (s.green(s.outer) + rise/s.size())
}

func (s evenShell) Field(p field.Point) field.Point {
	d := p.Sub(s.centre)
	r := d.Norm()
	share := 1.0
	switch {
	case r < s.inner || r == 0:
		return field.Point{}
	case r < s.outer:
		share = (math.Pow(r, s.dimensions) - math.Pow(s.inner, s.dimensions)) / s.size()
	}
	return d.Scale(share * s.q / (s.turn() * s.permittivity * math.Pow(r, s.dimensions)))
}

func (s evenShell) Density(p field.Point) float64 {
	if s.inner == s.outer || !s.contains(p) {
		return 0
	}
	return s.q * s.dimensions / (s.turn() * s.size())
}

// mirrored is the image of a solution in a level plane.
type mirrored struct {
	uncharged
	original solution
	plane
}

// plane is a closed side of an open domain.
type plane struct {
	y    float64
	sign float64 // of its images: −1 if it is grounded, 1 if it is insulating, and 0 if there is no plane
}

func (m plane) image(p field.Point) field.Point { return field.Point{X: p.X, Y: 2*m.y - p.Y} }

func (m mirrored) Potential(p field.Point) float64 { return m.sign * m.original.Potential(m.image(p)) }

func (m mirrored) Field(p field.Point) field.Point {
	e := m.original.Field(m.image(p))
	return field.Point{X: m.sign * e.X, Y: -m.sign * e.Y}
}

// amongMetal is a solution that holds only outside some conductors.
type amongMetal struct {
	solution
	bodies     []shell
	potentials []float64
}

func (a amongMetal) bodyAt(p field.Point) (int, bool) {
	for k, body := range a.bodies {
		if body.contains(p) {
			return k, true
		}
	}
	return 0, false
}

func (a amongMetal) Potential(p field.Point) float64 {
	if k, inside := a.bodyAt(p); inside {
		return a.potentials[k]
	}
	return a.solution.Potential(p)
}

func (a amongMetal) Field(p field.Point) field.Point {
	if _, inside := a.bodyAt(p); inside {
		return field.Point{}
	}
	return a.solution.Field(p)
}
