package editor_test

import (
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/editor"
	"fieldlab/sim/scene"
)

const placedByFormulas = `physics = "electrostatics"
[parameters]
gap = { value = 0.1, range = [0.02, 0.4], unit = "m" }
half = "gap/2"
turn = { value = 0, range = [-3, 3] }
r = 0.4
a = { value = 0.1, range = [0, 1] }
[[conductor]]
name = "top"
segment = { from = [-0.2, "half"], to = [0.2, 0.05] }
potential = "10*a"
[[conductor]]
polygon = [[-0.2, -0.3], [0, "-0.3 - half"], ["2*a", -0.3], [0, -0.2]]
potential = 0
[[charge]]
at = ["r*cos(turn)", "r*sin(turn)"]
q = 1e-9
sigma = "1/50"
[[probe]]
at = ["-gap - a - 0.2", 0.3]
[[probe]]
at = ["1/4", 0.4]
repeat = { count = [2, 1], step = [0.1, 0] }
`

func withFormulas(t *testing.T) *editor.Editor {
	return editor.New(check.Must(scene.Decode(strings.NewReader(placedByFormulas)))(t))
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from\n%s", part, text)
		}
	}
}

func TestDraggingMovesTheOneParameterThatPlacesAnObject(t *testing.T) {
	e := withFormulas(t)
	use(e, editor.SelectTool, pt(0, 0.05), pt(0.03, 0.12))
	wantText(t, e.Scene().Text(), "value = 0.24", `from = [-0.17, "half"], to = [0.23, 0.12]`)
	e.Deselect()
	use(e, editor.SelectTool, pt(0, 0.12), pt(0, 0.45))
	wantText(t, e.Scene().Text(), "value = 0.4,", "to = [0.23, 0.2]") // it stops, unbent, at the end of the range
	use(e, editor.SelectTool, pt(0.4, 0), pt(0.2, -0.2))
	check.Near(t, "the angle nearest to the pointer", e.Scene().Values()["turn"], -0.785, 1e-3)
	if remark := e.TakeRemark(); remark != "" || e.Scene().Values()["r"] != 0.4 {
		t.Errorf("the editor remarks %q on\n%s", remark, e.Scene().Text())
	}
}

func TestNoFormulaIsLostInSilence(t *testing.T) {
	e := withFormulas(t)
	use(e, editor.SelectTool, pt(-0.4, 0.3), pt(-0.3, 0.2))
	wantText(t, e.Scene().Text(), `at = ["-gap - a - 0.2", 0.2]`)
	wantText(t, e.TakeRemark(), "stays", "gap or a")

	use(e, editor.SelectTool, pt(0.35, 0.4), pt(0.3, 0.4)) // by the copy
	wantText(t, e.Scene().Text(), "at = [0.2, 0.4]")
	wantText(t, e.TakeRemark(), "replaced the formula 1/4")

	check.OK(t, e.Set(e.Scene().Edit(0, func(o scene.Object) { o.(*scene.Conductor).Floating = true })))
	wantText(t, e.TakeRemark(), "10*a")
}

func TestCornersKeepTheirFormulas(t *testing.T) {
	e := withFormulas(t)
	e.Select(1)
	e.HoldNext(1)
	check.OK(t, e.Duplicate())
	wantText(t, e.Scene().Text(), `[-0.1, -0.325], [0, "-0.3 - half"], ["2*a", -0.3]`)
	e.HoldNext(1)
	check.OK(t, e.Delete())
	check.OK(t, e.Set(check.Must(e.WithProperties(func(all []scene.Property) { all[2].Formulas[0] = "-a" }))(t)))
	wantText(t, e.Scene().Text(), `[[-0.2, -0.3], ["-a", -0.325], ["2*a", -0.3], [0, -0.2]]`)
}

func TestCopiesKeepTheirFormulasAndBringTheirParameters(t *testing.T) {
	e := withFormulas(t)
	e.Select(0)
	text := e.Copy()
	check.OK(t, e.Duplicate())
	wantText(t, e.Scene().Text(), `name = "top2"`, `from = [-0.16, "half - 0.04"], to = [0.24, 0.01]`)

	other := editor.New(scene.New(scene.Electrostatics))
	check.OK(t, other.Paste(text))
	wantText(t, other.Scene().Text(), "half = \"gap/2\"\na = ", `name = "top"`, `"10*a"`)
}

func TestParametersAreRenamedAndRemoved(t *testing.T) {
	s := withFormulas(t).Scene()
	s.Experiment = scene.Experiment{Vary: []string{"gap=1cm:2cm:3"}, X: "1/gap", Formula: "gap.charge*gap"}
	gap := s.Parameters[0]
	gap.Name = "d"
	s = check.Must(editor.WithParameter(s, "gap", gap, "2*a"))(t)
	wantText(t, s.Text(), `d = { value = "2*a", unit = "m" }`, `half = "d/2"`, `"-d - a - 0.2"`)
	wantText(t, s.Text(), `"d=1cm:2cm:3"`, `"1/d"`, `"gap.charge*d"`)
	wantText(t, check.Must(s.WithoutParameter("r"))(t).Text(), `"0.4*cos(turn)"`)
	if _, err := s.WithRenamed("d", "a"); err == nil {
		t.Error("two parameters may have one name")
	}
}

func TestAParticlesEnergyMayBeAParameter(t *testing.T) {
	e := withFormulas(t)
	use(e, editor.ParticleTool, pt(-0.45, -0.45), pt(-0.4, -0.45))
	check.OK(t, e.Set(check.Must(e.WithProperties(func(all []scene.Property) { all[1].Formulas[0] = "100*a" }))(t)))
	check.OK(t, e.Set(check.Must(e.Scene().WithValues(map[string]float64{"a": 0.3}))(t)))
	energy := e.Properties()[1]
	check.Within(t, "the energy in eV", energy.Values()[0], 30, 1e-9)
	wantText(t, energy.Formulas[0], "100*a")
}
