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

// readAll sets properties from the table, which must hold nothing else.
func (t table) readAll(properties []Property, physicsName string) error {
	var known []string
	for _, p := range properties {
		if p.Key != "" {
			known = append(known, p.Key)
		}
	}
	flat := t.flattened()
	if err := flat.onlyHas(known, physicsName); err != nil {
		return err
	}
	return flat.read(properties...)
}

// read sets and checks those of some properties that the table holds.
func (t table) read(properties ...Property) error {
	for _, p := range properties {
		if !t.has(p.Key) {
			if p.Required {
				return fmt.Errorf("%s is missing: add it", p.Key)
			}
			continue
		}
		if !p.set(t[p.Key]) {
			return fmt.Errorf("%s must be %s", p.Key, p.typeInWords())
		}
		p.Inherits = false // a file inherits by leaving the key out, and not by writing 0
		if err := p.Check(); err != nil {
			return err
		}
	}
	return nil
}
