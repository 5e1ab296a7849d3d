package particles_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func TestDeflectionBetweenPlates(t *testing.T) {
	const gap, volts, speed, length = 0.4, 80, 1e7, 0.7
	deflection := qe * volts / gap * length * length / (2 * me * speed * speed)
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, cells := range []int{61, 256} {
			start := pt(-0.41, -0.0537)
			s := plates(cells, 0.0123, gap, volts).Add(electron(start, pt(speed, 0)))
			p := fly(t, s, device, length/speed)[0]
			check.Within(t, "the deflection", p.At.Y-start.Y, deflection, 1e-5)
			check.Within(t, "the length", p.At.X-start.X, length, 1e-6)
			check.Within(t, "the time", p.Time, length/speed, 1e-9)
			if p.Stopped {
				t.Error("it has stopped")
			}
		}
	})
}

func TestLandingOnAPlate(t *testing.T) {
	const gap, volts, speed = 0.4, 80, 2e6
	acceleration := qe * volts / gap / me
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, shift := range []float64{0.0123, 0.05} { // the second puts the upper plate on a line of the grid
			bottom := shift - gap/2
			s := plates(64, shift, gap, volts).Add(electron(pt(-0.4, bottom), pt(speed, 0)))
			p := fly(t, s, device, 1e-6)[0]
			time := math.Sqrt(2 * gap / acceleration)
			check.Within(t, "the time", p.Time, time, 1e-5)
			check.Near(t, "x", p.At.X, -0.4+speed*time, 1e-5)
			check.Near(t, "y", p.At.Y, bottom+gap, 1e-9)
			check.Within(t, "the energy gained", p.Kinetic-me*speed*speed/2, qe*volts, 1e-5)
			if !p.Stopped {
				t.Error("it has not stopped")
			}
		}
	})
}

func TestOrbitRoundALineCharge(t *testing.T) {
	const lambda, turns = 1e-9, 100
	speed := math.Sqrt(qe * lambda / (2 * math.Pi * epsilon0 * me))
	centre := pt(0.0123, -0.0071)
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, radius := range []float64{0.07, 0.2, 0.41} {
			s := box(256, scene.Open, &scene.Charge{At: centre, Q: lambda, Sigma: 0.01})
			run := start(t, s.Add(electron(centre.Add(pt(radius, 0)), pt(0, speed))), device)
			time := turns * 2 * math.Pi * radius / speed
			track := check.Must(run.Tracks(t.Context(), time, 997))(t)[0]
			check.Near(t, "the number of states", float64(len(track)), 998, 0)
			for _, p := range track {
				check.Within(t, "the radius", p.At.Sub(centre).Norm(), radius, 1e-3)
				check.Near(t, "the energy", energy(p), energy(track[0]), 1e-4*p.Kinetic)
			}
		}
	})
}

// An electron falls from the outer cylinder to the inner, or flies past that at a grazing distance.
func TestFallOntoACylinder(t *testing.T) {
	const outer, volts = 0.45, 100
	centre := pt(0.0123, -0.0071)
	for _, c := range []struct{ inner, tolerance float64 }{{0.1, 2e-3}, {0.02, 1e-2}, {0.0007, 1e-2}} {
		t.Run(fmt.Sprint(c.inner), func(t *testing.T) {
			s := box(127, scene.Grounded, held(&scene.Circle{At: centre, Radius: c.inner}, volts))
			s = s.Add(around(&scene.Circle{At: centre, Radius: outer}, 0))
			// It just grazes if outer·v = inner·√(v² + 2qV/m).
			grazing := math.Sqrt(2*qe*volts/me) * c.inner / math.Sqrt(outer*outer-c.inner*c.inner)
			for angle := 0.1; angle < 6; angle++ {
				from := centre.Add(polar(0.9999*outer, angle))
				s = s.Add(electron(from, polar(0.8*grazing, angle+math.Pi/2)))
				s = s.Add(electron(from, polar(1.3*grazing, angle+math.Pi/2)))
			}
			for k, p := range fly(t, s, "cpu", 6e-7) {
				if k%2 == 1 {
					check.Near(t, "the energy of one that misses", energy(p), me*1.69*grazing*grazing/2, 1e-3*qe*volts)
					check.Near(t, "whether it has missed", min(p.At.Sub(centre).Norm()/c.inner, 1.1), 1.1, 0)
					continue
				}
				check.Near(t, "where it lands", p.At.Sub(centre).Norm(), c.inner, 1e-3/127)
				check.Within(t, "its energy", p.Kinetic-me*0.64*grazing*grazing/2, qe*volts, c.tolerance)
			}
		})
	}
}

