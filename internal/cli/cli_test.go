package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/document"
	"fieldlab/internal/formats"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
)

// samples are the files that the commands are tried on. A semicolon ends a line.
var samples = map[string]string{
	"charge.toml": `physics = "electrostatics"; title = "<b> & (50%)"; electrostatics.permittivity = 1; domain = { cells = 64, y = [-0.375, 0.375] }
		[[charge]]; at = [0, 0]; q = 1; sigma = 0.05; [[probe]]; at = [0, 0]; [[probe]]; at = [9, 9]; [[loop]]; circle = { at = [0, 0], radius = 0.3 }`,
	"plates.toml": `physics = "electrostatics"; electrostatics.permittivity = 1; domain = { cells = 16, boundary = "insulating" }
		[[conductor]]; potential = 0; rect = { from = [-1, -1], to = [-0.25, 1] }; [[conductor]]; potential = 3; rect = { from = [0.25, -1], to = [1, 1] }`,
	"drum.toml":   `physics = "membrane"; domain.cells = 32; [[mode]]; m = 1; n = 1; amplitude = 1; [[probe]]; at = [0, 0]; [[cut]]; from = [0, 0]; to = [1, 0]`,
	"net.toml":    `physics = "electrostatics"; domain = { cells = 32, boundary = "periodic" }; [[charge]]; at = [0, 0]; q = 1e40; sigma = 0.1`,
	"faint.toml":  `physics = "electrostatics"; domain.cells = 64; [[charge]]; at = [0, 0]; q = 1e-70; sigma = 0.05`,
	"broken.toml": `physics = "membrane"; [[pluck]]; at = [0, 0]; amplitude = 1; sigma = 0`,
	"ramp.txt":    "0 1 2;10 11 12",
	"gap.txt":     "0 1 2;10 nan 12",
	"both.csv":    "x (mm),y (mm),ex,ey;0,0,1,0;2,0,1,0;0,2,1,0;2,2,1,-0.0",
	"old.npy":     "old",
}

func amongSamples(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range samples {
		check.OK(t, os.WriteFile(name, []byte(strings.ReplaceAll(text, ";", "\n")), 0o600))
	}
}

func execute(ctx context.Context, line string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	status = Main(ctx, strings.Fields(line), Environment{Out: &out, Err: &errs, Metadata: `Details.Version = "1.2.3"`})
	return out.String(), errs.String(), status
}

func succeed(t *testing.T, line string) string {
	t.Helper()
	out, errs, status := execute(t.Context(), line)
	if status != 0 {
		t.Fatalf("%s: status %d: %s", line, status, errs)
	}
	return out
}

// reply is what a command prints with --json.
type reply struct {
	*testing.T
	root any
}

func ask(t *testing.T, line string) reply {
	t.Helper()
	r := reply{T: t}
	check.OK(t, json.Unmarshal([]byte(succeed(t, line+" --json")), &r.root))
	return r
}

// get follows a path such as "probes.0.value".
func (r reply) get(path string) any {
	r.Helper()
	value := r.root
	for key := range strings.SplitSeq(path, ".") {
		found := false
		switch v := value.(type) {
		case map[string]any:
			value, found = v[key]
		case []any:
			if k, err := strconv.Atoi(key); err == nil && k < len(v) {
				value, found = v[k], true
			}
		}
		if !found {
			r.Fatalf("no %s in %v", path, r.root)
		}
	}
	return value
}

func (r reply) near(path string, want, tolerance float64) {
	r.Helper()
	got, ok := r.get(path).(float64)
	if !ok {
		got = math.NaN()
	}
	check.Near(r, path, got, want, tolerance)
}

// has compares values, as they print, with pairs such as "shape=[3 4]".
func (r reply) has(pairs ...string) {
	r.Helper()
	for _, pair := range pairs {
		if path, want, _ := strings.Cut(pair, "="); fmt.Sprint(r.get(path)) != want {
			r.Errorf("%s is %v, want %s", path, r.get(path), want)
		}
	}
}

