package sim_test

import (
	"bytes"
	"fmt"
	"math"
	"math/cmplx"
	"os"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// wallScene reads a scene of testdata/walls at some number of cells.
func wallScene(t *testing.T, name string, cells int) scene.Scene {
	t.Helper()
	text := check.Must(os.ReadFile("testdata/walls/" + name + ".toml"))(t)
	s := check.Must(scene.Decode(bytes.NewReader(text)))(t)
	s.Domain.Cells = cells
	return s
}

func frequenciesOf(t *testing.T, s scene.Scene, count int, device string) []float64 {
	t.Helper()
	var frequencies []float64
	for _, mode := range check.Must(sim.Modes(t.Context(), s, count, device))(t) {
		frequencies = append(frequencies, mode.Frequency)
	}
	return frequencies
}

// worstMiss returns the largest relative error of a drum's lowest frequencies, which are given times a unit.
func worstMiss(t *testing.T, s scene.Scene, device string, unit float64, want ...float64) float64 {
	t.Helper()
	worst := 0.0
	for k, got := range frequenciesOf(t, s, len(want), device) {
		if want[k] == 0 {
			check.Near(t, "the lowest frequency", got, 0, 0)
		} else {
			worst = max(worst, math.Abs(got/unit/want[k]-1))
		}
	}
	return worst
}

func hollow(shape scene.Shape, kind string) *scene.Wall {
	return &scene.Wall{Region: scene.Region{Shape: shape, Outside: true}, Side: kind}
}

var discRoots = map[string][]float64{
	scene.Fixed: {2.404825558, 3.831705970, 3.831705970, 5.135622302, 5.135622302, 5.520078110},
	scene.Free:  {0, 1.841183781, 1.841183781, 3.054236928, 3.054236928, 3.831705970},
}

func TestDiscsAreSecondOrder(t *testing.T) {
	discs := []scene.Circle{
		{At: pt(0.0131, -0.0077), Radius: 0.47},
		{Radius: 0.5}, // which touches the fixed sides
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		for kind, roots := range discRoots {
			miss := func(disc scene.Circle, cells int) float64 {
				s := membrane(t, `cells = %d`, cells).Add(hollow(&disc, kind))
				return worstMiss(t, s, device, 1/(2*math.Pi*disc.Radius), roots...)
			}
			fine := miss(discs[0], 256)
			check.Near(t, kind+", at 256 cells", fine, 0, 2e-4)
			check.Near(t, kind+", order", math.Log(miss(discs[0], 61)/fine)/math.Log(256.0/61), 2, 0.15)
			check.Near(t, kind+", touching the sides", miss(discs[1], 64), 0, 16*2e-4)
		}
	})
}

func squareAt(centre field.Point, side, degrees float64) *scene.Polygon {
	square := &scene.Polygon{}
	for k := range 4 {
		square.Points = append(square.Points, centre.Add(polar(side/math.Sqrt2, degrees+45+90*float64(k))))
	}
	return square
}

// The tolerance is 2e-4 at 256 cells, and grows as h².
func TestSquaresMayBeTurnedAndShifted(t *testing.T) {
	const side = 0.68
	halfWaves := map[string][]float64{
		scene.Fixed: {math.Sqrt2, math.Sqrt(5), math.Sqrt(5), math.Sqrt(8)},
		scene.Free:  {0, 1, 1, math.Sqrt2},
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		for k, degrees := range []float64{0, 0, 0, 0.3, 3, 11, 30, 45, 71} {
			cells := []int{64, 67, 95}[k%3]
			centre := polar(0.0013*float64(k), 70*float64(k))
			for kind, want := range halfWaves {
				s := membrane(t, `cells = %d`, cells).Add(hollow(squareAt(centre, side, degrees), kind))
				miss := worstMiss(t, s, device, 1/(2*side), want...)
				check.Near(t, fmt.Sprint(kind, " at ", degrees, "°"), miss, 0, 2e-4*256*256/float64(cells*cells))
				wantNoWarning(t, start(t, s, device))
			}
		}
	})
}

func TestTwinDrumsSoundAlike(t *testing.T) {
	const twins = `
		cells = %d
		x = [-0.9, 0.9]
		y = [-0.45, 0.45]
		[[wall]]
		polygon = [[-0.05, 0.125], [-0.3, -0.125], [-0.55, -0.125], [-0.55, -0.375], [-0.8, -0.375], [-0.8, -0.125],
			[-0.3, 0.375], [-0.3, 0.125], [-0.05, 0.125], [0.05, 0.125], [0.55, 0.125], [0.55, 0.375], [0.8, 0.125],
			[0.55, -0.125], [0.3, -0.125], [0.3, -0.375], [0.05, -0.125], [0.05, 0.125]]
		outside = true`
	var roots []float64
	for _, eigenvalue := range []float64{2.537943999, 3.655509714, 5.175559356} { // for legs of 2
		roots = append(roots, math.Sqrt(eigenvalue), math.Sqrt(eigenvalue))
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, cells := range []int{250, 257} {
			miss := worstMiss(t, membrane(t, twins, cells), device, 2/0.25/(2*math.Pi), roots...)
			check.Near(t, fmt.Sprint(cells, " cells"), miss, 0, 3e-3)
		}
	})
}

