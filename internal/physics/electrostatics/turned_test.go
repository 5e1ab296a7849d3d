package electrostatics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/check"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// onAxis keeps turned shapes from fitting the grid.
var onAxis = pt(0, 0.5123)

// turned returns an axisymmetric scene with ε = 1, for radii and heights from 0 to 1.
func turned(cells int, sides string, objects ...scene.Object) scene.Scene {
	s := box(cells, sides, objects...)
	s.Geometry = scene.Axisymmetric
	s.Domain.Box = field.Box{Max: pt(1, 1)}
	return s
}

// overPlane returns such a scene in open space, with a grounded plane at y = 0.
func overPlane(cells int, objects ...scene.Object) scene.Scene {
	s := turned(cells, scene.Open, objects...)
	s.Domain.Bottom = scene.Grounded
	return s
}

func line(from, to field.Point) scene.Shape { return &scene.Segment{From: from, To: to} }

func rect(from, to field.Point) scene.Shape { return &scene.Rect{From: from, To: to} }

func hoop(at field.Point, radius, width float64) scene.Shape {
	return &scene.Arc{At: at, Radius: radius, Angles: [2]float64{0, 360}, Width: width}
}

func probeAt(p field.Point) *scene.Probe { return &scene.Probe{At: p} }

func loopOf(shape scene.Shape) *scene.Loop { return &scene.Loop{Region: scene.Region{Shape: shape}} }

func (r result) capacitance(t *testing.T) float64 {
	t.Helper()
	c := check.Must(r.run.Capacitance(t.Context()))(t)
	if c.Pair == nil {
		t.Fatal("there are not two electrodes")
	}
	return c.Pair.Capacitance
}

// misses returns how far each sample of a quantity is from its closed form, over the RMS of that.
func (r result) misses(t *testing.T, name string) []float64 {
	t.Helper()
	exact := check.Must(simulation.Start(t.Context(), r.run.Scene(), simulation.Engine{Device: simulation.Exact}))(t)
	defer exact.Close()
	got := check.Must(r.run.Field(t.Context(), name))(t)
	want := check.Must(exact.Field(t.Context(), name))(t).Values
	for k, v := range got.Values {
		got.Values[k] = math.Abs(v - want[k])
	}
	floats.Scale(1/rms(want), got.Values)
	return got.Values
}

func rms(values []float64) float64 { return floats.Norm(values, 2) / math.Sqrt(float64(len(values))) }

func (r result) missOfExact(t *testing.T, name string) float64 {
	t.Helper()
	return rms(r.misses(t, name))
}

// wantSecondOrder fails unless an error falls about as h² between two grids.
func wantSecondOrder(t *testing.T, what string, errorAt func(cells int) float64) {
	t.Helper()
	const coarse, fine = 41, 103
	order := math.Log(math.Abs(errorAt(coarse)/errorAt(fine))) / math.Log(float64(fine)/coarse)
	if !(order > 1.7) {
		t.Errorf("%s: the order is %.2f", what, order)
	}
}

func TestSphereAndDiscNeedNoMargin(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, cells := range []int{67, 256} {
			allowed := 1e-5 * math.Pow(256/float64(cells), 2)
			s := turned(cells, scene.Open, held(circle(pt(0, 0.003), 0.997), 2))
			s.Domain.Min.Y = -1
			r := solveWell(t, s, device)
			check.Within(t, describe("a sphere at", cells), r.capacitance(t), 4*math.Pi*0.997, allowed)
			check.Within(t, "its energy", r.Energy, 8*math.Pi*0.997, allowed)
			check.Within(t, "its field", r.Conductors[0].PeakField, 2/0.997, 300*allowed)

			for radius, allowed := range map[float64]float64{0.97: 30 * allowed, 1: 5e-3} {
				s = turned(cells, scene.Open, floating(line(pt(0, 0.05), pt(radius, 0.05)), 1))
				s.Domain.Max.Y = 19 / float64(cells)
				r = solveWell(t, s, device)
				check.Within(t, describe("a disc of", radius, cells), 1/r.Conductors[0].Potential, 8*radius, allowed)
			}
		}
	})
}

