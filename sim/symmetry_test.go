package sim_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// placement moves the points of a scene.
type placement func(field.Point) field.Point

func unmoved(p field.Point) field.Point { return p }

// placedShape returns a shape whose points lie anywhere or, half the time, on the lines and faces of 40 cells.
func (d dice) placedShape(place placement) scene.Shape {
	snapped := d.IntN(2) == 0
	point := func() field.Point {
		p := pt(0.9*d.Float64()-0.45, 0.9*d.Float64()-0.45)
		if snapped {
			p = pt(math.Round(p.X*80)/80, math.Round(p.Y*80)/80)
		}
		return place(p)
	}
	return oneOf[scene.Shape](d,
		&scene.Circle{At: point(), Radius: 0.1},
		&scene.Segment{From: point(), To: point(), Width: oneOf(d, 0, 0.004, 0.03)},
		&scene.Path{Points: []field.Point{point(), point(), point()}, Width: oneOf(d, 0, 0.05)},
		&scene.Polygon{Points: []field.Point{point(), point(), point()}},
		&scene.Rect{From: point(), To: point()},
	)
}

// clutter returns a random scene, which is the same for a seed wherever it is placed.
func clutter(t *testing.T, seed int, boundary string, place placement) scene.Scene {
	d := dice{rand.New(rand.NewPCG(uint64(seed), 12))}
	s := membrane(t, `
		cells = 40
		boundary = %q`, boundary)
	for range 3 {
		wall := &scene.Wall{Region: scene.Region{Shape: d.placedShape(place)}, Side: d.sideOrWallKind()}
		medium := &scene.Medium{Region: scene.Region{Shape: d.placedShape(place)}, Speed: 0.6, Grade: scene.Ungraded}
		source := scene.NewSource()
		source.At = place(d.point().Scale(0.7))
		source.Frequency = 2
		s = s.Add(wall, medium, source)
	}
	for range 30 {
		s = s.Add(&scene.Probe{At: place(d.point().Scale(0.7))})
	}
	return s
}

// lastReadings returns what the probes read at a time.
func lastReadings(t *testing.T, s scene.Scene, device string, time float64) []float64 {
	t.Helper()
	run := start(t, s, device)
	runTo(t, run, time)
	var readings []float64
	for _, values := range run.Traces().Values {
		readings = append(readings, values[len(values)-1])
	}
	return readings
}

func TestTheGridsSymmetriesChangeNoReading(t *testing.T) {
	placements := map[string]placement{
		"mirrored": func(p field.Point) field.Point { return pt(-p.X, p.Y) },
		"turned":   func(p field.Point) field.Point { return pt(-p.Y, p.X) },
	}
	acrossTheSides := func(p field.Point) field.Point { return p.Add(pt(0.425, -0.55)) }
	check.EachDevice(t, func(t *testing.T, device string) {
		for seed := range 40 {
			boundary := []string{scene.Fixed, scene.Free, scene.Absorbing, scene.Periodic}[seed%4]
			want := lastReadings(t, clutter(t, seed, boundary, unmoved), device, 1.5)
			compare := func(name string, place placement) {
				got := lastReadings(t, clutter(t, seed, boundary, place), device, 1.5)
				check.Near(t, fmt.Sprint("seed ", seed, ", ", name), check.Error(got, want), 0, 1e-3)
			}
			for name, place := range placements {
				compare(name, place)
			}
			if boundary == scene.Periodic {
				compare("shifted", acrossTheSides)
			}
		}
	})
}

// A round room with things in it sounds the same however it lies on the grid.
func TestAnyTurnAndShiftChangesLittle(t *testing.T) {
	room := func(seed int, place placement) scene.Scene {
		d := dice{rand.New(rand.NewPCG(uint64(seed), 13))}
		kind := func() string { return oneOf(d, scene.Fixed, scene.Free) }
		pillar := &scene.Circle{At: place(polar(0.2, 360*d.Float64())), Radius: 0.06 + 0.08*d.Float64()}
		strip := &scene.Segment{From: place(d.point()), To: place(d.point()), Width: 0.004}
		return membrane(t, `cells = 101`).Add(
			hollow(&scene.Circle{At: place(pt(0, 0)), Radius: 0.45}, kind()),
			&scene.Wall{Region: scene.Region{Shape: pillar}, Side: kind()},
			&scene.Medium{Region: scene.Region{Shape: strip}, Speed: 0.3, Grade: scene.Ungraded},
		)
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		for seed := range 5 {
			x, y := polar(1, 23+41*float64(seed)), polar(1, 113+41*float64(seed))
			place := func(p field.Point) field.Point { return x.Scale(p.X).Add(y.Scale(p.Y)).Add(pt(0.0217, -0.0133)) }
			want := frequenciesOf(t, room(seed, unmoved), 4, device)
			got := frequenciesOf(t, room(seed, place), 4, device)
			check.Near(t, fmt.Sprint("seed ", seed), check.Error(got, want), 0, 1e-3)
		}
	})
}

