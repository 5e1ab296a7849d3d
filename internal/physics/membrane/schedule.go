package membrane

import (
	"context"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/model"
	"fieldlab/internal/modes"
	"fieldlab/internal/physics"
	"fieldlab/sim/scene"
)

// schedule sorts a scene's disturbances into those that have happened and those that have not.
type schedule struct{ past, future []scene.Object }

// scheduleChange is what a new version of the scene does to a schedule.
type scheduleChange struct {
	schedule
	withdrawn    []scene.Object // happened at this very step and are gone, so they can be undone
	rewritesPast bool           // whether the past has changed in any other way
}

func (s schedule) compare(next *model.Membrane, step int) scheduleChange {
	change := scheduleChange{withdrawn: slices.Clone(s.past)}
	for _, o := range model.WithRole(next.Scene, physics.Disturbance) {
		k := slices.IndexFunc(change.withdrawn, func(done scene.Object) bool { return scene.SameObject(o, done) })
		if k >= 0 {
			change.past = append(change.past, o)
			change.withdrawn = slices.Delete(change.withdrawn, k, k+1)
			continue
		}
		change.future = append(change.future, o)
		if next.StepOf(o) < step {
			change.rewritesPast = true
		}
	}
	for _, o := range change.withdrawn {
		if next.StepOf(o) != step {
			change.rewritesPast = true
		}
	}
	return change
}

// splitAt divides disturbances into those before a step, and the rest.
func (m *membrane) splitAt(step int, disturbances []scene.Object) (earlier, rest []scene.Object) {
	for _, o := range disturbances {
		if m.model.StepOf(o) < step {
			earlier = append(earlier, o)
		} else {
			rest = append(rest, o)
		}
	}
	return earlier, rest
}

// disturbNow applies the disturbances that are due.
func (m *membrane) disturbNow(ctx context.Context) error {
	due, later := m.splitAt(m.Step()+1, m.schedule.future)
	if len(due) == 0 {
		return nil
	}
	if err := m.disturb(ctx, due, 1); err != nil {
		return err
	}
	m.schedule = schedule{past: slices.Concat(m.schedule.past, due), future: later}
	m.probes.remeasure(m.wave.Now(), m.Step())
	return nil
}

// undoNow takes back the disturbances of the present step.
func (m *membrane) undoNow(ctx context.Context) error {
	earlier, undone := m.splitAt(m.Step(), m.schedule.past)
	if err := m.disturb(ctx, undone, -1); err != nil {
		return err
	}
	m.schedule = schedule{past: earlier, future: slices.Concat(m.schedule.future, undone)}
	return nil
}

// disturb adds some disturbances to the wave (+1), or takes them from it (−1).
func (m *membrane) disturb(ctx context.Context, objects []scene.Object, sign float64) error {
	objects, err := m.disturbInitially(objects, sign)
	if len(objects) == 0 {
		return err
	}
	d := m.model.Disturbance(objects, sign)
	shapes, err := modes.Displacement(ctx, m.model.Scene, objects, sign)
	if err != nil {
		return err
	}
	m.dropScratch()
	if err := m.reserveArrays(passingArrays(m.model.Scene, objects)); err != nil {
		return err
	}
	settling := m.materials.AtFixedWalls(d.Region) // which is empty for eigenmodes alone: they fit already
	var u, v backend.Array
	if shapes != nil || d.Displacement != nil {
		u = m.newArray()
		defer u.Free()
		if shapes != nil {
			u.Write(shapes)
			d.Region = m.model.Layout.Bounds()
		}
		u.Paint(u, d.Displacement)
		settling.Apply(u)
	}
	if d.Velocity != nil {
		v = m.newArray()
		defer v.Free()
		v.Paint(nil, d.Velocity)
		settling.Apply(v)
	}
	m.wave.Disturb(u, v, d.Region)
	return nil
}