func TestScenesFinerThanTheGrid(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, cells := range []int{64, 65, 128, 129} {
			miss := func(name string, want ...float64) float64 {
				s := wallScene(t, name, cells)
				wantNoWarning(t, start(t, s, device))
				return worstMiss(t, s, device, 1, want...)
			}
			at := fmt.Sprint(" at ", cells, " cells")
			check.Near(t, "a thin medium"+at, miss("thin-medium", 0.58624), 0, 3e-3)
			check.Near(t, "a free square"+at, miss("free-wall-aligned", 0, 0.5, 0.5), 0, 5e-4)
			check.Near(t, "two halves"+at, miss("symmetric-divider", math.Sqrt(1.25), math.Sqrt(1.25)), 0, 5e-4)
		}
	})
}

func TestThinFreeWallIsNamedUnlessItIsExact(t *testing.T) {
	const divided = `
		cells = %d
		[[wall]]
		circle = { at = [0.3, 0.3], radius = 0.1 }
		kind = "free"
		[[wall]]
		segment = { from = [%g, -1], to = [%g, 1], width = %g }
		kind = "free"`
	wantWarning(t, start(t, membrane(t, divided, 64, 0.0, 0.0, 0.0), "cpu"), "wall 2", "thinner than a cell")
	wantWarning(t, start(t, membrane(t, divided, 64, -0.5, 0.3, 0.005), "cpu"), "wall 2", "thinner than a cell")
	wantNoWarning(t, start(t, membrane(t, divided, 65, 0.0, 0.0, 0.0), "cpu")) // on the faces of cells
	wantNoWarning(t, start(t, membrane(t, divided, 64, -1.0, 0.7, 1.0/64), "cpu"))
}

func TestSpeckIsHeldAndNamed(t *testing.T) {
	run := start(t, membrane(t, `
		cells = 50
		[[wall]]
		circle = { at = [0.105, -0.045], radius = 0.001 }`+plucked), "cpu")
	wantWarning(t, run, "wall", "smaller than a cell")
	check.Near(t, "the nearest sample", runTo(t, run, 0.02).Value(pt(0.1, -0.04)), 0, 0)
}

// phasors runs until a time, and returns A·exp(iφ) of each probe's u = A·sin(ωt + φ) over the last period.
func phasors(t *testing.T, s scene.Scene, device string, time float64) []complex128 {
	t.Helper()
	run := start(t, s, device)
	runTo(t, run, time)
	traces := run.Traces()
	frequency := scene.All[*scene.Source](s)[0].Frequency
	period := math.Round(1 / (frequency * run.TimeStep()))
	sums := make([]complex128, len(traces.Values))
	for probe, values := range traces.Values {
		for k := len(values) - int(period); k < len(values); k++ {
			sums[probe] += cmplx.Rect(2*values[k]/period, math.Pi/2-2*math.Pi*frequency*traces.Time(k))
		}
	}
	return sums
}

// outgoing returns the Hankel function of a wave that spreads out, when time enters as exp(iωt).
func outgoing(n int, x float64) complex128 { return complex(math.Jn(n, x), -math.Yn(n, x)) }

// cylinderWave returns the plane wave exp(−ikx) with what a cylinder at the origin scatters.
func cylinderWave(kind string, k, radius float64, p field.Point) complex128 {
	var sum complex128
	for n := -30; n <= 30; n++ {
		atSurface := outgoing(n, k*radius)
		if kind == scene.Free {
			atSurface = outgoing(n-1, k*radius) - outgoing(n+1, k*radius)
		}
		wave := outgoing(n, k*p.Norm())
		radial := complex(math.Jn(n, k*p.Norm()), 0) - complex(real(atSurface), 0)/atSurface*wave
		sum += radial * cmplx.Rect(1, float64(n)*(math.Atan2(p.Y, p.X)-math.Pi/2))
	}
	return sum
}

func TestCylinderScattersAsTheBesselSeries(t *testing.T) {
	const planeWave = `
		cells = 200
		boundary = "absorbing"
		[[source]]
		from = [-0.4, -0.5]
		to = [-0.4, 0.5]
		frequency = 5`
	const k = 10 * math.Pi
	cylinder := &scene.Circle{At: pt(0.0113, -0.0071), Radius: 0.083}
	var offsets []field.Point
	s := membrane(t, planeWave)
	for degrees := 0.0; degrees < 360; degrees += 17 {
		for _, r := range []float64{cylinder.Radius, cylinder.Radius + 0.002, 0.15, 0.3} {
			offsets = append(offsets, polar(r, degrees))
			s = s.Add(&scene.Probe{At: cylinder.At.Add(polar(r, degrees))})
		}
	}
	arriving := cmplx.Rect(1, -k*(cylinder.At.X+0.4))
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, kind := range []string{scene.Fixed, scene.Free} {
			wall := &scene.Wall{Region: scene.Region{Shape: cylinder}, Side: kind}
			for probe, got := range phasors(t, s.Add(wall), device, 3) {
				want := arriving * cylinderWave(kind, k, cylinder.Radius, offsets[probe])
				check.Near(t, fmt.Sprint(kind, " at ", offsets[probe]), cmplx.Abs(got-want), 0, 0.03)
			}
		}
	})
}

