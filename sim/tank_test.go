package sim_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/check"
	"fieldlab/sim"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const (
	openTank = `; boundary = "absorbing"; [view]; field = "intensity"`
	// channel carries plane waves along x.
	channel = `cells = 800; x = [-1, 1]; y = [0, 0.02]; boundary = { left = "absorbing", right = "absorbing", bottom = "periodic", top = "periodic" }
		[[source]]; from = [-0.701, 0]; to = [-0.701, 0.02]; frequency = 8; waveform = "pulse"; amplitude = 2; [[probe]]; at = [-0.5, 0]; [[probe]]; at = [0.3, 0]`
)

func amplitudeAt(intensity *field.Field, r, degrees float64) float64 {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return math.Sqrt(2 * intensity.Value(pt(r*cos, r*sin)))
}

func TestPointSourceIsAHankelFunctionOnAnyGrid(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, cells := range []int{100, 161} {
			f := runTo(t, start(t, membrane(t, `cells = %d`+openTank+`; [[source]]; at = [0, 0]; frequency = 1; amplitude = 3`, cells), device), 12)
			for _, angle := range []float64{0, 45, 200} {
				check.Within(t, "amplitude", amplitudeAt(f, 0.2, angle), 3*math.Hypot(math.J0(0.4*math.Pi), math.Y0(0.4*math.Pi))/4, 2e-3)
				check.Within(t, "ratio", amplitudeAt(f, 0.4, angle)/amplitudeAt(f, 0.2, angle), 0.7193, 2e-3)
			}
		}
	})
}

// extreme returns the value of largest magnitude that a probe has recorded between two times.
func extreme(run *sim.Simulation, probe int, from, to float64) float64 {
	values := run.Traces().Values[probe][int(from/run.TimeStep()):int(to/run.TimeStep())]
	if lo, hi := slices.Min(values), slices.Max(values); -lo > hi {
		return lo
	}
	return slices.Max(values)
}

func TestEchoesOfAPlanePulse(t *testing.T) {
	const block = `; rect = { from = [0, -1], to = [2, 1] };`
	check.EachDevice(t, func(t *testing.T, device string) {
		for text, want := range map[string][2]float64{
			`[[wall]]` + block + `kind = "fixed"`:     {-1, 0},
			`[[wall]]` + block + `kind = "free"`:      {1, 0},
			`[[wall]]` + block + `kind = "absorbing"`: {0, 0},
			`[[medium]]` + block + `speed = 2`:        {1.0 / 3, 4.0 / 3},
			`[[medium]]` + block + `speed = 0.75`:     {-1.0 / 7, 6.0 / 7},
		} {
			run := start(t, membrane(t, channel+";"+text), device)
			runTo(t, run, 1.7)
			check.Near(t, "sent", extreme(run, 0, 0, 0.8)/2, 1, 0.01)
			check.Near(t, "echo of "+text, extreme(run, 0, 0.8, 1.7)/2, want[0], 0.015)
			check.Near(t, "through "+text, extreme(run, 1, 0, 1.7)/2, want[1], 0.015)
		}
	})
}

func TestThinWallsDoNotLeakAtAnyAngle(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for k := range 27 {
			sin, cos := math.Sincos(float64(k) * math.Pi / 24)
			s := membrane(t, `cells = 48; [[wall]]; segment = { from = [%g, %g], to = [%g, %g] }; kind = %q
				[[pluck]]; at = [%g, %g]; amplitude = 1; sigma = 0.03`,
				0.004-cos, 0.004-sin, 0.004+cos, 0.004+sin, []string{"fixed", "free", "absorbing"}[k%3], 0.42*sin, -0.42*cos)
			f := runTo(t, start(t, s, device), 2)
			check.Near(t, fmt.Sprint("beyond, at ", 7.5*float64(k), "°"), f.Value(pt(-0.2*sin, 0.2*cos)), 0, 0)
			if !(peak(f.Values) > 1e-3) {
				t.Errorf("there is no wave to leak")
			}
		}
	})
}

// brightest returns the angle, within a range, at which the amplitude on a circle is highest.
func brightest(f *field.Field, r, from, to float64) float64 {
	angles := floats.Span(make([]float64, 400), from, to)
	return slices.MaxFunc(angles, func(a, b float64) int { return int(math.Copysign(1, amplitudeAt(f, r, a)-amplitudeAt(f, r, b))) })
}

func TestTwoSourcesMakeFringes(t *testing.T) {
	const source = `; [[source]]; at = [0, %g]; frequency = 20`
	check.EachDevice(t, func(t *testing.T, device string) {
		const domain = `cells = 480; x = [-0.1, 1.1]; y = [-0.2, 0.7]` + openTank
		f := runTo(t, start(t, membrane(t, domain+source+source, 0.1, -0.1), device), 1.6)
		for order := range 3 {
			want := math.Asin(float64(order)/4) * 180 / math.Pi
			check.Near(t, "maximum", brightest(f, 1, want-5, want+5), want, 0.5)
		}
		f = runTo(t, start(t, membrane(t, domain+source, 0.0), device), 1.6)
		for _, angle := range []float64{7, 14, 22} {
			check.Within(t, "no fringes", amplitudeAt(f, 1, angle), amplitudeAt(f, 1, 0), 0.02)
		}
	})
}

