package scene_test

import (
	"reflect"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/scene"
)

func withExperiment(lines string) (scene.Scene, error) {
	return scene.Decode(strings.NewReader("physics = \"membrane\"\n[experiment]\n" + lines))
}

func TestExperimentIsSaved(t *testing.T) {
	s := check.Must(withExperiment(`Vary = "gap"
		read = ["a.b", "1/\"c\""]
		x = "1/gap"
		formula = "2*gap"
		fit = "Power"
		log = "xy"
		time = "20 ms"`))(t)
	want := scene.Experiment{
		Vary:    []string{"gap"},
		Read:    []string{"a.b", `1/"c"`},
		X:       "1/gap",
		Formula: "2*gap",
		Fit:     "power",
		Log:     "xy",
		Time:    0.02,
	}
	again := check.Must(scene.Decode(strings.NewReader(s.Text())))(t)
	if !reflect.DeepEqual(again.Experiment, want) || !strings.HasPrefix(s.Text(), "version = 2") {
		t.Errorf("it is saved as:\n%s", s.Text())
	}
	empty := check.Must(withExperiment("read = []"))(t)
	if !empty.Equal(scene.New(scene.Membrane)) || !strings.HasPrefix(empty.Text(), "version = 1") {
		t.Errorf("an empty one is saved as:\n%s", empty.Text())
	}
}

func TestBadExperimentsAreRefused(t *testing.T) {
	for lines, want := range map[string]string{
		`vary = 3`:       "vary must be text",
		`read = [1]`:     "read must be text",
		`formla = "a"`:   `did you mean "formula"`,
		`fit = "spline"`: "one of line, power",
		`time = -1`:      "must not be negative",
	} {
		_, err := withExperiment(lines)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "[experiment]") {
			t.Errorf("%s gives %v, want %q", lines, err, want)
		}
	}
}

func TestExperimentFollowsARenamedParameter(t *testing.T) {
	s := check.Must(withExperiment(`vary = "m=1 m:2 m:3"
		formula = "m*m2/m.charge"
		[parameters]
		m = 1`))(t)
	renamed := check.Must(s.WithRenamed("m", "gap"))(t).Experiment
	if renamed.Vary[0] != "gap=1 m:2 m:3" || renamed.Formula != "gap*m2/m.charge" || s.Experiment.Vary[0][0] != 'm' {
		t.Errorf("%+v becomes %+v", s.Experiment, renamed)
	}
}