func TestProbesAndSourcesOnAWall(t *testing.T) {
	const k = 10 * math.Pi
	// A wall along y = 0 adds the source's mirror image.
	amplitude := func(source, probe field.Point, sign complex128) float64 {
		mirrored := pt(source.X, -source.Y)
		return cmplx.Abs(outgoing(0, k*probe.Sub(source).Norm())+sign*outgoing(0, k*probe.Sub(mirrored).Norm())) / 4
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, cells := range []int{200, 201} {
			for _, source := range []field.Point{pt(0, 0.1), pt(0, 0.001), pt(0, 0)} {
				for kind, sign := range map[string]complex128{scene.Free: 1, scene.Fixed: -1} {
					s := wallScene(t, "on-free-wall", cells).Add(&scene.Probe{At: pt(0.1, 0.25)})
					s.Courant = 100 / float64(cells) // so that a period is a whole number of steps
					scene.All[*scene.Wall](s)[0].Side = kind
					scene.All[*scene.Source](s)[0].At = source
					for probe, got := range phasors(t, s, device, 1.6) {
						at := scene.All[*scene.Probe](s)[probe].At
						what := fmt.Sprint(kind, ", ", cells, " cells, from ", source, " to ", at)
						check.Within(t, what, cmplx.Abs(got), amplitude(source, at, sign), 0.01)
					}
				}
			}
		}
	})
}

func TestLineSourceFillsASlantedDuct(t *testing.T) {
	const degrees = 20
	along, across := polar(1, degrees), polar(1, degrees+90)
	duct := &scene.Segment{From: along.Scale(-2), To: along.Scale(2), Width: 0.06}
	s := membrane(t, `
		cells = 200
		[[source]]
		from = [%g, %g]
		to = [%g, %g]
		frequency = 8
		waveform = "pulse"`, -across.X, -across.Y, across.X, across.Y)
	s = s.Add(hollow(duct, scene.Free), &scene.Probe{At: along.Scale(0.15).Add(across.Scale(0.03))})
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, s, device)
		runTo(t, run, 0.6)
		check.Near(t, "the pulse on the duct's wall", extreme(run, 0, 0, 0.6), 1, 0.01)
	})
}

// A wall and a medium that run into an absorbing side go on through it, and so make no echo there.
func TestDuctLeavesThroughAnAbsorbingSide(t *testing.T) {
	s := membrane(t, `
		cells = 200
		y = [-0.1, 0.1]
		boundary = "absorbing"
		[[wall]]
		rect = { from = [-0.5, -0.0213], to = [0.5, 0.0341] }
		kind = "free"
		[[medium]]
		rect = { from = [-0.5, 0], to = [0.5, 0.1] }
		speed = 0.8
		[[source]]
		from = [0, -0.1]
		to = [0, 0.1]
		frequency = 6
		waveform = "pulse"
		[[probe]]
		at = [0.3, 0.0341]`)
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, s, device)
		runTo(t, run, 2)
		check.Near(t, "sent", extreme(run, 0, 0, 0.9), 1, 0.01)
		check.Near(t, "echo", extreme(run, 0, 0.95, 2), 0, 2e-3)
	})
}

func TestFieldsAreZeroWithinWalls(t *testing.T) {
	disc := &scene.Circle{At: pt(0.013, 0), Radius: 0.3}
	check.EachDevice(t, func(t *testing.T, device string) {
		s := membrane(t, `cells = 47`+plucked).Add(hollow(disc, scene.Free))
		s.View.Field = scene.Intensity
		run := start(t, s, device)
		fields := []*field.Field{
			runTo(t, run, 1),
			get(t, run, scene.Displacement),
			get(t, run, scene.Velocity),
			check.Must(sim.Modes(t.Context(), s, 2, device))(t)[1].Shape,
		}
		for _, f := range fields {
			for k, value := range f.Values {
				inWall := f.At(k%f.X.N, k/f.X.N).Sub(disc.At).Norm() > disc.Radius
				if inWall != (value == 0) {
					t.Fatalf("%s: sample %d is %g", f.Name, k, value)
				}
			}
		}
	})
}

func TestPluckOverAFixedWallHoldsNoGreatEnergy(t *testing.T) {
	const overlapping = `
		cells = 100
		[[wall]]
		rect = { from = [%g, -1], to = [1, 1] }` + plucked
	check.EachDevice(t, func(t *testing.T, device string) {
		onSamples := reportOf(t, membrane(t, overlapping, 0.11), device).Energy
		justBeyond := reportOf(t, membrane(t, overlapping, 0.11005), device).Energy
		check.Within(t, "energy", justBeyond, onSamples, 0.5)
	})
}
