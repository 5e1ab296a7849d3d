package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"fieldlab/internal/physics"
	"fieldlab/internal/spelling"
)

// vocabulary holds a property for every key of every table, by the last part of that key.
var vocabulary = sync.OnceValue(func() map[string]Property {
	all := []Property{{Key: "boundary", Value: new(string)}}
	for _, name := range physics.Names() {
		s := New(name)
		for _, section := range s.sections() {
			all = append(all, section.properties...)
		}
	}
	for _, kind := range physics.AllKinds() {
		e := NewEntry(blanks[kind.Name]())
		if kind.Name == "particle" { // which goes first, so that q has the unit of a charge's
			all = append(e.Properties(), all...)
			continue
		}
		all = append(all, e.Properties()...)
	}
	floating := Conductor{Floating: true}
	all = append(all, floating.Properties()...)
	byWavelength := Source{ByWavelength: true}
	all = append(all, byWavelength.pitch())
	for _, blank := range shapes {
		region := Region{Shape: blank()}
		all = append(all, region.with()...)
	}
	byKey := map[string]Property{}
	for _, p := range all {
		byKey[lastPart(p.Key)] = p
	}
	return byKey
})

func lastPart(key string) string { return key[strings.LastIndexByte(key, '.')+1:] }

// propertyNamed says what a typed key stands for, whatever its table. The property of an unknown key has no value.
func propertyNamed(key string) Property { return vocabulary()[lastPart(spelling.Standard(key))] }

// synonyms holds the keys that are meant by other words which people try.
var synonyms = map[string]string{
	"center":       "at",
	"centre":       "at",
	"position":     "at",
	"pos":          "at",
	"x":            "at",
	"y":            "at",
	"start":        "from",
	"end":          "to",
	"charge":       "q",
	"charges":      "charge",
	"q":            "charge",
	"voltage":      "potential",
	"v":            "potential",
	"r":            "radius",
	"width":        "sigma",
	"radius":       "sigma",
	"thickness":    "width",
	"epsilon":      "relative_permittivity",
	"permittivity": "relative_permittivity",
	"field":        "applied_field",
	"type":         "kind",
	"colourmap":    "colours",
	"lambda":       "wavelength",
	"resolution":   "cells",
}

// unknownKeyHint says what was meant by a key that its table does not have.
func unknownKeyHint(key string, known []string, physicsName string) string {
	if slices.Contains(known, synonyms[key]) {
		return keyHint(key, known)
	}
	return cmp.Or(homeHint(key, physicsName), keyHint(key, known))
}

// keyHint returns " (did you mean …?)" for an unknown key, or nothing. A dotted key is matched within its own table.
func keyHint(key string, known []string) string {
	last := lastPart(key)
	table := strings.TrimSuffix(key, last)
	var siblings []string
	for _, other := range known {
		if rest, ok := strings.CutPrefix(other, table); ok {
			first, _, _ := strings.Cut(rest, ".")
			siblings = append(siblings, first)
		}
	}
	if len(siblings) == 0 && table != "" {
		first, _, _ := strings.Cut(key, ".")
		return keyHint(first, known)
	}
	if slices.Contains(siblings, synonyms[last]) {
		last = synonyms[last]
	}
	return spelling.Hint(last, siblings)
}

// homeHint returns " (it belongs …)" for a key or a heading that is in the wrong place, or nothing.
func homeHint(key, physicsName string) string {
	s := New(physicsName)
	for _, section := range s.sections() {
		isKey := func(p Property) bool { return p.Key == key || strings.HasPrefix(p.Key, key+".") }
		if !slices.ContainsFunc(section.properties, isKey) {
			continue
		}
		if section.name == "" {
			return " (it belongs at the top, above the first heading)"
		}
		return fmt.Sprintf(" (it belongs under [%s])", section.name)
	}
	has := func(p *physics.Physics) bool {
		return p.Name == key || p.Has(key) || slices.Contains(p.Settings, key) || slices.Contains(p.ViewKeys, key)
	}
	other := slices.IndexFunc(physics.All, has)
	if other < 0 || has(physics.Of(physicsName)) {
		return ""
	}
	return fmt.Sprintf(" (it needs physics = %q)", physics.All[other].Name)
}