func contentOf(t *testing.T, name string) string { return string(check.Must(os.ReadFile(name))(t)) }

func wantIn(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q is not in %.300q", word, text)
		}
	}
}

func TestRunSummarisesElectrostatics(t *testing.T) {
	amongSamples(t)
	r := ask(t, "run charge.toml --device cpu")
	r.has("device=cpu", "precision=float64", "field=potential", "unit=V", "shape=[49 65]", "conductors=[]", "probes.1.value=<nil>")
	r.near("max", 0.4675600626, 1e-10)
	r.near("min", -math.Log(0.625)/(2*math.Pi), 1e-10)
	r.near("probes.0.value", 0.4675600626, 1e-10)
	r.near("charges.0.force.1", 0, 1e-12)
	r.near("loops.0.charge", 1, 1e-3)
	for _, phase := range []string{"setup", "transfer", "compute", "export"} {
		if seconds, ok := r.get("seconds." + phase).(float64); !ok || seconds < 0 {
			t.Errorf("%s took %v", phase, seconds)
		}
	}
	r = ask(t, "run charge.toml --field DENSITY --precision float32 --cells 128")
	r.has("precision=float32", "field=density", "unit=C/m³", "shape=[97 129]")
	r.near("probes.0.value", 1/(2*math.Pi*0.05*0.05), 1e-4)

	r = ask(t, "run plates.toml --capacitance")
	r.has("conductors.1.potential=3", "charges=[]", "probes=[]", "loops=[]", "warnings=[]")
	r.near("conductors.1.charge", 6, 1e-6)
	r.near("capacitance.matrix.0.1", -2, 1e-6)
	wantIn(t, succeed(t, "run plates.toml"), "conductor 2: 3 V, 6 C/m")
}

func TestWarningsGoToStandardErrorAndIntoTheSummary(t *testing.T) {
	amongSamples(t)
	out, errs, _ := execute(t.Context(), "run net.toml --json")
	wantIn(t, out, "neutralising background")
	wantIn(t, errs, "warning: ", "neutralising background")
	wantIn(t, fmt.Sprint(ask(t, "run faint.toml --precision float32").get("warnings")), "underflow")
	ask(t, "run faint.toml").has("warnings=[]")
	wantIn(t, fmt.Sprint(ask(t, "run faint.toml --cut=0,0,9,0 -o f.csv").get("warnings")), "the cut leaves")
	check.OK(t, os.WriteFile("tall.toml", []byte("physics = 'membrane'\ndomain = { cells = 8, y = [0, 1.05] }"), 0o600))
	wantIn(t, fmt.Sprint(ask(t, "modes tall.toml").get("warnings")), "the top of the domain moved")
}

func TestRunSummarisesAMembrane(t *testing.T) {
	amongSamples(t)
	ask(t, "run drum.toml").has("steps=32", "time=0.5", "field=displacement", "unit=m")
	ask(t, "run drum.toml --steps 0 --field velocity").has("steps=0", "unit=m/s")
	ask(t, "run drum.toml --steps 5 --field intensity").has("steps=5", "unit=m²")
	r := ask(t, "run drum.toml --time 0.245 --probes p.csv --probe-spectra s.svg")
	r.has("steps=16", "time=0.25")
	r.near("probes.0.value", 0.4440158403, 2.1e-4)
	r.near("energy", math.Pi*math.Pi/4, 0.01)
	wantIn(t, contentOf(t, "p.csv"), "t,probe1\n0,1\n", fmt.Sprint("\n0.25,", r.get("probes.0.value"), "\n"))
}

func TestEveryDataFormatMatchesTheRunToTheBit(t *testing.T) {
	amongSamples(t)
	for _, precision := range []string{"float32", "float64"} {
		succeed(t, "run charge.toml --device cpu --precision "+precision+" -o f"+strings.Join(formats.Writable, " -o f"))
		wantIn(t, contentOf(t, "f.npy"), map[string]string{"float32": "<f4", "float64": "<f8"}[precision], "(49, 65)")
		for _, extension := range formats.Readable {
			r := ask(t, "diff charge.toml --tolerance 0 --a f"+extension+" --b cpu/"+precision)
			r.has("identical=true", "differing=0", "max_abs=0", "rms=0", "relative=0")
		}
	}
}

