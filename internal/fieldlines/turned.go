package fieldlines

import (
	"math"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/geometry"
	"fieldlab/internal/model"
	"fieldlab/sim/field"
)

// In a turned scene, lines of equal flux would shun the axis, where a ring is short. So the flux decides only how many
// lines a source has. They are spread over it as the field is, which draws a point charge as an even star.

// fluxOf returns what leaves a surface, or enters it, through all that it stands for: in a turned scene, whole rings.
func (t *tracer) fluxOf(surface frame.Surface, sign float64) float64 {
	depth := model.Depth(t.scene)
	flux := 0.0
	for k, e := range surface {
		flux += surface[k:k+1].Flux(sign) * depth(e.Start.X)
	}
	return flux
}

// linesDue returns how many start on a stretch of a surface. In an applied field they are evenly spaced out from the
// axis, so that their number grows as the root of the flux within them.
func (t *tracer) linesDue(stretch frame.Surface, sign, quantum float64) float64 {
	quanta := t.fluxOf(stretch, sign) / quantum
	onAxis := func(e frame.Element) bool { return e.Start.X < 2*t.spacing }
	if model.IsTurned(t.scene) && t.scene.AppliedField.Y != 0 && slices.ContainsFunc(stretch, onAxis) {
		return math.Sqrt(quanta * fewestLines / 2)
	}
	return quanta
}

// seedsOnBall returns those of a charge on the axis, at even angles.
func seedsOnBall(y, radius float64, rays int) []seed {
	var seeds []seed
	for k := range rays {
		sin, cos := math.Sincos(math.Pi * rankOf(k, rays) / float64(rays))
		seeds = append(seeds, seed{at: field.Point{X: radius * cos, Y: y + radius*sin}, rank: rankOf(k, rays)})
	}
	return seeds
}

// withoutAxis takes the axis out of the outside of a shape that was drawn only up to it.
func withoutAxis(r geometry.Raster) geometry.Raster {
	for j, runs := range r.Rows {
		r.Rows[j] = slices.DeleteFunc(runs, func(run geometry.Run) bool { return run.Hi == 1 })
	}
	return r
}
