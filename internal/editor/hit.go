package editor

import (
	"math"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/internal/physics"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// The ranks of a hit, of which the lowest wins. Within a rank, the distance in reaches is added.
const (
	onPoint   = 0
	onOutline = 2
	inArea    = 4
	missed    = math.MaxFloat64
)

// Hit returns the object under the pointer. Points come before lines and outlines, and those before areas.
func (e *Editor) Hit(p Pointer) (object int, ok bool) { return e.hit(p, false) }

// hit is Hit for any tool. With one that places things, only points and the ends of lines can be hit.
func (e *Editor) hit(p Pointer, placing bool) (object int, ok bool) {
	best := missed
	for k, o := range e.scene.Objects {
		rank := rankOf(o, p, placing)
		if rank < missed && rank <= best {
			object = k
			best = rank
		}
	}
	return object, best < missed
}

func rankOf(o scene.Object, p Pointer, placing bool) float64 {
	role := physics.RoleOf(o.Kind())
	shaped, isShaped := o.(scene.Shaped)
	near := func(at *field.Point) bool { return at.Sub(p.At).Norm() <= 1.3*p.Reach }
	atPoint := !isShaped && slices.ContainsFunc(scene.Positions(o), near)
	if placing && (!atPoint || role == physics.Disturbance) {
		return missed
	}
	reaches := distance(o, p.At) / p.Reach
	switch {
	case atPoint:
		return onPoint + reaches
	case reaches <= 1:
		return onOutline + reaches
	case isShaped && role != physics.Instrument && shaped.Area().Figure().Contains(p.At):
		return inArea
	}
	return missed
}

// distance returns how far a point is from an object's outline or its points.
func distance(o scene.Object, p field.Point) float64 {
	if shaped, ok := o.(scene.Shaped); ok {
		return shaped.Area().Figure().Distance(p)
	}
	points := scene.Positions(o)
	if len(points) == 0 {
		return math.Inf(1)
	}
	return geometry.SegmentDistance(p, *points[0], *points[len(points)-1])
}
