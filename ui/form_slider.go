package ui

import (
	"cmp"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/editor"
	"fieldlab/internal/render"
	"fieldlab/internal/units"
	"fieldlab/sim/scene"
)

// sliderScale turns a slider's places, from −1 to 1, into values up to a round one.
// It covers two decades if they must be positive, and otherwise reaches zero.
type sliderScale struct {
	rule scene.Rule
	most float64
}

// sliderKey says whose scale one is.
type sliderKey struct {
	owner any
	label string
}

// scaleAround returns a scale for a property as it is now. One that is 0 takes a size that is usual for its unit.
func scaleAround(p scene.Property, domain scene.Domain) sliderScale {
	size := editor.SizeOf(p.Unit, *p.Value.(*float64), domain)
	switch {
	case p.Unit == "°":
		return sliderScale{p.Rule, 180 * math.Ceil(size/180)}
	case p.Rule == scene.Positive:
		return sliderScale{p.Rule, editor.RoundedUp(4 * size)}
	}
	return sliderScale{p.Rule, editor.RoundedUp(2 * size)}
}

func (s sliderScale) value(place float64) float64 {
	switch s.rule {
	case scene.Positive:
		return s.most * math.Pow(10, place-1)
	case scene.NotNegative:
		return s.most * (place + 1) / 2
	}
	return s.most * place
}

func (s sliderScale) place(value float64) float64 {
	switch s.rule {
	case scene.Positive:
		return math.Log10(cmp.Or(value, s.most/10)/s.most) + 1
	case scene.NotNegative:
		return 2*value/s.most - 1
	}
	return value / s.most
}

// endTexts returns what is written below the ends of a slider.
func endTexts(from, to float64, unit string) [2]string {
	least := render.Typeset(units.Format(from, unit, 3))
	most := render.Typeset(units.Format(to, unit, 3))
	if _, prefixed, ok := strings.Cut(most, " "); ok { // which need be said only once
		least = strings.TrimSuffix(least, " "+prefixed)
	}
	return [2]string{least, most}
}

// scale returns that of a property's slider. It stays the same for as long as the value is on it.
func (f *form) scale(p scene.Property) sliderScale {
	key := sliderKey{f.owner, p.Label}
	scale, known := f.scales[key]
	if !known || math.Abs(scale.place(*p.Value.(*float64))) > 1.001 {
		scale = scaleAround(p, f.sliding.Scene().Domain)
		f.scales[key] = scale
	}
	return scale
}

// isAtomic reports whether a property is the charge or the mass of an ion or an electron, which nobody slides,
// and whose digits need the room.
func isAtomic(p scene.Property) bool {
	size := math.Abs(*p.Numbers()[0])
	return p.Unit == "kg" && size < 1e-20 || p.Unit == "C" && size > 0 && size < 1e-17
}

// slider returns one for a single number, or nil if the property or the form has none.
func (r *row) slider(p scene.Property) fyne.CanvasObject {
	draft := r.form.sliding
	_, single := p.Value.(*float64)
	if draft == nil || !single || p.Key == "time" || isAtomic(p) {
		return nil
	}
	var scale sliderScale
	s := extended(&slider{Slider: widget.Slider{Min: -1, Max: 1, Step: 0.01}})
	s.OnChanged = func(place float64) {
		if !r.current() {
			return
		}
		draft.Editor.Begin()
		set(r, editor.Rounded(scale.value(math.Round(place*100)/100), 3))
	}
	s.OnChangeEnded = func(float64) { draft.Edit(draft.Editor.End) }
	r.onShow(func(p scene.Property) {
		before := scale
		scale = r.form.scale(p)
		place := min(max(scale.place(*p.Value.(*float64)), -1), 1)
		if scale != before || math.Abs(place-s.Value) > s.Step {
			s.Value = place
			s.ends = endTexts(scale.value(-1), scale.value(1), p.Unit)
			s.Refresh()
		}
	})
	return s
}
