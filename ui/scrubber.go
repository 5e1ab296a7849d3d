package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/workspace"
)

const scrubberWidth = 170

// scrubber is the timeline. The run waits while its knob is held.
type scrubber struct {
	slider
	run  *workspace.Run
	done func()

	end        float64 // the time at its right end
	held       bool
	wasPlaying bool
}

func newScrubber(run *workspace.Run, done func()) *scrubber {
	s := &scrubber{slider: slider{Slider: widget.Slider{Max: 1, Step: 0.002}}, run: run, done: done}
	s.OnChanged = s.seek
	s.OnChangeEnded = func(float64) { s.release() }
	return extended(s)
}

func (s *scrubber) seek(place float64) {
	if !s.held {
		s.held = true
		s.wasPlaying = s.run.Playing
		s.run.SetPlaying(false)
	}
	s.run.Seek(place * s.end)
}

func (s *scrubber) release() {
	if s.held {
		s.held = false
		s.run.SetPlaying(s.wasPlaying)
	}
}

// DragEnd implements fyne.Draggable.
func (s *scrubber) DragEnd() {
	s.release()
	s.done()
}

// Tapped implements fyne.Tappable.
func (s *scrubber) Tapped(e *fyne.PointEvent) {
	s.slider.Tapped(e)
	s.DragEnd()
}

// TypedRune implements fyne.Focusable.
func (s *scrubber) TypedRune(r rune) { passRune(s, r) }

// TypedKey implements fyne.Focusable. The arrows move by a fiftieth.
func (s *scrubber) TypedKey(e *fyne.KeyEvent) {
	move := func(e *fyne.KeyEvent) {
		s.SetValue(s.Value + float64(arrows[e.Name].X)/50)
		s.release()
	}
	passKey(s, e, move, fyne.KeyLeft, fyne.KeyRight)
}

func (s *scrubber) refresh() {
	now, reached, end := s.run.Span()
	if s.held || end == 0 {
		return
	}
	if end == s.end && now/end == s.Value && reached/end == s.filled {
		return
	}
	s.end = end
	s.Value = now / end
	s.filled = reached / end
	s.ends = endTexts(0, end, "s")
	s.ends[0] = "0"
	s.Refresh()
}
