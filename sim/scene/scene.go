// Package scene holds what the user edits: a domain, the objects in it, and how it is shown.
//
// A [Scene] is a value. Its objects are shared between copies and never changed in place:
// [Scene.Add], [Scene.Edit] and [Scene.Remove] return a new scene.
package scene

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"fieldlab/sim/field"
)

// The kinds of physics.
const (
	Electrostatics = "electrostatics"
	Membrane       = "membrane"
)

// Scene is one experiment. All numbers are SI.
type Scene struct {
	Title   string
	Notes   string // in Markdown
	Physics string
	Domain  Domain

	Geometry     string      // Planar, Points or Axisymmetric, in electrostatics; empty is Planar
	Permittivity float64     // of empty space, in electrostatics
	AppliedField field.Point // a uniform E from far away

	Speed         float64 // of waves, where there is no medium
	Courant       float64 // c·dt/h at the highest speed
	Damping       float64 // γ
	AllowUnstable bool

	View    View
	Objects []Object // grouped by kind, in the order of [Kinds]
	Folder  string   // where files that the scene names are found

	Parameters []Parameter // change their values with [Scene.WithValues]
	Formulas   Formulas    // of the domain, the settings and the view
	Experiment Experiment

	entries  []Entry // beside Objects, or nil while they would hold nothing else
	expanded bool    // whether Objects holds the copies that repeats make
}

// New returns an empty scene with the defaults of a physics.
func New(physicsName string) Scene {
	domain := Domain{
		Box:   field.Box{Min: field.Point{X: -0.5, Y: -0.5}, Max: field.Point{X: 0.5, Y: 0.5}},
		Cells: 512,
	}
	return Scene{
		Physics:      physicsName,
		Domain:       domain.WithSides(Sides(physicsName)[0]),
		Geometry:     Planar,
		Permittivity: 8.8541878188e-12,
		Speed:        1,
		Courant:      0.5,
		View:         DefaultView(physicsName),
	}
}

// Equal reports whether two scenes would be saved as the same file.
func (s Scene) Equal(t Scene) bool {
	s = s.Folded().retuned()
	t = t.Folded().retuned()
	if len(s.Objects) != len(t.Objects) {
		return false
	}
	for k := range s.Objects {
		if !s.Entry(k).equal(t.Entry(k)) {
			return false
		}
	}
	return reflect.DeepEqual(s.withoutObjects(), t.withoutObjects())
}

func (s Scene) withoutObjects() Scene {
	s.Folder = ""
	if s.Formulas != nil {
		s.Formulas = s.Formulas.holding(s.Properties())
	}
	if len(s.Parameters) == 0 {
		s.Parameters = nil
	}
	return s.withEntries(nil)
}

// SameObject reports whether two objects have the same kind and values.
func SameObject(a, b Object) bool { return a == b || reflect.DeepEqual(a, b) }

// All returns the scene's objects of one type, in order.
func All[T any](s Scene) []T {
	var found []T
	for _, o := range s.Objects {
		if t, ok := o.(T); ok {
			found = append(found, t)
		}
	}
	return found
}

// Add returns the scene with more objects, each after the others of its kind.
func (s Scene) Add(objects ...Object) Scene {
	entries := make([]Entry, len(objects))
	for k, o := range objects {
		entries[k] = NewEntry(o)
	}
	return s.AddEntries(entries...)
}

// Edit returns the scene with a changed copy of object k.
func (s Scene) Edit(k int, change func(Object)) Scene {
	o := Clone(s.Objects[k])
	change(o)
	return s.Replace(map[int]Object{k: o})
}

// Remove returns the scene without the objects at some indices.
func (s Scene) Remove(indices ...int) Scene {
	entries := s.Entries()
	for _, k := range indices {
		entries[k].Object = nil
	}
	return s.withEntries(slices.DeleteFunc(entries, func(e Entry) bool { return e.Object == nil }))
}

// Name returns what messages call an object of the scene: the user's name for it, or one such as "charge 2".
func (s Scene) Name(o Object) string {
	number := 0
	for k, other := range s.Objects {
		if other.Kind() == o.Kind() {
			number++
		}
		if other == o {
			return cmp.Or(s.NameOf(k), fmt.Sprint(o.Kind(), " ", number))
		}
	}
	return fmt.Sprint(o.Kind(), " ", number)
}

// NameOf returns the user's name for object k, which is empty if it has none.
func (s Scene) NameOf(k int) string { return s.Entry(k).Name }