func TestSphereOverAPlane(t *testing.T) {
	const a = 0.2013
	check.EachDevice(t, func(t *testing.T, device string) {
		ceiling := turned(101, scene.Open, held(circle(pt(0, 1-2*a), a), 1))
		ceiling.Domain.Top = scene.Grounded
		pair := turned(131, scene.Open, held(circle(pt(0, 2*a), a), 1), held(circle(pt(0, -2*a), a), -1))
		pair.Domain.Min.Y = -1
		for name, c := range map[string]struct {
			scene.Scene
			down float64
		}{"floor": {overPlane(256, held(circle(pt(0, 2*a), a), 1)), 1}, "ceiling": {ceiling, -1}, "image": {pair, 1}} {
			sphere := solveWell(t, c.Scene, device).Conductors[0]
			check.Within(t, "the charge by the "+name, sphere.Charge, 1.341060*4*math.Pi*a, 1e-4)
			check.Within(t, "the force by the "+name, -c.down*sphere.Force.Y, 0.120670*4*math.Pi, 5e-3)
			check.Near(t, "the force across the axis", sphere.Force.X, 0, 0)
		}
	})
}

func TestOnlyARealForceOnASphereIsAboveItsNoise(t *testing.T) {
	sphere := held(circle(pt(0, 0.3222), 0.14), 1)
	alone := solveWell(t, turned(256, scene.Open, sphere), "cpu").Conductors[0]
	check.Near(t, "the force on a lone sphere", alone.Force.Y, 0, alone.ForceNoise)
	attracted := solveWell(t, overPlane(256, sphere), "cpu").Conductors[0]
	check.Near(t, "the noise over a plane", attracted.ForceNoise/attracted.Force.Y, 0, 1e-3)
}

func TestDielectricSphereInAField(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, relative := range []float64{0.1, 4, 1e4} {
			s := turned(131, scene.Open, dielectric(circle(onAxis, 0.3), relative),
				probeAt(onAxis), probeAt(pt(0.1, 0.7)), probeAt(onAxis.Add(pt(0, 0.3))))
			s.AppliedField = pt(0, 2)
			probes := solveWell(t, s, device).Probes
			inside := 2 * 3 / (relative + 2)
			check.Within(t, describe("at the centre", relative), probes[0].Field.Y, inside, 1e-3)
			check.Within(t, describe("off the axis", relative), probes[1].Field.Y, inside, 1e-3)
			check.Near(t, describe("on the pole", relative), probes[2].Field.Y, relative*inside, 0.02)
		}
	})
}

func TestRingOnItsAxis(t *testing.T) {
	const a = 0.3137
	rings := map[string]scene.Object{
		"a charge":          &scene.Charge{At: pt(a, onAxis.Y), Q: 1, Sigma: 0.02},
		"a mirrored charge": &scene.Charge{At: pt(-a, onAxis.Y), Q: 1, Sigma: 0.02},
		"a wire":            floating(circle(pt(a, onAxis.Y), 1e-4), 1),
		"a charged torus":   charged(circle(pt(a, onAxis.Y), 1e-3), 1),
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		for name, ring := range rings {
			heights := []float64{0.05, 0.2, -0.45}
			s := turned(173, scene.Open, ring)
			for _, z := range heights {
				s = s.Add(probeAt(onAxis.Add(pt(0, z))))
			}
			for k, p := range solveWell(t, s, device).Probes {
				z := heights[k]
				check.Within(t, describe(name, z), p.Field.Y, z/(4*math.Pi*math.Pow(z*z+a*a, 1.5)), 1e-3)
				check.Near(t, "the field across the axis", p.Field.X, 0, 0)
			}
		}
	})
}

