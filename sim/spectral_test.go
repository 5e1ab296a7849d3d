package sim_test

import (
	"fmt"
	"math"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func TestGaussianInOpenSpace(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, electrostatics(t, `cells = 260`+centred), device)
		check.Near(t, "φ(0)", get(t, run, scene.Potential).Value(pt(0, 0)), 0.4675600626, 1e-10)
		check.Near(t, "E(σ)", get(t, run, scene.Strength).Value(pt(0, 0.05)), 1.2524518092, 1e-10)
		wantNoWarning(t, run)
	})
}

// Any grid, at any scale, is right to 1e-10 in float64 and 1e-5 in float32, from σ = 2.5h and 7σ off the edge.
func TestOpenSpaceOnAnyGridAndScale(t *testing.T) {
	grids := []struct{ nx, ny, h float64 }{
		{63, 65, 0.01},
		{105, 182, 1e-15},
		{151, 167, 1e9},
		{1510, 64, 0.01},
		{256, 256, 1e-15},
		{36, 36, 1e9},
	}
	tolerances := map[field.Precision]float64{field.Float64: 1e-10, field.Float32: 1e-5}
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, g := range grids {
			sigma := 2.5 * g.h
			charge := &scene.Charge{At: pt(7.05*sigma, g.ny*g.h-7.1*sigma), Q: 1e-9, Sigma: sigma}
			s := scene.New(scene.Electrostatics).Add(charge)
			s.Domain.Box = field.Box{Max: pt(g.nx*g.h, g.ny*g.h)}
			s.Domain.Cells = int(g.nx)
			exact := start(t, s, sim.Exact)
			for p, tolerance := range tolerances {
				run := startIn(t, s, device, p)
				for _, name := range scene.Quantities(scene.Electrostatics) {
					wantSameField(t, fmt.Sprint(name, g, p), get(t, run, name), get(t, exact, name), tolerance)
				}
			}
		}
	})
}

func TestPeriodicBoxHasANeutralisingBackground(t *testing.T) {
	const box = `
		x = [0, %[1]g]
		y = [0, %[1]g]
		cells = 256
		boundary = "periodic"
		[[charge]]
		at = [%[2]g, %[2]g]
		q = 1
		sigma = %[3]g`
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, l := range []float64{1, 1e-6} {
			run := start(t, electrostatics(t, box, l, l/2, l/20), device)
			f := get(t, run, scene.Potential)
			check.Near(t, "peak", f.Value(pt(l/2, l/2)), 0.2602322694, 1e-10)
			check.Near(t, "corner", f.Values[0], -0.0539089000, 1e-10)
			check.Near(t, "mean", f.Integral()/l/l, 0, 1e-15)
			check.Near(t, "charge", get(t, run, scene.Density).Integral(), 1, 1e-14)
			wantWarning(t, run, "background")
		}
	})
}

func TestGroundedBox(t *testing.T) {
	s := electrostatics(t, `
		cells = 256
		boundary = "grounded"`+centred)
	check.EachDevice(t, func(t *testing.T, device string) {
		f := potentialOf(t, s, device)
		check.Near(t, "centre", f.Value(pt(0, 0)), 0.3693000695, 1e-10)
		check.Near(t, "quarter", f.Value(pt(-0.25, 0)), 0.1216397868, 1e-10)
		check.Near(t, "edge", peak(f.Row(0))+peak(f.Row(256)), 0, 0)
	})
}

// eigenfunction is norm·cos(kx − phase).
type eigenfunction struct{ k, phase, norm float64 }

func (e eigenfunction) at(x float64) (value, slope float64) {
	sin, cos := math.Sincos(e.k*x - e.phase)
	return e.norm * cos, -e.norm * e.k * sin
}

// eigenfunctions returns the first orthonormal functions that the two sides of an axis allow.
func eigenfunctions(low, high string, length float64) []eigenfunction {
	functions := make([]eigenfunction, 70)
	for m := range functions {
		e := eigenfunction{k: math.Pi * float64(m) / length, norm: math.Sqrt(2 / length)}
		if low == scene.Periodic { // a cosine and a sine for each wavenumber
			e.k = 2 * math.Pi * float64((m+1)/2) / length
			e.phase = math.Pi / 2 * float64(m%2)
		}
		if low != high {
			e.k += math.Pi / 2 / length
		}
		if low == scene.Grounded {
			e.phase = math.Pi / 2
		}
		if e.k == 0 {
			e.norm = math.Sqrt(1 / length)
		}
		functions[m] = e
	}
	return functions
}

// fourierSeries returns φ, Ex and Ey of a charge with q/ε = 1 in a closed domain whose corner is the origin.
func fourierSeries(d scene.Domain, charge *scene.Charge, p field.Point) (sums [3]float64) {
	for _, fy := range eigenfunctions(d.Bottom, d.Top, d.Max.Y) {
		for _, fx := range eigenfunctions(d.Left, d.Right, d.Max.X) {
			k2 := fx.k*fx.k + fy.k*fy.k
			if k2 == 0 {
				continue
			}
			sourceX, _ := fx.at(charge.At.X)
			sourceY, _ := fy.at(charge.At.Y)
			coefficient := sourceX * sourceY * math.Exp(-k2*charge.Sigma*charge.Sigma/2) / k2
			valueX, slopeX := fx.at(p.X)
			valueY, slopeY := fy.at(p.Y)
			sums[0] += coefficient * valueX * valueY
			sums[1] -= coefficient * slopeX * valueY
			sums[2] -= coefficient * valueX * slopeY
		}
	}
	return sums
}

func TestMixedSidesMatchTheirFourierSeries(t *testing.T) {
	const box = `
		x = [0, 63]
		y = [0, 67]
		cells = 63
		boundary = { left = %q, right = %q, bottom = %q, top = %q }`
	pairs := [][2]string{
		{scene.Periodic, scene.Periodic},
		{scene.Grounded, scene.Grounded},
		{scene.Insulating, scene.Insulating},
		{scene.Grounded, scene.Insulating},
		{scene.Insulating, scene.Grounded},
	}
	charge := &scene.Charge{At: pt(30.3, 35.6), Q: 1, Sigma: 4}
	check.EachDevice(t, func(t *testing.T, device string) {
		for choice := range 25 {
			x, y := pairs[choice%5], pairs[choice/5]
			s := electrostatics(t, box, x[0], x[1], y[0], y[1]).Add(charge)
			run := start(t, s, device)
			for _, p := range []field.Point{pt(0, 0), pt(27, 38), pt(63, 11), pt(5, 67)} {
				want := fourierSeries(s.Domain, charge, p)
				for k, name := range []string{scene.Potential, scene.FieldX, scene.FieldY} {
					f := get(t, run, name)
					check.Near(t, fmt.Sprint(name, x, y, p), f.Value(p), want[k], 1e-10*peak(f.Values))
				}
			}
		}
	})
}

func TestDerivativeHasNoNyquistTerm(t *testing.T) {
	stripes := matrixText(8, 8, func(i, j int) float64 {
		return alternating(i) * math.Cos(2*math.Pi*float64(j)/8)
	})
	s := electrostatics(t, `
		cells = 8
		boundary = "periodic"`)
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, withDensity(t, s, stripes, field.Box{}), device)
		check.Near(t, "amplitude", peak(get(t, run, scene.Potential).Values), 1/(68*math.Pi*math.Pi), 1e-16)
		check.Near(t, "Ex", peak(get(t, run, scene.FieldX).Values), 0, 1e-16)
	})
}
