package render

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/canvas"
	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const (
	statics = `physics = "electrostatics"; domain.cells = 96;`
	waves   = `physics = "membrane"; domain.cells = 128; domain.boundary = "absorbing";`
)

// computed returns the figure of a scene, in which a semicolon ends a line, after some steps.
func computed(t *testing.T, text string, steps int) *Figure {
	t.Helper()
	s := check.Must(scene.Decode(strings.NewReader(strings.ReplaceAll(text, ";", "\n"))))(t)
	run := check.Must(simulation.Start(t.Context(), s, simulation.Engine{Device: "cpu"}))(t)
	defer run.Close()
	if steps > 0 {
		check.OK(t, run.Advance(t.Context(), steps))
	}
	f := check.Must(run.Capture(t.Context(), nil, frame.Viewport{Pixels: image.Pt(400, 400)}, false, 0))(t)
	return &Figure{Frame: f, Scene: s}
}

// patch is a polygon that has been filled.
type patch struct {
	corners []field.Point
	colour  color.NRGBA
}

func (r *recorder) Fill(polygons [][]field.Point, colour color.NRGBA) {
	r.SVG.Fill(polygons, colour)
	for _, corners := range polygons {
		r.patches = append(r.patches, patch{corners, colour})
	}
}

// arrows returns the tail and the tip of each solid arrow of a colour.
func (r *recorder) arrows(colour color.NRGBA) (tails, tips []field.Point) {
	for _, p := range r.patches {
		if p.colour == colour && len(p.corners) == 7 {
			tails = append(tails, p.corners[0].Add(p.corners[6]).Scale(0.5))
			tips = append(tips, p.corners[3])
		}
	}
	return tails, tips
}

type disc struct {
	centre field.Point
	radius float64
}

func (r *recorder) discs(colours ...color.NRGBA) []disc {
	var discs []disc
	for _, p := range r.patches {
		if slices.Contains(colours, p.colour) && len(p.corners) >= 16 {
			var centre field.Point
			for _, corner := range p.corners {
				centre = centre.Add(corner.Scale(1 / float64(len(p.corners))))
			}
			discs = append(discs, disc{centre, p.corners[0].Sub(centre).Norm()})
		}
	}
	return discs
}

func wantCount[T any](t *testing.T, what string, got []T, want int) {
	t.Helper()
	if len(got) != want {
		t.Fatalf("there are %d %s, want %d", len(got), what, want)
	}
}

func (r *recorder) wantTexts(t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !slices.Contains(r.texts, text) {
			t.Errorf("%q is not among %q", text, r.texts)
		}
	}
}

// wantClearOfLabels fails if any text in the plot reaches into a disc.
func (r *recorder) wantClearOfLabels(t *testing.T, d disc) {
	t.Helper()
	for _, box := range r.boxes {
		if keptIn(box, d.centre, field.Point{}).Sub(d.centre).Norm() < d.radius {
			t.Errorf("the label in %v covers the mark at %v", box, d.centre)
		}
	}
}

func angleOf(onCanvas field.Point) float64 {
	return math.Atan2(-onCanvas.Y, onCanvas.X) * 180 / math.Pi
}

func TestASquareDomainFillsASlimFigure(t *testing.T) {
	f := computed(t, statics+"[[charge]]; at = [0, 0]; q = 1e-9; sigma = 0.03", 0)
	f.Slim = true
	size := pt(740, 630)
	check.Near(t, "height", f.Plots(field.Box{Max: size}, 12.5)[0].Rect.Size().Y, 603.75, 0.01)
	drawn := textFinder{canvas.NewRaster(image.Pt(740, 630), 1), map[string][]field.Point{}}
	Draw(drawn, Style{Em: 12.5}, f)
	for _, text := range []string{"x (m)", "y (m)", "Potential (V)"} {
		wantCount(t, text, drawn.texts[text], 1)
	}
}