// No mix of walls lets a wave out of a closed room, whatever else crosses them.
func TestRoomsOfAnyWallsAreTight(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for seed := range 150 {
			d := dice{rand.New(rand.NewPCG(uint64(seed), 14))}
			s := membrane(t, `cells = %d`, 30+d.IntN(30))
			corners := squareAt(pt(0, 0), 0.5, oneOf(d, 0, 45, 90*d.Float64(), 90*d.Float64())).Points
			for k, corner := range corners {
				line := &scene.Segment{From: corner, To: corners[(k+1)%4], Width: oneOf(d, 0, 0, 0.01, 0.03)}
				s = s.Add(&scene.Wall{Region: scene.Region{Shape: line}, Side: d.sideOrWallKind()})
				other := scene.Region{Shape: &scene.Circle{At: polar(0.27, 360*d.Float64()), Radius: 0.04}}
				s = s.Add(&scene.Wall{Region: other, Side: d.sideOrWallKind()})
			}
			source := scene.NewSource()
			source.Frequency = 3
			f := runTo(t, start(t, s.Add(source), device), 2)
			check.Near(t, fmt.Sprint("seed ", seed), f.Value(pt(0.45, 0.45)), 0, 0)
			if f.Value(pt(0, 0)) == 0 {
				t.Fatal("there is no wave to leak")
			}
		}
	})
}

func TestRandomWallsStayStableAtTheHighestCourantNumber(t *testing.T) {
	energy := func(t *testing.T, run *sim.Simulation) float64 { return measure(t, run).Energy }
	check.EachDevice(t, func(t *testing.T, device string) {
		for seed := range 24 {
			d := dice{rand.New(rand.NewPCG(uint64(seed), 15))}
			s := membrane(t, `
				cells = 40
				boundary = %q
				[membrane]
				courant = 0.7071`+plucked, oneOf(d, scene.Fixed, scene.Free, scene.Periodic))
			for range 4 {
				region := scene.Region{Shape: d.placedShape(unmoved)}
				s = s.Add(&scene.Wall{Region: region, Side: oneOf(d, scene.Fixed, scene.Free)})
			}
			run := start(t, s, device)
			for range 40 {
				dragWall(t, run, 1+d.IntN(9), polar(0.02*d.Float64(), 360*d.Float64()))
			}
			released := energy(t, run)
			check.Near(t, fmt.Sprint("energy after the drag, seed ", seed), released, 0, 2*math.Pi)
			check.OK(t, run.Advance(t.Context(), 5000))
			check.Within(t, fmt.Sprint("energy, seed ", seed), energy(t, run), released, 1e-8)
			// Energy that is kept could still hide a growing wave, if it could be negative.
			check.Near(t, fmt.Sprint("velocity, seed ", seed), peak(get(t, run, scene.Velocity).Values), 0, 100)
		}
	})
}

func TestRandomWallsStayStableInTheAbsorbers(t *testing.T) {
	throughTheSides := func(p field.Point) field.Point { return p.Scale(1.6) }
	check.EachDevice(t, func(t *testing.T, device string) {
		for seed := range 30 {
			s := clutter(t, seed, scene.Absorbing, throughTheSides)
			s.Courant = []float64{0.5, 0.7071}[seed%2]
			s.Objects = slices.DeleteFunc(slices.Clone(s.Objects), func(o scene.Object) bool {
				return o.Kind() == "source" || o.Kind() == "probe"
			})
			run := start(t, s.Add(&scene.Pluck{Amplitude: 1, Sigma: 0.1}), device)
			check.OK(t, run.Advance(t.Context(), 6000))
			check.Near(t, fmt.Sprint("seed ", seed), peak(get(t, run, scene.Displacement).Values), 0, 2)
		}
	})
}
