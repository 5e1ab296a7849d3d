package ui

import (
	"errors"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"fieldlab/internal/editor"
	"fieldlab/internal/render"
	"fieldlab/internal/units"
	"fieldlab/sim/scene"
)

// numbers returns a field for each number of a property, each of which may hold a formula.
func (r *row) numbers(p scene.Property) fyne.CanvasObject {
	var cells []fyne.CanvasObject
	for k := range max(len(p.Values()), 1) {
		text := func(p scene.Property) string { return numberText(p, k) }
		cells = append(cells, r.withParameterButton(r.addEntry(text, r.commitNumbers), p, k))
	}
	slider := r.slider(p)
	if slider == nil {
		return container.NewGridWithColumns(len(cells), cells...)
	}
	return r.besideSlider(cells[0], slider)
}

// besideSlider puts a slider before a field. A formula needs the room, and has its value after it instead.
func (r *row) besideSlider(field, slider fyne.CanvasObject) fyne.CanvasObject {
	result := newCaption("", colourMuted)
	arrange := func(size fyne.Size) {
		width := min(max(size.Width/3, valueWidth), 1.6*valueWidth) + markWidth
		if slider.Visible() {
			place(slider, 0, 0, size.Width-width-theme.Padding(), size.Height)
			place(field, size.Width-width, 0, width, size.Height)
			return
		}
		place(field, 0, 0, size.Width-valueWidth, size.Height)
		place(result, size.Width-valueWidth+2, 0, valueWidth-2, size.Height)
	}
	least := func() fyne.Size { return fyne.NewSize(2*valueWidth, field.MinSize().Height) }
	box := container.New(arrangement{arrange, least}, slider, field, result)
	r.onShow(func(p scene.Property) {
		result.set(resultText(p))
		setVisible(slider, formulaOf(p, 0) == "", box)
	})
	return box
}

func resultText(p scene.Property) string {
	switch {
	case p.Varying != nil && *p.Varying != "":
		return "varies"
	case formulaOf(p, 0) == "":
		return ""
	}
	return render.Typeset("= " + units.Format(p.Values()[0], p.Unit, 3))
}

// formulaOf returns the formula that gives one number of a property, or nothing.
func formulaOf(p scene.Property, k int) string {
	if p.Formulas[k] == "" && p.Varying != nil {
		return *p.Varying
	}
	return p.Formulas[k]
}

// numberText returns one number of a property or its formula, or nothing if the property is left to its default.
func numberText(p scene.Property, k int) string {
	values := p.Values()
	if formulaOf(p, k) != "" || len(values) == 0 {
		return formulaOf(p, k)
	}
	if whole, ok := p.Value.(*int); ok {
		return strconv.Itoa(*whole)
	}
	if p.Inherits && !slices.ContainsFunc(values, func(v float64) bool { return v != 0 }) {
		return ""
	}
	return units.Format(values[k], p.Unit, 6)
}

func parseNumber(text string, p scene.Property) (float64, error) {
	if p.Inherits && text == "" {
		return 0, nil
	}
	v, err := units.Parse(text, p.Unit)
	_, isWhole := p.Value.(*int)
	if isWhole && (err != nil || v != math.Trunc(v) || math.Abs(v) > 1e15) {
		return 0, errors.New("type a whole number")
	}
	return v, err
}

// definition matches "gap =" and "gap = 5 cm", which make a parameter.
var definition = regexp.MustCompile(`^\s*(\pL[\pL\d_]*)\s*=([^=].*|)$`)

// commitNumbers takes the numbers of a pair together, so that a range can be typed one end after the other.
// One that has not been typed keeps all its digits.
func (r *row) commitNumbers() {
	numbers := map[int]float64{}
	formulas := map[int]string{}
	for k, e := range r.entries {
		if !e.typed() {
			continue
		}
		parts := definition.FindStringSubmatch(e.Text)
		if parts != nil && r.makesParameters(r.shown) {
			r.makeParameter(k, parts[1], strings.TrimSpace(parts[2]))
			return
		}
		v, err := parseNumber(e.Text, r.shown)
		isText := len(r.shown.Values()) == 0
		switch {
		case err == nil && !isText:
			numbers[k] = v
		case r.shown.Formulas != nil:
			formulas[k] = e.Text
		default:
			r.problem.report(err)
			return
		}
	}
	r.write(func(p scene.Property) {
		for k, v := range numbers {
			setNumber(p, k, v)
		}
		maps.Copy(p.Formulas, formulas)
	})
}

// setNumber sets one number of a property, in place of any formula.
func setNumber(p scene.Property, k int, v float64) {
	delete(p.Formulas, k)
	if p.Varying != nil {
		*p.Varying = ""
	}
	if whole, ok := p.Value.(*int); ok {
		*whole = int(v)
		return
	}
	*p.Numbers()[k] = v
}

func (r *row) makesParameters(p scene.Property) bool {
	return r.form.parameters != nil && p.Formulas != nil && len(p.Values()) > 0
}

const (
	markWidth = 20

	parameterIcon icon = `<path d="M2 12h20"/><circle cx="15" cy="12" r="4" fill="INK"/>`
)

// withParameterButton puts the button that makes a number a parameter after its field, if the form has such.
// The keyboard does the same by "name =", so the button takes no turn of the focus.
func (r *row) withParameterButton(field *entry, p scene.Property, k int) fyne.CanvasObject {
	if !r.makesParameters(p) {
		return field
	}
	mark := extended(&smallButton{
		icon:   parameterIcon,
		tip:    `Make this a parameter, with a slider. Or type a name and "="`,
		tapped: func() { r.makeParameter(k, "", "") },
	})
	arrange := func(size fyne.Size) {
		if !mark.Visible() {
			field.Resize(size)
			return
		}
		place(field, 0, 0, size.Width-markWidth, size.Height)
		place(mark, size.Width-markWidth, 0, markWidth, size.Height)
	}
	box := container.New(arrangement{arrange, field.MinSize}, field, mark)
	r.onShow(func(p scene.Property) { setVisible(mark, formulaOf(p, k) == "", box) })
	return box
}

// makeParameter puts a new parameter in the place of a number. Its name and its value may be left empty.
func (r *row) makeParameter(k int, name, value string) {
	if !r.current() {
		return
	}
	maker := r.form.parameters
	p, err := editor.NewParameter(maker.draft.Scene(), r.shown, k, name, value)
	if err != nil {
		r.problem.report(err)
		return
	}
	r.conclude(maker.add(p, func() error {
		return r.form.subject.edit(func(all []scene.Property) { all[r.index].Formulas[k] = p.Name })
	}))
}

// submit takes whatever has been typed into the row.
func (r *row) submit() {
	for _, e := range r.entries {
		e.submit()
	}
}
