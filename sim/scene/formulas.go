package scene

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"fieldlab/internal/formula"
	"fieldlab/internal/units"
)

// Formulas holds the texts that give some numbers of an object or of the settings, by their key and their index.
// The numbers themselves are always up to date, so whoever computes need not know of formulas.
// A formula holds only while its number is what it gave: a program that changes the number overrides it.
type Formulas map[string]map[int]evaluated

// evaluated is a formula with what it last gave.
type evaluated struct {
	text    string
	value   float64
	varying string // the text with its parameters put in, if it is one of x and y
}

// ofPosition returns the property of a value that is always a formula of x and y.
func ofPosition(key, label, unit string, text *string) Property {
	return Property{Key: key, Label: label, Unit: unit, Value: text, Varying: text}
}

// TakesFormulas reports whether a formula can give the value.
func (p Property) TakesFormulas() bool {
	switch p.Value.(type) {
	case nil, *bool, *string:
		return p.Varying != nil
	default:
		return true
	}
}

func (p Property) varies() bool { return p.Varying != nil && *p.Varying != "" }

func (p Property) checkVarying() error {
	f, err := formula.Parse(*p.Varying)
	if err == nil {
		_, err = f.Field()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", p.Key, err)
	}
	return nil
}

// Values returns the numbers that make up the value, a whole number included.
func (p Property) Values() []float64 {
	if whole, ok := p.Value.(*int); ok {
		return []float64{float64(*whole)}
	}
	var values []float64
	for _, v := range p.Numbers() {
		values = append(values, *v)
	}
	return values
}

// Mark gives some properties the formulas that hold for them, and returns them.
func (f Formulas) Mark(properties []Property) []Property {
	for k, p := range properties {
		holding := f.holdingFor(p)
		if holding == nil {
			continue
		}
		properties[k].Formulas = map[int]string{}
		for index, e := range holding {
			properties[k].Formulas[index] = e.text
		}
	}
	return properties
}

// holdingFor returns the formulas of a property that have not been overridden, or nil if there is none.
func (f Formulas) holdingFor(p Property) map[int]evaluated {
	if f[p.Key] == nil {
		return nil
	}
	values := p.Values()
	holding := maps.Clone(f[p.Key])
	maps.DeleteFunc(holding, func(index int, e evaluated) bool {
		if p.varies() {
			return e.varying != *p.Varying
		}
		return e.varying != "" || index >= len(values) || values[index] != e.value
	})
	if len(holding) == 0 {
		return nil
	}
	return holding
}

func (f Formulas) holding(properties []Property) Formulas {
	var holding Formulas
	for _, p := range properties {
		holding.put(p.Key, f.holdingFor(p))
	}
	return holding
}

// put replaces the formulas of a key, and leaves alone the map that others may share.
func (f *Formulas) put(key string, byIndex map[int]evaluated) {
	next := Formulas{key: byIndex}
	for other, formulas := range *f {
		if other != key {
			next[other] = formulas
		}
	}
	if len(byIndex) == 0 {
		delete(next, key)
	}
	if len(next) == 0 {
		next = nil
	}
	*f = next
}

// Set gives some of a property's numbers, by their index, the values of texts. Each is a quantity, such as "5 cm", or
// a formula of some named values, which is kept. After an error the property may be half set.
func (f *Formulas) Set(p Property, texts map[int]string, values map[string]float64) error {
	if len(texts) == 0 {
		return nil
	}
	byIndex := map[int]evaluated{}
	maps.Copy(byIndex, (*f)[p.Key])
	numbers := p.Numbers()
	for _, index := range slices.Sorted(maps.Keys(texts)) {
		e, err := p.evaluate(texts[index], values)
		if err != nil {
			return err
		}
		p.store(e, numbers, index)
		byIndex[index] = e
		if e.text == "" {
			delete(byIndex, index)
		}
	}
	f.put(p.Key, byIndex)
	return nil
}

func (p Property) store(e evaluated, numbers []*float64, index int) {
	if p.Varying != nil {
		*p.Varying = e.varying
	}
	switch target := p.Value.(type) {
	case *int:
		*target = int(e.value)
	case *string:
	default:
		*numbers[index] = e.value
	}
}

// evaluate reads a text as one of the property's numbers. A quantity leaves no text behind.
func (p Property) evaluate(text string, values map[string]float64) (evaluated, error) {
	_, isText := p.Value.(*string)
	if isText && strings.TrimSpace(text) == "" && !p.Required {
		return evaluated{}, nil
	}
	v, f, err := readNumber(text, p.Unit)
	if err != nil {
		return evaluated{}, err
	}
	e := evaluated{value: v}
	if f != nil {
		e.text = strings.TrimSpace(text)
		if p.Varying != nil && f.Varies() {
			return e.bound(f, values)
		}
		e.value, err = f.Value(values)
		if err != nil {
			return evaluated{}, err
		}
	}
	if isText {
		e.varying = number(e.value)
	}
	if _, isWhole := p.Value.(*int); isWhole || p.Key == "repeat.count" {
		return e.rounded(text)
	}
	return e, nil
}

// bound completes a formula of x and y. The plain number is then unused, and 1 suits every rule.
func (e evaluated) bound(f *formula.Formula, values map[string]float64) (evaluated, error) {
	text, err := f.Bind(values)
	if text == e.text { // it has no parameters, so the object holds all of it
		e.text = ""
	}
	return evaluated{text: e.text, value: 1, varying: text}, err
}

func (e evaluated) rounded(text string) (evaluated, error) {
	const slack = 1e-9
	whole := math.Round(e.value)
	if math.Abs(e.value-whole) > slack*math.Abs(whole) || math.Abs(whole) >= 1<<53 {
		return evaluated{}, fmt.Errorf("%q is %g, and must be a whole number", excerpt(text, 0), e.value)
	}
	e.value = whole
	return e, nil
}

// likeQuantity matches a number with, at most, a word after it.
var likeQuantity = regexp.MustCompile(`^\s*[-+−]?[\d.,]+(?:[eE][-+]?\d+)?\s*(?:[\pL°][\pL°/²³]*)?\s*$`)

// likeProduct matches a text that ends in a number with a name joined to it, as "2x" does.
var likeProduct = regexp.MustCompile(`\d\pL+\s*$`)

// readNumber reads a quantity or, if the whole text is not one, a formula.
func readNumber(text, unit string) (float64, *formula.Formula, error) {
	v, errQuantity := units.Parse(text, unit)
	if errQuantity == nil {
		return v, nil, nil
	}
	f, err := formula.Parse(text)
	switch {
	case err == nil || !likeQuantity.MatchString(text) || len(text) >= 100:
		return 0, f, err
	case likeProduct.MatchString(text):
		return 0, nil, fmt.Errorf("%w; a product needs a *", errQuantity)
	}
	return 0, nil, errQuantity
}

// reevaluated evaluates again the formulas that some properties are marked with.
func reevaluated(marked []Property, values map[string]float64) (Formulas, error) {
	var f Formulas
	for _, p := range marked {
		if err := f.Set(p, p.Formulas, values); err != nil {
			return nil, fmt.Errorf("%s: %w", p.Key, err)
		}
	}
	return f, nil
}

// WithCells returns the scene with so many cells along x, whatever formula gave their number before.
func (s Scene) WithCells(cells int) Scene {
	s.Domain.Cells = cells
	s.Formulas.put("cells", nil)
	return s
}
