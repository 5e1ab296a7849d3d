package workspace

import (
	"context"
	"fmt"

	"fieldlab/internal/devices"
	"fieldlab/internal/frame"
	"fieldlab/internal/physics"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

const (
	// ModeCount is how many of the lowest modes are found.
	ModeCount = 12
	// RoughCells is the grid of a first look at them, which takes a fraction of a second.
	RoughCells = 96
)

// Modes finds the lowest modes of the draft's drum in the background.
type Modes struct {
	Found  *FoundModes // nil while there are none for the present drum
	Wanted bool        // whether they have been asked for in this document

	changes *Changes
	tasks   *Tasks
	draft   *Draft
	run     *Run

	drum   *scene.Scene // whose modes are found or being found
	cancel context.CancelFunc
	chosen int // the number of one to ring as soon as the real ones are found, or 0
}

// FoundModes is the outcome of a search. It is never changed.
type FoundModes struct {
	Drum  scene.Scene
	Modes []frame.Mode
	Rough bool // whether they are from a coarser grid, while the real ones are being found
	Err   error
}

// Frequencies returns those of the modes. With no outcome there are none.
func (f *FoundModes) Frequencies() []float64 {
	if f == nil {
		return nil
	}
	var frequencies []float64
	for _, mode := range f.Modes {
		frequencies = append(frequencies, mode.Frequency)
	}
	return frequencies
}

// Searching reports whether a search has begun and has no outcome yet.
func (m *Modes) Searching() bool { return m.drum != nil && m.Found == nil }

// Follow forgets the modes if the drum has changed and, if they are needed, starts to find the new ones.
func (m *Modes) Follow(needed bool) {
	if !needed && m.drum == nil {
		return
	}
	drum := simulation.Drum(m.draft.Scene())
	if m.drum != nil && drum.Equal(*m.drum) {
		return
	}
	m.forget()
	if needed && !m.draft.Editor.Busy() {
		m.search(drum)
	}
}

func (m *Modes) forget() {
	if m.cancel != nil {
		m.cancel()
	}
	m.drum = nil
	m.Found = nil
	m.chosen = 0
}

func (m *Modes) search(drum scene.Scene) {
	ctx, cancel := context.WithCancel(m.tasks.Context())
	m.cancel = cancel
	m.drum = &drum
	m.Wanted = true
	rough := drum
	rough.Domain.Cells = RoughCells
	if drum.Domain.Cells < 2*RoughCells || rough.Validate() != nil {
		m.searchExactly(ctx, drum)
		return
	}
	m.tasks.Background(func() func() {
		modes, err := simulation.Modes(ctx, rough, ModeCount, devices.CPU)
		return func() {
			if ctx.Err() != nil {
				return
			}
			m.searchExactly(ctx, drum)
			if err == nil { // otherwise the real grid will say what is wrong
				m.Found = &FoundModes{Drum: drum, Modes: modes, Rough: true}
				m.changes.Notify()
			}
		}
	})
}

func (m *Modes) searchExactly(ctx context.Context, drum scene.Scene) {
	m.tasks.Background(func() func() {
		modes, err := simulation.RingingModes(ctx, drum, ModeCount)
		return func() {
			if ctx.Err() != nil {
				return
			}
			m.Found = &FoundModes{Drum: drum, Modes: modes, Err: err}
			if err == nil && m.chosen > 0 {
				m.Ring(m.chosen)
			}
			m.changes.Notify()
		}
	})
}

// Progress says what is still being waited for while the modes are rough, and is empty otherwise.
func (m *Modes) Progress() string {
	if m.Found == nil || !m.Found.Rough {
		return ""
	}
	cells := m.Found.Drum.Domain.Cells
	if m.chosen > 0 {
		return fmt.Sprintf("Mode %d will ring once it has been found on %d cells…", m.chosen, cells)
	}
	return fmt.Sprintf("These modes are a first look, on %d cells. Finding them on %d…", RoughCells, cells)
}

// Ring replaces all that has disturbed the drum by one of its modes, once the real ones have been found.
func (m *Modes) Ring(number int) {
	if m.Found != nil && m.Found.Rough {
		m.chosen = number
		m.changes.Notify()
		return
	}
	m.chosen = 0
	m.draft.Try(func() error {
		m.run.Reset()
		m.run.SetPlaying(true)
		return m.draft.Change(func(s *scene.Scene) {
			*s = undisturbed(*s).Add(&scene.Eigenmode{Number: number, Amplitude: 1})
		})
	})
}

func undisturbed(s scene.Scene) scene.Scene {
	var disturbances []int
	for k, o := range s.Objects {
		if physics.RoleOf(o.Kind()) == physics.Disturbance {
			disturbances = append(disturbances, k)
		}
	}
	return s.Remove(disturbances...)
}
