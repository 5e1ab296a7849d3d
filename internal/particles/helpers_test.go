package particles_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const (
	epsilon0 = 8.8541878188e-12
	qe       = 1.602176634e-19
	me       = 9.1093837139e-31
)

var pixels = image.Pt(670, 670)

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }

func polar(r, angle float64) field.Point { return pt(r*math.Cos(angle), r*math.Sin(angle)) }

// box returns the unit square with some objects.
func box(cells int, sides string, objects ...scene.Object) scene.Scene {
	s := scene.New(scene.Electrostatics)
	s.Domain = s.Domain.WithSides(sides)
	s.Domain.Cells = cells
	return s.Add(objects...)
}

func held(shape scene.Shape, potential float64) *scene.Conductor {
	return &scene.Conductor{Region: scene.Region{Shape: shape}, Potential: potential}
}

// around returns a conductor that fills all but a shape.
func around(shape scene.Shape, potential float64) *scene.Conductor {
	return &scene.Conductor{Region: scene.Region{Shape: shape, Outside: true}, Potential: potential}
}

// plates returns two that span the domain, with a uniform field between them. The lower is at 0 V.
func plates(cells int, middle, gap, volts float64) scene.Scene {
	lower := held(&scene.Rect{From: pt(-1, -1), To: pt(1, middle-gap/2)}, 0)
	upper := held(&scene.Rect{From: pt(-1, middle+gap/2), To: pt(1, 1)}, volts)
	return box(cells, scene.Insulating, lower, upper)
}

func electron(at, velocity field.Point) *scene.Particle {
	return &scene.Particle{At: at, Velocity: velocity, Q: -qe, Mass: me, Count: 1}
}

func start(t testing.TB, s scene.Scene, device string) *simulation.Simulation {
	t.Helper()
	run := check.Must(simulation.Start(t.Context(), s, simulation.Engine{Device: device}))(t)
	t.Cleanup(run.Close)
	return run
}

// fly returns the particles of a scene at a time.
func fly(t *testing.T, s scene.Scene, device string, time float64) []frame.ParticleReading {
	t.Helper()
	run := start(t, s, device)
	run.FlyTo(time)
	return check.Must(run.Results(t.Context(), false))(t).Report.Particles
}

func energy(p frame.ParticleReading) float64 { return p.Kinetic + p.Potential }

// randomScene has sharp, thin and round bodies within 100 V of ground, and beams among them.
func randomScene(seed uint64) scene.Scene {
	random := rand.New(rand.NewPCG(seed, 1))
	somewhere := func() field.Point { return pt(0.8*random.Float64()-0.4, 0.8*random.Float64()-0.4) }
	volts := func() float64 { return 200*random.Float64() - 100 }
	glass := scene.Region{Shape: &scene.Circle{At: somewhere(), Radius: 0.15}}
	s := box(40+random.IntN(40), []string{scene.Grounded, scene.Open, scene.Periodic}[seed%3],
		held(&scene.Segment{From: somewhere(), To: somewhere(), Width: 0.01 * float64(seed%2)}, volts()),
		held(&scene.Polygon{Points: []field.Point{somewhere(), somewhere(), somewhere()}}, volts()),
		held(&scene.Circle{At: somewhere(), Radius: 0.05 * math.Pow(random.Float64(), 3)}, volts()),
		&scene.Dielectric{Region: glass, Relative: 5},
	)
	for range 3 {
		beam := electron(somewhere(), somewhere().Scale(1e7))
		beam.Count = 8
		beam.Width = 0.2
		s = s.Add(beam)
	}
	return s
}

// toWall returns the distance from a point to the nearest conductor or side.
func toWall(s scene.Scene, p field.Point) float64 {
	nearest := 0.5 - max(math.Abs(p.X), math.Abs(p.Y))
	for _, c := range scene.All[*scene.Conductor](s) {
		nearest = min(nearest, c.Figure().Distance(p))
	}
	return nearest
}

func inMetal(s scene.Scene, p field.Point) bool {
	holds := func(c *scene.Conductor) bool { return c.Figure().Contains(p) }
	return slices.ContainsFunc(scene.All[*scene.Conductor](s), holds)
}
