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

	edits []entry // beside Objects, or nil while none has been edited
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
	same := slices.EqualFunc(s.Objects, t.Objects, SameObject)
	return same && reflect.DeepEqual(s.withoutObjects(), t.withoutObjects())
}

func (s Scene) withoutObjects() Scene {
	s.Folder = ""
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
	entries := withNewEntries(s.entries(), objects)
	slices.SortStableFunc(entries, func(a, b entry) int {
		return cmp.Compare(kindOrder[a.object.Kind()], kindOrder[b.object.Kind()])
	})
	return s.withEntries(entries)
}

// Edit returns the scene with a changed copy of object k.
func (s Scene) Edit(k int, change func(Object)) Scene {
	o := Clone(s.Objects[k])
	change(o)
	return s.Replace(map[int]Object{k: o})
}

// Remove returns the scene without the objects at some indices.
func (s Scene) Remove(indices ...int) Scene {
	entries := s.entries()
	for _, k := range indices {
		entries[k].object = nil
	}
	return s.withEntries(slices.DeleteFunc(entries, func(e entry) bool { return e.object == nil }))
}

// Name returns what messages call an object of the scene, such as "charge 2".
func (s Scene) Name(o Object) string {
	number := 0
	for _, other := range s.Objects {
		if other.Kind() == o.Kind() {
			number++
		}
		if other == o {
			break
		}
	}
	return fmt.Sprint(o.Kind(), " ", number)
}
