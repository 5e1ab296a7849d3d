package fieldlines

import (
	"math"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/geometry"
	"fieldlab/internal/model"
	"fieldlab/sim/field"
)

// withDepth returns surfaces whose flux is that of all that their elements stand for: in a turned scene, whole rings.
func (t *tracer) withDepth(surfaces []frame.Surface) []frame.Surface {
	depth := model.Depth(t.scene)
	deep := make([]frame.Surface, len(surfaces))
	for k, surface := range surfaces {
		deep[k] = slices.Clone(surface)
		for n, e := range surface {
			deep[k][n].Density *= depth(e.Start.X)
		}
	}
	return deep
}

// seedsOnBall returns those of a charge on the axis. Equal flux passes through equal heights of a sphere round it.
func seedsOnBall(y, radius float64, rays int) []seed {
	var seeds []seed
	for k := range rays {
		cos := 2 * rankOf(k, rays) / float64(rays)
		at := field.Point{X: radius * math.Sqrt(1-cos*cos), Y: y + radius*cos}
		seeds = append(seeds, seed{at: at, rank: rankOf(k, rays)})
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
