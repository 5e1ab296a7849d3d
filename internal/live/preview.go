package live

import (
	"context"
	"time"

	"fieldlab/internal/clock"
	"fieldlab/internal/physics/solver"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const (
	// dragBudget is the longest that a frame may take during a drag, before a coarser grid stands in.
	dragBudget = 45 * time.Millisecond
	minPreview = 64 // cells
)

// preview is the coarser grid that stands in during a drag.
type preview struct {
	slot
	budget   time.Duration
	domain   scene.Domain // that it stands in for
	halvings int          // of the number of cells; 0 while the scene's own grid keeps up
}

func (p *preview) followDomain(d scene.Domain) {
	if d == p.domain {
		return
	}
	p.close()
	p.domain = d
	p.halvings = 0
}

// learn halves the grid until a frame, which took so long on it, should be within the budget.
func (p *preview) learn(g field.Grid, took time.Duration) {
	cells := min(g.X.Cells(), g.Y.Cells())
	for took > p.budget && cells >= 2*minPreview {
		p.halvings++
		cells /= 2
		took /= 4
	}
}

// drag makes a frame in a hurry, on as fine a grid as keeps up.
func (s *session) drag(ctx context.Context, r Request, out *outcome) error {
	place := &s.main
	out.Preview = s.preview.halvings > 0
	if out.Preview {
		place = &s.preview.slot
		r.Scene.Domain.Cells >>= s.preview.halvings
	}
	prepared := place.run != nil && place.run.Scene().Domain == r.Scene.Domain
	began := clock.Now()
	if err := place.follow(ctx, s.start, r.Scene, r.Engine, false); err != nil {
		return err
	}
	place.run.SetHints(solver.Hints{Draft: true, Repeated: true})
	var err error
	out.Frame, err = place.run.CaptureStill(ctx, nil, r.Viewport, r.Measure, 0)
	if prepared { // setting a grid up happens once, and says nothing of the frames to come
		s.preview.learn(r.Scene.Domain.Grid(), clock.Since(began))
	}
	return err
}
