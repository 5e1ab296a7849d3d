package notebook

import (
	"context"
	"errors"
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

// Run first checks that every scene is valid. It then calls a function with each in turn, at time 0 and on the same
// device, with the timings of that run alone. An error names the values that it came with.
func (s Sweep) Run(ctx context.Context, visit func(k int, run *simulation.Simulation) error) error {
	if err := s.each(ctx, func(int, scene.Scene) error { return nil }); err != nil {
		return err
	}
	var run *simulation.Simulation
	defer func() {
		if run != nil {
			run.Close()
		}
	}()
	return s.each(ctx, func(k int, next scene.Scene) (err error) {
		if run == nil {
			run, err = simulation.Start(ctx, next, s.Engine)
		} else {
			err = run.Restart(ctx, next)
		}
		if err != nil {
			return err
		}
		return visit(k, run)
	})
}

func (s Sweep) each(ctx context.Context, do func(k int, next scene.Scene) error) error {
	base := s.Scene
	base.View = plainView(base)
	for k := range s.Runs() {
		if err := ctx.Err(); err != nil {
			return err
		}
		next, err := base.WithValues(s.Values(k))
		if err != nil {
			return fmt.Errorf("with %s: %w", s.Setting(k), err)
		}
		err = do(k, next)
		if whole, ok := errors.AsType[ofWholeSweep](err); ok {
			return whole.error
		}
		if err != nil {
			return fmt.Errorf("with %s: %w", s.Setting(k), err)
		}
	}
	return nil
}

type ofWholeSweep struct{ error }

// OfWholeSweep marks an error that has nothing to do with the values of the run in which it was found.
func OfWholeSweep(err error) error { return ofWholeSweep{err} }

// plainView returns a scene's view with nothing drawn over the field, since tracing lines for no picture takes time.
func plainView(s scene.Scene) scene.View {
	view := scene.DefaultView(s.Physics)
	view.Field = s.View.Field
	view.Spectrum = s.View.Spectrum
	view.Time = s.View.Time
	view.Contours = false
	return view
}
