package model

import (
	"cmp"
	"math"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// gradeLevels is the number of steps in which a graded speed is tabulated.
const gradeLevels = 1024

// substance is what a sample is made of.
type substance struct {
	speed, damping float64
	wall           wall
}

type wall uint8

const (
	noWall wall = iota
	fixedWall
	freeWall
	absorbingWall
)

var walls = map[string]wall{scene.Fixed: fixedWall, scene.Free: freeWall, scene.Absorbing: absorbingWall}

func mediumSpeeds(s scene.Scene, m *scene.Medium) (start, end float64) {
	start = cmp.Or(m.Speed, s.Speed)
	if m.Grade == scene.Ungraded {
		return start, start
	}
	return start, cmp.Or(m.EndSpeed, s.Speed)
}

func (m *Materials) background() substance {
	return substance{speed: m.membrane.Scene.Speed, damping: m.membrane.Scene.Damping}
}

// rowCache holds the substances of three rows, so that a walk up the grid fills each once.
type rowCache struct {
	materials *Materials
	rows      [3][]substance
	numbers   [3]int
}

func newRowCache(m *Materials) *rowCache {
	c := &rowCache{materials: m, numbers: [3]int{-1, -1, -1}}
	for k := range c.rows {
		c.rows[k] = make([]substance, m.membrane.Padded.X.N)
	}
	return c
}

// around returns row j of the padded grid, between its neighbours.
func (c *rowCache) around(j int) (south, row, north []substance) {
	c.rows = [3][]substance{c.rows[1], c.rows[2], c.rows[0]}
	c.numbers = [3]int{c.numbers[1], c.numbers[2], c.numbers[0]}
	below, above := c.materials.membrane.Layout.Y.Neighbours(j)
	for k, wanted := range [3]int{below, j, above} {
		if c.numbers[k] != wanted {
			c.numbers[k] = wanted
			c.materials.fill(c.rows[k], wanted)
		}
	}
	return c.rows[0], c.rows[1], c.rows[2]
}

// fill sets a row of the padded grid to its substances. The absorbers repeat the edge of the domain.
func (m *Materials) fill(row []substance, j int) {
	domain := m.membrane.Layout.Domain()
	inner := row[domain.Min.X:domain.Max.X]
	j = min(max(j, domain.Min.Y), domain.Max.Y-1) - domain.Min.Y
	repeat(inner, m.background())
	for _, l := range m.layers {
		for _, run := range l.raster.Rows[j] {
			switch o := l.object.(type) {
			case *scene.Wall:
				repeat(inner[run.Lo:run.Hi], substance{wall: walls[o.Side]})
			case *scene.Medium:
				m.fillMedium(inner, j, run, o)
			}
		}
	}
	repeat(row[:domain.Min.X], inner[0])
	repeat(row[domain.Max.X:], inner[len(inner)-1])
}

func (m *Materials) fillMedium(row []substance, j int, run geometry.Run, medium *scene.Medium) {
	start, end := mediumSpeeds(m.membrane.Scene, medium)
	s := m.background()
	s.speed = start
	if medium.Damped {
		s.damping = medium.Damping
	}
	if start == end {
		repeat(row[run.Lo:run.Hi], s)
		return
	}
	box := medium.Figure().Bounds()
	for i := run.Lo; i < run.Hi; i++ {
		along := grade(medium.Grade, box, m.membrane.Grid.At(i, j))
		s.speed = min(start+(end-start)*along, m.membrane.Fastest)
		row[i] = s
	}
}

func repeat(row []substance, s substance) {
	for i := range row {
		row[i] = s
	}
}

// grade returns how far along a grade a point lies, from 0 to 1.
func grade(kind string, box field.Box, p field.Point) float64 {
	x := (p.X - box.Min.X) / box.Size().X
	y := (p.Y - box.Min.Y) / box.Size().Y
	along := x
	switch kind {
	case scene.GradeY:
		along = y
	case scene.Radial:
		along = (2*x-1)*(2*x-1) + (2*y-1)*(2*y-1)
	}
	if !(along > 0) {
		return 0
	}
	return math.Round(min(along, 1)*gradeLevels) / gradeLevels
}
