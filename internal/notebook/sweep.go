package notebook

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"fieldlab/internal/simulation"
	"fieldlab/internal/units"
	"fieldlab/sim/scene"
)

// Sweep is a scene at every combination of some values. The last variation changes fastest.
type Sweep struct {
	Scene  scene.Scene
	Engine simulation.Engine
	Vary   []Variation
}

// Runs returns how many combinations there are.
func (s Sweep) Runs() int {
	runs := 1
	for _, v := range s.Vary {
		runs *= v.Count
	}
	return runs
}

// Values returns the varied parameters of a run, counted from 0.
func (s Sweep) Values(run int) map[string]float64 {
	values := map[string]float64{}
	for _, v := range slices.Backward(s.Vary) {
		values[v.Name] = v.Value(run % v.Count)
		run /= v.Count
	}
	return values
}

// Setting returns those values in print, such as "gap = 20 mm".
func (s Sweep) Setting(run int) string {
	values := s.Values(run)
	var parts []string
	for _, v := range s.Vary {
		parts = append(parts, v.Name+" = "+units.Format(values[v.Name], v.Unit, 6))
	}
	return strings.Join(parts, " and ")
}

// sceneOf returns the scene of a run.
func (s Sweep) sceneOf(run int) (scene.Scene, error) {
	base := s.Scene
	base.View = plainView(base)
	return base.WithValues(s.Values(run))
}

// check reports the first run whose scene is not valid.
func (s Sweep) check(ctx context.Context) error {
	for k := range s.Runs() {
		_, err := s.sceneOf(k)
		if err != nil || ctx.Err() != nil {
			return s.locate(k, cmp.Or(err, ctx.Err()))
		}
	}
	return nil
}

// locate adds the values of a run to its error.
func (s Sweep) locate(run int, err error) error {
	return fmt.Errorf("with %s: %w", s.Setting(run), err)
}

// plainView returns a scene's view with nothing drawn over the field, since tracing lines for no picture takes time.
func plainView(s scene.Scene) scene.View {
	view := scene.DefaultView(s.Physics)
	view.Field = s.View.Field
	view.Spectrum = s.View.Spectrum
	view.Time = s.View.Time
	view.Contours = false
	return view
}
