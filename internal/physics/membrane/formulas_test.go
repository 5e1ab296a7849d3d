package membrane_test

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/formats"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const (
	gaussian   = "exp(-((x - 0.1)^2 + (y + 0.21)^2)/(2*0.07^2))"
	roundWall  = "[[wall]]\nkind = '%s'\ncircle = { at = [0.01, 0], radius = 0.4 }\noutside = true\n"
	wholeSheet = "[[medium]]\nrect = { from = [-9, -9], to = [9, 9] }\nspeed = '%s'\n"
)

func after(t *testing.T, s scene.Scene, device string, steps int) *field.Field {
	t.Helper()
	run := start(t, s, device)
	check.OK(t, run.Advance(t.Context(), steps))
	return get(t, run, s.View.Field)
}

func TestInitialGaussianIsAPluckAndAStrike(t *testing.T) {
	const bumps = "[[pluck]]\nat = [0.1, -0.21]\nsigma = 0.07\namplitude = 2\n" +
		"[[strike]]\nat = [0.1, -0.21]\nsigma = 0.07\nvelocity = -30\n"
	formulas := fmt.Sprintf("[[initial]]\ndisplacement = '2*%s'\nvelocity = '-30*%[1]s'\n", gaussian)
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, surroundings := range []string{
			"", "boundary = 'free'\n", "boundary = 'absorbing'\n",
			fmt.Sprintf(roundWall, scene.Fixed), fmt.Sprintf(roundWall, scene.Free),
		} {
			want := after(t, parse(t, scene.Displacement, "cells = 67\n%s%s", surroundings, bumps), device, 50)
			got := after(t, parse(t, scene.Displacement, "cells = 67\n%s%s", surroundings, formulas), device, 50)
			check.Near(t, surroundings, check.Error(got.Values, want.Values), 0, 1e-13)
		}
	})
}

func TestInitialPacketGoesOneWayAtSecondOrder(t *testing.T) {
	const packet = "cells = %d\nboundary = 'periodic'\n[[initial]]\ndisplacement = 'exp(-(x/0.1)^2)'\n" +
		"velocity = '200*x*exp(-(x/0.1)^2)'"
	check.EachDevice(t, func(t *testing.T, device string) {
		miss := func(cells int) float64 {
			u := after(t, parse(t, scene.Displacement, packet, cells), device, cells/2)
			want := make([]float64, u.X.N)
			for i := range want {
				want[i] = math.Exp(-math.Pow(math.Remainder(u.X.At(i)-0.25, 1)/0.1, 2))
			}
			return check.Error(u.Row(3), want)
		}
		check.Near(t, "the order", math.Log2(miss(74)/miss(148)), 2, 0.05)
	})
}

func TestExportedFieldsStartTheSameWave(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for name, surroundings := range map[string]string{
			"open.csv":  "boundary = 'absorbing'\n",
			"fixed.npy": fmt.Sprintf(roundWall, scene.Fixed),
			"free.csv":  fmt.Sprintf(roundWall, scene.Free),
		} {
			const domain = "cells = 61\n%s[[initial]]\n%s"
			shaped := parse(t, scene.Displacement, domain, surroundings, "displacement = '"+gaussian+"'")
			first := start(t, shaped, device)
			check.OK(t, first.Advance(t.Context(), 20))
			files := fmt.Sprintf("displacement_file = 'u-%s'\nvelocity_file = 'v-%[1]s'", name)
			s := parse(t, scene.Displacement, domain, surroundings, files)
			s.Folder = t.TempDir()
			for prefix, quantity := range map[string]string{"u-": scene.Displacement, "v-": scene.Velocity} {
				write := func(w io.Writer) error {
					return formats.WriteField(w, filepath.Ext(name), get(t, first, quantity))
				}
				check.OK(t, formats.Write(t.Context(), filepath.Join(s.Folder, prefix+name), write))
			}
			second := start(t, s, device)
			miss := func(quantity string) float64 {
				return check.Error(get(t, second, quantity).Values, get(t, first, quantity).Values)
			}
			check.Near(t, name+": displacement", miss(scene.Displacement), 0, 0)
			check.Near(t, name+": velocity", miss(scene.Velocity), 0, 1e-12)
			if name != "open.csv" {
				check.OK(t, first.Advance(t.Context(), 40))
				check.OK(t, second.Advance(t.Context(), 40))
				bound := map[string]float64{"fixed.npy": 1e-12, "free.csv": 0.02}[name]
				check.Near(t, name+": later", miss(scene.Displacement), 0, bound)
			}
		}
	})
}