func TestPNGFigureRunsAsItsScene(t *testing.T) {
	amongSamples(t)
	succeed(t, "run charge.toml --cells 40 --size 4inx3in --dpi 72 -o f.png -o f.svg -o f.npy --device cpu")
	ask(t, "diff f.png --a cpu --b f.npy").has("identical=true")
	wantIn(t, contentOf(t, "f.svg"), `width="288pt" height="216pt"`, "&lt;b&gt; &amp; (50%)", "Potential (V)", "x (m)")
}

func TestEveryKindOfFigureIsDrawn(t *testing.T) {
	amongSamples(t)
	for line, want := range map[string]string{
		"run drum.toml --cut-below --dark --title Hello":             "Distance along the cut",
		"run drum.toml --surface --colours ember --range=-7000,7000": "Displacement (km)",
		"run charge.toml --spectrum --cut-below":                     "Radial average",
		"run charge.toml --rings":                                    "|k| (rad/m)",
		"run charge.toml --field ex --scale symlog":                  "Field Ex (V/m)",
		"run charge.toml --cut=5,5,6,6":                              "outside the field",
		"diff drum.toml --a cpu --b cpu":                             "Identical bit for bit",
		"diff drum.toml --a cpu/float32 --b cpu --show overlay":      "Rounding only",
		"diff drum.toml --a cpu --b exact --show side-by-side":       "b: exact",
		"modes drum.toml --count 2":                                  "2: 1.117 Hz",
		"convert gap.txt other.csv":                                  "1 NaN",
	} {
		succeed(t, line+" -o f.png -o f.pdf -o f.svg --size 320x280 --dpi 72")
		wantIn(t, contentOf(t, "f.svg"), want)
	}
	succeed(t, "run drum.toml -o f.gif --frames 2 --fps 10 --size 100x100")
	wantIn(t, contentOf(t, "f.gif"), "GIF89a")
}

func TestDiffAndItsTolerance(t *testing.T) {
	amongSamples(t)
	ask(t, "diff charge.toml --a cpu/float64 --b exact --field ex --tolerance 1e-10").has("identical=false")
	ask(t, "diff --a gap.txt --b ramp.txt").has("max_abs=<nil>", "rms=<nil>", "relative=<nil>", "differing=1", "identical=false")
	check.OK(t, os.WriteFile("more.txt", []byte("0 1 2\n10 11 16"), 0o600))
	ask(t, "diff --a ramp.txt --b more.txt --tolerance 0.25 --extent=-1,1,0,4 -o d.csv").has("max_abs=4", "relative=0.25", "differing=1", "at=[1 4]")
	wantIn(t, contentOf(t, "d.csv"), "\n1,4,-4\n")
	for _, line := range []string{"--a ramp.txt --b more.txt --tolerance 0.24", "--a gap.txt --b ramp.txt --tolerance 1"} {
		out, errs, status := execute(t.Context(), "diff --json "+line)
		if wantIn(t, errs, "exceeds the tolerance"); status == 0 || !json.Valid([]byte(out)) {
			t.Errorf("%s: status %d, and the output %q", line, status, out)
		}
	}
}

