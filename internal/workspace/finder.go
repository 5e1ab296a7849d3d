package workspace

import (
	"context"

	"fieldlab/sim/scene"
)

// finder works something out from a scene, in the background. A new search replaces any that is under way.
type finder[T any] struct {
	tasks   *Tasks
	changes *Changes

	of        *scene.Scene // that the newest search is for
	cancel    context.CancelFunc
	searching bool
	found     T // by the last search that ended
	err       error
}

func (f *finder[T]) isOf(s scene.Scene) bool { return f.of != nil && f.of.Equal(s) }

func (f *finder[T]) start(s scene.Scene, find func(context.Context) (T, error)) {
	f.abandon()
	ctx, cancel := context.WithCancel(f.tasks.Context())
	f.of = &s
	f.cancel = cancel
	f.searching = true
	f.err = nil
	f.tasks.Background(func() func() {
		found, err := find(ctx)
		return func() {
			if ctx.Err() != nil {
				return
			}
			cancel()
			f.searching = false
			f.found = found
			f.err = err
			f.changes.Notify()
		}
	})
}

// abandon ends a search that is under way.
func (f *finder[T]) abandon() {
	if f.searching {
		f.cancel()
		f.searching = false
		f.of = nil
	}
}

func (f *finder[T]) forget() {
	f.abandon()
	*f = finder[T]{tasks: f.tasks, changes: f.changes}
}
