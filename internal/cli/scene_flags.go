package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// sceneFlags say what is computed of a scene, and for how long.
type sceneFlags struct {
	openFlags
	Field string   `placeholder:"NAME" help:"${field_help}"`
	Steps *int     `placeholder:"N" xor:"length" help:"Steps that a membrane takes."`
	Time  *float64 `placeholder:"T" xor:"length" help:"${time_help}"`

	AsViewed bool `help:"Take the field, the spectrum and the time from the scene's [view]."`
}

// load reads a scene or an example, and applies the flags to it.
func (f sceneFlags) load(c *console, name string) (scene.Scene, error) {
	d, err := f.open(c, name)
	if err != nil {
		return scene.Scene{}, err
	}
	s := d.Scene
	if err := f.chooseField(&s); err != nil {
		return scene.Scene{}, err
	}
	return s, f.checkLength(s)
}

func (f sceneFlags) chooseField(s *scene.Scene) error {
	names := scene.Quantities(s.Physics)
	usual := names[0]
	if f.AsViewed {
		usual = s.View.Field
	}
	name := cmp.Or(strings.ToLower(f.Field), usual)
	if !slices.Contains(names, name) {
		return fmt.Errorf("--field is %q, and for %s must be one of %s", f.Field, s.Physics, strings.Join(names, ", "))
	}
	if s.View.Field != name {
		s.View.Field = name
		forgetRange(&s.View)
	}
	return nil
}

// forgetRange drops a view's range and scale, when they were meant for another quantity.
func forgetRange(v *scene.View) {
	v.Min, v.Max = 0, 0
	v.Scale = "auto"
}

func (f sceneFlags) checkLength(s scene.Scene) error {
	if !simulation.Evolves(s) && (f.Steps != nil || f.Time != nil) {
		return fmt.Errorf("--steps and --time are for a membrane, and this scene is %s with no [[particle]]", s.Physics)
	}
	if simulation.HasParticles(s) && f.Steps != nil {
		return errors.New("--steps is for a membrane, and particles choose their own: use --time")
	}
	badSteps := f.Steps != nil && *f.Steps < 0
	badTime := f.Time != nil && !(*f.Time >= 0)
	if badSteps || badTime {
		return errors.New("--steps and --time must be 0 or more")
	}
	return nil
}

// settles reports whether a scene is to run until it is steady.
func (f sceneFlags) settles(s scene.Scene) bool {
	return f.Steps == nil && f.Time == nil && simulation.ShowsSteady(s)
}

// steps returns the step at which a simulation is to end. Only running it can tell when a wave settles, so one that is
// to do that is taken there.
func (f sceneFlags) steps(c *console, run *simulation.Simulation) (int, error) {
	const most = 1e12
	s := run.Scene()
	if !simulation.Evolves(s) {
		return 0, nil
	}
	if simulation.HasParticles(s) {
		return f.ticks(c.ctx, run)
	}
	if f.Steps != nil {
		return *f.Steps, nil
	}
	if f.settles(s) && run.Engine.Solves() {
		err := c.settle(run)
		return run.Step(), err
	}
	time := s.Domain.Size().X / 2 / s.Speed
	if f.AsViewed && s.View.Time > 0 {
		time = s.View.Time
	}
	if f.Time != nil {
		time = *f.Time
	}
	steps := math.Round(time / run.TimeStep())
	if steps > most {
		const remedy = "choose a shorter --time"
		return 0, fmt.Errorf("a time of %g s takes %g steps, and the most is %g: %s", time, steps, most, remedy)
	}
	return int(steps), nil
}