func TestConvertPlacesCutsAndTransforms(t *testing.T) {
	amongSamples(t)
	succeed(t, "convert ramp.txt cut.csv --extent=-1,1,0,4 --cut=-1,1,1,1 --samples 5")
	if got, want := contentOf(t, "cut.csv"), "s,x,y,value\n0,-1,1,2.5\n0.5,-0.5,1,3\n1,0,1,3.5\n1.5,0.5,1,4\n2,1,1,4.5\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	for flags, want := range map[string]float64{"": 36, "--divisor 4": 324} {
		succeed(t, "convert ramp.txt power.dat --spectrum "+flags)
		check.Near(t, "power at zero", check.Must(formats.ReadField("power.dat"))(t).Value(field.Point{}), want, 1e-12)
	}
	ask(t, "convert gap.txt bare.png --bare").has("shape=[2 3]", "min=0", "max=12", "non_finite=1")
	wantIn(t, contentOf(t, "bare.png"), "IHDR\x00\x00\x00\x03\x00\x00\x00\x02")
}

func TestColumnIsChosenAndZerosOfOppositeSignDiffer(t *testing.T) {
	amongSamples(t)
	check.OK(t, os.WriteFile("zeros.txt", []byte("0 0\n0 0"), 0o600))
	const line = "diff --a both.csv --b zeros.txt --column ey --tolerance 0"
	ask(t, line).has("identical=false", "differing=1", "max_abs=0", "rms=0", "relative=0", "at=[0.002 0.002]")
	wantIn(t, succeed(t, line), "1 sample differs, only in the sign of zero")
}

func TestWholeNumbersAreDecimal(t *testing.T) {
	amongSamples(t)
	ask(t, "run drum.toml --cells 016 --steps 1e2").has("shape=[17 17]", "steps=100")
}

func TestFolderDoesNotHideAnExample(t *testing.T) {
	amongSamples(t)
	check.OK(t, os.Mkdir("dipole", 0o700))
	succeed(t, "run dipole --cells 64 -o dipole/f.npy")
}

func TestNoFlagIsIgnoredInSilence(t *testing.T) {
	amongSamples(t)
	for line, want := range map[string]string{
		"convert both.csv f.npy --column ex --extent=0,1,0,1":          "--extent has no effect: the file holds its own coordinates, from (0, 0) to (0.002, 0.002)",
		"convert ramp.txt f.npy --column ex":                           "--column has no effect: ramp.txt: it holds a single quantity",
		"convert ramp.txt f.png --bare --title T":                      "--title has",
		"convert ramp.txt f.svg --cut=0,0,1,1 --colors grey":           "--colours has",
		"convert ramp.txt f.svg --cut-below":                           "--cut-below has",
		"modes drum.toml --precision float32":                          "--precision has",
		"modes drum.toml -o f.csv --dark --dpi 150":                    "--dpi and --dark have",
		"run drum.toml -o f.npy --scale log":                           "--scale has",
		"run drum.toml -o f.svg --fps 30":                              "--fps has",
		"run drum.toml --cut=0,0,0.1,0.1":                              "--cut has",
		"run drum.toml --capacitance":                                  "--capacitance has",
		"diff drum.toml --a cpu --b exact --extent=0,1,0,1":            "--extent has",
		"diff drum.toml --a cpu/float32 --b exact --precision float64": "--precision has",
		"diff drum.toml --a cpu --b exact --device cpu":                "--device has",
		"diff drum.toml --a cpu --b exact --show overlay":              "--show has",
		"diff --a ramp.txt --b ramp.txt --field ex":                    "--field has",
		"diff --a ramp.txt --b ramp.txt --cells 9":                     "--cells has",
		"lessons --device cpu":                                         "--device has",
		"lessons quotient --field result":                              "--field has",

		"diff drum.toml --a auto --b exact --device cpu --precision float32": "",
		"run drum.toml --probes p.svg --dark":                                "",
		"convert ramp.txt f.svg --extent=0,1,0,1 --colours grey --title T":   "",
		"modes drum.toml --precision float64 --device cpu":                   "",
	} {
		_, errs, status := execute(t.Context(), line)
		if status != 0 || strings.Count(errs, "no effect") != min(len(want), 1) || !strings.Contains(errs, want) {
			t.Errorf("%s: status %d, and the message %q; want %q", line, status, errs, want)
		}
	}
	ask(t, "diff drum.toml --a auto --b exact --device cpu --precision float32").has("a=cpu/float32")
	ask(t, "modes drum.toml --device cpu --precision float32").has("device=cpu", "precision=float64")
	ask(t, "examples dipole").has("physics=electrostatics")
}

