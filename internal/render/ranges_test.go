package render

import (
	"fmt"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// brightness returns where on the colour bar the field at a point is.
func brightness(f *Figure, at field.Point) float64 {
	return float64(f.Scale(false).place()(f.Frame.Field.Value(at)))
}

func TestFringesBehindAScreenAreBright(t *testing.T) {
	const source = `view.field = "intensity"; [[source]]; from = [-0.45, -0.5]; to = [-0.45, 0.5]; frequency = 12;`
	const bar = "[[wall]]; segment = { from = [0.1, %g], to = [0.1, %g], width = 0.01 };"
	const slits = "[[wall]]; slits = { from = [0.1, -0.5], to = [0.1, 0.5], " +
		"width = 0.01, count = 2, opening = 0.03, spacing = 0.25 }"
	bars := fmt.Sprintf(bar, -0.5, -0.14) + fmt.Sprintf(bar, -0.11, 0.11) + fmt.Sprintf(bar, 0.14, 0.5)
	for _, screen := range []string{slits, bars} {
		f := computed(t, waves+source+screen, 700)
		check.Near(t, "the central fringe", brightness(f, pt(0.4, 0)), 0.8, 0.4)
		check.Near(t, "the first dark one", brightness(f, pt(0.4, 0.055)), 0, 0.1)
	}
}

func TestTheScaleDoesNotFlashWithAPointSource(t *testing.T) {
	const ripples = `physics = "membrane"; domain.cells = 380; domain.boundary = "absorbing";` +
		"[[source]]; at = [0, 0]; frequency = 30"
	first := computed(t, ripples, 1).Scale(false).Max
	spike := 0.0
	for _, steps := range []int{56, 58, 60, 62, 64, 66, 200, 206} {
		f := computed(t, ripples, steps)
		spike = max(spike, f.Frame.Range.Peak()/f.Frame.Typical)
		check.Near(t, "top of the scale", f.Scale(false).Max, first, 0)
	}
	if !(spike > 10) {
		t.Errorf("the source is only %g times as high as its waves", spike)
	}
}

func TestACutOfNoAmplitudeHasNoNegativeAxis(t *testing.T) {
	const calm = `view.field = "amplitude"; [[source]]; at = [-0.4, 0]; frequency = 5;` +
		"[[cut]]; from = [0.3, -0.2]; to = [0.3, 0.2]"
	c := CutChart(computed(t, waves+calm, 3).Frame, false)
	s, _ := c.Y.scale(c.Series, func(s Series) []float64 { return s.Y }, 0)
	check.Near(t, "bottom of the axis", s.Min, 0, 0)
}

func TestAThinWireDoesNotBlackOutTheStrength(t *testing.T) {
	const wire = `view.field = "strength"; [[conductor]]; charge = 1e-9; circle = { at = [0.003, 0], radius = 0.004 }`
	f := computed(t, statics+wire, 0)
	check.Near(t, "at 20 cm", brightness(f, pt(0.2, 0)), 0.25, 0.06)
	if !(f.Frame.Range.Max > 3*f.Scale(false).Max) {
		t.Errorf("the wire has only %g V/m", f.Frame.Range.Max)
	}
}

func TestAnEvenFieldKeepsItsWholeRange(t *testing.T) {
	f := computed(t, statics+`view.field = "strength"; electrostatics.applied_field = [30, 40]`, 0)
	check.Within(t, "top of the scale", f.Scale(false).Max, 50, 1e-9)
}

func TestAFieldOfOneSignHasASequentialMap(t *testing.T) {
	for _, q := range []float64{1e-9, -1e-9} {
		s := computed(t, statics+chargeAt(0, 0, q), 0).Scale(false)
		var greens []int
		for k := range 9 {
			greens = append(greens, int(s.palette.at(float32(k)/8).G))
		}
		middle := s.palette.at(0.5)
		if s.Min*s.Max < 0 || !monotonic(greens) || (middle.R > middle.B) != (q > 0) {
			t.Errorf("for %g, the scale runs from %g to %g through %v", q, s.Min, s.Max, middle)
		}
	}
}

const everyOverlay = "view.field_lines = true; view.vectors = true; view.surface_charge = true; view.forces = true;"

func TestAConstantFieldIsFlat(t *testing.T) {
	const alone = "[[conductor]]; potential = 5; circle = { at = [0.3, 0.3], radius = 0.1 }; [[probe]]; at = [0, 0.3]"
	for _, name := range []string{scene.Potential, scene.Strength, scene.FieldX} {
		f := computed(t, statics+everyOverlay+fmt.Sprintf("view.field = %q;", name)+alone, 0)
		r := record(t, f)
		wantCount(t, name+": lines, of which the outline and the probe's ring have three", r.lines, 3)
		wantCount(t, name+": signs", r.discs(red, blue), 0)
		picture := testPage.Raster(f)
		corner := plotOf(f).ToCanvas(pt(-0.45, 0))
		for k := range 100 {
			got := picture.RGBAAt(int(corner.X)+k, int(corner.Y)+k)
			if got != picture.RGBAAt(int(corner.X), int(corner.Y)) {
				t.Fatalf("%s changes its colour to %v", name, got)
			}
		}
	}
}

func TestNothingIsDrawnInsideAClosedCage(t *testing.T) {
	const cage = "electrostatics.applied_field = [100, 0]; [[conductor]]; charge = 0;" +
		"path = { points = [[-0.2, -0.2], [0.2, -0.2], [0.2, 0.2], [-0.2, 0.2], [-0.2, -0.2]], width = 0.05 };" +
		`[[trace]]; at = [0.03, 0.02]; curve = "equipotential"; [[trace]]; at = [-0.05, 0.02]`
	for _, name := range []string{scene.Potential, scene.Strength, scene.FieldY} {
		f := computed(t, statics+everyOverlay+fmt.Sprintf("view.field = %q;", name)+cage, 0)
		lines := record(t, f).lines
		if len(lines) < 50 {
			t.Errorf("%s has only %d lines", name, len(lines))
		}
		for _, line := range lines {
			middle := plotOf(f).ToPlane(line[len(line)/2])
			if len(line) > 1 && around(field.Point{}, pt(0.16, 0.16)).Contains(middle) {
				t.Fatalf("%s has a line through %v", name, middle)
			}
		}
	}
}

func TestAFocusIsNotCutOff(t *testing.T) {
	const lens = `view.field = "intensity"; [[source]]; from = [-0.45, -0.5]; to = [-0.45, 0.5]; frequency = 8;
		[[medium]]; speed = 0.65; lens = { from = [-0.25, -0.3], to = [-0.25, 0.3], thickness = 0.2 };
		[[wall]]; kind = "absorbing"; rect = { from = [-0.27, 0.3], to = [-0.23, 0.5] };
		[[wall]]; kind = "absorbing"; rect = { from = [-0.27, -0.3], to = [-0.23, -0.5] }`
	f := computed(t, waves+lens, 700)
	check.Within(t, "top of the scale", f.Scale(false).Max, f.Frame.Range.Max, 0)
}
