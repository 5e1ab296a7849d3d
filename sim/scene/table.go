package scene

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fieldlab/internal/spelling"
)

// table is a TOML table with its keys in their standard spelling.
type table map[string]any

func newTable(value any) (table, error) {
	raw, ok := value.(map[string]any)
	if !ok && value != nil {
		return nil, errors.New("it must be a single table of keys and values")
	}
	t := table{}
	for typed, v := range raw {
		key := spelling.Standard(typed)
		if t.has(key) {
			return nil, fmt.Errorf("%s is given twice, in different spellings: keep one", key)
		}
		t[key] = v
	}
	return t, nil
}

func (t table) has(key string) bool { return t[key] != nil }

// onlyHas refuses the first key that is not known.
func (t table) onlyHas(known []string, physicsName string) error {
	for _, key := range slices.Sorted(maps.Keys(t)) {
		for _, dotted := range known {
			if inner, ok := strings.CutPrefix(dotted, key+"."); ok {
				return fmt.Errorf("%s must be a table of values, such as { %s = … }", key, inner)
			}
		}
		if !slices.Contains(known, key) {
			hint := unknownKeyHint(key, known, physicsName)
			return fmt.Errorf("unknown key %q%s: use one of %s", key, hint, strings.Join(known, ", "))
		}
	}
	return nil
}

// misspelling returns a sentence about the first key of the table that looks like a missing one, or nothing.
func (t table) misspelling(missing []string) string {
	for _, key := range slices.Sorted(maps.Keys(t)) {
		hint := keyHint(key, missing)
		if hint != "" && (propertyNamed(key).Value == nil || synonyms[key] != "") {
			return fmt.Sprintf(". There is no key %q%s", key, hint)
		}
	}
	return ""
}

// flattened returns the table with the values of its inner tables under dotted keys, as properties name them.
func (t table) flattened() table {
	flat := table{}
	for key, value := range t {
		inner, err := newTable(value)
		if err != nil || len(inner) == 0 {
			flat[key] = value
		}
		for name, v := range inner {
			flat[key+"."+name] = v
		}
	}
	return flat
}

// read sets and checks those of some properties that the table holds. Their formulas can have no names.
func (t table) read(properties ...Property) error {
	for _, p := range properties {
		if err := t.readOne(p, nil, new(Formulas)); err != nil {
			return err
		}
	}
	return nil
}

func (t table) readOne(p Property, values map[string]float64, formulas *Formulas) error {
	if !t.has(p.Key) {
		if p.Required {
			return fmt.Errorf("%s is missing: add it", p.Key)
		}
		return nil
	}
	value, texts := p.withoutTexts(t[p.Key])
	if !p.set(value) {
		return fmt.Errorf("%s must be %s", p.Key, p.typeInWords())
	}
	if err := formulas.Set(p, texts, values); err != nil {
		return fmt.Errorf("%s: %w", p.Key, err)
	}
	p.Inherits = false // a file inherits by leaving the key out, and not by writing 0
	return p.Check()
}
