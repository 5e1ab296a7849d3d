package render

import (
	"slices"

	"fieldlab/internal/contour"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const (
	contourCount   = 26
	contourSamples = 300 // across a plot
)

// contourCountOf returns how many levels a scene's picture has. Every ball has a ring for each, so a crowd gets fewer.
func contourCountOf(s scene.Scene) int {
	const crowd = 30
	if hasBalls(s) && len(scene.All[*scene.Charge](s)) > crowd {
		return contourCount / 3
	}
	return contourCount
}

// contours are the lines between a heatmap's colours. They follow from its scale, and so belong to the picture.
type contours struct {
	scale  Scale
	levels []float64
	lines  [][][]field.Point // at each level, in the plane; nil if the field has none
}

func (panel panel) contours() contours {
	s := panel.shading
	if panel.under != nil {
		s = panel.under
	}
	if s.blocky || s.flat {
		return contours{}
	}
	if s.phase != nil {
		return s.wavefronts()
	}
	c := contours{scale: s.Scale, levels: s.levels(panel.contourCount)}
	place := s.place()
	places := make([]float32, len(c.levels))
	for k, level := range c.levels {
		// Just above its level, a contour misses the noise on a plateau such as 0 V inside a cage.
		places[k] = place(level) + min(max(place(level+s.noise)-place(level), 1e-6), 1e-3)
	}
	c.lines = contour.Lines(s.Grid, s.placesIntoWalls(), places, max(1, s.X.N/contourSamples))
	for k, lines := range c.lines {
		c.lines[k] = s.brokenAtWalls(lines)
	}
	return c
}

func (o overlays) contourLines(c contours) {
	if c.lines != nil {
		_, thin := o.curves(slices.Concat(c.lines...))
		o.Stroke(thin, o.Pen(faded(o.ink, 0.32), 0.9))
	}
}

// contourLabels labels the contours wherever other tags have left room.
func (o overlays) contourLabels(c contours) {
	small := o.scaled(0.8)
	o.tags.gap = 0.7 * o.Em
	for k, level := range c.levels {
		text := units.Format(level, o.frame.Field.Unit, c.scale.digits())
		for _, line := range c.lines[k] {
			o.tags.add(small, text, o.labelPlaces(o.line(line...))...)
		}
	}
}

// labelPlaces returns some points of a line, the best first, if it is long enough for a label.
func (o overlays) labelPlaces(line []field.Point) []field.Point {
	if line[len(line)/2].Sub(line[0]).Norm() < 5*o.Em {
		return nil
	}
	var places []field.Point
	for _, share := range []float64{0.5, 0.3, 0.7, 0.15, 0.85} {
		places = append(places, line[int(share*float64(len(line)))])
	}
	return places
}
