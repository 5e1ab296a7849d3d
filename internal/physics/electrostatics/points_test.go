package electrostatics_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const coulombConstant = 1 / (4 * math.Pi * epsilon0)

func amongPoints(cells int, objects ...scene.Object) scene.Scene {
	s := scene.New(scene.Electrostatics)
	s.Geometry = scene.Points
	s.Domain.Cells = cells
	return s.Add(objects...)
}

func ball(at field.Point, q, sigma float64) *scene.Charge {
	return &scene.Charge{At: at, Q: q, Sigma: sigma}
}

func chargedLine(shape scene.Shape, q float64) *scene.Charged {
	return &scene.Charged{Region: scene.Region{Shape: shape}, Q: q}
}

func scatteredBalls(cells, count int) scene.Scene {
	r := rand.New(rand.NewPCG(1, 2))
	s := amongPoints(cells, chargedLine(&scene.Arc{Radius: 0.1, Angles: [2]float64{10, 200}}, -2e-9))
	for range count {
		s = s.Add(ball(pt(r.Float64()-0.5, r.Float64()-0.5), 1e-9*r.NormFloat64(), 0.003+0.05*r.Float64()))
	}
	s.AppliedField = pt(300, -100)
	return s
}

func TestBallsObeyCoulombsLaw(t *testing.T) {
	const sigma, q1, q2 = 0.011, 2e-9, -3e-9
	const d = 20 * sigma
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, cells := range []int{67, 256} {
			second := offCentre.Add(polar(d, 0.7))
			r := solveWell(t, amongPoints(cells, ball(offCentre, q1, sigma), ball(second, q2, sigma)), device)
			want := polar(coulombConstant*q1*q2/(d*d), 0.7)
			check.Near(t, "force", r.Forces[1].Sub(want).Norm()/want.Norm(), 0, 1e-13)
			check.Near(t, "reaction", r.Forces[0].Add(want).Norm()/want.Norm(), 0, 1e-13)
			own := (q1*q1 + q2*q2) / (2 * math.SqrtPi * sigma)
			check.Within(t, "energy", r.Energy, coulombConstant*(own+q1*q2/d), 1e-13)

			potential := check.Must(r.run.Field(t.Context(), scene.Potential))(t)
			corner := potential.At(0, 0)
			volts := coulombConstant * (q1/corner.Sub(offCentre).Norm() + q2/corner.Sub(second).Norm())
			check.Within(t, "potential in a corner", potential.Values[0], volts, 1e-13)
		}
	})
}

func TestForceOnABallIsTheSlopeOfTheEnergy(t *testing.T) {
	const step = 1e-6
	s := scatteredBalls(32, 6)
	s.AppliedField = field.Point{}
	energy := func(object int, dx float64) float64 {
		return solve(t, s.Edit(object, func(o scene.Object) { scene.Move(o, pt(dx, 0)) }), "cpu").Energy
	}
	r := solve(t, s, "cpu")
	check.Within(t, "on the arc", r.ChargedForces[0].X, (energy(0, -step)-energy(0, step))/(2*step), 1e-6)
	check.Within(t, "on a ball", r.Forces[0].X, (energy(1, -step)-energy(1, step))/(2*step), 1e-6)
}

func TestBallsAgreeWithTheErrorFunction(t *testing.T) {
	s := scatteredBalls(61, 7)
	exact := check.Must(simulation.Start(t.Context(), s, simulation.Engine{Device: simulation.Exact}))(t)
	defer exact.Close()
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, precision := range []field.Precision{field.Float64, field.Float32} {
			engine := simulation.Engine{Device: device, Precision: precision}
			run := check.Must(simulation.Start(t.Context(), s, engine))(t)
			for _, name := range scene.Quantities(s.Physics) {
				got := check.Must(run.Field(t.Context(), name))(t)
				want := check.Must(exact.Field(t.Context(), name))(t)
				check.Near(t, name, check.Error(got.Values, want.Values), 0, max(1e-13, 2*precision.Epsilon()))
			}
			run.Close()
		}
	})
}

func TestDragOfABallLeavesNoTrace(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		s := scatteredBalls(53, 40)
		s.View.Field = scene.Strength
		run := solve(t, s, device).run
		run.SetHints(solver.Hints{Draft: true})
		var draft *field.Field
		for range 20 {
			s = s.Edit(3, func(o scene.Object) { scene.Move(o, pt(0.01, 0.003)) })
			check.OK(t, run.Apply(t.Context(), s))
			draft = check.Must(run.Shown(t.Context(), 0))(t)
		}
		want := check.Must(solve(t, s, device).run.Shown(t.Context(), 0))(t)
		check.Near(t, "during the drag", check.Error(draft.Values, want.Values), 0, 1e-14)
		run.SetHints(solver.Hints{})
		check.SameBits(t, "after it", check.Must(run.Shown(t.Context(), 0))(t).Values, want.Values)
	})
}

