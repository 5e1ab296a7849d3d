package electrostatics

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"fieldlab/internal/model"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// onion is a turned scene in which all is concentric. Each face carries a charge, free or bound, that is even and a
// part that goes with cos θ. In empty space those give the whole field, and each face gives an equation for both.
type onion struct {
	scene       scene.Scene
	centre      field.Point
	radii       []float64 // of the faces, in order
	conductors  []*scene.Conductor
	metal       []shell
	dielectrics []shell
	relative    []float64
	shapes      []evenShell
	balls       []swept
}

// concentric solves a scene of concentric spheres, in a field along the axis.
func concentric(s scene.Scene) (solution, bool) {
	const mostFaces = 64
	o, ok := newOnion(s)
	if !ok || len(o.radii) > mostFaces || !o.isClear() {
		return nil, false
	}
	sum := o.sources()
	even, potentials, ok := o.evenParts(sum)
	if !ok {
		return nil, false
	}
	return amongMetal{slices.Concat(sum, even, o.cosineParts()), o.metal, potentials}, true
}

func newOnion(s scene.Scene) (*onion, bool) {
	o := &onion{scene: s}
	for k, object := range s.Objects {
		var round shell
		ok := false
		if shaped, is := object.(scene.Shaped); is {
			round, ok = shellOf(s, shaped.Area())
			o.radii = append(o.radii, round.inner, round.outer)
		}
		switch object := object.(type) {
		case *scene.Conductor:
			floatingShield := object.Outside && object.Floating
			ok = ok && object.PotentialFormula == "" && !floatingShield
			o.conductors = append(o.conductors, object)
			o.metal = append(o.metal, round)
		case *scene.Dielectric:
			ok = ok && object.RelativeFormula == "" && !object.Outside
			o.dielectrics = append(o.dielectrics, round)
			o.relative = append(o.relative, object.Relative)
		case *scene.Charged:
			o.shapes = append(o.shapes, evenShell{round, 3, object.Q, s.Permittivity})
		case *scene.Charge:
			round.centre = object.At
			ok = object.At.X == 0
			o.balls = append(o.balls, sweptOf(object, s.Permittivity))
		}
		if k == 0 {
			o.centre = round.centre
		}
		if !ok || round.centre != o.centre {
			return nil, false
		}
	}
	o.radii = slices.DeleteFunc(o.radii, func(r float64) bool { return r == 0 || math.IsInf(r, 1) })
	slices.Sort(o.radii)
	o.radii = slices.Compact(o.radii)
	return o, len(o.radii) > 0
}

// shield returns the conductor that fills all outside a sphere, or −1.
func (o *onion) shield() int {
	return slices.IndexFunc(o.metal, func(m shell) bool { return math.IsInf(m.outer, 1) })
}

// isClear reports whether the sides play no part, and the metal touches neither other metal nor any charge.
func (o *onion) isClear() bool {
	d := o.scene.Domain
	free := model.IsOpen(d) && planeOf(d).sign == 0
	if k := o.shield(); k >= 0 {
		free = holds(o.scene, o.cavity(o.metal[k].inner))
	}
	for _, ball := range o.balls {
		free = free && clearWidths*ball.sigma < o.radii[0] && o.metalAt(0) < 0
	}
	for k, m := range o.metal {
		for _, other := range o.metal[:k] {
			free = free && (other.outer < m.inner || m.outer < other.inner)
		}
		for _, c := range o.shapes {
			apart := c.outer < m.inner || m.outer < c.inner
			free = free && (apart || c.inner < c.outer && (c.outer == m.inner || m.outer == c.inner))
		}
	}
	return free
}

// cavity returns what the domain must hold of the space within a shield. Half will do if an insulating side
// cuts through the centre, and no charge is given that it would cut too.
func (o *onion) cavity(radius float64) field.Box {
	box := field.Box{Min: o.centre.Sub(field.Point{Y: radius}), Max: o.centre.Add(field.Point{X: radius, Y: radius})}
	if len(o.balls) > 0 || slices.ContainsFunc(o.conductors, func(c *scene.Conductor) bool { return c.Floating }) {
		return box
	}
	d := o.scene.Domain
	if d.Bottom == scene.Insulating && isLevelWith(o.scene, d.Min.Y, o.centre.Y) {
		box.Min.Y = o.centre.Y
	}
	if d.Top == scene.Insulating && isLevelWith(o.scene, d.Grid().Y.End(), o.centre.Y) {
		box.Max.Y = o.centre.Y
	}
	return box
}

func (o *onion) at(r float64) field.Point { return o.centre.Add(field.Point{X: r}) }

func (o *onion) metalAt(r float64) int {
	return slices.IndexFunc(o.metal, func(m shell) bool { return m.inner <= r && r <= m.outer })
}

// relativeAt returns the permittivity just beyond a radius.
func (o *onion) relativeAt(r float64) float64 {
	for k, d := range slices.Backward(o.dielectrics) {
		if d.inner <= r && r < d.outer {
			return o.relative[k]
		}
	}
	return 1
}

// relativeRound returns the permittivities within and beyond a face.
func (o *onion) relativeRound(r float64) (within, beyond float64) {
	return o.relativeAt(math.Nextafter(r, 0)), o.relativeAt(r)
}

