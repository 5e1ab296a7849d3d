package sim_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"

	"fieldlab/internal/check"
	"fieldlab/sim"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const centred = `; [[charge]]; at = [0, 0]; q = 1; sigma = 0.05`

// The closed form is checked against Gauss's law, integrated numerically from the centre.
func TestExactSideFollowsGaussLaw(t *testing.T) {
	f := get(t, start(t, electrostatics(t, `cells = 100`+centred), sim.Exact), scene.Potential)
	check.Near(t, "φ(0)", f.Value(pt(0, 0)), 0.4675600626, 1e-10)
	for _, r := range []float64{0.01, 0.09, 0.1, 0.11, 0.2, 0.3, 0.45} {
		drop := quad.Fixed(func(r float64) float64 { return -math.Expm1(-r*r/0.005) / (2 * math.Pi * r) }, 0, r, 60, nil, 0)
		check.Near(t, fmt.Sprint("φ at ", r), f.Value(pt(r, 0)), f.Value(pt(0, 0))-drop, 2e-15)
	}
}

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
	check.EachDevice(t, func(t *testing.T, device string) {
		for k, size := range [][2]float64{{63, 65}, {105, 182}, {151, 167}, {1510, 64}, {256, 256}, {36, 36}} {
			h, sigma := []float64{0.01, 1e-15, 1e9}[k%3], 2.5
			s := parse(t, `physics = "electrostatics"; domain = { x = [0, %g], y = [0, %g], cells = %g }; [[charge]]; at = [%g, %g]; q = 1e-9; sigma = %g`,
				size[0]*h, size[1]*h, size[0], 7.05*sigma*h, (size[1]-7.1*sigma)*h, sigma*h)
			exact := start(t, s, sim.Exact)
			for p, tolerance := range map[field.Precision]float64{field.Float64: 1e-10, field.Float32: 1e-5} {
				run := startIn(t, s, device, p)
				for _, name := range scene.Quantities(scene.Electrostatics) {
					check.Near(t, fmt.Sprint(name, size, p), check.Error(get(t, run, name).Values, get(t, exact, name).Values), 0, tolerance)
				}
			}
		}
	})
}

