// Package fieldlines traces the curves of an electric field: field lines, equipotentials and charged surfaces.
package fieldlines

import (
	"math"
	"slices"
	"sync"

	"fieldlab/internal/contour"
	"fieldlab/internal/frame"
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
	t := newTracer(s, potential, ex, ey, noise)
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
			traced.Lines = [][]field.Point{t.through(traced.At)}
		case !t.onPlateau(traced.At):
			traced.Lines = levels().Lines(traced.Potential)
		}
	})
	return curves
}

// chosen returns the scene's traces that lie within the domain, still without their lines.
func chosen(s scene.Scene, potential *field.Field) []frame.Traced {
	var all []frame.Traced
	for _, trace := range scene.All[*scene.Trace](s) {
		level := potential.Value(trace.At)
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

// equalFlux returns about so many lines, each of which carries the same flux.
// They start wherever flux does: on positive charges and surfaces, and where it enters the domain.
func (t *tracer) equalFlux(count int, conductors []frame.Surface) [][]field.Point {
	surfaces := append(slices.Clone(conductors), t.border())
	rising, sinking := 0.0, 0.0
	for _, surface := range surfaces {
		rising += surface.Flux(along)
	}
	for _, c := range t.charges {
		rising += max(c.Q, 0) / t.scene.Permittivity
		sinking += max(-c.Q, 0) / t.scene.Permittivity
	}
	sign := along
	if sinking > 2*rising { // in a neutralising background, lines have only their ends on charges
		sign = against
		surfaces = nil
	}
	quantum := max(rising, sinking) / float64(count)
	if !(quantum > t.feeble*t.spacing) {
		return nil
	}

	seeds := t.seedsOnCharges(sign, quantum)
	for _, surface := range surfaces {
		for _, row := range surface.SharesByStretch(along, quantum) {
			for k, e := range row {
				seeds = append(seeds, seed{lead: []field.Point{e.At}, at: e.Start, rank: rankOf(k, len(row))})
			}
		}
	}
	lines := make([][]field.Point, len(seeds))
	parallel.For(len(seeds), func(k int) {
		lines[k] = slices.Concat(seeds[k].lead, t.follow(seeds[k].at, sign))
		if sign == against {
			slices.Reverse(lines[k])
		}
	})
	if t.scene.View.LinesOfD {
		return lines
	}
	return t.ofE(lines, seeds)
}

// seedsOnCharges spreads a seed for each quantum of flux evenly round the charges of one sign.
func (t *tracer) seedsOnCharges(sign, quantum float64) []seed {
	var seeds []seed
	for _, c := range t.charges {
		rays := int(math.Round(sign * c.Q / t.scene.Permittivity / quantum))
		radius := max(c.Sigma, 2*t.spacing)
		for k := range rays {
			sin, cos := math.Sincos(2 * math.Pi * (float64(k) + 0.5) / float64(rays))
			at := c.At.Add(field.Point{X: cos, Y: sin}.Scale(radius))
			seeds = append(seeds, seed{at: at, rank: rankOf(k, rays)})
		}
	}
	return seeds
}