// Each closed form and the solver check each other, over the whole domain and so up to the axis.
func TestTurnedScenesConvergeToTheirClosedForms(t *testing.T) {
	ball := &scene.Charge{At: onAxis, Q: 1, Sigma: 0.03}
	ring := &scene.Charge{At: pt(0.5, 0.7), Q: -2, Sigma: 0.03}
	open := func(objects ...scene.Object) scene.Scene { return turned(8, scene.Open, objects...) }
	inField := func(s scene.Scene) scene.Scene {
		s.AppliedField = pt(0, 1)
		return s
	}
	insulated := open(ball, ring)
	insulated.Domain.Top = scene.Insulating
	spike := &scene.Ellipse{Radii: pt(0.25, 0.6)}
	halved := func(s scene.Scene) scene.Scene {
		s.Domain.Bottom = scene.Insulating
		return s
	}
	scenes := map[string]scene.Scene{
		"a spheroid in a field": inField(open(held(&scene.Ellipse{At: onAxis, Radii: pt(0.5, 0.3)}, 0.2))),
		"a glass spheroid":      inField(open(dielectric(&scene.Ellipse{At: onAxis, Radii: pt(0.2, 0.4)}, 5))),
		"a spike on the ground": inField(overPlane(8, held(spike, 0))),
		"a dome of glass":       inField(overPlane(8, dielectric(circle(pt(0, 0), 0.4123), 3))),
		"half a spheroid":       halved(open(floating(spike, 1))),
		"two hemispheres": halved(turned(8, scene.Grounded,
			held(circle(pt(0, 0), 0.4), 1), shield(circle(pt(0, 0), 0.9)))),
		"charges in a field":    inField(open(ball, ring)),
		"charges on the ground": inField(overPlane(8, ball, ring)),
		"charges under a lid":   insulated,
		"a ball of charge":      open(charged(circle(onAxis, 0.3), 1), charged(hoop(pt(0, 0.4), 0.2, 0.1), -3)),
		"a prolate spheroid":    open(floating(&scene.Ellipse{At: onAxis, Radii: pt(0.2, 0.4)}, 1)),
		"an oblate spheroid":    open(held(&scene.Ellipse{At: onAxis, Radii: pt(0.2, 0.7), Angle: 90}, 1)),
		"a sphere and a ring":   open(floating(circle(pt(0, 0.3), 0.2), 1), ring),
		"a sphere over a plane": overPlane(8, floating(circle(pt(0, 0.3), 0.2), 1), ring),
		"two spheres":           open(held(circle(pt(0, 0.25), 0.2), 1), floating(circle(pt(0, 0.75), 0.15), -1)),
		"a coated sphere": inField(open(
			floating(circle(onAxis, 0.15), 1),
			dielectric(circle(onAxis, 0.3), 5),
			charged(hoop(onAxis, 0.3, 0.2), -2),
		)),
		"a caged charge": turned(8, scene.Grounded, shield(circle(onAxis, 0.48)), ball,
			dielectric(circle(onAxis, 0.22), 3), floating(hoop(onAxis, 0.33, 0.06), 2)),
	}
	wantClosedForms(t, scenes)
}

func TestCylindersConvergeToTheirClosedForms(t *testing.T) {
	wire := &scene.Charge{At: pt(0.3, 0.25), Q: 1, Sigma: 0.03}
	round := circle(pt(-0.1123, -0.0571), 0.2)
	sheath := shield(circle(offCentre, 0.45))
	inField := func(objects ...scene.Object) scene.Scene {
		s := box(8, scene.Open, objects...)
		s.AppliedField = pt(0.6, -0.3)
		return s
	}
	wantClosedForms(t, map[string]scene.Scene{
		"a held cylinder":     box(8, scene.Open, held(round, 0.3), wire),
		"a floating cylinder": inField(floating(round, -2), wire),
		"a glass cylinder":    inField(dielectric(round, 4), wire),
		"two wires":           box(8, scene.Open, held(round, 1), held(circle(pt(0.3, 0.25), 0.12), -2)),
		"a cable":             box(8, scene.Insulating, held(circle(offCentre, 0.15), 1), sheath),
		"an eccentric cable":  box(8, scene.Grounded, sheath, held(round, 1)),
	})
}

// wantClosedForms fails unless each scene converges to its exact solution as h².
func wantClosedForms(t *testing.T, scenes map[string]scene.Scene) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for name, s := range scenes {
			var r result
			var miss float64
			wantSecondOrder(t, name, func(cells int) float64 {
				s.Domain.Cells = cells
				r = solveWell(t, s, device)
				miss = r.missOfExact(t, scene.Potential)
				return miss
			})
			check.Near(t, "φ of "+name, miss, 0, 2e-3)
			misses := slices.Sorted(slices.Values(r.misses(t, scene.FieldY)))
			check.Near(t, "E, but at the faces, of "+name, misses[len(misses)*9/10], 0, 2e-3)
			check.Near(t, "the iterations of "+name, float64(r.Iterations), 0, 25)
		}
	})
}

