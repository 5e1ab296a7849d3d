package fieldlines

import (
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// The flux along a line changes within a charged shape. So a line ends where it leaves one, and new lines share out
// the flux that leaves there. Each of those is traced back too, if it rises within the shape.

// clouds is the charged shapes of a scene.
type clouds struct {
	*tracer
	covered  []bool // by sample; nil if there is no shape
	outlines []frame.Surface
}

func (t *tracer) clouds() clouds {
	c := clouds{tracer: t}
	shapes := slices.DeleteFunc(scene.All[*scene.Charged](t.scene), func(c *scene.Charged) bool { return c.Q == 0 })
	if len(shapes) == 0 {
		return c
	}
	c.covered = make([]bool, t.ex.Len())
	for _, shape := range shapes {
		paint(c.covered, t.ex.Grid, figureOf(t.scene, shape.Area()).Barrier(t.ex.Grid), true)
	}
	for _, shape := range shapes {
		hidden := func(e frame.Element) bool { return c.covers(e.Start) }
		c.outlines = append(c.outlines, slices.DeleteFunc(t.withFlux(t.outlineOf(shape.Area())), hidden))
	}
	return c
}

func (c clouds) covers(p field.Point) bool {
	s, ok := c.ex.Stencil(p)
	return ok && c.covered != nil && c.covered[nearestOf(s)]
}

// bathed returns the parts of some surfaces that lie in a shape, turned round, so that flux leaves the shape there.
func (c clouds) bathed(surfaces []frame.Surface) []frame.Surface {
	if c.covered == nil {
		return nil
	}
	parts := make([]frame.Surface, len(surfaces))
	for k, surface := range surfaces {
		for _, e := range surface {
			if c.covers(e.Start) {
				e.Density = -e.Density
				parts[k] = append(parts[k], e)
			}
		}
	}
	return parts
}

// rise returns the line that leads to a point on an outline from within a shape, or nil if it comes from elsewhere.
func (c clouds) rise(to field.Point, sign float64) []field.Point {
	const onOutline = 3 // steps
	line := c.follow(to, -sign)
	outside := func(p field.Point) bool { return !c.covers(p) || c.read(p).inMetal }
	if slices.ContainsFunc(line[min(onOutline, len(line)):], outside) {
		return nil
	}
	slices.Reverse(line)
	return line
}

// untilLeaving cuts a line off where it first leaves a shape.
func (c clouds) untilLeaving(line []field.Point) []field.Point {
	for k := 1; c.covered != nil && k < len(line); k++ {
		if c.covers(line[k-1]) && !c.covers(line[k]) {
			return line[:k]
		}
	}
	return line
}

// seeds returns one for each quantum of flux that leaves the shapes: into space, or into some bathed surfaces.
func (c clouds) seeds(bathed []frame.Surface, sign, quantum float64) []seed {
	seeds := c.seedsOn(c.outlines, sign, quantum)
	for k, s := range seeds {
		if lead := c.rise(s.lead[0], sign); lead != nil {
			seeds[k].lead = lead
		}
	}
	for _, s := range c.seedsOn(bathed, sign, quantum) {
		s.lead = c.rise(s.at, sign)
		if s.lead != nil {
			seeds = append(seeds, s)
		}
	}
	return seeds
}
