package editor

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"fieldlab/internal/model"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// species is a kind of particle that can be chosen by name.
type species struct {
	name    string
	q, mass float64
}

// otherSpecies names a particle whose charge and mass are those of none.
const otherSpecies = "other"

var allSpecies = []species{
	{"electron", -model.ElementaryCharge, 9.1093837139e-31},
	{"proton", model.ElementaryCharge, 1.67262192595e-27},
	{"alpha particle", 2 * model.ElementaryCharge, 6.644657345e-27},
	{"positron", model.ElementaryCharge, 9.1093837139e-31},
}

// speciesOf returns the name of a particle, whose numbers may have been typed with only three digits.
func speciesOf(p *scene.Particle) string {
	near := func(a, b float64) bool { return math.Abs(a/b-1) < 3e-3 }
	for _, s := range allSpecies {
		if near(p.Q, s.q) && near(p.Mass, s.mass) {
			return s.name
		}
	}
	return otherSpecies
}

// particle launches one along the stroke: an electron, or one like the last. After a mere click it is at rest.
func particle(s stroke) scene.Object {
	p := &scene.Particle{At: s.start(), Q: allSpecies[0].q, Mass: allSpecies[0].mass, Count: 1}
	others := scene.All[*scene.Particle](s.scene)
	if len(others) > 0 {
		p.Q = others[len(others)-1].Q
		p.Mass = others[len(others)-1].Mass
	}
	velocity := model.NewArrowScale(s.scene).Velocity(p, s.end().Sub(s.start()))
	p.Velocity = field.Point{X: Rounded(velocity.X, 3), Y: Rounded(velocity.Y, 3)}
	return p
}

// handlesOf returns those of an object in a scene, whose voltages set the length of a launch arrow.
func handlesOf(s scene.Scene, o scene.Object) []scene.Handle {
	p, ok := o.(*scene.Particle)
	if !ok {
		return scene.Handles(o)
	}
	scale := model.NewArrowScale(s)
	tip := p.At.Add(scale.Arrow(p))
	if tip == p.At { // so that one at rest can be given a velocity
		tip.X += model.Extent(s) / 32
	}
	return []scene.Handle{{At: tip, Drag: func(to field.Point) { p.Velocity = scale.Velocity(p, to.Sub(p.At)) }}}
}

// launch is a particle as a teacher would give it. The file holds none of this.
type launch struct {
	species   string
	energy    float64 // in the particle's own unit
	direction float64 // in degrees from the x axis
}

func launchOf(p *scene.Particle) launch {
	_, joules := model.EnergyUnit(p)
	return launch{
		species:   speciesOf(p),
		energy:    p.Mass * p.Velocity.Dot(p.Velocity) / 2 / joules,
		direction: math.Atan2(p.Velocity.Y, p.Velocity.X) * 180 / math.Pi,
	}
}

// properties returns those of the launch, before the particle's own.
func (l *launch) properties(p *scene.Particle, own []scene.Property) []scene.Property {
	var names []string
	for _, s := range allSpecies {
		names = append(names, s.name)
	}
	if l.species == otherSpecies { // which is reached by typing a charge or a mass
		names = append(names, otherSpecies)
	}
	unit, _ := model.EnergyUnit(p)
	formulas := launchFormulas(own)
	return slices.Concat([]scene.Property{
		{Label: "Kind", Value: &l.species, Choices: names},
		{Key: "energy", Label: "Energy", Unit: unit, Value: &l.energy, Rule: scene.NotNegative, Formulas: formulas[0]},
		{Key: "direction", Label: "Direction", Unit: "°", Value: &l.direction, Formulas: formulas[1]},
	}, own)
}

// applyTo gives a particle the launch. Another species keeps the energy that is shown.
func (l *launch) applyTo(p *scene.Particle, was launch) {
	k := slices.IndexFunc(allSpecies, func(s species) bool { return s.name == l.species })
	if l.species != was.species && k >= 0 {
		p.Q = allSpecies[k].q
		p.Mass = allSpecies[k].mass
	}
	_, joules := model.EnergyUnit(p)
	speed := math.Sqrt(2 * max(l.energy, 0) * joules / p.Mass)
	sin, cos := math.Sincos(l.direction * math.Pi / 180)
	part := func(share float64) float64 { return Rounded(speed*math.Round(share*1e12)/1e12, 10) + 0 }
	p.Velocity = field.Point{X: part(cos), Y: part(sin)}
}

// withLaunch returns an object's properties after those of its launch, if it is a particle.
func withLaunch(o scene.Object, own []scene.Property) []scene.Property {
	if p, ok := o.(*scene.Particle); ok {
		return new(launchOf(p)).properties(p, own)
	}
	return own
}

// editWithLaunch changes an object through the properties that [withLaunch] gives it.
func editWithLaunch(o scene.Object, own []scene.Property, edit func([]scene.Property)) {
	p, ok := o.(*scene.Particle)
	if !ok {
		edit(own)
		return
	}
	was := launchOf(p)
	l := was
	all := l.properties(p, own)
	energy, direction := all[1].Formulas, all[2].Formulas
	before := [2]string{energy[0], direction[0]}
	edit(all)
	if l == was && before == [2]string{energy[0], direction[0]} {
		return
	}
	l.applyTo(p, was)
	velocity := velocityFormulas(own)
	if before != [2]string{} {
		clear(velocity)
	}
	if len(energy)+len(direction) > 0 {
		_, joules := model.EnergyUnit(p)
		number := func(v float64) string { return fmt.Sprint(Rounded(v, 10)) }
		for axis, part := range []string{"cos", "sin"} {
			velocity[axis] = fmt.Sprintf("sqrt(%s*(%s))*%s((%s)*pi/180)", number(2*joules/p.Mass),
				cmp.Or(energy[0], number(l.energy)), part, cmp.Or(direction[0], number(l.direction)))
		}
	}
}

// launchFormula matches the velocity along x that an energy and a direction give, if either is a formula.
var launchFormula = regexp.MustCompile(`^sqrt\([\d.e+-]+\*\((.+)\)\)\*cos\(\((.+)\)\*pi/180\)$`)

func velocityFormulas(own []scene.Property) map[int]string {
	return own[slices.IndexFunc(own, func(p scene.Property) bool { return p.Key == "velocity" })].Formulas
}

// launchFormulas returns those of the energy and of the direction, each of which may be empty.
func launchFormulas(own []scene.Property) [2]map[int]string {
	formulas := [2]map[int]string{{}, {}}
	parts := launchFormula.FindStringSubmatch(velocityFormulas(own)[0])
	for k := 1; k < len(parts); k++ {
		if _, err := strconv.ParseFloat(parts[k], 64); err != nil {
			formulas[k-1][0] = parts[k]
		}
	}
	return formulas
}

// SelectedParticle returns which of the scene's particles is selected, counted from 0, or else 0.
func (e *Editor) SelectedParticle() int {
	object, ok := e.Only()
	if !ok {
		return 0
	}
	p, _ := e.scene.Objects[object].(*scene.Particle) // nil, which is not among them, if it is something else
	return max(slices.Index(scene.All[*scene.Particle](e.scene.Expanded()), p), 0)
}
