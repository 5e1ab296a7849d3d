package scene

import "fieldlab/sim/field"

// Handle is a point by which an object can be reshaped.
type Handle struct {
	At   field.Point
	Drag func(to field.Point) // changes the object in place
}

// handler is an object or a shape with handles beyond those that the roles of its properties give.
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
			handles = append(handles, radiusHandle(*points[0], p.Numbers()[0]))
		}
	}
	if h, ok := o.(handler); ok {
		handles = append(handles, h.handles()...)
	}
	if shaped, ok := o.(Shaped); ok {
		if h, ok := shaped.Area().Shape.(handler); ok {
			handles = append(handles, h.handles()...)
		}
	}
	return handles
}

func radiusHandle(centre field.Point, radius *float64) Handle {
	return Handle{
		At:   centre.Add(field.Point{X: *radius}),
		Drag: func(to field.Point) { *radius = to.Sub(centre).Norm() },
	}
}
