package model

import (
	"fmt"
	"math"

	"fieldlab/internal/units"
	"fieldlab/sim/scene"
)

// Warnings collects reasons why a result may mislead, each with its remedy.
type Warnings struct {
	texts  []string
	counts map[string]int
}

// maxAlike keeps a scene of a thousand narrow charges from giving a thousand warnings.
const maxAlike = 5

// Add records a warning.
func (w *Warnings) Add(format string, values ...any) {
	if w.counts == nil {
		w.counts = map[string]int{}
	}
	if w.counts[format]++; w.counts[format] <= maxAlike {
		w.texts = append(w.texts, fmt.Sprintf(format, values...))
	} else if w.counts[format] == maxAlike+1 {
		w.texts[len(w.texts)-1] += " (and so on, for more objects)"
	}
}

// Texts returns the warnings in the order in which they were added.
func (w *Warnings) Texts() []string { return w.texts }

// name is an object's name, which is looked up only if a warning prints it.
type name struct {
	scene  *scene.Scene
	object scene.Object
}

func (n name) String() string { return n.scene.Name(n.object) }

func length(metres float64) string { return units.Format(metres, "m", 3) }

func (w *Warnings) checkDomain(s *scene.Scene) {
	g := s.Domain.Grid()
	if top := g.Y.End(); math.Abs(top-s.Domain.Max.Y) > 1e-6*g.Y.Step {
		w.Add("the top of the domain moved from y = %g m to %.9g m, to hold a whole number of square cells", s.Domain.Max.Y, top)
	}
	for _, p := range scene.All[*scene.Probe](*s) {
		if _, ok := g.Stencil(p.At); !ok {
			w.Add("%s is outside the domain, and reads nothing: move it inside", name{s, p})
		}
	}
}

func (w *Warnings) checkWidth(n name, sigma float64) {
	if h := n.scene.Domain.Spacing(); sigma < h {
		w.Add("%s is narrower than the grid (σ = %s, cells of %s), so the field near it is not resolved: widen it or use more cells",
			n, length(sigma), length(h))
	}
}
