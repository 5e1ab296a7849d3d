package ui

import (
	"cmp"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/editor"
	"fieldlab/internal/render"
	"fieldlab/internal/units"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

const (
	sliderPitch = 34  // of the rows in the sidebar
	stagePitch  = 3.0 // of those in a lecture, in ems
	mostSliders = 50
)

// sliders shows one for each parameter that has a range.
type sliders struct {
	knobs *workspace.Knobs
	draft *workspace.Draft
	open  func(name string) // shows a parameter's settings; nil in a lecture
	done  func()

	box    *container.Scroll
	column *fyne.Container
	around fyne.CanvasObject // to lay out again when the rows change; may be nil
	rows   []*sliderRow
	em     float32 // in a lecture, and otherwise 0
}

// sliderRow is the slider of one parameter.
type sliderRow struct {
	parameter scene.Parameter // as it is shown
	name      *button
	slider    *slider
	value     *entry
	swing     *button

	title, reading *caption // stand in for name and value in a lecture
}

func newSliders(knobs *workspace.Knobs, draft *workspace.Draft, open func(string), done func()) *sliders {
	s := &sliders{knobs: knobs, draft: draft, open: open, done: done}
	s.column = container.New(arrangement{s.arrange, func() fyne.Size { return fyne.NewSize(0, s.height()) }})
	s.box = container.NewVScroll(s.column)
	return s
}

// below returns a page with the sliders under something, which keeps at least a third of the height.
func (s *sliders) below(above fyne.CanvasObject) fyne.CanvasObject {
	line := widget.NewSeparator()
	arrange := func(size fyne.Size) {
		height := min(s.height(), max(float32(int(2*size.Height/3/sliderPitch)), 1)*sliderPitch)
		top := size.Height - height - min(height, 4)
		line.Hidden = height == 0
		place(above, 0, 0, size.Width, top)
		place(line, gap, top, size.Width-2*gap, 1)
		place(s.box, 0, top+3, size.Width, height)
	}
	s.around = container.New(arrangement{arrange, fixedSize(0, 0)}, above, line, s.box)
	return s.around
}

func (s *sliders) pitch() float32 { return cmp.Or(float32(int(stagePitch*s.em)), sliderPitch) }

func (s *sliders) height() float32 { return float32(len(s.rows)) * s.pitch() }

// enlarge sets the size of the type in a lecture.
func (s *sliders) enlarge(em float32) {
	if s.em != em {
		s.em = em
		s.box.Refresh()
	}
	s.arrange(s.column.Size())
}

func (s *sliders) arrange(size fyne.Size) {
	nameWidth := float32(0)
	for _, r := range s.rows {
		nameWidth = max(nameWidth, min(r.name.MinSize().Width, size.Width/3))
	}
	for k, r := range s.rows {
		top := float32(k) * s.pitch()
		if s.em > 0 {
			r.arrangeOnStage(top, size.Width, s.em)
			continue
		}
		right := size.Width - 6 - controlSize
		place(r.name, 6, top+3, nameWidth, controlSize)
		place(r.slider, 6+nameWidth, top+1, right-valueWidth-nameWidth-10, sliderPitch-2)
		place(r.value, right-valueWidth-2, top+3, valueWidth, controlSize)
		place(r.swing, right, top+3, controlSize, controlSize)
	}
}

func (r *sliderRow) arrangeOnStage(top, width, em float32) {
	setSize(r.title, 0.85*em)
	setSize(r.reading, em)
	r.slider.magnified = em / textSize
	magnify(r.swing, 0.7*em/textSize)
	button := r.swing.MinSize().Height
	place(r.title, em/2, top, width-6.5*em, 1.2*em)
	place(r.reading, width-6*em, top, 5.7*em, 1.2*em)
	place(r.slider, em/2-10, top+1.1*em, width-button-em/2+6, 1.4*em)
	place(r.swing, width-button-2, top+1.8*em-button/2, button, button)
}

func (s *sliders) ranged() []scene.Parameter {
	all := slices.Clone(s.draft.Scene().Parameters)
	all = slices.DeleteFunc(all, func(p scene.Parameter) bool { return !p.HasRange() })
	return all[:min(len(all), mostSliders)]
}

// fits reports whether the rows are those of some parameters, whatever their values.
func (s *sliders) fits(parameters []scene.Parameter) bool {
	return slices.EqualFunc(s.rows, parameters, func(r *sliderRow, p scene.Parameter) bool {
		p.Value = r.parameter.Value
		return p == r.parameter
	})
}

// follow moves only the knobs, which is cheap enough for every step of a drag.
func (s *sliders) follow() {
	parameters := s.ranged()
	if !s.fits(parameters) {
		return
	}
	for k, r := range s.rows {
		r.moveKnob(parameters[k].Value)
	}
}

func (r *sliderRow) moveKnob(v float64) {
	p := r.parameter
	place := min(max((v-p.Min)/(p.Max-p.Min), 0), 1)
	if place != r.slider.Value {
		r.slider.Value = place
		r.slider.Refresh()
	}
}

func (s *sliders) refresh() {
	parameters := s.ranged()
	if !s.fits(parameters) {
		s.rebuild(parameters)
	}
	for k, r := range s.rows {
		p := parameters[k]
		r.parameter = p
		r.moveKnob(p.Value)
		r.value.show(units.Format(p.Value, p.Unit, 5))
		r.reading.set(render.Typeset(units.Format(p.Value, p.Unit, 3)))
		swings := s.knobs.Swings(p.Name)
		setLit(r.swing, swings)
		setIcon(r.swing, map[bool]icon{false: swingIcon, true: pauseIcon}[swings])
	}
}

func (s *sliders) rebuild(parameters []scene.Parameter) {
	s.rows = nil
	s.column.Objects = nil
	for _, p := range parameters {
		r := s.newRow(p)
		s.rows = append(s.rows, r)
		if s.open == nil {
			s.column.Objects = append(s.column.Objects, r.title, r.reading, r.slider, r.swing)
			continue
		}
		s.column.Objects = append(s.column.Objects, r.name, r.slider, r.value, r.swing)
	}
	s.box.Refresh()
	s.arrange(s.column.Size())
	if s.around != nil {
		s.around.Refresh()
	}
}

const swingIcon icon = `<path d="M3 12h18M7.5 7.5L3 12l4.5 4.5M16.5 7.5L21 12l-4.5 4.5"/>`

func (s *sliders) newRow(p scene.Parameter) *sliderRow {
	title := workspace.OneLine(cmp.Or(p.Label, p.Name))
	toggleSwing := with(thenDone(s.knobs.ToggleSwing, s.done), p.Name)
	r := &sliderRow{
		parameter: p,
		name:      newFlatButton(title, nil, "Change the name or the range of "+p.Name, func() { s.open(p.Name) }),
		slider:    s.newSlider(p),
		swing:     newFlatButton("", swingIcon, "Swing to and fro", toggleSwing),
		title:     newCaption(title, colourMuted),
		reading:   newCaption("", theme.ColorNameForeground),
	}
	r.name.Alignment = widget.ButtonAlignLeading
	r.reading.align = fyne.TextAlignTrailing
	r.value = newEntry(func() { s.commit(r) }, s.done)
	return r
}

func (s *sliders) newSlider(p scene.Parameter) *slider {
	const parts = 100
	track := extended(&slider{Slider: widget.Slider{Max: 1, Step: 1.0 / parts}})
	if p.Step > 0 {
		track.Step = min(max(p.Step/(p.Max-p.Min), track.Step), 1)
	}
	if s.open != nil {
		track.ends = endTexts(p.Min, p.Max, p.Unit)
	}
	track.OnChanged = func(place float64) {
		if math.Abs(place-1) < track.Step/2 {
			place = 1
		}
		s.knobs.Slide(p.Name, editor.Settable(p, p.Min+place*(p.Max-p.Min), parts))
	}
	track.OnChangeEnded = func(float64) {
		s.knobs.Release()
		if s.open == nil { // in a lecture the arrow keys turn the slides
			s.done()
		}
	}
	return track
}

// commit takes a value that has been typed, which may lie beyond the slider's ends.
func (s *sliders) commit(r *sliderRow) {
	if !slices.Contains(s.rows, r) {
		return
	}
	text := r.value.Text
	r.value.accept()
	s.draft.Try(func() error {
		v, err := r.parameter.ParseValue(text)
		if err != nil {
			return err
		}
		return s.knobs.Set(r.parameter.Name, v)
	})
}