func TestThinDiscMatchesItsClosedForm(t *testing.T) {
	r := solveWell(t, turned(127, scene.Open, held(line(pt(-0.6, 0.5), pt(0.6, 0.5)), 1)), "cpu")
	check.Near(t, "the potential", r.missOfExact(t, scene.Potential), 0, 1e-3)
}

func TestScenesWithoutAClosedFormAreRefused(t *testing.T) {
	sphere := held(circle(onAxis, 0.2), 1)
	bowl := &scene.Arc{At: onAxis, Radius: 0.2, Angles: [2]float64{-90, 0}}
	for name, s := range map[string]scene.Scene{
		"a box":            turned(32, scene.Grounded, sphere),
		"a torus":          turned(32, scene.Open, held(circle(pt(0.5, 0.5), 0.2), 1)),
		"a bowl":           turned(32, scene.Open, held(bowl, 1)),
		"a washer":         turned(32, scene.Open, held(line(pt(0.1, 0.5), pt(0.5, 0.5)), 1)),
		"a buried charge":  turned(32, scene.Open, sphere, &scene.Charge{At: onAxis, Q: 1, Sigma: 0.01}),
		"a shifted coat":   turned(32, scene.Open, sphere, dielectric(circle(pt(0, 0.5), 0.3), 2)),
		"touching spheres": turned(32, scene.Open, sphere, held(circle(pt(0, 0.75), 0.1), 1)),
		"a sunken sphere":  overPlane(32, held(circle(pt(0, 0.1), 0.2), 0)),
		"a shorted dome":   overPlane(32, held(circle(pt(0, 0), 0.2), 1)),
		"a boxed cylinder": box(32, scene.Grounded, held(circle(offCentre, 0.2), 1)),
		"a cut cylinder":   box(32, scene.Open, floating(circle(pt(0.4, 0), 0.2), 1)),
		"crossed wires":    box(32, scene.Open, held(circle(offCentre, 0.2), 1), held(circle(pt(0.2, 0), 0.1), 1)),
		"a charged square": box(32, scene.Open, charged(square(offCentre, 0.2, 0), 1)),
	} {
		if err := simulation.CheckExact(s); err == nil || !strings.Contains(err.Error(), "exact solution only") {
			t.Errorf("%s: the error is %v", name, err)
		}
	}
}

func TestRodsOfAnyThicknessInATube(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, ends := range []string{scene.Insulating, scene.Periodic} {
			for _, a := range []float64{1e-7, 0.002, 0.013, 0.2} {
				s := turned(64, ends, held(rect(pt(0, -1), pt(a, 2)), 1))
				s.Domain.Left = scene.Open // which an axis ignores
				s.Domain.Right = scene.Grounded
				r := solveWell(t, s, device)
				check.Within(t, describe(ends, a), r.capacitance(t), -2*math.Pi/math.Log(a), 1e-4)
				check.Within(t, describe("the field on", a), r.Conductors[0].PeakField, -1/(a*math.Log(a)), 5e-3)
			}
		}
	})
}

func TestBodiesFinerThanTheGridOnTheAxis(t *testing.T) {
	for _, cells := range []float64{0.1, 0.3, 0.8, 1.5, 3} {
		a := cells / 50
		r := solveWell(t, turned(50, scene.Open, held(circle(onAxis, a), 1)), "cpu")
		check.Within(t, describe("a sphere of", cells), r.Conductors[0].Charge, 4*math.Pi*a, 0.02)
		r = solveWell(t, turned(50, scene.Open, held(line(onAxis, onAxis.Add(pt(a, 0))), 1)), "cpu")
		check.Within(t, describe("a disc of", cells), r.Conductors[0].Charge, 8*a, 0.03)
	}
	solve(t, turned(50, scene.Open, held(circle(onAxis, 1e-4), 1)), "cpu").wantWarning(t, "far smaller than a cell")
	needle := solve(t, turned(50, scene.Open, held(line(pt(0, 0.2), pt(0, 0.8)), 1)), "cpu")
	needle.wantWarning(t, "give it a width")
	check.Near(t, "the charge of a needle without width", needle.Conductors[0].Charge, 0, 0)
}

