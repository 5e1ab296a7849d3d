package cli

import (
	"fmt"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"

	"fieldlab/internal/check"
)

// The radii of a coaxial cable that is drawn 400 pixels wide.
const core, bore, sheath = 52.0, 180.0, 195.0

// drawnCable returns a PNG file whose pixels are each the mean of so many samples along a side.
func drawnCable(t *testing.T, samples int) string {
	picture := image.NewGray(image.Rect(0, 0, 400, 400))
	for k := range picture.Pix {
		sum := 0
		for s := range samples * samples {
			x := float64(k%400) + (float64(s%samples)+0.5)/float64(samples)
			y := float64(k/400) + (float64(s/samples)+0.5)/float64(samples)
			r := math.Hypot(x-200.3, y-199.6)
			switch {
			case r < core:
				sum += 128
			case r < bore || r > sheath:
				sum += 255
			}
		}
		picture.Pix[k] = uint8(sum / (samples * samples))
	}
	var file strings.Builder
	check.OK(t, png.Encode(&file, picture))
	return file.String()
}

var cableSVG = fmt.Sprintf(`<svg width="400" height="400"><g transform="translate(200 200)">
	<circle r="%g"/><circle r="%g" fill="white"/><circle r="%g" fill="red"/></g></svg>`, sheath, bore, core)

func TestADrawnCableHasItsCapacitance(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string]string{"jagged.png": drawnCable(t, 1), "soft.PNG": drawnCable(t, 4), "cable.svg": cableSVG}
	exact := 2 * math.Pi * 8.8541878188e-12 / math.Log(bore/core)
	for name, content := range files {
		create(t, name, content)
		imported := ask(t, "import "+name+" --as conductor --extent=0,0.004,0,0.004 -o cable.toml")
		imported.near("objects.0.outlines", 2, 0)
		imported.near("extent.1", 0.004, 0)
		r := ask(t, "run cable.toml --capacitance --cells 200 --device cpu")
		r.near("capacitance.value", exact, 0.001*exact)
		r.near("conductors.1.potential", 1, 0)
		t.Log(name, "is off by", r.get("capacitance.value").(float64)/exact-1)
		if fmt.Sprint(imported.get("warnings"), r.get("warnings")) != "[] []" {
			t.Errorf("%s: the warnings are %v and %v", name, imported.get("warnings"), r.get("warnings"))
		}
	}
}

func TestADrawnRingWallsInADrum(t *testing.T) {
	t.Chdir(t.TempDir())
	create(t, "ring.svg", `<svg viewBox="0 0 4 1"><path fill-rule="evenodd" d="M0 0H4V1H0zM1 .1h1v.8H1z"/></svg>`)
	succeed(t, "import ring.svg --as wall --extent=0,4,0,1 -o drum.toml")
	exact := math.Hypot(1, 1/0.8) / 2
	ask(t, "modes drum.toml --count 1 --cells 200 --device cpu").near("frequencies.0", exact, 0.002*exact)
}

func TestEveryKindOfImportRuns(t *testing.T) {
	t.Chdir(t.TempDir())
	create(t, "cable.png", drawnCable(t, 1))
	for _, kind := range []string{"dielectric", "wall", "medium"} {
		wantIn(t, succeed(t, "import cable.png -o cable.toml --as "+kind), kind+" 1: #000000, 2 outlines")
		succeed(t, "run cable.toml --cells 40 --device cpu")
	}
	_, warnings, _ := execute(t.Context(), "import cable.png --as wall --extent=0,2,0,1 -o cable.toml")
	wantIn(t, warnings, "stretched")
}

func TestBadImportsAreRefused(t *testing.T) {
	amongSamples(t)
	for line, want := range map[string]string{
		"import ramp.txt --as wall -o a.toml":               "SVG, PNG or BMP",
		"import absent.svg --as wall -o a.toml":             "absent.svg",
		"import a.svg --as probe -o a.toml":                 "conductor",
		"import a.svg --as wall -o old.npy":                 ".toml",
		"import a.svg --as wall -o a.toml --extent=1,0,0,1": "--extent",
	} {
		wantRefusal(t.Context(), t, line, want)
	}
}