// A phase gradient steers a plane wave, which then refracts.
func TestSnellsLaw(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, membrane(t, `cells = 600; x = [-0.5, 1]; y = [0, 0.2]; boundary = { left = "absorbing", right = "absorbing", bottom = "periodic", top = "periodic" }
			[[source]]; from = [-0.4, 0]; to = [-0.4, 0.2]; frequency = 10; phase_gradient = -1800
			[[medium]]; rect = { from = [0, -1], to = [2, 1] }; speed = 1.5`), device)
		u := runTo(t, run, 4)
		v, omega := get(t, run, scene.Velocity), 20*math.Pi
		phase := func(p field.Point) float64 { return math.Atan2(u.Value(p), v.Value(p)/omega) }
		slope := func(d field.Point) float64 {
			return math.Remainder(phase(pt(0.5, 0.05))-phase(pt(0.5, 0.05).Add(d)), 2*math.Pi)
		}
		refracted := math.Asin(1.5 * 0.5)
		check.Near(t, "angle", math.Atan2(slope(pt(0, 0.05)), slope(pt(0.05, 0)))*180/math.Pi, refracted*180/math.Pi, 0.5)
		check.Within(t, "amplitude", math.Hypot(u.Value(pt(0.5, 0)), v.Value(pt(0.5, 0))/omega), 2/(1+math.Tan(math.Pi/6)/math.Tan(refracted)), 0.02)
	})
}

func TestDopplerShift(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		run := start(t, membrane(t, `cells = 500; x = [-1, 1]; y = [-0.1, 0.1]; boundary = "absorbing"
			[[source]]; at = [-0.6, 0]; frequency = 8; velocity = [0.3, 0]; [[probe]]; at = [0.9, 0]; [[probe]]; at = [-0.9, 0]`), device)
		runTo(t, run, 4)
		for k, want := range []float64{8 / 0.7, 8 / 1.3} {
			var rises []float64
			trace := run.Traces().Values[k]
			for step := len(trace) / 2; step < len(trace); step++ {
				if trace[step-1] < 0 && trace[step] >= 0 {
					rises = append(rises, float64(step)*run.TimeStep())
				}
			}
			check.Within(t, "frequency", float64(len(rises)-1)/(rises[len(rises)-1]-rises[0]), want, 3e-3)
		}
	})
}

func TestWhatTheGridCannotResolveGetsAWarning(t *testing.T) {
	for text, words := range map[string][]string{
		`[[source]]; at = [0, 0]; frequency = 16`:                         {"source 1", "4 cells per wavelength", "160 cells"},
		`[[source]]; at = [0, 0]; frequency = 1e90`:                       {"source 1", "use longer waves"},
		`[[source]]; from = [0, -1e16]; to = [0, 1e16]; frequency = 1`:    {"source 1", "so long"},
		`[membrane]; damping = 129`:                                       {"the membrane", "below 128/s"},
		`[[medium]]; circle = { at = [0, 0], radius = 1 }; damping = 1e9`: {"medium 1", "below 128/s"},
	} {
		wantWarning(t, start(t, membrane(t, `cells = 64;`+text), "cpu"), words...)
	}
	wantNoWarning(t, start(t, membrane(t, `cells = 64; [membrane]; damping = 127; [[source]]; from = [0, -1e3]; to = [0, 1e3]; frequency = 6`), "cpu"))
}

func randomTank(t *testing.T, r *rand.Rand) scene.Scene {
	pick := func(words ...string) string { return words[r.IntN(len(words))] }
	point := func() string { return fmt.Sprintf("[%g, %g]", 1.2*r.Float64()-0.6, 0.8*r.Float64()-0.4) }
	side := func() string { return pick("fixed", "free", "absorbing") }
	shape := func() string {
		return pick(`circle = { radius = 0.17, at = `+point()+`}`, `segment = { from = `+point()+`, to = `+point()+`}`,
			`polygon = [`+point()+`,`+point()+`,`+point()+`]`, `rect = { from = `+point()+`, to = `+point()+`}`)
	}
	text := fmt.Sprintf(`cells = %d; y = [-0.35, 0.35]; boundary = %s; [membrane]; courant = %g; damping = %s`, 30+r.IntN(500),
		pick(`"periodic"`, fmt.Sprintf(`{ left = %q, right = %q, bottom = %q, top = %q }`, side(), side(), side(), side())), 0.3+0.4*r.Float64(), pick("0", "0.7"))
	text += fmt.Sprintf(`; [view]; field = %q; [[probe]]; at = %s`+plucked, pick(scene.Quantities(scene.Membrane)...), point())
	for range r.IntN(6) {
		text += ";" + pick(
			`[[wall]];`+shape()+`; kind = "`+side()+`"`,
			`[[medium]];`+shape()+`; speed = 0.7; damping = 2; end_speed = 1.1; grade = "`+pick("none", "radial")+`"`,
			`[[source]]; frequency = 9; at = `+point()+`; velocity = `+pick("[0, 0]", point()),
			`[[source]]; frequency = 6; from = `+point()+`; to = `+point()+`; phase_gradient = 400; waveform = "`+pick("sine", "pulse", "burst")+`"`,
			`[[strike]]; velocity = 9; sigma = 0.02; time = 0.07; at = `+point())
	}
	return membrane(t, "%s", text)
}

func TestRandomScenesGiveTheSameBitsEverywhere(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	check.EachDevice(t, func(t *testing.T, device string) {
		for seed := range 30 {
			s, p := randomTank(t, rand.New(rand.NewPCG(uint64(seed), 1))), field.Precision(seed%2)
			outcome := func(device string, threads int, batches ...int) []float64 {
				runtime.GOMAXPROCS(threads)
				run := startIn(t, s, device, p)
				for _, steps := range batches {
					check.OK(t, run.Advance(t.Context(), steps))
				}
				return slices.Concat(get(t, run, s.View.Field).Values, run.Traces().Values[0], []float64{measure(t, run).Energy})
			}
			check.SameBits(t, s.Text(), outcome(device, 3, 5, 100, 195), outcome("cpu", 1, 300))
		}
	})
}
