package scene

import (
	"reflect"
	"slices"

	"fieldlab/sim/field"
)

// Object is something placed in a scene. It is a pointer to one of this package's structs.
type Object interface {
	// Kind returns the name of the object's tables in the file.
	Kind() string
	// Properties returns the object's values, which lead into the object itself.
	Properties() []Property
}

// variant is an object whose properties depend on which keys the file gives.
type variant interface {
	choose(has func(key string) bool) error
}

// checker is an object or a shape with a rule that no single property can state.
type checker interface{ check() error }

type kind struct {
	physics string // or empty, for both
	blank   func() Object
}

// kinds lists every kind of object with its defaults, in the order in which they are drawn and saved.
var kinds = []kind{
	{Electrostatics, func() Object { return &DensityFile{} }},
	{Electrostatics, func() Object { return &Dielectric{} }},
	{Electrostatics, func() Object { return &Conductor{} }},
	{Electrostatics, func() Object { return &Loop{} }},
	{Electrostatics, func() Object { return &Charge{} }},
	{Electrostatics, func() Object { return &Trace{Curve: FieldLine} }},
	{Membrane, func() Object { return &Medium{Grade: Ungraded} }},
	{Membrane, func() Object { return &Wall{Side: Fixed} }},
	{Membrane, func() Object { return &Mode{} }},
	{Membrane, func() Object { return &Eigenmode{} }},
	{Membrane, func() Object { return &Pluck{} }},
	{Membrane, func() Object { return &Strike{} }},
	{Membrane, func() Object { return NewSource() }},
	{"", func() Object { return &Ruler{} }},
	{"", func() Object { return &Cut{} }},
	{"", func() Object { return &Probe{} }},
}

// Kinds returns the names of the kinds of object that a physics has.
func Kinds(physics string) []string {
	var names []string
	for _, k := range kinds {
		if k.physics == "" || k.physics == physics {
			names = append(names, k.blank().Kind())
		}
	}
	return names
}

var kindIndices = func() map[string]int {
	indices := map[string]int{}
	for index, k := range kinds {
		indices[k.blank().Kind()] = index
	}
	return indices
}()

func kindIndex(o Object) int { return kindIndices[o.Kind()] }

// Clone returns a copy of an object that shares nothing with it.
func Clone(o Object) Object {
	c := shallowCopy(o)
	if shaped, ok := c.(Shaped); ok {
		area := shaped.Area()
		area.Shape = shallowCopy(area.Shape)
	}
	for _, p := range c.Properties() {
		if points, ok := p.Value.(*[]field.Point); ok {
			*points = slices.Clone(*points)
		}
	}
	return c
}

func shallowCopy[T any](pointer T) T {
	from := reflect.ValueOf(pointer).Elem()
	to := reflect.New(from.Type())
	to.Elem().Set(from)
	return to.Interface().(T)
}

// Positions returns the points that place an object.
func Positions(o Object) []*field.Point {
	var points []*field.Point
	for _, p := range o.Properties() {
		if p.Role == Position {
			points = append(points, p.points()...)
		}
	}
	return points
}

// Move shifts an object in place.
func Move(o Object, by field.Point) {
	for _, p := range Positions(o) {
		*p = p.Add(by)
	}
}

// Handle is a point by which an object can be reshaped.
type Handle struct {
	At   field.Point
	Drag func(to field.Point) // changes the object in place
}

// handler is a shape with handles beyond those that the roles of its properties give.
type handler interface{ handles() []Handle }

// Handles returns the handles of an object.
func Handles(o Object) []Handle {
	var handles []Handle
	points := Positions(o)
	if len(points) > 1 {
		for _, p := range points {
			handles = append(handles, Handle{*p, func(to field.Point) { *p = to }})
		}
	}
	for _, p := range o.Properties() {
		if p.Role == Radius {
			r, centre := p.Numbers()[0], *points[0]
			handles = append(handles, Handle{centre.Add(field.Point{X: *r}), func(to field.Point) { *r = to.Sub(centre).Norm() }})
		}
	}
	if shaped, ok := o.(Shaped); ok {
		if h, ok := shaped.Area().Shape.(handler); ok {
			handles = append(handles, h.handles()...)
		}
	}
	return handles
}