func TestPeriodicBoxHasANeutralisingBackground(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, l := range []float64{1, 1e-6} {
			run := start(t, electrostatics(t, `x = [0, %[1]g]; y = [0, %[1]g]; cells = 256; boundary = "periodic"; [[charge]]; at = [%[2]g, %[2]g]; q = 1; sigma = %[3]g`,
				l, l/2, l/20), device)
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
	check.EachDevice(t, func(t *testing.T, device string) {
		f := get(t, start(t, electrostatics(t, `cells = 256; boundary = "grounded"`+centred), device), scene.Potential)
		check.Near(t, "centre", f.Value(pt(0, 0)), 0.3693000695, 1e-10)
		check.Near(t, "quarter", f.Value(pt(-0.25, 0)), 0.1216397868, 1e-10)
		check.Near(t, "edge", peak(f.Row(0))+peak(f.Row(256)), 0, 0)
	})
}

// eigenfunctions returns, for an axis of length l, the wavenumbers and orthonormal functions that its sides allow.
func eigenfunctions(low, high string, l float64, count int) (ks []float64, at func(m int, x float64) (value, slope float64)) {
	phases := make([]float64, count)
	for m := range count {
		k := math.Pi * float64(m) / l
		if low == scene.Periodic {
			k, phases[m] = 2*math.Pi*float64((m+1)/2)/l, math.Pi/2*float64(m%2)
		} else if low != high {
			k += math.Pi / 2 / l
		}
		if ks = append(ks, k); low == scene.Grounded {
			phases[m] = math.Pi / 2
		}
	}
	return ks, func(m int, x float64) (float64, float64) {
		norm := math.Sqrt(2 / l)
		if ks[m] == 0 {
			norm = math.Sqrt(1 / l)
		}
		sin, cos := math.Sincos(ks[m]*x - phases[m])
		return norm * cos, -norm * ks[m] * sin
	}
}

func TestMixedSidesMatchTheirFourierSeries(t *testing.T) {
	const nx, ny, sigma, x0, y0, terms = 63, 67, 4.0, 30.3, 35.6, 70
	pairs := [][2]string{{"periodic", "periodic"}, {"grounded", "grounded"}, {"insulating", "insulating"}, {"grounded", "insulating"}, {"insulating", "grounded"}}
	check.EachDevice(t, func(t *testing.T, device string) {
		for kind := range 25 {
			x, y := pairs[kind%5], pairs[kind/5]
			run := start(t, electrostatics(t, `x = [0, %d]; y = [0, %d]; cells = %[1]d; boundary = { left = %[3]q, right = %q, bottom = %q, top = %q }
				[[charge]]; at = [%g, %g]; q = 1; sigma = %g`, nx, ny, x[0], x[1], y[0], y[1], x0, y0, sigma), device)
			kx, fx := eigenfunctions(x[0], x[1], nx, terms)
			ky, fy := eigenfunctions(y[0], y[1], ny, terms)
			fields := []*field.Field{get(t, run, scene.Potential), get(t, run, scene.FieldX), get(t, run, scene.FieldY)}
			for _, p := range []field.Point{{}, {X: 27, Y: 38}, {X: nx, Y: 11}, {X: 5, Y: ny}} {
				var want [3]float64
				for term := range terms * terms {
					m, n := term%terms, term/terms
					if k2 := kx[m]*kx[m] + ky[n]*ky[n]; k2 > 0 {
						ax, _ := fx(m, x0)
						ay, _ := fy(n, y0)
						vx, sx := fx(m, p.X)
						vy, sy := fy(n, p.Y)
						c := ax * ay * math.Exp(-k2*sigma*sigma/2) / k2
						want = [3]float64{want[0] + c*vx*vy, want[1] - c*sx*vy, want[2] - c*vx*sy}
					}
				}
				for k, f := range fields {
					check.Near(t, fmt.Sprint(f.Name, x, y, p), f.Value(p), want[k], 1e-10*peak(f.Values))
				}
			}
		}
	})
}

func withDensity(t *testing.T, s scene.Scene, text string, extent field.Box) scene.Scene {
	s.Folder = t.TempDir()
	check.OK(t, os.WriteFile(filepath.Join(s.Folder, "rho.txt"), []byte(text), 0o600))
	return s.Add(&scene.DensityFile{File: "rho.txt", Extent: extent})
}

func TestDerivativeHasNoNyquistTerm(t *testing.T) {
	text := ""
	for j := range 8 {
		for i := range 8 {
			text += fmt.Sprint(float64(1-i%2*2)*math.Cos(2*math.Pi*float64(j)/8), " ")
		}
		text += "\n"
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, withDensity(t, electrostatics(t, `cells = 8; boundary = "periodic"`), text, field.Box{}), device)
		check.Near(t, "amplitude", peak(get(t, run, scene.Potential).Values), 1/(68*math.Pi*math.Pi), 1e-16)
		check.Near(t, "Ex", peak(get(t, run, scene.FieldX).Values), 0, 1e-16)
	})
}

func TestDensityFileIsBilinearAndZeroOutside(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		s := withDensity(t, electrostatics(t, `cells = 20`), "0 1 2\n10 11 12\n", field.Box{Min: pt(-0.4, -0.1), Max: pt(0.4, 0.1)})
		f := get(t, start(t, s, device), scene.Density)
		check.Near(t, "inside", f.Value(pt(0.2, 0)), 6.5, 1e-13)
		check.Near(t, "corner", f.Value(pt(0.4, 0.1)), 12, 1e-13)
		check.Near(t, "outside", f.Value(pt(0, 0.3)), 0, 0)
	})
}

func TestDensityFileBetweenSamplesGetsAWarning(t *testing.T) {
	s := electrostatics(t, `cells = 20`)
	wantWarning(t, start(t, withDensity(t, s, "0 1\n2 3\n", field.Box{Min: pt(0.01, -0.1), Max: pt(0.04, 0.1)}), "cpu"), "density 1", "no sample")
	wantNoWarning(t, start(t, withDensity(t, s, "0 1\n2 3\n", field.Box{Min: pt(0.01, -0.1), Max: pt(0.06, 0.1)}), "cpu"))
}

