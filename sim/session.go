package sim

import (
	"context"
	"errors"
	"slices"
	"time"

	"fieldlab/internal/memory"
	"fieldlab/sim/scene"
)

const (
	// dragBudget is the longest that a frame may take during a drag, before a coarser grid stands in.
	dragBudget   = 45 * time.Millisecond
	minPreview   = 64 // cells
	maxHistory   = 2048
	cheapSamples = 1 << 19 // the energy of a membrane up to this size is always tracked
)

// session is the state of a runner's goroutine.
type session struct {
	sides   [2]slot
	preview slot
	coarser int // how many times the grid is halved for a preview
	domain  scene.Domain

	energy, differences []Sample
	frames              int
}

// slot is a simulation, and the side that was asked of it.
type slot struct {
	*Simulation
	wanted Side
}

func (s *slot) close() {
	if s.Simulation != nil {
		s.Close()
	}
	*s = slot{}
}

// follow brings the slot to a scene on a side. If only the side has changed, the wave goes on.
func (s *slot) follow(ctx context.Context, sc scene.Scene, side Side) error {
	if side.Device == "" {
		s.close()
		return nil
	}
	if s.Simulation != nil && s.wanted == side {
		return s.Apply(ctx, sc)
	}
	var old *membrane
	if s.Simulation != nil && s.Apply(ctx, sc) == nil {
		old, _ = s.solver.(*membrane)
	}
	next, err := Start(ctx, sc, side)
	if err != nil && side.onGPU() && ctx.Err() == nil {
		next, err = startOnCPU(ctx, sc, side, err)
	}
	if err == nil {
		if m, ok := next.solver.(*membrane); ok && old != nil {
			m.takeOver(old)
		}
		next.live = true
		s.close()
		*s = slot{next, side}
	}
	return err
}

// retreat moves a simulation from the GPU to the CPU if that has failed or is full. It reports whether there was one to move.
func (s *slot) retreat(ctx context.Context, sc scene.Scene, why error) bool {
	if s.Simulation == nil || !s.Side.onGPU() || s.device.Err() == nil && !errors.Is(why, memory.ErrFull) {
		return false
	}
	next, err := startOnCPU(ctx, sc, s.wanted, why)
	if err == nil {
		next.live = true
		s.Close()
		s.Simulation = next
	}
	return err == nil
}

func (s *session) close() {
	s.sides[0].close()
	s.sides[1].close()
	s.preview.close()
}

func (s *session) timeStep() float64 {
	if s.sides[0].Simulation == nil {
		return 0
	}
	return s.sides[0].TimeStep()
}

func (s *session) timeAfter(steps int) float64 {
	if s.sides[0].Simulation == nil {
		return 0
	}
	return float64(max(0, s.sides[0].step+steps)) * s.timeStep()
}

// serve meets a request. It also returns how long its steps took.
func (s *session) serve(ctx context.Context, r Request, steps int) (status Status, stepping time.Duration) {
	if r.Reload {
		s.close()
	}
	status, stepping = s.attempt(ctx, r, steps)
	if status.Err != nil && ctx.Err() == nil {
		s.preview.close()
		moved := s.sides[0].retreat(ctx, r.Scene, status.Err)
		if s.sides[1].retreat(ctx, r.Scene, status.Err) || moved {
			status, stepping = s.attempt(ctx, r, 0)
		}
	}
	for _, side := range s.sides {
		if side.Simulation != nil && side.WhyCPU != nil {
			status.WhyCPU = side.WhyCPU
		}
	}
	status.Energy, status.Differences = s.energy, s.differences
	return status, stepping
}