func TestTubeAndApertureMatchKnownValues(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		// Smythe's solid cylinder, as high as it is wide, has 1.19149 times the capacitance of a sphere of its radius.
		solid := solveWell(t, turned(127, scene.Open, held(rect(pt(0, 0.11), pt(0.4, 0.91)), 1)), device)
		check.Within(t, "a cylinder", solid.Conductors[0].Charge, 1.19149*4*math.Pi*0.4, 2e-4)

		// Kelvin's bowl has C = 4εa·(θ + sin θ).
		bowl := &scene.Arc{At: onAxis, Radius: 0.4, Angles: [2]float64{-90, 30}}
		theta := 2 * math.Pi / 3
		r := solveWell(t, turned(127, scene.Open, held(bowl, 1)), device)
		check.Within(t, "a bowl", r.Conductors[0].Charge, 4*0.4*(theta+math.Sin(theta)), 5e-4)

		// A field E on one side of a plate gives the middle of a round hole the potential E·a/π.
		const a, level = 0.0813, 0.503
		s := turned(254, scene.Insulating, held(line(pt(a, level), pt(2, level)), 0),
			held(line(pt(0, 1), pt(2, 1)), 1-level), probeAt(pt(0, level)))
		check.Within(t, "an aperture", solveWell(t, s, device).Probes[0].Potential, a/math.Pi, 5e-3)
	})
}

func TestACutAlongTheAxisIsNoSurface(t *testing.T) {
	drawn := func(left float64) result {
		tip, right := pt(0, 0.313), pt(0.2, 0.7)
		cone := &scene.Polygon{Points: []field.Point{tip, right, pt(left*right.X, right.Y)}}
		return solveWell(t, turned(61, scene.Grounded, held(cone, 1),
			shield(rect(pt(0.9*left, 0.1), pt(0.9, 0.9))), dielectric(rect(pt(0.3*left, 0.15), pt(0.3, 0.22)), 4),
			loopOf(rect(pt(0.5*left, 0.26), pt(0.5, 0.8))), probeAt(pt(0, 0.3)), probeAt(pt(0, 0.2))), "cpu")
	}
	half, whole := drawn(0), drawn(-1)
	cone := half.Conductors[0]
	check.Within(t, "the charge", cone.Charge, whole.Conductors[0].Charge, 1e-6)
	check.Within(t, "the force", cone.Force.Y, whole.Conductors[0].Force.Y, 1e-3)
	check.Within(t, "the flux", half.Loops[0].Flux, cone.Charge, 5e-3)
	check.Within(t, "the charge within", half.Loops[0].Enclosed, cone.Charge, 1e-12)
	for k, probe := range half.Probes {
		check.Within(t, describe("probe", k), probe.Field.Y, whole.Probes[k].Field.Y, 1e-4)
	}
	for _, p := range cone.Outline {
		if p.At.X < 1e-3 {
			t.Errorf("the surface passes through %v", p.At)
		}
	}
}

func TestForceOnAConeIsTheSlopeOfItsEnergy(t *testing.T) {
	for _, cells := range []int{90, 127, 201} {
		lifted := func(by float64) result {
			corners := []field.Point{pt(0, 0.213+by), pt(0.2, 0.7+by), pt(0, 0.7+by)}
			return solveWell(t, overPlane(cells, held(&scene.Polygon{Points: corners}, 1)), "cpu")
		}
		step := 1 / float64(cells)
		cone := lifted(0).Conductors[0]
		slope := (lifted(step).Energy - lifted(-step).Energy) / (2 * step)
		check.Within(t, describe("the force at", cells), cone.Force.Y, slope, 5e-3)
		if !math.IsInf(cone.PeakField, 1) {
			t.Errorf("the peak field is %g", cone.PeakField)
		}
	}
}