func TestRodsAndArcsHaveTheirClosedForms(t *testing.T) {
	const q, length, radius, y = 1e-9, 0.4, 0.15, 0.1
	const kq = coulombConstant * q
	rod := &scene.Segment{From: offCentre.Sub(pt(length/2, 0)), To: offCentre.Add(pt(length/2, 0))}
	path := &scene.Path{Points: []field.Point{rod.From, offCentre, offCentre, rod.To}}
	half := &scene.Arc{At: offCentre, Radius: radius, Angles: [2]float64{180, 360}}
	ring := &scene.Arc{At: offCentre, Radius: radius, Angles: [2]float64{0, 360}}
	check.EachDevice(t, func(t *testing.T, device string) {
		at := func(shape scene.Shape, p field.Point) frame.ProbeReading {
			probe := &scene.Probe{At: offCentre.Add(p)}
			return solveWell(t, amongPoints(256, chargedLine(shape, q), probe), device).Probes[0]
		}
		for _, straight := range []scene.Shape{rod, path} {
			check.Within(t, "beside a rod", at(straight, pt(0, y)).Field.Y, kq/(y*math.Hypot(y, length/2)), 1e-6)
			check.Within(t, "beyond its end", at(straight, pt(length/2+y, 0)).Field.X, kq/(y*(y+length)), 1e-4)
		}
		check.Within(t, "in a half ring", at(half, pt(0, 0)).Field.Y, 2*kq/(math.Pi*radius*radius), 1e-6)
		check.Within(t, "in a ring", at(ring, pt(0, 0)).Potential, kq/radius, 1e-13)
	})
}

func TestGaussSphereMeasuresTheChargeInside(t *testing.T) {
	const radius = 0.2
	read := func(d, sigma float64) frame.LoopReading {
		sphere := &scene.Loop{Region: scene.Region{Shape: circle(offCentre, radius)}}
		s := amongPoints(16, sphere, ball(offCentre.Add(polar(d, 2)), 1, sigma))
		s.AppliedField = pt(5, 0)
		return solve(t, s, "cpu").Loops[0]
	}
	for _, sigma := range []float64{1e-7, 0.01, 0.3} {
		for _, d := range []float64{0, 1e-9, 0.1, radius - sigma/2, radius, radius + sigma, 0.4, 50} {
			loop := read(d, sigma)
			check.Near(t, describe("flux for", d, sigma), loop.Flux, loop.Enclosed, 1e-13)
		}
	}
	check.Near(t, "inside", read(0.1, 0.01).Flux, 1, 1e-13)
	check.Near(t, "outside", read(0.3, 0.01).Flux, 0, 1e-13)
	check.Near(t, "on the surface", read(radius, 1e-7).Flux, 0.5, 1e-6)
}

func TestFieldLinesJoinTheBallsOfADipole(t *testing.T) {
	s := amongPoints(128, ball(pt(-0.1, 0), 1e-9, 0.01), ball(pt(0.1, 0), -1e-9, 0.01), &scene.Probe{At: pt(0, 0.1)})
	s.View.FieldLines = true
	s.View.Superposition = true
	f := check.Must(solve(t, s, "cpu").run.Capture(t.Context(), nil, frame.Viewport{}, false, 0))(t)
	leaving, arriving := 0.0, 0.0
	for _, line := range f.Curves.FieldLines {
		if line[0].Sub(pt(-0.1, 0)).Norm() < 0.02 {
			leaving++
		}
		if line[len(line)-1].Sub(pt(0.1, 0)).Norm() < 0.02 {
			arriving++
		}
	}
	check.Near(t, "lines that leave", leaving, 32, 0)
	check.Near(t, "lines that arrive", arriving, 32, 0)
	parts := f.Curves.Probes[0].Parts
	check.Within(t, "one part", parts[0].Field.Norm(), coulombConstant*1e-9/0.02, 1e-13)
	check.Near(t, "parts", float64(len(parts)), 2, 0)
}

func TestTooManyBallsAreRefused(t *testing.T) {
	rod := chargedLine(&scene.Segment{To: pt(1e9, 0)}, 1)
	_, err := simulation.Start(t.Context(), amongPoints(64, rod), simulation.Engine{Device: "cpu"})
	if err == nil || !strings.Contains(err.Error(), "charged 1: the charged shapes come to more than") {
		t.Errorf("got %v", err)
	}
}
