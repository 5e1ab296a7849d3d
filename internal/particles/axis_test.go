package particles_test

import (
	"math"
	"slices"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// turned returns an axisymmetric scene that reaches so far each way from the origin.
func turned(cells int, reach float64, sides string, objects ...scene.Object) scene.Scene {
	s := box(cells, sides, objects...)
	s.Geometry = scene.Axisymmetric
	s.Domain.Box = field.Box{Min: pt(0, -reach), Max: pt(reach, reach)}
	return s
}

// The electron crosses the axis half way.
func TestHemisphericalAnalyser(t *testing.T) {
	const tilt = 0.05
	speed := math.Sqrt(2 * qe / me)
	centre := pt(0, 0.0377)
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, cells := range []int{67, 128} {
			s := turned(cells, 13, scene.Grounded,
				held(&scene.Circle{At: centre, Radius: 7.5}, 5.0/3),
				around(&scene.Circle{At: centre, Radius: 12.5}, 0.6),
				electron(centre.Add(pt(10, 0)), polar(speed, math.Pi/2+tilt)),
				electron(centre.Add(pt(10, 0)), polar(speed, math.Pi/2-tilt)))
			for _, track := range check.Must(start(t, s, device).Tracks(t.Context(), 40/speed, 4000))(t) {
				k := slices.IndexFunc(track, func(p frame.ParticleReading) bool { return p.At.Y < centre.Y })
				if k < 0 || track[k].At.X > 0 {
					t.Fatal("it does not come down beyond the axis")
				}
				check.Within(t, "the radius", track[k].At.Sub(centre).Norm(), 9.950166, 3e-4)
			}
		}
	})
}

func TestFallOntoASphereFromEverySide(t *testing.T) {
	const radius, volts, from = 0.21, 100, 0.8
	s := turned(97, 1, scene.Open, held(&scene.Circle{Radius: radius}, volts), electron(pt(0, from), pt(0, 0)))
	for angle := 0.3; angle < 6; angle++ {
		s = s.Add(electron(polar(from, angle), pt(0, 0)))
	}
	// A radial Kepler orbit.
	share := radius / from
	scale := math.Sqrt(from * from * from * me / (2 * qe * volts * radius))
	time := scale * (math.Sqrt(share*(1-share)) + math.Acos(math.Sqrt(share)))
	check.EachDevice(t, func(t *testing.T, device string) {
		all := fly(t, s, device, 1)
		check.Near(t, "x on the axis", all[0].At.X, 0, 0)
		for k, p := range all {
			want := scene.All[*scene.Particle](s)[k].At.Scale(share)
			check.Near(t, "where it lands", p.At.Sub(want).Norm(), 0, 0.05/97)
			check.Within(t, "its energy", p.Kinetic, qe*volts*(1-share), 2e-3)
			check.Within(t, "its time", p.Time, time, 1e-3)
		}
	})
}