func TestGaussSurfacesInEveryKindOfDomain(t *testing.T) {
	objects := []scene.Object{
		&scene.Charge{At: onAxis, Q: 1, Sigma: 0.02},
		&scene.Charge{At: pt(0.6, 0.5), Q: -3, Sigma: 0.02},
		floating(circle(pt(0, 0.3), 0.05), 2),
		dielectric(rect(pt(0, 0.65), pt(0.5, 0.8)), 3),
		loopOf(circle(pt(0, 0.45), 0.3)),
		loopOf(circle(pt(0.6, 0.48), 0.16)),
		probeAt(pt(0.3, 0.4)),
		probeAt(pt(-0.3, 0.4)),
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, right := range []string{scene.Open, scene.Grounded, scene.Insulating} {
			for _, ends := range []string{right, scene.Periodic} {
				if right == scene.Open && ends == scene.Periodic {
					continue
				}
				s := turned(113, ends, objects...)
				s.Domain.Right = right
				r := solveWell(t, s, device)
				for k, want := range []float64{3, -3} {
					check.Within(t, describe("the flux", k, right, ends), r.Loops[k].Flux, want, 3e-3)
					check.Within(t, describe("the charge", k, right, ends), r.Loops[k].Enclosed, want, 1e-6)
				}
				check.Near(t, "the mirrored probe", r.Probes[1].Field.X, -r.Probes[0].Field.X, 0)
			}
		}
	})
	r := solve(t, turned(32, scene.Insulating, objects[0]), "cpu")
	r.wantWarning(t, "net charge of 1 C is cancelled")
}

func TestTurnedDomainsOfAnyShapeAndSize(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, size := range [][2]int{{8, 8}, {9, 300}, {300, 8}, {17, 23}, {40, 300}} {
		h := math.Pow(10, 20*random.Float64()-12)
		a := h * 0.45 * float64(min(2*size[0], size[1]))
		s := turned(size[0], scene.Open)
		s.Domain.Box = field.Box{Min: pt(0, 3*h), Max: pt(h*float64(size[0]), h*float64(size[1]+3))}
		centre := s.Domain.Min.Y + a + random.Float64()*(s.Domain.Size().Y-2*a)
		r := solveWell(t, s.Add(held(circle(pt(0, centre), a), 1)), "cpu")
		check.Within(t, describe(size), r.Conductors[0].Charge, 4*math.Pi*a, 0.2*h*h/(a*a))
		check.Near(t, describe("the iterations at", size), float64(r.Iterations), 0, 30)
	}
}

func TestInfinityIsAnElectrode(t *testing.T) {
	inner, outer := held(circle(onAxis, 0.2), 1), shield(circle(onAxis, 0.4))
	r := solve(t, turned(64, scene.Open, outer, inner), "cpu")
	check.Within(t, "within a shield", r.capacitance(t), 4*math.Pi*0.4, 1e-3)

	r = solveWell(t, turned(64, scene.Open, inner, held(hoop(onAxis, 0.4, 0), 0)), "cpu")
	c := check.Must(r.run.Capacitance(t.Context()))(t)
	check.Within(t, "the outer sphere's own", c.Matrix[1][1]+c.Matrix[1][0], 4*math.Pi*0.4, 1e-3)
	if c.Pair != nil || c.Reference != "infinity" {
		t.Errorf("three electrodes give %+v, against %s", c.Pair, c.Reference)
	}
}

func TestSidesThatATurnedSceneRefuses(t *testing.T) {
	for words, edit := range map[string]func(*scene.Scene){
		"along the axis":   func(s *scene.Scene) { s.AppliedField = pt(1, 0) },
		"must all be open": func(s *scene.Scene) { s.Domain.Top = scene.Grounded },
		"periodic":         func(s *scene.Scene) { s.Domain.Bottom = scene.Periodic },
		"insulating plane": func(s *scene.Scene) {
			s.Domain.Bottom = scene.Insulating
			s.AppliedField = pt(0, 1)
		},
	} {
		s := overPlane(32)
		edit(&s)
		if err := s.Validate(); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("the error is %v, and should say %q", err, words)
		}
	}
}

func TestATurnedDragEndsOnTheSameBits(t *testing.T) {
	at := func(y float64) scene.Scene {
		return overPlane(64, floating(circle(pt(0, y), 0.1), 1), charged(rect(pt(0.05, 0.2), pt(0.4, 0.35)), 2))
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		r := solve(t, at(0.7), device)
		r.run.SetHints(solver.Hints{Draft: true})
		for _, y := range []float64{0.6, 0.41, 0.4} {
			check.OK(t, r.run.Apply(t.Context(), at(y)))
			r.Report = check.Must(r.run.Measure(t.Context()))(t)
		}
		fresh := solve(t, at(0.4), device)
		check.Within(t, "the draft", r.Energy, fresh.Energy, 1e-3)
		r.run.SetHints(solver.Hints{})
		check.Near(t, "the end", check.Must(r.run.Measure(t.Context()))(t).Energy, fresh.Energy, 0)
	})
}

