package render

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func chargeAt(x, y, q float64) string {
	return fmt.Sprintf("[[charge]]; at = [%g, %g]; q = %g; sigma = 0.025;", x, y, q)
}

const groundedDisc = "[[conductor]]; potential = 0; circle = { at = [0.15, 0], radius = 0.2 };"

func TestAChargesAreaAndLabelShowItsValue(t *testing.T) {
	r := record(t, computed(t, statics+"view.charge_labels = true;"+chargeAt(-0.2, 0, 4e-9)+chargeAt(0.2, 0, -1e-9), 0))
	check.Within(t, "ratio of the radii", r.discs(red)[0].radius/r.discs(blue)[0].radius, 2, 1e-9)
	r.wantTexts(t, "+4 nC/m", "−1 nC/m")
}

func TestAProbeShowsEAsTheSumOfEachChargesField(t *testing.T) {
	objects := chargeAt(-0.2, -0.2, 1e-9) + chargeAt(0.2, -0.2, -1e-9) + "[[probe]]; at = [0, 0]"
	_, tips := record(t, computed(t, statics+objects, 0)).arrows(red)
	wantCount(t, "arrows of one charge, unasked", tips, 0)

	f := computed(t, statics+"view.superposition = true;"+objects, 0)
	r := record(t, f)
	reach := func(colour color.NRGBA) field.Point {
		_, tips := r.arrows(colour)
		wantCount(t, "arrows", tips, 1)
		return tips[0].Sub(plotOf(f).ToCanvas(pt(0, 0)))
	}
	check.Near(t, "angle of the positive charge's field", angleOf(reach(red)), 45, 1e-6)
	check.Near(t, "angle of the negative charge's field", angleOf(reach(blue)), -45, 1e-6)
	check.Near(t, "E less their sum", reach(violet).Sub(reach(red)).Sub(reach(blue)).Norm(), 0, 0.1)
	want := 2 * 1e-9 / (2 * math.Pi * f.Scene.Permittivity) * 0.2 / 0.08
	check.Within(t, "Ex", f.Frame.Curves.Probes[0].Field.X, want, 2e-3)
}

func TestTheRestOfAProbesFieldIsTheInducedCharges(t *testing.T) {
	const view = "view.superposition = true;"
	f := computed(t, statics+view+chargeAt(-0.3, 0, 1e-9)+groundedDisc+"[[probe]]; at = [-0.15, 0.1]", 0)
	probe := f.Frame.Curves.Probes[0]
	wantCount(t, "parts", probe.Parts, 2)
	image := pt(0.15-0.2*0.2/0.45, 0)
	check.Near(t, "angle of the rest", angleOf(flipped(probe.Parts[1].Field)), angleOf(flipped(image.Sub(probe.At))), 1)
}

func TestForcesAreDrawnOnChargesAndConductors(t *testing.T) {
	f := computed(t, statics+"view.forces = true;"+chargeAt(-0.3, 0, 1e-9)+groundedDisc, 0)
	tails, tips := record(t, f).arrows(amber)
	wantCount(t, "arrows", tips, 2)
	onConductor, onCharge := tips[0].Sub(tails[0]), tips[1].Sub(tails[1])
	check.Near(t, "start on the conductor", tails[0].Sub(plotOf(f).ToCanvas(pt(0.15, 0))).Norm(), 0, 1e-6)
	check.Near(t, "angle on the charge", angleOf(onCharge), 0, 0.1)
	check.Near(t, "action and reaction", onCharge.Add(onConductor).Norm()/onCharge.Norm(), 0, 0.02)
}

func TestArrowheadsKeepApart(t *testing.T) {
	const plates = "[[conductor]]; potential = 1; segment = { from = [-0.1, 0.06], to = [0.1, 0.06] };" +
		"[[conductor]]; potential = -1; segment = { from = [-0.1, -0.06], to = [0.1, -0.06] }"
	var heads [][]field.Point
	for _, p := range record(t, computed(t, statics+"view.field_lines = true;"+plates, 0)).patches {
		if p.colour == faded(black, 0.9) {
			heads = append(heads, p.corners)
		}
	}
	if len(heads) < 20 {
		t.Errorf("only %d arrowheads", len(heads))
	}
	for k, head := range heads {
		for _, other := range heads[:k] {
			if geometry.Overlap(geometry.BoundsOf(head), geometry.BoundsOf(other)) {
				t.Errorf("the arrowheads at %v and %v touch", head[0], other[0])
			}
		}
	}
}

func TestSurfaceChargeSitsOnTheMetalAndClearOfLabels(t *testing.T) {
	f := computed(t, statics+"view.surface_charge = true; view.labels = true;"+chargeAt(-0.3, 0, 1e-9)+groundedDisc, 0)
	r := record(t, f)
	marks := r.discs(blue)
	if len(marks) < 12 || len(r.boxes) < 4 {
		t.Fatalf("only %d marks and %d labels", len(marks), len(r.boxes))
	}
	plot := plotOf(f)
	for _, mark := range marks {
		rim := mark.centre.Sub(plot.ToCanvas(pt(0.15, 0))).Norm() + signRim*mark.radius
		check.Near(t, "outer edge of a mark", rim, 0.2*plot.Scale(), 0.1)
		r.wantClearOfLabels(t, mark)
	}
}

