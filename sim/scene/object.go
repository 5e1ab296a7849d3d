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

// Clone returns a copy of an object that shares nothing with it.
func Clone(o Object) Object {
	c := shallowCopy(o)
	if shaped, ok := c.(Shaped); ok {
		area := shaped.Area()
		area.Shape = shallowCopy(area.Shape)
	}
	for _, p := range c.Properties() {
		switch v := p.Value.(type) {
		case *[]field.Point:
			*v = slices.Clone(*v)
		case *[][]field.Point:
			*v = slices.Clone(*v)
			for k, outline := range *v {
				(*v)[k] = slices.Clone(outline)
			}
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
