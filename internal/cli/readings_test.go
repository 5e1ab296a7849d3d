package cli

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"

	"fieldlab/internal/check"
)

const epsilon0 = 8.8541878188e-12

// createScene writes an electrostatic scene, in which a semicolon ends a line.
func createScene(t *testing.T, name, text string) {
	create(t, name, strings.ReplaceAll(`physics = "electrostatics";`+text, ";", "\n"))
}

// slab returns a conductor or a dielectric that reaches across the unit box.
func slab(kind, setting string, left, right float64) string {
	return fmt.Sprintf(";[[%s]]; %s; rect = { from = [%g, -1], to = [%g, 1] }", kind, setting, left, right)
}

func TestTwoElectrodesHaveOneCapacitance(t *testing.T) {
	t.Chdir(t.TempDir())
	const (
		closed   = `domain = { cells = 37, boundary = "insulating" }`
		grounded = `domain.cells = 37
			domain.boundary = { left = "grounded", right = "insulating", bottom = "insulating", top = "insulating" }`
	)
	left := slab("conductor", "potential = 0", -1, -0.25)
	right := slab("conductor", "potential = 3", 0.25, 1)
	layer := slab("dielectric", "relative_permittivity = 4", 0, 1)
	for name, c := range map[string]struct {
		scene       string
		gap, filled float64 // the width of the field, and that of the vacuum with the same capacitance
	}{
		"two plates":           {closed + left + right, 0.5, 0.5},
		"a plate and a side":   {grounded + right, 0.75, 0.75},
		"a plate on that side": {grounded + left + right, 0.5, 0.5},
		"a charged plate":      {grounded + slab("conductor", "charge = 1e-9", 0.25, 1), 0.75, 0.75},
		"a plate in two parts": {closed + left + right + slab("conductor", "potential = 3", 0.15, 0.3), 0.4, 0.4},
		"a floating sheet":     {closed + left + right + slab("conductor", "charge = 0", -0.1, 0.1), 0.3, 0.3},
		"a dielectric":         {closed + left + right + layer, 0.5, 0.3125},
	} {
		createScene(t, "pair.toml", c.scene)
		t.Run(name, func(t *testing.T) {
			check.EachDevice(t, func(t *testing.T, device string) {
				r := ask(t, "run pair.toml --capacitance --device "+device)
				r.near("capacitance.value", epsilon0/c.filled, 1e-5*epsilon0)
				r.near("capacitance.effective_permittivity", c.gap/c.filled, 1e-5)
				r.near("capacitance.impedance", 376.730313*math.Sqrt(c.gap*c.filled), 1e-3)
			})
		})
	}
	for name, scene := range map[string]string{
		"three plates":    closed + left + right + slab("conductor", "potential = 1", -0.1, 0.1),
		"one plate":       closed + right,
		"a short circuit": grounded + right + slab("conductor", "potential = 1", 0.15, 0.3),
	} {
		createScene(t, "other.toml", scene)
		_, found := member(ask(t, "run other.toml --capacitance").get("capacitance"), "value")
		if found {
			t.Errorf("%s has a plain capacitance", name)
		}
	}
}

func TestReadingsThatAreOnlyNoiseArePrintedAsZero(t *testing.T) {
	t.Chdir(t.TempDir())
	createScene(t, "balanced.toml", `domain = { cells = 101, boundary = "grounded" }
		[[charge]]; at = [-0.2, 0]; q = 1e-9; sigma = 0.025
		[[charge]]; at = [0.2, 0]; q = -1e-9; sigma = 0.025
		[[probe]]; at = [0, 0.1]
		[[loop]]; circle = { at = [0.05, 0.33], radius = 0.1 }`)
	for _, precision := range []string{"float64", "float32"} {
		text := succeed(t, "run balanced.toml --precision "+precision)
		wantIn(t, text, "φ = 0 V", "flux 0 C/m, enclosed charge 0 C/m")
	}
}

func TestModeShapesAreWrittenAsOneArray(t *testing.T) {
	amongSamples(t)
	succeed(t, "modes drum.toml --count 3 --cells 16 --shapes s.npy")
	header, values, _ := strings.Cut(contentOf(t, "s.npy"), " \n")
	wantIn(t, header, "'<f8'", "(3, 17, 17)")
	if len(values) != 3*17*17*8 {
		t.Fatalf("there are %d bytes of values", len(values))
	}
	first := make([]float64, 17*17)
	check.OK(t, binary.Read(strings.NewReader(values), binary.LittleEndian, first))
	check.Near(t, "the first mode at (1/4, 1/2)", first[8*17+4], math.Sqrt2/2, 1e-5)
}

func TestPlatesHaveAForceAPeakFieldAndASurfaceCharge(t *testing.T) {
	amongSamples(t)
	check.EachDevice(t, func(t *testing.T, device string) {
		const strength = 3 / 0.5
		r := ask(t, "run plates.toml --cells 37 --surface-charge s.csv --surface-charge s.svg --device "+device)
		r.near("conductors.0.force.0", strength*strength/2, 1e-3)
		r.near("conductors.1.peak_field", strength, 1e-3)
		wantIn(t, contentOf(t, "s.svg"), "Surface charge", "conductor 2")
		header, rows, _ := strings.Cut(contentOf(t, "s.csv"), "\n")
		wantIn(t, header, "conductor,s,x,y,length,density,field")
		var charges [3]float64
		for row := range strings.Lines(rows) {
			var conductor int
			var s, x, y, length, density float64
			check.Must(fmt.Sscanf(row, "%d,%g,%g,%g,%g,%g", &conductor, &s, &x, &y, &length, &density))(t)
			charges[conductor] += length * density
		}
		check.Near(t, "the charge along the first plate", charges[1], -strength, 1e-3)
		check.Near(t, "the charge along the second", charges[2], strength, 1e-3)
	})
}

func TestSurfaceChargeNeedsAConductor(t *testing.T) {
	wantRefusals(t, map[string]string{
		"run charge.toml --surface-charge s.csv": "only a conductor",
		"run plates.toml --surface-charge s.gif": "must end in",
		"modes drum.toml --shapes s.csv":         ".npy",
	})
}