func TestAProbesLabelLeavesTheNextRingWhole(t *testing.T) {
	f := figureOf(sampled(ramp), scene.View{}, &scene.Probe{At: pt(0.5, 0.5)}, &scene.Probe{At: pt(0.5, 0.55)})
	r := record(t, f)
	wantCount(t, "labels", r.boxes, 2)
	r.wantClearOfLabels(t, disc{plotOf(f).ToCanvas(pt(0.5, 0.55)), 0.6 * testPage.Style().Em})
}

func TestOnlyWhatIsInViewIsLabelled(t *testing.T) {
	const objects = "[[loop]]; circle = { at = [0.3, 0.3], radius = 0.1 }; [[probe]]; at = [0.3, 0];" +
		"[[trace]]; at = [0, 0.3]; curve = \"equipotential\"; [[ruler]]; from = [0, 0]; to = [0.3, 0.4];"
	view := "view.forces = true; view.charge_labels = true;"
	f := computed(t, statics+view+objects+chargeAt(0.1, -0.1, 1e-9)+chargeAt(0.3, -0.3, 1e-9), 0)
	r := record(t, f)
	wantCount(t, "labels", r.boxes, 8)
	r.wantTexts(t, "500 mm at 53.1°")
	f.Camera = Camera{Zoom: 2, Centre: pt(-0.4, -0.4)}
	wantCount(t, "labels in an empty corner", record(t, f).boxes, 0)
}

func TestALoopReadsTheSameOnTheCanvasAndInTheReadings(t *testing.T) {
	f := figureOf(sampled(ramp), scene.View{}, &scene.Loop{Region: scene.Region{
		Shape: &scene.Circle{At: pt(0.5, 0.5), Radius: 0.2},
	}})
	for noise, want := range map[float64]string{1e-15: "flux 11 fC/m", 1e-13: "flux 0 C/m"} {
		f.Frame.Report = &frame.Report{Loops: []frame.LoopReading{{Flux: 11e-15}}, Noise: frame.Noise{Flux: noise}}
		record(t, f).wantTexts(t, want+", encloses 0 C/m")
		listed := strings.Join(ReadingLines(Readings(f.Scene, *f.Frame.Report, nil), 3), "\n")
		if !strings.Contains(listed, want) {
			t.Errorf("the readings are %q, want %q", listed, want)
		}
	}
}

func TestAShapeContinuesAcrossAPeriodicSide(t *testing.T) {
	const disc = `domain.boundary = "periodic"; [[conductor]]; potential = 0; circle = { at = [0.45, 0], radius = 0.2 }`
	f := computed(t, statics+disc, 0)
	at := plotOf(f).ToCanvas(pt(-0.42, 0))
	got := testPage.Raster(f).RGBAAt(int(at.X), int(at.Y))
	if got != color.RGBA(metal) {
		t.Errorf("the far side is %v, and not metal", got)
	}
}

func TestAnEndlessPlaneIsDrawnInMetal(t *testing.T) {
	const plane = `electrostatics.geometry = "axisymmetric"; domain.x = [0, 0.5]; domain.boundary.bottom = "grounded";`
	f := computed(t, statics+plane+chargeAt(0, 0, 1e-9), 0)
	at := plotOf(f).ToCanvas(pt(-0.42, -0.5))
	got := testPage.Raster(f).RGBAAt(int(at.X), int(at.Y)-2)
	if got != color.RGBA(metal) {
		t.Errorf("the plane is %v, and not metal", got)
	}
}

func TestBothAxesOfThePlaneHaveOneUnit(t *testing.T) {
	r := record(t, computed(t, statics+"domain.x = [-0.07, 0.17]; domain.y = [-0.06, 0.06];", 0))
	r.wantTexts(t, "x (mm)", "y (mm)")
}

func TestFieldLinesAreNamedInADielectric(t *testing.T) {
	const slab = "electrostatics.applied_field = [10, 0]; view.field_lines = true;%s" +
		"[[dielectric]]; relative_permittivity = 4; circle = { at = [0, 0], radius = 0.2 }"
	for view, want := range map[string]string{"": "Lines of E", "view.lines_of_d = true;": "Lines of D"} {
		r := record(t, computed(t, statics+fmt.Sprintf(slab, view), 0))
		if !slices.ContainsFunc(r.texts, func(text string) bool { return strings.HasPrefix(text, want) }) {
			t.Errorf("%q is not among %q", want, r.texts)
		}
		bound := len(r.discs(red, blue)) > 0
		if bound != (view == "") {
			t.Errorf("with %s, that bound charge is shown is %v", want, bound)
		}
	}
}

func TestEquipotentialsThatWouldAddNoInkAreLeftOut(t *testing.T) {
	f := figureOf(sampled(ramp), scene.View{})
	f.Frame.Ex = f.Frame.Field
	for k := range 2000 {
		line := make([]field.Point, 400)
		for n := range line {
			line[n] = pt(float64(n)/400, 0.4+0.1*float64(k)/2000)
		}
		curve := frame.Traced{Equipotential: true, Lines: [][]field.Point{line}}
		f.Frame.Curves.Traced = append(f.Frame.Curves.Traced, curve)
	}
	lines := record(t, f).lines
	width := testPage.Style().Pen(black, 2.2).Width
	check.Within(t, "lines", float64(len(lines)), 0.1*plotOf(f).Scale()/(width/2), 0.1)
	for k := 1; k < len(lines); k++ {
		check.Near(t, "distance between neighbours", lines[k][0].Y-lines[k-1][0].Y, 0, width)
	}
}