// BenchmarkSolve moves a sphere, or a cylinder, and solves again.
func BenchmarkSolve(b *testing.B) {
	for _, cells := range []int{256, 1024} {
		for _, sides := range []string{scene.Open, scene.Grounded} {
			for _, geometry := range []string{scene.Planar, scene.Axisymmetric} {
				at := func(k int) scene.Scene {
					s := turned(cells, sides, held(circle(pt(0, 0.3+1e-3*float64(k%2)), 0.15), 1),
						held(circle(pt(0.5, 0.7), 0.1), -1))
					s.Geometry = geometry
					return s
				}
				b.Run(describe(cells, sides, geometry, "again"), func(b *testing.B) {
					run := check.Must(simulation.Start(b.Context(), at(1), simulation.Engine{Device: "cpu"}))(b)
					defer run.Close()
					for k := 0; b.Loop(); k++ {
						check.OK(b, run.Apply(b.Context(), at(k)))
						check.Must(run.Cut(b.Context(), &scene.Cut{From: pt(0.9, 0), To: pt(0.9, 1)}, 2))(b)
					}
				})
				b.Run(describe(cells, sides, geometry, "first"), func(b *testing.B) {
					for b.Loop() {
						run := check.Must(simulation.Start(b.Context(), at(0), simulation.Engine{Device: "cpu"}))(b)
						check.Must(run.Cut(b.Context(), &scene.Cut{From: pt(0.9, 0), To: pt(0.9, 1)}, 2))(b)
						run.Close()
					}
				})
			}
		}
	}
}

// Whatever lies on the axis, across it or beside it, the readings are numbers, and turning the scene over keeps them.
func TestRandomTurnedScenesKeepTheirReadingsUpsideDown(t *testing.T) {
	for seed := range uint64(40) {
		energies := make([]float64, 2)
		for flip := range energies {
			r := solve(t, randomTurned(seed, flip == 1), "cpu")
			energies[flip] = r.Energy
			check.Near(t, describe("the iterations of", seed), float64(r.Iterations), 0, 40)
			sum := r.Probes[0].Field.Norm() + r.Probes[1].Field.Norm() + r.ChargedForces[0].Y
			for _, c := range r.Conductors {
				sum += c.Force.Y + c.Charge + c.Potential + min(c.PeakField, 1)
			}
			check.Near(t, describe("the readings of", seed), sum, 0, math.MaxFloat64)
		}
		check.Within(t, describe("the energy of", seed), energies[1], energies[0], 2e-3)
	}
}

func randomTurned(seed uint64, flipped bool) scene.Scene {
	random := rand.New(rand.NewPCG(seed, 1))
	place := func(low, high float64) field.Point {
		x := []float64{0, 0, -0.1, 0.01, 0.3, 0.6}[random.IntN(6)] * random.Float64()
		y := low + (high-low)*random.Float64()
		if flipped {
			y = 1 - y
		}
		return pt(x, y)
	}
	shape := func(low, high float64) scene.Shape {
		a, b, c := place(low, high), place(low, high), place(low, high)
		size := 0.1 * math.Pow(random.Float64(), 3)
		return []scene.Shape{
			circle(a, size),
			&scene.Ellipse{At: a, Radii: pt(size, 0.1)},
			rect(a, b),
			line(a, b),
			&scene.Polygon{Points: []field.Point{a, b, c}},
			hoop(a, 0.08, size),
		}[random.IntN(6)]
	}
	sides := []string{scene.Open, scene.Grounded}[random.IntN(2)]
	return turned(40+random.IntN(20), sides, held(shape(0.15, 0.3), 1), floating(shape(0.7, 0.85), 0.1),
		dielectric(shape(0.2, 0.8), 3), charged(shape(0.4, 0.6), 0.1), probeAt(place(0, 1)), probeAt(place(0, 1)))
}
