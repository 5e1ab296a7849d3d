package electrostatics_test

import (
	"math"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/scene"
)

func TestCoatsThinnerThanACell(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		want := 2 * math.Pi * epsilon0 / (math.Log(0.202/0.2)/2 + math.Log(0.4/0.202)/80)
		check.Within(t, "in water", solveWell(t, load(t, "coated-wire", 256), device).Conductors[0].Charge, want, 1e-3)
		for _, c := range []struct{ radius, coated, coat float64 }{
			{0.2, 0.202, 1e-3}, {0.2, 0.2001, 1e-3}, {0.2, 0.202, 1e3}, {0.2, 0.21, 1e3},
			{0.2, 0.3, 1e3}, {0.2, 0.3, 4}, {1e-4, 1e-3, 3},
		} {
			s := box(251, scene.Grounded,
				held(circle(offCentre, c.radius), 1),
				shield(circle(offCentre, 0.4)),
				dielectric(circle(offCentre, c.coated), c.coat))
			want := 2 * math.Pi / (math.Log(c.coated/c.radius)/c.coat + math.Log(0.4/c.coated))
			core := solveWell(t, s, device).Conductors[0]
			check.Within(t, describe(c), core.Charge, want, 1e-3)
			check.Within(t, describe("E in", c), core.PeakField, want/(2*math.Pi*c.radius*c.coat), 0.03)
		}
	})
}

func TestDielectricCylinderAtAnyContrast(t *testing.T) {
	const radius = 0.2
	outside := pt(0.4, 0)
	check.EachDevice(t, func(t *testing.T, device string) {
		for relative, tolerance := range map[float64]float64{0.001: 5e-3, 0.25: 5e-4, 4: 5e-4, 80: 3e-3, 1e6: 3e-3} {
			s := box(251, scene.Open,
				dielectric(circle(offCentre, radius), relative),
				&scene.Probe{At: offCentre},
				&scene.Probe{At: offCentre.Add(outside)},
				&scene.Probe{At: offCentre.Add(pt(radius, 0))})
			s.AppliedField = pt(1, 0)
			r := solveWell(t, s, device)
			dipole := (relative - 1) / (relative + 1)
			check.Within(t, describe("inside", relative), r.Probes[0].Field.X, 1-dipole, tolerance)
			check.Within(t, describe("outside", relative), r.Probes[1].Field.X, 1+dipole/4, tolerance)
			check.Near(t, describe("on the surface", relative), r.Probes[2].Field.X, 1+dipole, 0.02)
		}
	})
}

// A shell of high permittivity shields its inside by carrying flux along itself, at every angle to the grid.
func TestThinShellShields(t *testing.T) {
	const outer = 0.3
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, c := range []struct{ thickness, relative float64 }{
			{0.001, 5}, {0.001, 1000}, {0.0001, 1e4}, {0.008, 1000}, {0.001, 1e-3},
		} {
			inner := outer - c.thickness
			s := box(251, scene.Open,
				dielectric(circle(offCentre, outer), c.relative),
				dielectric(circle(offCentre, inner), 1),
				&scene.Probe{At: offCentre})
			s.AppliedField = pt(0.6, 0.8)
			sum, echo := c.relative+1, (c.relative-1)*inner/outer
			want := 4 * c.relative / (sum*sum - echo*echo)
			check.Within(t, describe(c), solveWell(t, s, device).Probes[0].Field.Norm(), want, 0.01)
		}
	})
}

func TestSelfCrossingDielectricOfManyPointsLiesBetweenItsBounds(t *testing.T) {
	star := &scene.Polygon{}
	for k := range 2001 {
		star.Points = append(star.Points, polar(0.4, 2*math.Pi*float64(k*777)/2001))
	}
	capacitance := func(objects ...scene.Object) float64 {
		s := box(64, scene.Grounded, held(circle(offCentre, 0.05), 1)).Add(objects...)
		return solve(t, s, "cpu").Conductors[0].Charge
	}
	got := capacitance(dielectric(star, 4))
	if !(got > 1.1*capacitance() && got < capacitance(dielectric(circle(pt(0, 0), 0.4), 4))) {
		t.Errorf("the capacitance is %g", got)
	}
}

// A strip on a flat face sees the mean of the two permittivities, wherever the face lies between the rows.
func TestStripOnASubstrate(t *testing.T) {
	const width, relative = 0.3, 10
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, y := range []float64{0, 0.002, 0.0078, 0.013} {
			above := &scene.Segment{From: pt(-width/2+y, y), To: pt(width/2+y, y)}
			bare := box(64, scene.Grounded, held(above, 1), shield(circle(pt(y, y), 0.45)))
			mounted := bare.Add(dielectric(&scene.Rect{From: pt(-1, -1), To: pt(1, y)}, relative))
			want := solveWell(t, bare, device).Conductors[0].Charge * (relative + 1) / 2
			check.Within(t, describe(y), solveWell(t, mounted, device).Conductors[0].Charge, want, 2e-3)
		}
	})
}

// A bar of high permittivity between two plates carries their flux along itself, at any slant.
func TestSlantingBarBetweenPlates(t *testing.T) {
	const gap, relative = 0.6, 1e4
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, width := range []float64{0.001, 0.02, 0.04, 0.1} {
			along := polar(1, 0.45)
			plate := func(sign, potential float64) scene.Object {
				from, to := along.Scale(sign*gap/2).Add(offCentre), along.Scale(sign*0.4).Add(offCentre)
				return held(&scene.Segment{From: from, To: to, Width: 0.2}, potential)
			}
			half := along.Scale(0.35)
			bar := &scene.Segment{From: offCentre.Sub(half), To: offCentre.Add(half), Width: width}
			bare := box(128, scene.Insulating, plate(1, 1), plate(-1, 0))
			got := solveWell(t, bare.Add(dielectric(bar, relative)), device).Conductors[0].Charge
			got -= solveWell(t, bare, device).Conductors[0].Charge
			check.Within(t, describe(width), got, relative*width/gap, 0.015)
		}
	})
}
