package assets_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"fieldlab/assets"
	"fieldlab/internal/check"
	"fieldlab/internal/model"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// corners returns each way to put all of a scene's sliders at one of their ends.
func corners(s scene.Scene) []map[string]float64 {
	all := []map[string]float64{{}}
	for _, p := range s.Parameters {
		if !p.HasRange() {
			continue
		}
		var longer []map[string]float64
		for _, values := range all {
			for _, end := range []float64{p.Min, p.Max} {
				next := maps.Clone(values)
				next[p.Name] = end
				longer = append(longer, next)
			}
		}
		all = longer
	}
	return all
}

func TestEverySliderHasSensibleEnds(t *testing.T) {
	for _, e := range assets.Examples() {
		s := check.Must(scene.Decode(strings.NewReader(e.Text)))(t)
		for _, p := range s.Parameters {
			if p.HasRange() && (p.Value < p.Min || p.Value > p.Max) {
				t.Errorf("%s: the slider %s starts beyond its ends", e.Name, p.Name)
			}
		}
		if !slices.ContainsFunc(s.Parameters, scene.Parameter.HasRange) {
			continue
		}
		for _, values := range corners(s) {
			t.Run(fmt.Sprint(e.Name, values), func(t *testing.T) {
				l := &lab{T: t, scene: check.Must(s.WithValues(values))(t)}
				if l.scene.Text() == s.Text() {
					return
				}
				sameObjects := slices.EqualFunc(l.scene.Objects, s.Objects, scene.SameObject)
				if sameObjects && model.Causes(l.scene).Equal(model.Causes(s)) {
					t.Error("the sliders change nothing")
				}
				l.start()
				l.wantSensible()
			})
		}
	}
}

// wantSensible fails if the solver has anything to warn of, or a wave cannot set off.
func (l *lab) wantSensible() {
	if warnings := l.run.Warnings(); len(warnings) > 0 {
		l.Errorf("it warns: %q", warnings)
	}
	if simulation.FieldEvolves(l.scene) {
		check.OK(l, l.run.Advance(l.Context(), 2))
	}
}
