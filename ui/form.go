package ui

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const labelWidth = 122

// form edits a list of properties. It is rebuilt when the list changes, and otherwise only refreshed.
type form struct {
	box *fyne.Container
	lab *lab
	// read returns the properties as they are, and a name for what they belong to.
	read func() (owner string, properties []scene.Property)
	// write applies an edit to a copy of them, and keeps the result if it is valid.
	write   func(edit func([]scene.Property)) error
	sliders bool
	blank   string // what an empty field stands for, where one may be left empty

	layout  string
	entries map[string][]*entry // by label
	rows    []func([]scene.Property)
}

func (f *form) refresh() {
	layout, properties := f.read()
	for _, p := range properties {
		layout += fmt.Sprint("|", p.Label, p.Idle, p.Choices)
	}
	if layout != f.layout {
		f.layout, f.rows, f.entries, f.box.Objects = layout, nil, map[string][]*entry{}, nil
		for k, p := range properties {
			if !p.Idle {
				f.addRow(k, p)
			}
		}
		f.box.Refresh()
	}
	for _, refresh := range f.rows {
		refresh(properties)
	}
}

func (f *form) addRow(k int, p scene.Property) {
	layout, problem := f.layout, paragraph("", widget.DangerImportance)
	problem.Hide()
	report := func(err error) error {
		if err != nil {
			problem.SetText(sentence(err))
		}
		setVisible(problem, err != nil, f.box)
		return err
	}
	// A widget can call back after its form has moved on, as when it loses the focus to a click on another object.
	write := func(edit func(scene.Property)) error {
		if f.refresh(); layout != f.layout {
			return nil
		}
		return report(f.write(func(all []scene.Property) { edit(all[k]) }))
	}
	var control, below fyne.CanvasObject
	switch value := p.Value.(type) {
	case *bool:
		check := extended(&checkBox{widget.Check{Text: p.Label}})
		check.OnChanged = func(on bool) { _ = write(func(p scene.Property) { *p.Value.(*bool) = on }) }
		f.rows = append(f.rows, func(all []scene.Property) {
			if on := *all[k].Value.(*bool); on != check.Checked {
				check.Checked = on
				check.Refresh()
			}
		})
		f.box.Objects = append(f.box.Objects, check, problem)
		return
	case *[]field.Point:
		control = widget.NewLabel(fmt.Sprint(len(*value), " (pick with < and >)"))
	case *string:
		control = f.words(k, p, write, report)
	default:
		control = f.numbers(k, p, write, report)
		if v, ok := value.(*float64); ok && f.sliders && p.Key != "time" {
			below = f.slider(k, p, *v, write)
		}
	}
	label := &widget.Label{Text: p.Label, Truncation: fyne.TextTruncateEllipsis}
	f.box.Objects = append(f.box.Objects, container.NewBorder(nil, below, atLeast(labelWidth, 0, label), nil, control), problem)
}

type writer = func(edit func(scene.Property)) error

func (f *form) addEntry(k int, label string, text func(scene.Property) string, commit func(string) error, report func(error) error) *entry {
	e := newEntry(func(typed string) error { return report(commit(typed)) }, func() { _ = report(nil) }, f.leave)
	f.rows, f.entries[label] = append(f.rows, func(all []scene.Property) { e.show(text(all[k])) }), append(f.entries[label], e)
	return e
}

// leave takes the focus out of the form: to the field or, in a dialog, to nothing.
func (f *form) leave() {
	f.lab.window.Canvas().Unfocus()
	f.lab.focusField()
}

func (f *form) words(k int, p scene.Property, write writer, report func(error) error) fyne.CanvasObject {
	text := func(p scene.Property) string { return *p.Value.(*string) }
	commit := func(typed string) error { return write(func(p scene.Property) { *p.Value.(*string) = typed }) }
	if p.Choices == nil {
		return f.addEntry(k, p.Label, text, commit, report)
	}
	menu := newChoice(" ", func(chosen string) { _ = commit(chosen) })
	f.rows = append(f.rows, func(all []scene.Property) { setChoice(menu, text(all[k]), p.Choices) })
	return menu
}

