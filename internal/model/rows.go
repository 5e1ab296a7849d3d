package model

import (
	"cmp"
	"math"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// endWeights correct the midpoint rule at each end of a line, which makes it of fourth order.
var endWeights = [...]float64{26.0 / 24, 21.0 / 24, 25.0 / 24}

// wire is a line of no width.
type wire struct {
	length float64
	closed bool
	// at returns the point that lies a share of the way along, and the direction there. The shares must rise.
	at func(share float64) (p, along field.Point)
}

// rowOf returns a thin charged shape as balls, or false if it would take more than so many.
// They are at most σ apart, so their density ripples along the line by less than 1e-8.
func rowOf(c *scene.Charged, d scene.Domain, most int) ([]Ball, bool) {
	const fewest = 16
	sigma := cmp.Or(c.Sigma, 2*d.Spacing())
	wires := wiresOf(c)
	total := 0.0
	for _, w := range wires {
		total += w.length
	}
	var row []Ball
	for _, w := range wires {
		count := max(math.Ceil(w.length/sigma), fewest)
		if !(count <= float64(most-len(row))) {
			return nil, false
		}
		for k := range int(count) {
			ball := Ball{Q: c.Q * (w.length / total) / count, Sigma: sigma}
			ball.At, ball.Along = w.at((float64(k) + 0.5) / count)
			fromEnd := min(k, int(count)-1-k)
			if !w.closed && fromEnd < len(endWeights) {
				ball.Q *= endWeights[fromEnd]
			}
			row = append(row, ball)
		}
	}
	return row, true
}

func wiresOf(c *scene.Charged) []wire {
	switch shape := c.Shape.(type) {
	case *scene.Arc:
		return []wire{bentWire(shape)}
	case *scene.Path:
		return []wire{wireThrough(shape.Points)}
	}
	var wires []wire
	for _, outline := range c.Figure().Polygons { // each of which runs out along the line, and back
		wires = append(wires, wireThrough(outline[:len(outline)/2+1]))
	}
	return wires
}

func bentWire(a *scene.Arc) wire {
	return wire{
		length: a.Radius * a.Sweep() * math.Pi / 180,
		closed: a.Sweep() == 360,
		at: func(share float64) (p, along field.Point) {
			p = a.Point(share)
			return p, field.Point{X: a.At.Y - p.Y, Y: p.X - a.At.X}.Scale(1 / a.Radius)
		},
	}
}

func wireThrough(points []field.Point) wire {
	w := wire{closed: points[0] == points[len(points)-1]}
	var edges []geometry.Edge
	for k := 1; k < len(points); k++ {
		edge := geometry.Edge{From: points[k-1], To: points[k]}
		if edge.Length() > 0 {
			edges = append(edges, edge)
			w.length += edge.Length()
		}
	}
	if edges == nil {
		w.at = func(float64) (p, along field.Point) { return points[0], field.Point{} }
		return w
	}
	passed := 0.0 // the length of the edges that have been left behind
	w.at = func(share float64) (p, along field.Point) {
		for len(edges) > 1 && passed+edges[0].Length() < share*w.length {
			passed += edges[0].Length()
			edges = edges[1:]
		}
		return edges[0].At((share*w.length - passed) / edges[0].Length()), edges[0].Tangent()
	}
	return w
}