func TestAThinPlateHasTwoSides(t *testing.T) {
	const y, volts = 0.1234, 50
	s := box(97, scene.Grounded, held(&scene.Segment{From: pt(-0.6, y), To: pt(0.6, y)}, volts))
	s.Domain.Left, s.Domain.Right = scene.Periodic, scene.Periodic
	s = s.Add(electron(pt(0, 0.5), pt(0, 0)), electron(pt(0, -0.5), pt(0, 0)))
	for k, p := range fly(t, s, "cpu", 1e-5) {
		gap := []float64{0.5 - y, 0.5 + y}[k]
		check.Near(t, "y", p.At.Y, y, 1e-9)
		check.Within(t, "the energy", p.Kinetic, qe*volts, 1e-5)
		check.Within(t, "the force", p.Force.Norm(), qe*volts/gap, 1e-5)
		check.Within(t, "the time", p.Time, gap*math.Sqrt(2*me/(qe*volts)), 1e-5)
	}
}

func TestAPlateStopsAParticleEdgeOn(t *testing.T) {
	s := box(64, scene.Grounded, held(&scene.Segment{From: pt(0.1, 0.03), To: pt(0.3, 0.03)}, 0))
	p := fly(t, s.Add(electron(pt(-0.3, 0.03), pt(1e6, 0))), "cpu", 1e-5)[0]
	check.Near(t, "x", p.At.X, 0.1, 1e-9)
}

func TestThroughADielectric(t *testing.T) {
	const gap, volts, face, relative = 0.6, 80, 0.0377, 4
	slab := &scene.Rect{From: pt(-1, -1), To: pt(1, face)}
	s := plates(83, 0, gap, volts).Add(&scene.Dielectric{Region: scene.Region{Shape: slab}, Relative: relative})
	p := fly(t, s.Add(electron(pt(0, -gap/2), pt(0, 0))), "cpu", 1e-5)[0]
	inside, outside := face+gap/2, gap/2-face
	acceleration := qe / me * volts / (inside/relative + outside)
	atFace := math.Sqrt(2 * acceleration / relative * inside)
	atEnd := math.Sqrt(2 * qe * volts / me)
	check.Within(t, "the speed", p.Velocity.Y, atEnd, 1e-5)
	check.Within(t, "the time", p.Time, (relative*atFace+atEnd-atFace)/acceleration, 1e-5)
}

func TestSides(t *testing.T) {
	for _, side := range []string{scene.Open, scene.Grounded, scene.Insulating} {
		p := fly(t, box(32, side, electron(pt(0.1, 0), pt(2e6, 1e6))), "cpu", 1)[0]
		check.Near(t, side, p.At.Sub(pt(0.5, 0.2)).Norm(), 0, 1e-12)
		check.Within(t, "the time", p.Time, 2e-7, 1e-12)
	}
	p := fly(t, box(32, scene.Periodic, electron(pt(0.1, 0), pt(2e6, -1e6))), "cpu", 5.3e-6)[0]
	check.Near(t, "periodic", p.At.Sub(pt(-0.3, -0.3)).Norm(), 0, 1e-9)

	s := box(32, scene.Periodic, held(&scene.Circle{At: pt(-0.48, 0.5), Radius: 0.1}, 0))
	p = fly(t, s.Add(electron(pt(0.22, -0.1), pt(3e6, -4e6))), "cpu", 1)[0]
	check.Near(t, "a conductor across a corner", p.At.Sub(pt(0.46, -0.42)).Norm(), 0, 2e-5)
}

func TestBeam(t *testing.T) {
	beam := electron(pt(0, 0), pt(3e5, 4e5))
	beam.Count = 5
	beam.Width = 0.2
	all := fly(t, box(32, scene.Open, beam), "cpu", 1e-7)
	check.Near(t, "the count", float64(len(all)), 5, 0)
	for k, p := range all {
		want := pt(0.03, 0.04).Add(pt(-0.04, 0.03).Scale(float64(k - 2)))
		check.Near(t, "the place", p.At.Sub(want).Norm(), 0, 1e-12)
	}
}

// Within a wide charge the force is nearly that of a spring, so a narrow beam is focused after a quarter of a period.
func TestFocus(t *testing.T) {
	const lambda, sigma, speed = 1e-9, 0.08, 2e4
	beam := electron(pt(0, 0), pt(speed, 0))
	beam.Count = 7
	beam.Width = 0.002
	run := start(t, box(128, scene.Open, &scene.Charge{Q: lambda, Sigma: sigma}, beam), "cpu")
	omega := math.Sqrt(qe * lambda / (4 * math.Pi * epsilon0 * sigma * sigma * me))
	focus := check.Must(run.Results(t.Context(), false))(t).Report.Foci[0]
	check.Near(t, "the focus", focus.Sub(pt(speed/omega, 0)).Norm(), 0, 0.02*speed/omega)
}

func TestWarnings(t *testing.T) {
	plate := plates(32, 0, 0.4, 4000)
	for _, c := range []struct {
		particle *scene.Particle
		time     float64
		want     string
	}{
		{electron(pt(0, 0), pt(3.1e7, 0)), 0, "0.1c"},
		{electron(pt(0, -0.19), pt(0, 0)), 1e-8, ""},
		{electron(pt(0, -0.19), pt(0, 0)), 1e-7, "0.1c"},
		{electron(pt(0, 0.3), pt(0, 0)), 0, "inside a conductor"},
		{electron(pt(2, 0), pt(-1, 0)), 0, "outside the domain"},
		{&scene.Particle{Q: 1e100, Mass: 1e-100, Count: 1}, 1e-100, "0.1c"},
	} {
		run := start(t, plate.Add(c.particle), "cpu")
		run.FlyTo(c.time)
		check.Must(run.Results(t.Context(), false))(t)
		got := strings.Join(frame.Texts(run.Warnings()), "; ")
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%v at %g s: got %q, want %q", *c.particle, c.time, got, c.want)
		}
	}
}

