package ui

import (
	"cmp"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/editor"
	"fieldlab/sim/scene"
)

// sliderScale turns a slider's places, from −1 to 1, into values of about some size.
// It covers two decades if they must be positive, and otherwise reaches zero.
type sliderScale struct {
	rule scene.Rule
	size float64
}

// scaleAround returns a scale for a property as it is now. One that is 0 takes a size that is usual for its unit.
func scaleAround(p scene.Property, domain scene.Domain) sliderScale {
	usual := map[string]float64{"C/m": 1e-9, "/s": 2, "°/m": 1000, "m": domain.Size().X / 50}
	size := math.Abs(cmp.Or(*p.Value.(*float64), usual[p.Unit], 1))
	if p.Unit == "°" {
		size = max(size/2, 90)
	}
	return sliderScale{p.Rule, size}
}

func (s sliderScale) value(place float64) float64 {
	switch s.rule {
	case scene.Positive:
		return s.size * math.Pow(10, place)
	case scene.NotNegative:
		return 2 * s.size * (place + 1)
	}
	return 2 * s.size * place
}

func (s sliderScale) place(value float64) float64 {
	switch s.rule {
	case scene.Positive:
		return math.Log10(cmp.Or(value, s.size) / s.size)
	case scene.NotNegative:
		return value/s.size/2 - 1
	}
	return value / s.size / 2
}

// slider returns one for a single number, or nil if the property or the form has none.
func (r *row) slider(p scene.Property) fyne.CanvasObject {
	draft := r.form.sliding
	_, single := p.Value.(*float64)
	if draft == nil || !single || p.Key == "time" {
		return nil
	}
	scale := scaleAround(p, draft.Scene().Domain)
	s := extended(&slider{widget.Slider{Min: -1, Max: 1, Step: 0.01}})
	s.OnChanged = func(place float64) {
		if !r.current() {
			return
		}
		draft.Editor.Begin()
		set(r, editor.Rounded(scale.value(math.Round(place*100)/100), 3))
	}
	s.OnChangeEnded = func(float64) { draft.Edit(draft.Editor.End) }
	r.onShow(func(p scene.Property) {
		value := *p.Value.(*float64)
		if math.Abs(scale.place(value)) > 1+s.Step {
			scale = scaleAround(p, draft.Scene().Domain)
		}
		place := min(max(scale.place(value), -1), 1)
		if math.Abs(place-s.Value) > s.Step {
			s.Value = place
			s.Refresh()
		}
	})
	return s
}
