// Package fieldlines traces the curves of an electric field: field lines, equipotentials and charged surfaces.
package fieldlines

import (
	"math"
	"slices"
	"sync"

	"fieldlab/internal/contour"
	"fieldlab/internal/frame"
	"fieldlab/internal/geometry"
	"fieldlab/internal/model"
	"fieldlab/internal/parallel"
	"fieldlab/internal/physics"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// How many field lines a picture has.
const (
	fewestLines    = 32
	linesPerCharge = 4
	mostLines      = 400
)

// Trace returns the curves that a scene's view shows. The potential and its field must be on one grid.
// The noise is the field that the solver cannot tell from 0.
func Trace(s scene.Scene, potential, ex, ey *field.Field, noise float64) frame.Curves {
	return TraceFrom(nil, s, potential, ex, ey, noise)
}

// TraceFrom is [Trace] with lines that also start in a density on that grid, which may be nil.
func TraceFrom(density *field.Field, s scene.Scene, potential, ex, ey *field.Field, noise float64) frame.Curves {
	t := newTracer(s, potential, ex, ey, noise)
	t.density = density
	curves := frame.Curves{Feeble: t.feeble}
	surfaces := sync.OnceValue(t.surfaces)
	if s.View.FieldLines {
		count := min(max(fewestLines, linesPerCharge*len(t.charges)), mostLines)
		if physics.GeometryOf(s.Geometry).OfBalls {
			curves.FieldLines = t.amongBalls(count)
		} else {
			curves.FieldLines = t.equalFlux(count, surfaces())
		}
	}
	if s.View.SurfaceCharge {
		curves.Surfaces = surfaces()
	}
	linesOfE := s.View.FieldLines && !s.View.LinesOfD
	if t.dielectric != nil && (s.View.SurfaceCharge || linesOfE) {
		curves.Bound = t.boundCharge(surfaces())
	}

	curves.Traced = chosen(s, potential)
	levels := sync.OnceValue(func() *contour.Finder { return contour.NewFinder(potential) })
	parallel.For(len(curves.Traced), func(k int) {
		traced := &curves.Traced[k]
		switch {
		case !traced.Equipotential:
			traced.Lines = [][]field.Point{t.through(solvedAt(s, traced.At))}
		case !t.onPlateau(solvedAt(s, traced.At)):
			traced.Lines = levels().Lines(traced.Potential)
		}
	})
	return curves
}

// solvedAt returns the point of the domain that stands for one of the picture, which may be in its mirror image.
func solvedAt(s scene.Scene, p field.Point) field.Point {
	if physics.GeometryOf(s.Geometry).Mirrored {
		return geometry.Folded(p)
	}
	return p
}

// chosen returns the scene's traces that lie within the domain, still without their lines.
func chosen(s scene.Scene, potential *field.Field) []frame.Traced {
	var all []frame.Traced
	for _, trace := range scene.All[*scene.Trace](s) {
		level := potential.Value(solvedAt(s, trace.At))
		if math.IsNaN(level) {
			continue
		}
		equipotential := trace.Curve != scene.FieldLine
		all = append(all, frame.Traced{At: trace.At, Potential: level, Equipotential: equipotential})
	}
	return all
}

// seed is where a field line starts.
type seed struct {
	lead []field.Point // what comes before the part that is followed
	at   field.Point
	rank float64 // how many seeds it lies from the middle of its row
}

func rankOf(k, count int) float64 { return float64(k) - float64(count-1)/2 }

// equalFlux returns about so many lines, each of which carries the same flux, or in a turned scene does on average.
// They start wherever flux does: on positive charges and surfaces, and where it enters the domain.
func (t *tracer) equalFlux(count int, conductors []frame.Surface) [][]field.Point {
	surfaces := append(slices.Clone(conductors), t.border())
	clouds := t.clouds()
	bathed := clouds.bathed(surfaces)
	haze := t.haze(conductors)
	rising, sinking := 0.0, 0.0
	for _, surface := range slices.Concat(surfaces, clouds.outlines, bathed, haze.outlines) {
		rising += t.fluxOf(surface, along)
	}
	for _, surface := range clouds.outlines {
		sinking += t.fluxOf(surface, against)
	}
	for _, c := range t.charges {
		rising += max(c.Q, 0) / t.scene.Permittivity
		sinking += max(-c.Q, 0) / t.scene.Permittivity
	}
	sign := along
	if sinking > 2*rising { // in a neutralising background, lines have only their ends on charges
		sign = against
		surfaces = nil
		haze.outlines = nil
	}
	if model.IsTurned(t.scene) { // whose picture shows each line twice
		count /= 2
	}
	quantum := max(rising, sinking) / float64(count)
	if !(quantum > t.feeble*t.spacing*model.Depth(t.scene)(t.ex.X.End()/2)) {
		return nil
	}

	seeds := slices.Concat(
		t.seedsOnCharges(sign, quantum),
		t.seedsOn(surfaces, along, quantum),
		clouds.seeds(bathed, sign, quantum),
		haze.seeds(quantum),
	)
	lines := make([][]field.Point, len(seeds))
	parallel.For(len(seeds), func(k int) {
		lines[k] = slices.Concat(seeds[k].lead, clouds.untilLeaving(t.follow(seeds[k].at, sign)))
		if sign == against {
			slices.Reverse(lines[k])
		}
	})
	if t.scene.View.LinesOfD {
		return lines
	}
	return t.ofE(lines, seeds)
}

// seedsOn returns one for each quantum of flux that leaves some surfaces, or enters them.
func (t *tracer) seedsOn(surfaces []frame.Surface, sign, quantum float64) []seed {
	due := func(stretch frame.Surface) float64 { return t.linesDue(stretch, sign, quantum) }
	var seeds []seed
	for _, surface := range surfaces {
		for _, row := range surface.SharesByStretch(sign, due) {
			for k, e := range row {
				seeds = append(seeds, seed{lead: []field.Point{e.At}, at: e.Start, rank: rankOf(k, len(row))})
			}
		}
	}
	return seeds
}

// seedsOnCharges spreads a seed for each quantum of flux evenly round the charges of one sign.
func (t *tracer) seedsOnCharges(sign, quantum float64) []seed {
	var seeds []seed
	for _, c := range t.charges {
		rays := int(math.Round(sign * c.Q / t.scene.Permittivity / quantum))
		radius := max(c.Sigma, 2*t.spacing)
		centre := model.Home(t.scene, c.At)
		if model.IsTurned(t.scene) && centre.X < radius {
			seeds = append(seeds, seedsOnBall(centre.Y, centre.X+radius, rays)...)
			continue
		}
		for k := range rays {
			sin, cos := math.Sincos(2 * math.Pi * (float64(k) + 0.5) / float64(rays))
			at := centre.Add(field.Point{X: cos, Y: sin}.Scale(radius))
			seeds = append(seeds, seed{at: at, rank: rankOf(k, rays)})
		}
	}
	return seeds
}