func (f *form) numbers(k int, p scene.Property, write writer, report func(error) error) fyne.CanvasObject {
	if _, whole := p.Value.(*int); whole {
		return f.addEntry(k, p.Label, func(p scene.Property) string { return strconv.Itoa(*p.Value.(*int)) }, func(typed string) error {
			v, err := units.Parse(typed, "")
			if err != nil || v != math.Trunc(v) || math.Abs(v) > 1e15 {
				return errors.New("type a whole number")
			}
			return write(func(p scene.Property) { *p.Value.(*int) = int(v) })
		}, report)
	}
	// The numbers of a pair are taken together, so that a range can be typed one end after the other.
	commit := func(string) error {
		values := map[int]float64{}
		for n, e := range f.entries[p.Label] {
			var err error
			if e.Text != e.shown && (e.Text != "" || !p.Inherits) {
				values[n], err = units.Parse(e.Text, p.Unit)
			} else if e.Text != e.shown {
				values[n] = 0
			}
			if err != nil {
				return err
			}
		}
		entries := f.entries[p.Label]
		err := write(func(p scene.Property) {
			for n, v := range values {
				*p.Numbers()[n] = v
			}
		})
		for n := 0; err == nil && n < len(entries); n++ {
			entries[n].shown = entries[n].Text
		}
		return err
	}
	var cells []fyne.CanvasObject
	for n := range p.Numbers() {
		e := f.addEntry(k, p.Label, func(p scene.Property) string {
			if p.Inherits && !slices.ContainsFunc(p.Numbers(), func(v *float64) bool { return *v != 0 }) {
				return ""
			}
			return units.Format(*p.Numbers()[n], p.Unit, 6)
		}, commit, report)
		if cells = append(cells, e); p.Inherits {
			e.PlaceHolder = f.blank
		}
	}
	return container.NewGridWithColumns(len(cells), cells...)
}

// slider runs from −1 to 1 round the value that it is made with: over two decades if that must be positive, and otherwise through zero.
func (f *form) slider(k int, p scene.Property, start float64, write writer) *slider {
	var toValue, toPlace func(float64) float64
	centre := func(v float64) {
		size := math.Abs(cmp.Or(v, map[string]float64{"C/m": 1e-9, "/s": 2, "°/m": 1000, "m": f.lab.scene().Domain.Size().X / 50}[p.Unit], 1))
		if p.Unit == "°" {
			size = max(size/2, 90)
		}
		switch p.Rule {
		case scene.Positive:
			toValue, toPlace = func(t float64) float64 { return size * math.Pow(10, t) }, func(v float64) float64 { return math.Log10(cmp.Or(v, size) / size) }
		case scene.NotNegative:
			toValue, toPlace = func(t float64) float64 { return 2 * size * (t + 1) }, func(v float64) float64 { return v/size/2 - 1 }
		default:
			toValue, toPlace = func(t float64) float64 { return 2 * size * t }, func(v float64) float64 { return v / size / 2 }
		}
	}
	centre(start)
	s := extended(&slider{widget.Slider{Min: -1, Max: 1, Step: 0.01}})
	s.OnChanged = func(t float64) {
		f.lab.editor.Begin()
		v, _ := strconv.ParseFloat(strconv.FormatFloat(toValue(math.Round(t*100)/100), 'e', 2, 64), 64) // three digits
		_ = write(func(p scene.Property) { *p.Value.(*float64) = v })
	}
	s.OnChangeEnded = func(float64) { f.lab.set(f.lab.editor.End) }
	f.rows = append(f.rows, func(all []scene.Property) {
		v := *all[k].Value.(*float64)
		if math.Abs(toPlace(v)) > 1.01 {
			centre(v)
		}
		if t := min(max(toPlace(v), -1), 1); math.Abs(t-s.Value) > s.Step {
			s.Value = t
			s.Refresh()
		}
	})
	return s
}

// sentence returns an error with a capital letter.
func sentence(err error) string {
	text := []rune(strings.Join(strings.Fields(err.Error()), " ") + " ")
	return strings.ToUpper(string(text[0])) + string(text[1:len(text)-1])
}
