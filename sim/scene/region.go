package scene

import (
	"errors"
	"fmt"
	"strings"

	"fieldlab/internal/geometry"
)

// Shaped is an object that covers a region.
type Shaped interface {
	Object
	Area() *Region
}

// Region is a shape, or everything but its interior.
type Region struct {
	Shape   Shape
	Outside bool
}

// Area returns the region itself, which lets an object that embeds one be [Shaped].
func (r *Region) Area() *Region { return r }

// Figure returns the region's geometry.
func (r *Region) Figure() geometry.Figure {
	f := r.Shape.figure()
	f.Outside = r.Outside
	return f
}

// with returns an object's own properties, followed by the region's.
func (r *Region) with(own ...Property) []Property {
	if r.Shape != nil {
		for _, p := range r.Shape.properties() {
			p.Key = strings.TrimSuffix(r.Shape.Name()+"."+p.Key, ".")
			own = append(own, p)
		}
	}
	return append(own, Property{Key: "outside", Label: "Outside", Value: &r.Outside})
}

func (r *Region) choose(has func(string) bool) error {
	var names []string
	for _, blank := range shapes {
		shape := blank()
		names = append(names, shape.Name())
		if !has(shape.Name()) {
			continue
		}
		if r.Shape != nil {
			return fmt.Errorf("it has both a %s and a %s: give each its own table", r.Shape.Name(), shape.Name())
		}
		r.Shape = shape
	}
	if r.Shape == nil {
		const example = "circle = { at = [0, 0], radius = 0.1 }"
		return fmt.Errorf("it needs a shape, such as %s: one of %s", example, strings.Join(names, ", "))
	}
	return nil
}

func (r *Region) check() error {
	if r.Shape == nil {
		return errors.New("it needs a shape")
	}
	if c, ok := r.Shape.(checker); ok {
		return c.check()
	}
	return nil
}
