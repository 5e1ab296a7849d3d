package cli

import (
	"syscall"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/formats"
	"fieldlab/sim/field"
)

func TestConvertPlacesAndCuts(t *testing.T) {
	amongSamples(t)
	succeed(t, "convert ramp.txt cut.csv --extent=-1,1,0,4 --cut=-1,1,1,1 --samples 5")
	const want = "s,x,y,value\n0,-1,1,2.5\n0.5,-0.5,1,3\n1,0,1,3.5\n1.5,0.5,1,4\n2,1,1,4.5\n"
	got := contentOf(t, "cut.csv")
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestConvertTransforms(t *testing.T) {
	amongSamples(t)
	for flags, want := range map[string]float64{"": 36, "--divisor 4": 324} {
		succeed(t, "convert ramp.txt power.dat --spectrum "+flags)
		power := check.Must(formats.ReadField("power.dat"))(t)
		check.Near(t, "power at zero", power.Value(field.Point{}), want, 1e-12)
	}
}

func TestConvertDrawsAPixelForEachSample(t *testing.T) {
	amongSamples(t)
	ask(t, "convert gap.txt bare.png --bare").has("shape=[2 3]", "min=0", "max=12", "non_finite=1")
	wantIn(t, contentOf(t, "bare.png"), "IHDR\x00\x00\x00\x03\x00\x00\x00\x02")
}

func TestFlagThatAFileDoesNotNeedGetsAWarning(t *testing.T) {
	amongSamples(t)
	r := ask(t, "convert both.csv f.npy --column ex --extent=0,1,0,1")
	r.warns("--extent has no effect: the file holds its own coordinates, from (0, 0) to (0.002, 0.002)")
	r = ask(t, "convert ramp.txt f.npy --column ex")
	r.warns("ramp.txt: --column has no effect: it holds a single quantity")
}

func TestHowAFileWasReadIsSaid(t *testing.T) {
	amongSamples(t)
	const how = "a list of 2 × 2 samples, with x from column 1 (x, mm), y from column 2 (y, mm) " +
		"and the values from column 4 (ey), leaving out column 3 (ex)"
	ask(t, "convert both.csv f.npy --column ey").has("layout=" + how)
	ask(t, "convert f.npy f.csv").has("layout=a NumPy array of 2 × 2 samples, with no positions")
	for _, line := range []string{"convert both.csv f.npy", "diff --a both.csv --b f.npy"} {
		_, errs, _ := execute(t.Context(), line+" --column ey")
		wantIn(t, errs, "Read both.csv as "+how+".\n")
	}
}

func TestLayoutSettlesAFileThatIsInDoubt(t *testing.T) {
	amongSamples(t)
	create(t, "pandas.csv", "0,1,2\n5,6,7\n8,9,4\n")
	r := ask(t, "convert pandas.csv f.npy")
	r.has("shape=[3 3]")
	r.warns("--layout labelled drops it")
	ask(t, "convert pandas.csv f.npy --layout matrix").has("shape=[3 3]", "warnings=[]")
	ask(t, "convert pandas.csv f.npy --layout labelled").has("shape=[2 3]", "min=4", "warnings=[]")
	ask(t, "diff --a pandas.csv --b f.npy --layout labelled").has("identical=true")
	ask(t, "diff drum.toml --a cpu --b exact --layout list").warns("--layout has no effect")
}

func TestBadConversionsAreExplainedAndChangeNothing(t *testing.T) {
	wantRefusals(t, map[string]string{
		"convert ramp.txt f.csv --extent=1,0,0,1": "lower number to a higher",
		"convert ramp.txt f.csv --layout grid":    "use list, matrix or labelled",
		"convert old.npy f.csv":                   "not a NumPy",
		"convert both.csv f.csv":                  "columns 3 (ex) and 4 (ey): keep one, or choose it with --column",
		"convert both.csv f.csv --column ez":      `no quantity "ez"`,
		"convert absent.npy f.csv":                "absent.npy: " + syscall.ENOENT.Error(),
	})
}