// sources returns the charges in space, each weakened by the dielectric that it lies in, and the shield's potential.
func (o *onion) sources() superposition {
	var sum superposition
	if k := o.shield(); k >= 0 {
		sum = append(sum, uniform{level: o.conductors[k].Potential})
	}
	for _, ball := range o.balls {
		ball.permittivity *= o.relativeAt(0)
		sum = append(sum, ball)
	}
	for _, c := range o.shapes {
		inner := c.inner
		for _, outer := range o.radii {
			if inner < outer && outer <= c.outer {
				layer := evenShell{shell{o.centre, inner, outer}, 3, 0, c.permittivity * o.relativeAt(inner)}
				layer.q = c.q * layer.size() / c.size()
				sum = append(sum, layer)
				inner = outer
			}
		}
	}
	return sum
}

// evenParts returns the even charge on each face, and the potential of each conductor. The unknowns are those charges
// over 4πε, and then the potentials.
func (o *onion) evenParts(sources solution) (parts superposition, potentials []float64, ok bool) {
	n := len(o.radii)
	unit := 4 * math.Pi * o.scene.Permittivity
	system := mat.NewDense(n+len(o.metal), n+len(o.metal), nil)
	load := make([]float64, n+len(o.metal))
	for k, c := range o.conductors {
		load[n+k] = c.Charge / unit
	}
	shifted := o.levelAtCentre()
	for i, r := range o.radii {
		// The free charge on a face is the jump in r²·D. It is known, or else a part of a conductor's.
		row, body := i, o.metalAt(r)
		if body >= 0 {
			row = n + body
			for j, other := range o.radii {
				system.Set(i, j, r/max(r, other))
			}
			system.Set(i, row, -r)
			load[i] = -r * (sources.Potential(o.at(r)) + shifted)
		}
		within, beyond := o.relativeRound(r)
		for j := range i {
			system.Set(row, j, system.At(row, j)+beyond-within)
		}
		system.Set(row, i, system.At(row, i)+beyond)
		load[row] -= (beyond - within) * r * r * sources.Field(o.at(r)).X
		for _, c := range o.shapes {
			if c.inner == r && c.outer == r {
				load[row] += c.q / unit
			}
		}
	}
	for k, c := range o.conductors {
		if !c.Floating {
			system.SetRow(n+k, make([]float64, len(load)))
			system.Set(n+k, n+k, 1)
			load[n+k] = c.Potential
		}
	}
	found, ok := solveLinear(system, load)
	for i := 0; ok && i < n; i++ {
		face := shell{o.centre, o.radii[i], o.radii[i]}
		parts = append(parts, evenShell{face, 3, found[i] * unit, o.scene.Permittivity})
	}
	return parts, found[n:], ok
}

// applied returns the field along the axis that reaches the spheres.
func (o *onion) applied() float64 {
	if o.shield() >= 0 {
		return 0
	}
	return o.scene.AppliedField.Y
}

// levelAtCentre returns the potential of the applied field there.
func (o *onion) levelAtCentre() float64 { return -o.applied() * o.centre.Y }

// cosineParts returns the applied field, and the charge that it induces on each face.
func (o *onion) cosineParts() superposition {
	n := len(o.radii)
	system, load := mat.NewDense(n, n, nil), make([]float64, n)
	for i, r := range o.radii {
		within, beyond := o.relativeRound(r)
		isMetal := o.metalAt(r) >= 0
		for j, other := range o.radii {
			cube := math.Pow(min(other/r, 1), 3)
			switch {
			case isMetal: // where φ is even
				system.Set(i, j, cube)
			case j < i: // elsewhere D is continuous
				system.Set(i, j, -2*cube*(beyond-within))
			case j == i:
				system.Set(i, j, -2*beyond-within)
			default:
				system.Set(i, j, beyond-within)
			}
		}
		load[i] = -o.applied()
		if !isMetal {
			load[i] *= beyond - within
		}
	}
	parts := superposition{uniform{e: field.Point{Y: o.applied()}}}
	found, _ := solveLinear(system, load)
	for i, r := range o.radii {
		parts = append(parts, cosineShell{centre: o.centre, radius: r, inside: found[i]})
	}
	return parts
}

func solveLinear(system *mat.Dense, load []float64) ([]float64, bool) {
	found := mat.NewVecDense(len(load), nil)
	err := found.SolveVec(system, mat.NewVecDense(len(load), load))
	condition, rough := errors.AsType[mat.Condition](err) // which rows in different units make large
	return found.RawVector().Data, err == nil || rough && !math.IsInf(float64(condition), 1)
}

// cosineShell is a charge on a sphere that goes with cos θ. Its field is uniform inside, and a dipole's outside.
type cosineShell struct {
	uncharged
	centre         field.Point
	radius, inside float64 // the latter is the field there, along the axis
}

func (c cosineShell) Potential(p field.Point) float64 {
	d := p.Sub(c.centre)
	return -c.inside * d.Y * math.Pow(min(c.radius/d.Norm(), 1), 3)
}

func (c cosineShell) Field(p field.Point) field.Point {
	d := p.Sub(c.centre)
	if d.Norm() < c.radius {
		return field.Point{Y: c.inside}
	}
	pattern := field.Point{Y: 1}.Sub(d.Scale(3 * d.Y / d.Dot(d)))
	return pattern.Scale(c.inside * math.Pow(c.radius/d.Norm(), 3))
}