func TestOutputThatIsLostIsAnError(t *testing.T) {
	closed := check.Must(os.Create(filepath.Join(t.TempDir(), "out")))(t)
	check.OK(t, closed.Close())
	if status := Main(t.Context(), []string{"examples", "dipole"}, Environment{Out: closed, Err: io.Discard}); status != 1 {
		t.Errorf("got the status %d", status)
	}
}

func TestModesAreAscendingAndRepeated(t *testing.T) {
	amongSamples(t)
	r := ask(t, "modes drum.toml --count 3 --cells 16")
	for k, m := range []float64{1, 2, 2} {
		r.near(fmt.Sprint("frequencies.", k), 16/math.Pi*math.Hypot(math.Sin(m*math.Pi/32), math.Sin(math.Pi/32)), 1e-7)
	}
}

func TestListingCommands(t *testing.T) {
	for line := range strings.Lines(succeed(t, "examples")) {
		check.Must(document.Open(strings.Fields(line)[0]))(t)
	}
	wantIn(t, succeed(t, "examples dipole"), "[[charge]]")
	ask(t, "run dipole --cells 32").has("field=potential")
	ask(t, "devices").has("devices.0.device=cpu")
	ask(t, "bench --case poisson --cells 64 --precision float32 --device cpu").has("case=poisson", "n=64")
	wantIn(t, succeed(t, "--version"), "fieldlab 1.2.3")
	wantIn(t, succeed(t, "--help"), "run", "diff", "modes", "convert", "lessons", "examples", "devices", "bench")
}

func TestWindowGetsTheFileAndTheSide(t *testing.T) {
	amongSamples(t)
	for line, want := range map[string]string{
		"": " 0 auto/float64", "drum.toml --cells 9 --device CPU --precision float32": "drum.toml 9 cpu/float32", "ramp.txt --extent=0,4,0,5": "ramp.txt (4, 5) auto/float64",
	} {
		var got strings.Builder
		window := func(_ context.Context, _ string, d document.Document, side simulation.Engine) error {
			var size any = d.Scene.Domain.Cells
			if d.Data != nil {
				size = d.Data.Bounds().Max
			}
			fmt.Fprintf(&got, "%s %v %s", d.Name, size, side)
			return nil
		}
		if Main(t.Context(), strings.Fields(line), Environment{Out: &got, Err: &got, Window: window}) != 0 || got.String() != want {
			t.Errorf("%s: got %q, want %q", line, &got, want)
		}
	}
}

// wantRefusal checks that a command fails with one paragraph, and leaves the files as they were.
func wantRefusal(ctx context.Context, t *testing.T, line, want string) {
	t.Helper()
	out, errs, status := execute(ctx, line)
	_, message, _ := strings.Cut(errs, "fieldlab: ")
	if status == 0 || out != "" || strings.Count(message, "\n") != 1 || !strings.Contains(message, want) {
		t.Errorf("%s: status %d, output %q, and the message %q; want %q", line, status, out, errs, want)
	}
	if left := check.Must(os.ReadDir("."))(t); len(left) != len(samples) || contentOf(t, "old.npy") != "old" {
		t.Errorf("%s changes the files: %v", line, left)
	}
}

