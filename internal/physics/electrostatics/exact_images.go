package electrostatics

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"fieldlab/internal/model"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// mirrors is one or two bodies, in which a charge has an endless row of images: spheres, and perhaps a plane.
type mirrors struct {
	spheres []shell
	plane   plane
}

// byImages solves a turned scene of charges beside such bodies.
func byImages(s scene.Scene) (solution, bool) {
	conductors := scene.All[*scene.Conductor](s)
	m, ok := newMirrors(s, conductors)
	if !ok {
		return nil, false
	}
	var sum superposition
	var images []swept
	for _, c := range scene.All[*scene.Charge](s) {
		source := sweptOf(c, s.Permittivity)
		sum = append(sum, source)
		for first := range m.count() {
			images = append(images, m.row(source, first)...)
		}
	}
	// A charge at the centre of a sphere, with its images, raises that sphere alone.
	raised := make([][]swept, len(m.spheres))
	for k, sphere := range m.spheres {
		q := 4 * math.Pi * s.Permittivity * sphere.outer
		core := swept{at: sphere.centre, q: q, sigma: 1e-9 * sphere.outer, permittivity: s.Permittivity}
		raised[k] = []swept{core}
		if m.count() == 2 {
			raised[k] = append(raised[k], m.row(core, 1-k)...)
		}
	}
	potentials, ok := m.potentials(conductors, images, raised)
	for k, row := range raised {
		for _, image := range row {
			image.q *= potentials[k]
			images = append(images, image)
		}
	}
	for _, image := range images {
		sum = append(sum, induced{image})
	}
	return amongMetal{sum, m.spheres, potentials}, ok
}

func newMirrors(s scene.Scene, conductors []*scene.Conductor) (mirrors, bool) {
	const leastGap = 1e-3 // of a radius, below which the images hardly fade
	m := mirrors{plane: planeOf(s.Domain)}
	charges := scene.All[*scene.Charge](s)
	ok := model.IsOpen(s.Domain) && s.AppliedField == field.Point{} && len(conductors)+len(charges) == len(s.Objects)
	if !ok || len(conductors) == 0 || len(conductors) > 2 {
		return m, false
	}
	for _, c := range conductors {
		sphere, round := shellOf(s, c.Area())
		reach := (1 + leastGap) * sphere.outer
		ok = ok && round && sphere.inner == 0 && c.PotentialFormula == ""
		ok = ok && (m.plane.sign == 0 || math.Abs(sphere.centre.Y-m.plane.y) > reach)
		for _, other := range m.spheres {
			ok = ok && other.centre.Sub(sphere.centre).Norm() > other.outer+reach
		}
		for _, charge := range charges {
			ok = ok && charge.At.Sub(sphere.centre).Norm() > reach+clearWidths*charge.Sigma
		}
		m.spheres = append(m.spheres, sphere)
	}
	return m, ok && m.count() <= 2
}

func (m mirrors) count() int { return len(m.spheres) + int(math.Abs(m.plane.sign)) }

// row returns the image of a charge in one body, the image of that in the other, and so on until they have faded.
func (m mirrors) row(source swept, body int) []swept {
	const faded = 1e-13
	var row []swept
	for image := source; math.Abs(image.q) > faded*math.Abs(source.q); body = 1 - body {
		if body < len(m.spheres) {
			sphere := m.spheres[body]
			d := image.at.Sub(sphere.centre)
			ratio := sphere.outer / d.Norm()
			image.at = sphere.centre.Add(d.Scale(ratio * ratio))
			image.q *= -ratio
			image.sigma = 1e-9 * sphere.outer
		} else {
			image.at = m.plane.image(image.at)
			image.q *= m.plane.sign
		}
		row = append(row, image)
		if m.count() == 1 {
			break
		}
	}
	return row
}

// potentials returns that of each sphere, given the images when all are at 0 V, and those that raise each by 1 V.
func (m mirrors) potentials(conductors []*scene.Conductor, images []swept, raised [][]swept) ([]float64, bool) {
	n := len(conductors)
	system, load := mat.NewDense(n, n, nil), make([]float64, n)
	for k, c := range conductors {
		within := func(images []swept) float64 {
			total := 0.0
			for _, image := range images {
				if m.spheres[k].contains(image.at) {
					total += image.q
				}
			}
			return total
		}
		if !c.Floating {
			system.Set(k, k, 1)
			load[k] = c.Potential
			continue
		}
		load[k] = c.Charge - within(images)
		for other, row := range raised {
			system.Set(k, other, within(row))
		}
	}
	return solveLinear(system, load)
}
