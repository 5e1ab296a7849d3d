package sim_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// withDensity adds a density file with some text to a scene.
func withDensity(t *testing.T, s scene.Scene, text string, extent field.Box) scene.Scene {
	s.Folder = t.TempDir()
	check.OK(t, os.WriteFile(filepath.Join(s.Folder, "rho.txt"), []byte(text), 0o600))
	return s.Add(&scene.DensityFile{File: "rho.txt", Extent: extent})
}

func matrixText(nx, ny int, value func(i, j int) float64) string {
	var text strings.Builder
	for j := range ny {
		for i := range nx {
			fmt.Fprint(&text, value(i, j), " ")
		}
		text.WriteString("\n")
	}
	return text.String()
}

// alternating returns (−1)ᵏ.
func alternating(k int) float64 { return float64(1 - k%2*2) }

func TestDensityFileIsBilinearAndZeroOutside(t *testing.T) {
	extent := field.Box{Min: pt(-0.4, -0.1), Max: pt(0.4, 0.1)}
	s := withDensity(t, electrostatics(t, `cells = 20`), "0 1 2\n10 11 12\n", extent)
	check.EachDevice(t, func(t *testing.T, device string) {
		f := get(t, start(t, s, device), scene.Density)
		check.Near(t, "inside", f.Value(pt(0.2, 0)), 6.5, 1e-13)
		check.Near(t, "corner", f.Value(pt(0.4, 0.1)), 12, 1e-13)
		check.Near(t, "outside", f.Value(pt(0, 0.3)), 0, 0)
	})
}

func TestDensityFileBetweenSamplesGetsAWarning(t *testing.T) {
	endingAt := func(x float64) scene.Scene {
		extent := field.Box{Min: pt(0.01, -0.1), Max: pt(x, 0.1)}
		return withDensity(t, electrostatics(t, `cells = 20`), "0 1\n2 3\n", extent)
	}
	wantWarning(t, start(t, endingAt(0.04), "cpu"), "density 1", "no sample")
	wantNoWarning(t, start(t, endingAt(0.06), "cpu"))
}

func TestDensityFileChoosesItsColumnAndLayout(t *testing.T) {
	const list = "x,y,phi (V),rho (mC/m^3)\n-1,-1,7,2\n1,-1,7,2\n-1,1,7,4\n1,1,7,4\n"
	const labelled = "0,1,2\n2,2,2\n4,4,4\n"
	choosing := func(text string, choice scene.DensityFile) scene.Scene {
		s := withDensity(t, electrostatics(t, `cells = 20`), text, field.Box{})
		choice.File = "rho.txt"
		return s.Remove(0).Add(&choice)
	}
	centre := func(run *sim.Simulation) float64 { return get(t, run, scene.Density).Value(pt(0, 0)) }

	run := start(t, choosing(list, scene.DensityFile{Column: "rho"}), "cpu")
	check.Near(t, "by column", centre(run), 0.003, 1e-16)
	wantNoWarning(t, run)
	run = start(t, choosing(list, scene.DensityFile{Column: "phi"}), "cpu")
	wantWarning(t, run, "density 1", "in V", "C/m³")
	_, err := sim.Start(t.Context(), choosing(list, scene.DensityFile{}), sim.Side{Device: "cpu"})
	if !strings.Contains(fmt.Sprint(err), `choose it with the key "column"`) {
		t.Errorf("without a column: %v", err)
	}

	run = start(t, choosing(labelled, scene.DensityFile{Layout: "labelled"}), "cpu")
	check.Near(t, "by layout", centre(run), 3, 1e-13)
	wantNoWarning(t, run)
	run = start(t, choosing(labelled, scene.DensityFile{Layout: "auto"}), "cpu")
	wantWarning(t, run, "density 1", `layout = "labelled" drops it`)
}

func loneCharge(t *testing.T, boundary string, at field.Point, sigma float64) scene.Scene {
	s := electrostatics(t, `
		cells = 64
		boundary = %q`, boundary)
	return s.Add(&scene.Charge{At: at, Q: 1, Sigma: sigma})
}

func TestChargeIsKeptOrCutOff(t *testing.T) {
	const h = 1.0 / 64
	cases := []struct {
		boundary     string
		at           field.Point
		sigma, total float64
		warning      string
	}{
		{"open", pt(0, 0), h / 4, 1, "narrower"},
		{"open", pt(h/2, h/2), h / 4, 1, "narrower"},
		{"open", pt(h/3, h/2), 1e-90, 1, "narrower"},
		{"grounded", pt(0.5, 0), 0.05, 0.5, "50%"},
		{"insulating", pt(-0.5, 0.5), 0.05, 0.25, "75%"},
		{"open", pt(1e30, 0), 0.05, 0, "100%"},
		{"periodic", pt(0.5, -0.5), 0.05, 1, "background"},
		{"periodic", pt(1e6, 0), 0.7, 1, "background"},
		{"periodic", pt(0, 0), 1e9, 1, "background"},
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, c := range cases {
			run := start(t, loneCharge(t, c.boundary, c.at, c.sigma), device)
			check.Near(t, fmt.Sprint(c), get(t, run, scene.Density).Integral(), c.total, 1e-13)
			wantWarning(t, run, c.warning)
		}
	})
}

func TestChargeBeyondAPeriodicSideIsItsOwnCopy(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		far := potentialOf(t, loneCharge(t, "periodic", pt(7.5, -0.5), 0.05), device)
		centre := potentialOf(t, loneCharge(t, "periodic", pt(0, 0), 0.05), device)
		check.Near(t, "shifted copy", far.Value(pt(-0.25, -0.375)), centre.Value(pt(0.25, 0.125)), 1e-14)
	})
}
