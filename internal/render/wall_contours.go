package render

import (
	"image"
	"math"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// placesIntoWalls returns the places with the field carried on for one sample into the walls where it need not
// be zero, so that contours run straight up to them.
func (s *shading) placesIntoWalls() []float32 {
	if len(s.crossed) == 0 {
		return s.places
	}
	places := slices.Clone(s.places)
	for square, edges := range s.crossed {
		if !slices.ContainsFunc(edges, func(e wallEdge) bool { return !e.fixed }) {
			continue
		}
		for _, offset := range squareCorners {
			sample := square.Add(offset)
			if s.places[s.indexOf(sample)] == s.zero {
				places[s.indexOf(sample)] = s.meanAround(sample)
			}
		}
	}
	return places
}

// meanAround returns the mean of the places round a sample that are not that of zero.
func (s *shading) meanAround(sample image.Point) float32 {
	var sum, total float32
	for j := max(sample.Y-1, 0); j <= min(sample.Y+1, s.Y.N-1); j++ {
		for i := max(sample.X-1, 0); i <= min(sample.X+1, s.X.N-1); i++ {
			weight := float32(1)
			if i != sample.X && j != sample.Y {
				weight = 0.25
			}
			if s.places[j*s.X.N+i] != s.zero {
				sum += weight * s.places[j*s.X.N+i]
				total += weight
			}
		}
	}
	if total == 0 {
		return s.zero
	}
	return sum / total
}

// brokenAtWalls leaves out the parts of contours that only mark the jump across a thin wall.
func (s *shading) brokenAtWalls(lines [][]field.Point) [][]field.Point {
	if len(s.crossed) == 0 {
		return lines
	}
	var parts [][]field.Point
	for _, line := range lines {
		first := 0
		for k := 1; k <= len(line); k++ {
			if k < len(line) && !s.jumpsAt(line[k-1].Add(line[k]).Scale(0.5)) {
				continue
			}
			if k-first > 1 {
				parts = append(parts, line[first:k])
			}
			first = k
		}
	}
	return parts
}

// jumpsAt reports whether a wall that is not fixed divides the moving samples round a point.
func (s *shading) jumpsAt(p field.Point) bool {
	square := image.Pt(int(math.Floor((p.X-s.X.Origin)/s.X.Step)), int(math.Floor((p.Y-s.Y.Origin)/s.Y.Step)))
	edges := s.crossed[square]
	if len(edges) == 0 {
		return false
	}
	var moving []field.Point
	for _, offset := range squareCorners {
		sample := square.Add(offset)
		if s.places[s.indexOf(sample)] == s.zero {
			continue
		}
		at := pt(float64(sample.X), float64(sample.Y))
		for _, other := range moving {
			wall, _ := firstEdge(edges, geometry.Edge{From: at, To: other})
			if wall != nil && !wall.fixed {
				return true
			}
		}
		moving = append(moving, at)
	}
	return false
}