func (s *session) attempt(ctx context.Context, r Request, steps int) (status Status, stepping time.Duration) {
	if r.Scene.Domain != s.domain {
		s.preview.close()
		s.domain, s.coarser = r.Scene.Domain, 0
	}
	if r.Dragging && r.Scene.Physics == scene.Electrostatics && r.Other.Device == "" && r.Side.computes() {
		return s.drag(ctx, r), 0
	}
	if status.Err = s.followSides(ctx, r); status.Err != nil {
		return status, 0
	}
	a, b, began := s.sides[0].Simulation, s.sides[1].Simulation, time.Now()
	if status.Err = a.Advance(ctx, steps); b != nil && status.Err == nil {
		status.Err = b.Advance(ctx, steps)
	}
	if stepping = time.Since(began); status.Err != nil {
		return status, stepping
	}
	s.frames++
	measure := r.Measure
	if a.tank != nil { // the energy changes slowly, and costs as much as many steps
		measure = (r.Measure || a.tank.Grid.Len() <= cheapSamples) && (s.frames%4 == 0 || !r.Playing)
	}
	a.setDraft(false)
	if status.Frame, status.Err = a.Capture(ctx, b, r.Viewport, measure, 0); status.Err != nil {
		status.Frame = nil
		return status, stepping
	}
	s.remember(status.Frame)
	if r.Capacitance {
		status.Capacitance, status.Err = a.Capacitance(ctx)
	}
	return status, stepping
}

// followSides applies a request to both sides, and keeps them in lockstep.
func (s *session) followSides(ctx context.Context, r Request) error {
	a, b := &s.sides[0], &s.sides[1]
	// Two sides that are both stepped must have the same history, so a change to either starts both again.
	reset := r.Reset || r.Other.Device != "" && r.Other.computes() && (a.wanted != r.Side || b.wanted != r.Other)
	if err := errors.Join(a.follow(ctx, r.Scene, r.Side), b.follow(ctx, r.Scene, r.Other)); err != nil {
		return err
	}
	if b.Simulation != nil && a.step != b.step {
		if b.step = a.step; b.Side.computes() {
			reset = true
		}
	}
	for _, side := range s.sides {
		if reset && side.Simulation != nil && side.step != 0 {
			if err := side.Reset(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// drag makes a frame of electrostatics in a hurry, on as fine a grid as keeps up.
func (s *session) drag(ctx context.Context, r Request) (status Status) {
	side := &s.sides[0]
	if status.Preview = s.coarser > 0; status.Preview {
		side = &s.preview
		r.Scene.Domain.Cells >>= s.coarser
	}
	prepared := side.Simulation != nil && side.scene.Domain == r.Scene.Domain
	began := time.Now()
	if status.Err = side.follow(ctx, r.Scene, r.Side); status.Err != nil {
		return status
	}
	side.setDraft(true)
	if status.Frame, status.Err = side.Capture(ctx, nil, r.Viewport, r.Measure, 0); status.Err != nil {
		status.Frame = nil
	}
	grid := r.Scene.Domain.Grid()
	if took := time.Since(began); prepared && took > dragBudget {
		for cells := min(grid.X.Cells(), grid.Y.Cells()); took > dragBudget && cells >= 2*minPreview; cells, took = cells/2, took/4 {
			s.coarser++
		}
	}
	return status
}

func (s *Simulation) setDraft(draft bool) {
	if e, ok := s.solver.(*electrostatics); ok {
		e.draft = draft
	}
}

func (s *session) remember(f *Frame) {
	if f.Scene.Physics != scene.Membrane {
		s.energy, s.differences = nil, nil
		return
	}
	if f.Report != nil {
		s.energy = extend(s.energy, Sample{f.Time, f.Report.Energy})
	}
	if f.Comparison == nil {
		s.differences = nil
	} else {
		s.differences = extend(s.differences, Sample{f.Time, f.Comparison.Relative})
	}
}

// extend returns a history that ends with a sample. A long one is thinned out; the old one is not changed.
func extend(history []Sample, s Sample) []Sample {
	if end := slices.IndexFunc(history, func(old Sample) bool { return old.Time >= s.Time }); end >= 0 {
		history = slices.Clip(history[:end])
	}
	if len(history) >= maxHistory {
		var thinned []Sample
		for _, old := range history {
			if len(thinned) == 0 || old.Time-thinned[len(thinned)-1].Time >= 2*(s.Time-history[0].Time)/maxHistory {
				thinned = append(thinned, old)
			}
		}
		history = thinned
	}
	return append(history, s)
}