func TestBadCommandsAreExplainedAndChangeNothing(t *testing.T) {
	amongSamples(t)
	for line, want := range map[string]string{
		"run":                                           "--help",
		"run absent":                                    "no such file or example",
		"run broken.toml":                               "broken.toml: pluck 1: sigma",
		"run ramp.txt":                                  "fieldlab convert",
		"run drum.toml --cells 7":                       "from 8 to 16384",
		"run drum.toml --device tpu":                    "tpu",
		"run drum.toml --device gpu:99":                 "", // the reason depends on the build and the machine
		"run drum.toml --precision half":                "float32 or float64",
		"run drum.toml --field ex":                      "displacement, velocity",
		"run drum.toml --steps 1 --time 1":              "together",
		"run drum.toml --time NaN":                      "0 or more",
		"run drum.toml --time Inf":                      "shorter --time",
		"run charge.toml --steps 1":                     "for a membrane",
		"run drum.toml --cut=0,0,1":                     "x0,y0,x1,y1",
		"run drum.toml --samples 5":                     "goes with --cut",
		"run drum.toml --spectrum --divisor 0":          "greater than 0",
		"run drum.toml --size 10x10":                    "from 64",
		"run drum.toml --scale log --range=-2,-1":       "symlog",
		"run drum.toml -o f.jpg":                        "must end in one of",
		"run drum.toml -o f.svg --bare":                 "must end in one of",
		"run drum.toml -o absent/f.npy":                 "cannot write absent/f.npy",
		"run drum.toml -o f.gif --fps 0":                "frames a second",
		"run charge.toml -o f.gif":                      "only a membrane",
		"run charge.toml --probes p.csv":                "add a [[probe]]",
		"run net.toml --precision float32":              "overflowed float32",
		"diff --a cpu --b ramp.txt":                     "needs a scene",
		"diff drum.toml --a cpu --b fast":               "not a side",
		"diff drum.toml --a cpu --b ramp.txt":           "different shapes",
		"diff plates.toml --a cpu --b exact":            "exact solution only",
		"diff drum.toml --a cpu --b cpu --tolerance=-1": "0 or more",
		"convert ramp.txt f.csv --extent=1,0,0,1":       "lower number to a higher",
		"convert old.npy f.csv":                         "not a NumPy",
		"convert both.csv f.csv":                        "columns 3 (ex) and 4 (ey): keep one, or choose it with --column",
		"convert both.csv f.csv --column ez":            `no quantity "ez"`,
		"convert absent.npy f.csv":                      "absent.npy: no such file",
		"run drum.toml --cut=0,0,1,1 --rings":           "together",
		"run drum.toml --cut=0,0,1,1 --cut=0,0,1,0":     "only once",
		"run drum.toml --probe-spectra s.wav":           "must end in one of",
		"run drum.toml --colours jet":                   `--colours is "jet"`,
		"run drum.toml --range=1,1":                     "--range must run from",
		"run drum.toml --dpi 0 --size 99x99px":          "--dpi",
		"run drum.toml --steps 2.5":                     "not a whole number",
		"modes charge.toml":                             "membrane",
		"modes drum.toml --count 0":                     "100",
	} {
		wantRefusal(t.Context(), t, line+" -o old.npy", want)
	}
}

// interrupter is a terminal on which the first output, a progress bar, is answered with Ctrl-C.
type interrupter func()

func (interrupt interrupter) Write(text []byte) (int, error) {
	interrupt()
	return len(text), nil
}

func TestInterruptStopsCleanly(t *testing.T) {
	amongSamples(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	terminal := interrupter(cancel)
	endless := strings.Fields("run drum.toml --device cpu --steps 1000000000000 -o old.npy")
	if status := Main(ctx, endless, Environment{Out: terminal, Err: terminal}); status != 130 {
		t.Errorf("got the status %d", status)
	}
	for _, line := range []string{"run charge.toml", "run plates.toml", "diff drum.toml --a cpu --b exact", "convert ramp.txt f.png", "modes drum.toml"} {
		wantRefusal(ctx, t, line+" -o old.npy", "interrupted")
	}
}

func TestSoundTooShortToHearGetsAWarning(t *testing.T) {
	amongSamples(t)
	for time, short := range map[int]bool{10: true, 60: false} { // 7 and 42 periods of the mode
		if _, errs, status := execute(t.Context(), fmt.Sprint("run drum.toml --probes drum.wav --time ", time)); status != 0 || strings.Contains(errs, "a click") != short {
			t.Errorf("after %d s the status is %d, with: %s", time, status, errs)
		}
	}
}
