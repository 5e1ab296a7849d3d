package model

import (
	"fmt"
	"math"

	"fieldlab/internal/frame"
	"fieldlab/internal/geometry"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const (
	// minCellsPerWave is the resolution below which a wave is more than 1% too slow.
	minCellsPerWave = 10
	// longestLine, in cells, is where rounding begins to show in the place of a line source.
	longestLine = 1e9
)

func name(s *scene.Scene, o scene.Object) frame.Name { return frame.Name{Scene: s, Object: o} }

func length(metres float64) string { return units.Format(metres, "m", 3) }

func warnOfDomain(w *frame.Warnings, s *scene.Scene) {
	g := s.Domain.Grid()
	if math.Abs(g.Y.End()-s.Domain.Max.Y) > 1e-6*g.Y.Step {
		w.Add("the top of the domain moved from y = %g m to %.9g m, to hold a whole number of square cells",
			s.Domain.Max.Y, g.Y.End())
	}
	for _, p := range scene.All[*scene.Probe](*s) {
		if _, inside := g.Stencil(Home(*s, p.At)); !inside {
			w.Add("%s is outside the domain, and reads nothing: move it inside", name(s, p))
		}
	}
}

func warnOfWidth(w *frame.Warnings, n frame.Name, sigma float64) {
	h := n.Scene.Domain.Spacing()
	if sigma < h {
		w.Add("%s is narrower than the grid (σ = %s, cells of %s), so the field near it is not resolved: "+
			"widen it or use more cells", n, length(sigma), length(h))
	}
}

// Warnings returns what may make the membrane's result mislead.
func (m *Membrane) Warnings() []frame.Warning {
	var w frame.Warnings
	s := &m.Scene
	warnOfDomain(&w, s)
	if s.Courant > math.Sqrt2/2 {
		w.Add("the Courant number %g is above 1/√2, so the run is unstable and rounding errors will grow until "+
			"they overflow", s.Courant)
	}
	m.warnOfDamping(&w, "the membrane", s.Damping)
	for _, o := range s.Objects {
		switch o := o.(type) {
		case *scene.Pluck:
			warnOfWidth(&w, name(s, o), o.Sigma)
		case *scene.Strike:
			warnOfWidth(&w, name(s, o), o.Sigma)
		case *scene.Wall:
			m.warnOfDetail(&w, o)
		case *scene.Medium:
			if o.Damped {
				m.warnOfDamping(&w, name(s, o), o.Damping)
			}
		case *scene.Mode:
			size := m.Grid.Bounds().Size()
			m.warnOfWavelength(&w, o, 2/math.Hypot(float64(o.M)/size.X, float64(o.N)/size.Y))
		case *scene.Source:
			m.warnOfWavelength(&w, o, m.Slowest/o.Frequency)
			m.warnOfPlace(&w, o)
		}
	}
	return w
}

// warnOfDetail warns of a wall that is met only along the links, and has details that fit between them.
func (m *Membrane) warnOfDetail(w *frame.Warnings, o *scene.Wall) {
	if !walls[o.Side].stopsLinks() {
		return
	}
	h := m.Grid.X.Step
	cell := h * (1 - geometry.Slack)
	box := o.Figure().Bounds()
	if max(box.Size().X, box.Size().Y) < cell && geometry.Overlap(box, m.Grid.Bounds()) {
		w.Add("%s is smaller than a cell (%s), so the grid cannot tell its size: enlarge it or use more cells",
			name(&m.Scene, o), length(h))
	}
	slits, ok := o.Shape.(*scene.Slits)
	if ok && slits.Opening < cell {
		w.Add("the slits of %s are narrower than a cell (%s), so the grid may close them: widen them or use more cells",
			name(&m.Scene, o), length(h))
	}
}

// Warnings names the free walls that are so thin that they divide cells, whose smaller parts are then left out.
func (m *Materials) Warnings() []frame.Warning {
	const noticeable = 2 // cells, which is more than a sharp corner cuts off
	lost := map[scene.Object]float64{}
	for _, notes := range m.notes {
		for _, l := range notes.losses {
			lost[l.wall] += l.area
		}
	}
	if len(lost) == 0 {
		return nil
	}
	var w frame.Warnings
	s := &m.membrane.Scene
	for k, o := range MaterialsOf(*s) {
		if lost[m.Terrain.shapes[k].object] > noticeable {
			w.Add("%s is free and thinner than a cell (%s), so it acts as if it were up to a cell thick: "+
				"thicken it or use more cells", name(s, o), length(m.membrane.Grid.X.Step))
		}
	}
	return w
}

func (m *Membrane) warnOfWavelength(w *frame.Warnings, o scene.Object, wavelength float64) {
	cells := wavelength / m.Grid.X.Step
	if cells >= minCellsPerWave {
		return
	}
	remedy := "longer waves"
	needed := math.Ceil(float64(m.Scene.Domain.Cells) * minCellsPerWave / cells)
	if needed <= scene.MaxCells {
		remedy = fmt.Sprintf("%.0f cells or more, or longer waves", needed)
	}
	w.Add("the waves of %s have only %.2g cells per wavelength, so they are slowed and distorted: use %s",
		name(&m.Scene, o), cells, remedy)
}

func (m *Membrane) warnOfDamping(w *frame.Warnings, owner any, damping float64) {
	if damping*m.DT > 1 {
		w.Add("the damping of %v acts within less than a time step, which makes the wave flicker instead of fading: "+
			"lower it below %.3g/s, or use more cells", owner, 1/m.DT)
	}
}

func (m *Membrane) warnOfPlace(w *frame.Warnings, source *scene.Source) {
	if source.Line {
		if source.To.Sub(source.From).Norm() > longestLine*m.Grid.X.Step {
			w.Add("%s is so long that rounding moves or loses it: end it near the domain", name(&m.Scene, source))
		}
		return
	}
	_, inside := m.Grid.Stencil(source.At)
	if !inside && source.Velocity == (field.Point{}) {
		w.Add("%s, at %s, is outside the domain: move it inside",
			name(&m.Scene, source), units.Format(source.Frequency, "Hz", 3))
	}
}
