package cli

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"fieldlab/internal/check"
)

// gapScene has a capacitance of exactly 1/gap.
const gapScene = `physics = "electrostatics"; title = "<b> & gap"; electrostatics.permittivity = 1
	domain = { cells = 23, boundary = "insulating" }
	[parameters]; gap = { value = 0.5, range = [0.2, 0.6], unit = "m" }; volts = 3; half = "gap/2"
	[[conductor]]; potential = 0; rect = { from = [-1, -1], to = ["-half", 1] }
	[[conductor]]; name = "top"; potential = "volts"; rect = { from = ["half", -1], to = [1, 1] }
	[[probe]]; at = [0, 0]`

const waveScene = `physics = "membrane"; domain.cells = 31; membrane.speed = "c"; view.time = 0.2
	[parameters]; c = 1; width = 0.1
	[[pluck]]; at = [0.1, 0]; amplitude = 1; sigma = "width"
	[[probe]]; at = [0, 0.2]`

func amongSweeps(t *testing.T) {
	t.Chdir(t.TempDir())
	create(t, "gap.toml", strings.ReplaceAll(gapScene, ";", "\n"))
	create(t, "wave.toml", strings.ReplaceAll(waveScene, ";", "\n"))
}

func TestSweepGivesWhatRunGives(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		amongSweeps(t)
		for _, c := range []struct{ scene, name, flags string }{
			{"gap.toml", "gap", "--capacitance --cells 32 --error --field ex"},
			{"wave.toml", "c", "--time 0.3"},
			{"wave.toml", "width", "--as-viewed --precision float32"},
		} {
			line := fmt.Sprint(c.scene, " --device ", device, " ", c.flags)
			swept := ask(t, "sweep "+line+" --vary "+c.name+"=0.2:0.4:3")
			for k, value := range []string{"0.2", "0.3", "0.4"} {
				swept.has(fmt.Sprintf("runs.%d.parameters.%s=%s", k, c.name, value))
				got := swept.get(fmt.Sprint("runs.", k)).(object)
				want := ask(t, "run "+line+" --set "+c.name+"="+value).root.(object)
				delete(got, "parameters")
				got["seconds"] = want["seconds"]
				if !reflect.DeepEqual(got, want) {
					t.Errorf("%s at %s gives\n%v, and run gives\n%v", line, value, got, want)
				}
			}
		}
	})
}

func TestSweepMakesAGridWithTheLastFastest(t *testing.T) {
	amongSweeps(t)
	const grid = "sweep gap.toml --vary gap=25cm:0.5:2 --vary volts=1:3:3 --read top.charge --read conductor2.potential"
	r := ask(t, grid+" -o t.csv -o p.svg -o p.png -o p.pdf --fit line")
	r.has("runs.1.parameters.volts=2", "runs.1.parameters.gap=0.25", "runs.3.parameters.half=0.25")
	r.near("runs.5.conductors.1.charge", 6, 1e-6)
	r.near("fits.0.slope", 4, 1e-6)
	r.near("fits.1.slope", 2, 1e-6)
	wantIn(t, contentOf(t, "t.csv"), "gap,volts,top.charge,top.potential\n0.25,1,", "\n0.5,3,")
	wantIn(t, contentOf(t, "p.svg"), "&lt;b&gt; &amp; gap", "gap = 250 mm", "gap = 500 mm")
}

func TestSweepChecksAFormula(t *testing.T) {
	amongSweeps(t)
	const line = "sweep gap.toml --vary gap --read capacitance --fit power"
	r := ask(t, line+" --formula 1.25*top.charge/volts")
	r.near("fits.0.exponent", -1, 1e-6)
	r.near("deviation", 0.2, 1e-6)
	wantIn(t, succeed(t, line+" --formula 1/gap --x 1/gap"), "exponent 1.0000", "agree with the formula", "10 runs")
	succeed(t, "sweep gap.toml --vary gap=0.2:0.4:2 --read=-top.charge --read energy --error -o t.csv")
	wantIn(t, contentOf(t, "t.csv"), "gap,'-top.charge,energy,energy_error\n")
}

func TestSweepsPlotFitsAColumn(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "sweep force-and-distance --vary d=0.2:0.4:3 --device cpu --size 8.6cm -o f.svg")
	figure := contentOf(t, "f.svg")
	for _, want := range []string{">Force against distance<", ">Force along x, right (nN/m)<", "to a millionth.<"} {
		wantIn(t, figure, want)
	}
}