func TestChargeIsKeptOrCutOff(t *testing.T) {
	const h = 1.0 / 64
	cases := []struct {
		boundary         string
		x, y, sigma, sum float64
		warning          string
	}{
		{"open", 0, 0, h / 4, 1, "narrower"}, {"open", h / 2, h / 2, h / 4, 1, "narrower"}, {"open", h / 3, h / 2, 1e-90, 1, "narrower"},
		{"grounded", 0.5, 0, 0.05, 0.5, "50%"}, {"insulating", -0.5, 0.5, 0.05, 0.25, "75%"}, {"open", 1e30, 0, 0.05, 0, "100%"},
		{"periodic", 0.5, -0.5, 0.05, 1, "background"}, {"periodic", 1e6, 0, 0.7, 1, "background"}, {"periodic", 0, 0, 1e9, 1, "background"},
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, c := range cases {
			run := start(t, electrostatics(t, `cells = 64; boundary = %q; [[charge]]; at = [%g, %g]; q = 1; sigma = %g`, c.boundary, c.x, c.y, c.sigma), device)
			check.Near(t, fmt.Sprint(c), get(t, run, scene.Density).Integral(), c.sum, 1e-13)
			wantWarning(t, run, c.warning)
		}
		at := func(x, y float64) *field.Field {
			return get(t, start(t, electrostatics(t, `cells = 64; boundary = "periodic"; [[charge]]; at = [%g, %g]; q = 1; sigma = 0.05`, x, y), device), scene.Potential)
		}
		check.Near(t, "shifted copy", at(7.5, -0.5).Value(pt(-0.25, -0.375)), at(0, 0).Value(pt(0.25, 0.125)), 1e-14)
	})
}

func TestGaussLoops(t *testing.T) {
	const loop = `; [[loop]]; circle = { at = [0, 0], radius = %g }`
	check.EachDevice(t, func(t *testing.T, device string) {
		r := measure(t, start(t, electrostatics(t, `cells = 256`+centred+loop+loop+loop+`; [[loop]]; rect = { from = [2, -2], to = [0, 2] }`, 0.05, 0.1, 0.15), device))
		for k, want := range []float64{1 - math.Exp(-0.5), 1 - math.Exp(-2), 1 - math.Exp(-4.5), 0.5} {
			check.Near(t, "flux", r.Loops[k].Flux, want, 1e-3)
			check.Near(t, "enclosed", r.Loops[k].Enclosed, want, 1e-3)
		}
		r = measure(t, start(t, electrostatics(t, `cells = 256; boundary = "periodic"`+centred+loop, 0.25), device))
		check.Near(t, "periodic", r.Loops[0].Flux, 1-math.Pi/16, 1e-3)
	})
}

func TestForceAndEnergyOfADipole(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		s := parse(t, `physics = "electrostatics"; domain.cells = 256; charge = [{ at = [-0.1, 0], q = 1e-9, sigma = 0.02 }, { at = [0.1, 0], q = -1e-9, sigma = 0.02 }]`)
		r, strength := measure(t, start(t, s, device)), 1e-18/(2*math.Pi*s.Permittivity)
		check.Within(t, "force", r.Forces[0].X, strength/0.2, 1e-9)
		check.Within(t, "force", r.Forces[1].X, -8.98755e-8, 1e-6)
		check.Near(t, "sideways", r.Forces[0].Y, 0, 1e-20)
		check.Within(t, "energy", r.Energy, strength*(math.Log(0.2/0.04)+0.57721566490153286/2), 1e-9)
	})
}

func TestAppliedFieldPushesACharge(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		s := electrostatics(t, `cells = 100`+centred)
		s.AppliedField = pt(3, -2)
		run := start(t, s, device)
		check.Near(t, "force", measure(t, run).Forces[0].Sub(s.AppliedField).Norm(), 0, 1e-12)
		check.Near(t, "potential", check.Error(get(t, run, scene.Potential).Values, get(t, start(t, s, sim.Exact), scene.Potential).Values), 0, 1e-12)
	})
}

func TestSpectrumOfTwoWaves(t *testing.T) {
	f := field.New(field.Grid{X: field.Axis{Step: 1.0 / 32, N: 64, Periodic: true}, Y: field.Axis{Step: 1.0 / 32, N: 32, Periodic: true}})
	text := ""
	for j := range f.Y.N {
		for i := range f.X.N {
			text += fmt.Sprint(3*math.Cos(8*math.Pi*f.X.At(i))+float64(1-j%2*2), " ")
		}
		text += "\n"
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		s := withDensity(t, electrostatics(t, `x = [0, 2]; y = [0, 1]; cells = 64; boundary = "periodic"; [view]; field = "density"; spectrum = true`), text, field.Box{})
		power := check.Must(start(t, s, device).Shown(t.Context(), 0))(t)
		for k, want := range map[field.Point]float64{pt(8*math.Pi, 0): 2.25, pt(-8*math.Pi, 0): 2.25, pt(0, -32*math.Pi): 1, {}: 0} {
			check.Near(t, fmt.Sprint("power at ", k), power.Value(k), want, 1e-13)
		}
		total := 0.0
		for _, ring := range power.Rings().Sums {
			total += ring
		}
		check.Near(t, "rings", total, 5.5, 1e-13)
	})
}
