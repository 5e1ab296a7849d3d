package poisson

import (
	"math"
	"reflect"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// The grid misses the energy that crowds round a feature, which would make every reading first order in the cell size.
// So the few links round each feature are scaled, by the factor that gives a small patch of the grid the energy of
// the true field there. That restores the second order everywhere but within a few cells of the feature.

// These are in cells.
const (
	patchReach   = 5   // from the middle of a patch to its rim
	outlineReach = 9.0 // of the outline that the true field is found from
	finestPanel  = 0.05
	scaledReach  = 1.25 // from a feature to the middle of a link that is scaled
)

// patchSide is the number of samples along a patch.
const patchSide = 2*patchReach + 1

// scaling is the factor for the links round a feature.
type scaling struct {
	Feature
	factor float64
}

func (f Feature) scales(middleOfLink field.Point, h float64) bool {
	return middleOfLink.Sub(f.At).Norm() < f.Size+scaledReach*h
}

// scalings returns the factor for each feature, which is 0 where the outline is too intricate.
// They are taken from an earlier circuit, unless that is nil, for each conductor that has not changed.
func (b *Bodies) scalings(earlier *Circuit) [][]scaling {
	const mostWork = 2e6 // the features of a conductor, times its corners
	features := make([][]Feature, len(b.Conductors))
	for _, f := range b.Features {
		features[f.Conductor] = append(features[f.Conductor], f)
	}
	if earlier != nil && !earlier.hasDielectricsOf(b) {
		earlier = nil
	}
	scalings := make([][]scaling, len(b.Conductors))
	var wanted []*scaling
	for k, list := range features {
		if earlier.hasAlike(b, k, list) {
			scalings[k] = earlier.scalings[k]
			continue
		}
		corners := len(slices.Concat(b.Conductors[k].Polygons...))
		scalings[k] = make([]scaling, len(list))
		for n, f := range list {
			scalings[k][n].Feature = f
			if corners*len(list) <= mostWork {
				wanted = append(wanted, &scalings[k][n])
			}
		}
	}
	parallel.For(len(wanted), func(k int) {
		wanted[k].factor = b.calibrate(wanted[k].Feature, features[wanted[k].Conductor])
	})
	return scalings
}

func (c *Circuit) hasDielectricsOf(b *Bodies) bool {
	alike := slices.Equal(c.Relative, b.Relative) && slices.EqualFunc(c.Grades, b.Grades, sameGrade)
	return alike && reflect.DeepEqual(c.Dielectrics, b.Dielectrics)
}

// hasAlike reports whether a circuit, which may be nil, has the same conductor k as some bodies, with these features.
func (c *Circuit) hasAlike(b *Bodies, k int, features []Feature) bool {
	if c == nil || c.Grid != b.Grid || k >= len(c.scalings) || len(features) == 0 {
		return false
	}
	same := func(s scaling, f Feature) bool { return s.Feature == f }
	return slices.EqualFunc(c.scalings[k], features, same) && reflect.DeepEqual(c.Conductors[k], b.Conductors[k])
}

// calibrate returns the factor for a feature, among the others of its conductor, or 0 if the outline is too intricate.
// The conductor is taken alone, among the dielectrics.
func (b *Bodies) calibrate(f Feature, siblings []Feature) float64 {
	const mostPanels = 240
	near := slices.DeleteFunc(slices.Clone(siblings), func(other Feature) bool {
		return other.At.Sub(f.At).Norm() > (patchReach+1)*b.h
	})
	box := geometry.Grown(field.Box{Min: f.At, Max: f.At}, outlineReach*b.h)
	figure := b.Conductors[f.Conductor].Near(box)
	if b.Turned {
		box.Min.X = max(box.Min.X, offAxis*b.h)
	}
	unit := b.h                 // of the outline's detail
	if b.Turned && f.Size > 0 { // no wire stands in for a speck on the axis
		unit = min(unit, 2*f.Size)
	}
	edges := figure.EdgesIn(box, 0.004*unit)
	if len(edges) > mostPanels {
		return 0
	}
	var crowded []field.Point
	for _, other := range near {
		crowded = append(crowded, other.At)
	}
	if f.Size > 0 {
		crowded = append(crowded, slices.Concat(figure.Polygons...)...)
	}
	panels := panelsOf(edges, finestPanel*unit, crowded)
	if len(panels) > mostPanels {
		return 0
	}
	if b.Turned && f.At.X < patchReach*b.h {
		return b.calibrateAtAxis(f.At, figure, panels, near)
	}
	faces := b.facesRound(f.At, edges, crowded)
	if len(faces) > mostPanels {
		faces = nil
	}
	outline, ok := newChargedOutline(rescale(panels, f.At, b.h), faces)
	if !ok {
		return 1
	}
	local := &Bodies{Geometry: Geometry{Grid: b.patchGrid(f.At), Conductors: []geometry.Figure{figure}}, h: b.h}
	if faces != nil {
		local.Dielectrics = b.Dielectrics
		local.Relative = b.Relative
		local.Grades = b.Grades
		local.matterEdges = b.matterEdges
		local.metalEdges = local.lazyIndex(local.Conductors)
	}
	p := newPatch(local, near)
	return p.factorFor(func(at field.Point) float64 { return outline.at(at.Sub(f.At).Scale(1 / b.h)) })
}

// facesRound returns the dielectric faces beside a conductor's edges, as panels in cells from a feature. It returns
// none where they are a coat, which panels cannot resolve, and which changes the factor little.
func (b *Bodies) facesRound(centre field.Point, metal []geometry.Edge, crowded []field.Point) []facePanel {
	index := b.matterEdges()
	box := geometry.Grown(field.Box{Min: centre, Max: centre}, outlineReach*b.h)
	if _, near := index.Nearest(centre, patchReach*b.h); !near {
		return nil
	}
	var faces []facePanel
	for _, k := range index.Within(centre, outlineReach*b.h) {
		edge, _ := index.Edges[k].Clipped(box)
		for _, panel := range panelsOf([]geometry.Edge{edge}, finestPanel*b.h, crowded) {
			middle := panel.At(0.5)
			step := normalOf(panel.Tangent()).Scale(1e-3 * b.h)
			right, left := b.home(middle.Add(step)), b.home(middle.Sub(step))
			toMetal := math.Inf(1)
			for _, e := range metal {
				toMetal = min(toMetal, geometry.SegmentDistance(middle, e.From, e.To))
			}
			hidden := max(b.matter.Top(right), b.matter.Top(left)) != index.Owners[k]
			if hidden || toMetal < step.Norm() || b.conductorAt(middle) != free {
				continue
			}
			if panel.Length() > 3*toMetal+2*finestPanel*b.h {
				return nil
			}
			scaled := rescale([]geometry.Edge{panel}, centre, b.h)[0]
			faces = append(faces, facePanel{scaled, b.relativeAt(right), b.relativeAt(left)})
		}
	}
	return faces
}

// patchGrid returns the samples round a point, as if the grid had no end.
func (b *Bodies) patchGrid(centre field.Point) field.Grid {
	axis := func(a field.Axis, x float64) field.Axis {
		first := int(math.Round((x-a.Origin)/a.Step)) - patchReach
		return field.Axis{Origin: a.At(first), Step: a.Step, N: patchSide}
	}
	return field.Grid{X: axis(b.Grid.X, centre.X), Y: axis(b.Grid.Y, centre.Y)}
}