func TestNothingMovesAParticleInACage(t *testing.T) {
	cage := &scene.Path{Points: []field.Point{pt(-0.2, -0.2), pt(0.2, -0.2), pt(0, 0.3), pt(-0.2, -0.2)}, Width: 0.04}
	p := fly(t, box(64, scene.Grounded, held(cage, 100), electron(pt(0.01, 0), pt(0, 0))), "cpu", 1)[0]
	check.Near(t, "the way", p.At.Sub(pt(0.01, 0)).Norm(), 0, 0)
	check.Within(t, "the time", p.Time, 1, 1e-12)
}

// Ten thousand tracks keep 400 steps each, so this goes back beyond what they remember.
func TestAnyWayToATimeGivesTheSameState(t *testing.T) {
	idle := &scene.Particle{At: pt(2, 2), Mass: 1, Count: 9999}
	s := box(64, scene.Open, &scene.Charge{Q: 1e-9, Sigma: 0.04}, electron(pt(0.3, 0), pt(0, 1e6)), idle)
	want := fly(t, s, "cpu", 3e-7)[0]
	run := start(t, s, "cpu")
	for _, time := range []float64{1e-7, 3e-5, 3e-7} {
		run.FlyTo(time)
		check.Must(run.Capture(t.Context(), nil, frame.Viewport{Pixels: pixels}, false, 0))(t)
	}
	if got := check.Must(run.Results(t.Context(), false))(t).Report.Particles[0]; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheGridAgreesWithTheExactSolution(t *testing.T) {
	s := box(200, scene.Open, &scene.Charge{At: pt(0.013, 0.02), Q: -1e-9, Sigma: 0.015})
	s = s.Add(electron(pt(-0.45, 0.05), pt(4e6, 0)))
	check.EachDevice(t, func(t *testing.T, device string) {
		got, want := fly(t, s, device, 1e-6)[0], fly(t, s, simulation.Exact, 1e-6)[0]
		check.Near(t, "the landing", got.At.Sub(want.At).Norm(), 0, 1e-4)
	})
}

// Whatever the shapes, a flight ends where it may, with the energy that it began with.
func TestRandomFlights(t *testing.T) {
	for seed := range uint64(12) {
		s := randomScene(seed)
		run := start(t, s, "cpu")
		tracks := check.Must(run.Tracks(t.Context(), 1e-6, 200))(t)
		for k, track := range tracks {
			first, last := track[0], track[len(track)-1]
			what := fmt.Sprintf("scene %d, particle %d", seed, k)
			check.Near(t, what+": the energy", energy(last), energy(first), 1e-3*100*qe)
			for _, p := range track[1:] {
				if inMetal(s, p.At) && toWall(s, p.At) > 1e-4 {
					t.Fatalf("%s is in a conductor at %v", what, p.At)
				}
			}
			if !last.Stopped {
				check.Within(t, what+": the time", last.Time, 1e-6, 1e-9)
			} else if last.Time > 0 {
				check.Near(t, what+": the way to a wall", toWall(s, last.At), 0, 1e-4)
			}
		}
	}
}

// The nucleus is a millionth of a cell wide, and the closest passes are at a ten-thousandth of one.
func TestRutherfordScattering(t *testing.T) {
	const speed = 1e6
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, sign := range []float64{-1, 1} {
			for _, d := range []float64{1e-2, 1e-6} { // the distance at which the potential energy is the kinetic
				q := sign * d * 4 * math.Pi * epsilon0 * me * speed * speed / 2 / qe
				s := box(64, scene.Open, &scene.Charge{Q: q, Sigma: 1e-8})
				s.Geometry = scene.Points
				from, launch := pt(-0.4, 0.7*d), pt(speed, 0)
				p := fly(t, s.Add(electron(from, launch)), device, 1)[0]
				// The vector of Laplace, Runge and Lenz keeps the hyperbola's axis, and with it the angle.
				axis := func(r, v field.Point) field.Point {
					spin := r.X*v.Y - r.Y*v.X
					return pt(v.Y, -v.X).Scale(spin / (sign * d * speed * speed / 2)).Sub(r.Scale(1 / r.Norm()))
				}
				check.Near(t, "the axis", axis(p.At, p.Velocity).Sub(axis(from, launch)).Norm(), 0, 1e-4)
				check.Near(t, "the angle", math.Atan2(p.Velocity.Y, p.Velocity.X), -sign*2*math.Atan(1/1.4), 3*d+1e-4)
				check.Within(t, "the energy", energy(p), me*speed*speed/2*(1-sign*d/from.Norm()), 1e-5)
			}
		}
	})
}