func TestSweepTakesTheScenesExperiment(t *testing.T) {
	amongSweeps(t)
	create(t, "own.toml", contentOf(t, "wave.toml")+`
		[experiment]
		vary = "c=1:2:2"
		read = "mode1.frequency"
		formula = "c/sqrt(2)"
		time = 0.4`)
	r := ask(t, "sweep own.toml --probes p.csv")
	r.near("deviation", 0, 1e-3)
	r.near("runs.1.frequencies.0", 1.414, 2e-3)
	r.near("runs.1.time", 0.4, 0.01)
	wantIn(t, contentOf(t, "p-2.csv"), "t,probe1")
	ask(t, "sweep own.toml --vary c=1:1:1 --read energy").near("runs.0.time", 0.5, 0.01)
}

func TestSweepStartsParticlesAfresh(t *testing.T) {
	swept := ask(t, "sweep thrown-electron --cells 64 --vary angle=20:40:5")
	swept.has(fmt.Sprint("runs.4.particles=", ask(t, "run thrown-electron --cells 64 --set angle=40").get("particles")))
}

func TestSweepSaysWhichValuesWarn(t *testing.T) {
	amongSweeps(t)
	ask(t, "sweep wave.toml --vary width=0.1:0.001:3:log").warns("in 2 of the 3 runs, first with width = 0.01: ")
}

func TestBadSweepsAreRefused(t *testing.T) {
	amongSweeps(t)
	for flags, want := range map[string]string{
		"gap.toml":                                             "say what to sweep",
		"gap.toml --vary gapp=1:2:3":                           `did you mean "gap"`,
		"gap.toml --vary gap=1:2":                              "FROM:TO:COUNT",
		"gap.toml --vary gap=1:2:2.5":                          "whole number",
		"gap.toml --vary gap=1:2:0":                            "from 1 to 10000",
		"gap.toml --vary gap=1:2:1e18":                         "from 1 to 10000",
		"gap.toml --vary gap=0:2:3:log":                        "one side of 0",
		"gap.toml --vary gap --vary gap":                       "varied twice",
		"gap.toml --vary gap --vary volts=0:1:5000":            "50000 runs",
		"gap.toml --vary gap --read top.chrage":                `no column "top.chrage" (did you mean "top.charge"`,
		"gap.toml --vary gap --read capacitence":               `did you mean "capacitance"`,
		"gap.toml --vary gap --formula 2*(top.charge":          `of "2*(top.charge", this bracket is never closed`,
		"gap.toml --vary gap -o a.gif":                         "must end in",
		"wave.toml --vary width=0.1:-0.1:3":                    "with width = 0: pluck 1",
		"wave.toml --vary c=1:2:2 --read mode999.frequency":    "100",
		"wave.toml --vary c=1:2:2 --read probe1.value --fit a": "line",
	} {
		create(t, "old.csv", "old")
		out, errs, status := execute(t.Context(), "sweep "+flags+" -o old.csv")
		if status != failed || out != "" || !strings.Contains(errs, want) || contentOf(t, "old.csv") != "old" {
			t.Errorf("%s: status %d, output %q, and the message %q; want %q", flags, status, out, errs, want)
		}
	}
}

func TestInterruptedSweepWritesNothing(t *testing.T) {
	amongSweeps(t)
	create(t, "old.csv", "old")
	ctx, cancel := context.WithTimeout(t.Context(), time.Second/5)
	defer cancel()
	_, _, status := execute(ctx, "sweep wave.toml --vary c=1:2:100 --time 1e6 -o old.csv")
	if status != interrupted || contentOf(t, "old.csv") != "old" {
		t.Errorf("the status is %d, and the file holds %q", status, contentOf(t, "old.csv"))
	}
}

func BenchmarkSweep(b *testing.B) {
	for _, column := range []string{"top.charge", "capacitance"} {
		b.Run(column, func(b *testing.B) {
			line := "sweep capacitance-and-gap --device cpu --vary gap=0.02:0.2:50 --read " + column
			for b.Loop() {
				_, errs, status := execute(b.Context(), line)
				if status != succeeded {
					b.Fatal(errs)
				}
			}
		})
	}
}
