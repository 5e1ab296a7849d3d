package scene

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ID is the identity of an object. It stays the same while the object is edited, and while others come and go.
// It is not saved.
type ID struct {
	original Object
	copy     int // which of those that a repeat makes, from 0
}

// Entry is an object with all that a scene keeps beside it.
type Entry struct {
	Object   Object
	Name     string
	Repeat   Repeat
	Formulas Formulas

	id ID // after an edit, that of the object that it replaced
}

// NewEntry returns the entry of an object that has no name, no copies and no formulas.
func NewEntry(o Object) Entry { return Entry{Object: o, Repeat: once, id: ID{original: o}} }

func (e Entry) isBare() bool {
	return e.Name == "" && e.Repeat == once && e.Formulas == nil && e.id == ID{original: e.Object}
}

// Clone returns an entry with the same identity, whose values may be changed.
func (e Entry) Clone() Entry {
	e.Object = Clone(e.Object)
	return e
}

// Properties returns the name, the object's values and its repeat, each with its formulas. They lead into the entry.
func (e *Entry) Properties() []Property {
	own := e.Object.Properties()
	isPlaced := slices.ContainsFunc(own, func(p Property) bool { return p.Role == Position })
	return e.Formulas.Mark(e.around(own, isPlaced))
}

// around returns an object's own properties between those of its entry.
func (e *Entry) around(own []Property, isPlaced bool) []Property {
	all := append([]Property{{Key: "name", Label: "Name", Value: &e.Name}}, own...)
	if isPlaced {
		all = append(all, e.Repeat.properties()...)
	}
	return all
}

func (e Entry) equal(other Entry) bool {
	if !SameObject(e.Object, other.Object) || e.Name != other.Name || e.Repeat != other.Repeat {
		return false
	}
	if e.Formulas == nil && other.Formulas == nil {
		return true
	}
	return reflect.DeepEqual(e.holding(), other.holding())
}

func (e Entry) holding() Formulas { return e.Formulas.holding(e.Properties()) }

// Entry returns object k with all that is kept beside it.
func (s Scene) Entry(k int) Entry {
	o := s.Objects[k]
	if k < len(s.entries) && s.entries[k].Object == o {
		return s.entries[k]
	}
	return NewEntry(o)
}

// Entries returns every object's entry.
func (s Scene) Entries() []Entry {
	entries := make([]Entry, len(s.Objects))
	for k := range entries {
		entries[k] = s.Entry(k)
	}
	return entries
}

// ID returns the identity of object k.
func (s Scene) ID(k int) ID { return s.Entry(k).id }

// Index returns where the object with an identity is among the scene's objects, or −1 if it is not there.
func (s Scene) Index(id ID) int {
	for k := range s.Objects {
		if s.ID(k) == id {
			return k
		}
	}
	return -1
}

// Replace returns the scene with other versions of the objects at some indices, which keep all else of their entries.
func (s Scene) Replace(objects map[int]Object) Scene {
	entries := s.Entries()
	for k, o := range objects {
		entries[k].Object = o
	}
	return s.withEntries(entries)
}

// ReplaceEntries returns the scene with other entries at some indices, which keep their identities.
func (s Scene) ReplaceEntries(changed map[int]Entry) Scene {
	entries := s.Entries()
	for k, e := range changed {
		e.id = entries[k].id
		entries[k] = e
	}
	return s.withEntries(entries)
}

// AddEntries is [Scene.Add] for entries. Each gets an identity that no other has.
func (s Scene) AddEntries(added ...Entry) Scene {
	entries := s.Entries()
	taken := make(map[ID]bool, len(entries))
	for _, e := range entries {
		taken[e.id] = true
	}
	for _, e := range added {
		e.id = ID{original: e.Object}
		if taken[e.id] { // the object, or an edited version of it, is there already
			e.id = ID{original: shallowCopy(e.Object)}
		}
		taken[e.id] = true
		entries = append(entries, e)
	}
	return s.WithEntries(entries)
}

// WithEntries returns the scene with other objects, which keep their identities. It sorts them by kind, in place.
func (s Scene) WithEntries(entries []Entry) Scene {
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Compare(kindOrder[a.Object.Kind()], kindOrder[b.Object.Kind()])
	})
	return s.withEntries(entries)
}

func (s Scene) withEntries(entries []Entry) Scene {
	s.Objects = nil
	s.entries = nil
	if len(entries) > 0 {
		s.Objects = make([]Object, len(entries))
	}
	for k := range entries {
		e := &entries[k]
		e.Object = s.tuned(e.Object)
		s.Objects[k] = e.Object
		if !e.isBare() {
			s.entries = entries
		}
	}
	return s
}

func (s Scene) checkNames() error {
	const longest = 80
	taken := map[string]bool{}
	for _, e := range s.Folded().entries {
		kind := e.Object.Kind()
		switch {
		case e.Name == "":
		case utf8.RuneCountInString(e.Name) > longest || strings.ContainsFunc(e.Name, unicode.IsControl):
			return fmt.Errorf("the name of a %s must be one line of at most %d characters", kind, longest)
		case taken[e.Name]:
			return fmt.Errorf("two objects have the name %q: give this %s another", e.Name, kind)
		}
		taken[e.Name] = true
	}
	return nil
}