// With c = x on 1 ≤ x ≤ 2, the lowest mode is √x·sin(π·ln x/ln 2), and ω² = (π/ln 2)² + ¼.
func TestSpeedFormulaRingsAtSecondOrder(t *testing.T) {
	const sheet = "cells = %d\nx = [1, 2]\ny = [0, 0.25]\nboundary = { bottom = 'free', top = 'free' }\n" + wholeSheet +
		"[[initial]]\ndisplacement = 'sqrt(x)*sin(pi*log(x)/log(2))'"
	omega := math.Hypot(math.Pi/math.Ln2, 0.5)
	check.EachDevice(t, func(t *testing.T, device string) {
		var ofWave, ofMode [2]float64
		for k, cells := range []int{44, 132} {
			s := parse(t, scene.Displacement, sheet, cells, "x")
			run := start(t, s, device)
			check.Within(t, "dt", run.TimeStep(), 0.25/float64(cells), 1e-12)
			want := get(t, run, scene.Displacement).Values
			check.OK(t, run.Advance(t.Context(), 5*cells))
			for n := range want {
				want[n] *= math.Cos(omega * run.Time())
			}
			ofWave[k] = check.Error(get(t, run, scene.Displacement).Values, want)
			found := check.Must(simulation.Modes(t.Context(), s, 1, device))(t)
			ofMode[k] = math.Abs(2*math.Pi*found[0].Frequency/omega - 1)
		}
		t.Log(ofWave, ofMode)
		check.Near(t, "the wave's order", math.Log(ofWave[0]/ofWave[1])/math.Log(3), 2, 0.15)
		check.Near(t, "the frequency's order", math.Log(ofMode[0]/ofMode[1])/math.Log(3), 2, 0.15)
		check.Near(t, "the frequency", ofMode[1], 0, 5e-5)
	})
}

// Maxwell's fish-eye, with c = (1 + r²/a²)/2 inside a fixed rim, is a hemisphere of radius a, so ω² = l(l + 1)/a².
func TestFishEyeHasTheModesOfAHemisphere(t *testing.T) {
	const lens = "cells = 127\n[[medium]]\ncircle = { at = [0.01, 0], radius = 0.4 }\n" +
		"speed = '(1 + ((x - 0.01)^2 + y^2)/0.16)/2'\n" + roundWall
	check.EachDevice(t, func(t *testing.T, device string) {
		drum := parse(t, scene.Displacement, lens, scene.Fixed)
		found := check.Must(simulation.Modes(t.Context(), drum, 6, device))(t)
		for k, l := range []float64{1, 2, 2, 3, 3, 3} {
			check.Within(t, "frequency", 2*math.Pi*found[k].Frequency, math.Sqrt(l*(l+1))/0.4, 1e-3)
		}
	})
}

func TestWaveGoesOnWhenItsMediumChanges(t *testing.T) {
	const text = "cells = 64\n[parameters]\nk = 0.1\n" + wholeSheet + "[[initial]]\ndisplacement = '" + gaussian + "'"
	for _, speed := range []string{"0.7 + k*x", "1.5 + k*x"} { // the second changes the time step
		s := parse(t, scene.Displacement, text, speed)
		run := start(t, s, "cpu")
		check.OK(t, run.Advance(t.Context(), 40))
		before, time := get(t, run, scene.Displacement), run.Time()
		check.OK(t, run.Apply(t.Context(), check.Must(s.WithValues(map[string]float64{"k": 0.4}))(t)))
		check.Near(t, "time", run.Time(), time, run.TimeStep()/2)
		check.Near(t, "displacement", check.Error(get(t, run, scene.Displacement).Values, before.Values), 0, 1e-12)
	}
}

func TestOtherGridsEndAtTheSameTime(t *testing.T) {
	s := parse(t, scene.Displacement, "cells = 40\n"+wholeSheet, "3 - 4*(x - 0.013)^2 - 3*y^2")
	other, steps := simulation.Regridded(s, 57, 100)
	check.Within(t, "time", float64(steps)*start(t, other, "cpu").TimeStep(), 100*start(t, s, "cpu").TimeStep(), 1e-12)
}

func TestFormulaMayFailOnlyWhereItIsNotUsed(t *testing.T) {
	const dome = "sqrt(0.16 - (x - 0.01)^2 - y^2)"
	fixed := fmt.Sprintf(roundWall, scene.Fixed)
	post := "[[wall]]\ncircle = { at = [0, 0], radius = 0.1 }\n"
	open := "boundary = 'absorbing'\n[[initial]]\ndisplacement = 'sqrt(x + 0.5)'"
	plucked := "[[initial]]\ndisplacement = '" + dome + "'"
	struck := "[[initial]]\nvelocity = '" + dome + "'"
	speed := func(formula string) string { return fmt.Sprintf(wholeSheet, formula) }
	for text, words := range map[string]string{
		"[[initial]]\nvelocity = '1/x'": "initial 1: velocity is infinite at x = 0, y = -0.4",
		plucked:                         "initial 1: displacement is not a number at x = ",
		"[[initial]]\nvelocity_file = 'absent.npy'": "initial 1: velocity_file: ",
		speed("abs(x)"):              "medium 1: speed is 0 at x = 0, y = -0.5, and must be positive",
		speed("1/sqrt(x^2+y^2)"):     "medium 1: speed is infinite at x = 0, y = 0",
		speed("1/(x^2+y^2)") + post:  "<nil>",
		speed("0.1 + "+dome) + fixed: "<nil>",
		fixed + struck:               "<nil>",
		open:                         "<nil>",
	} {
		s := parse(t, scene.Displacement, "cells = 32\n%s", text)
		run, err := simulation.Start(t.Context(), s, simulation.Engine{Device: "cpu"})
		wantWords(t, err, words)
		if err == nil {
			check.OK(t, run.Advance(t.Context(), 200))
			run.Close()
		}
		_, err = simulation.Start(t.Context(), s, simulation.Engine{Device: simulation.Exact})
		wantWords(t, err, "exact solution only")
	}
}
