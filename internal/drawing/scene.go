package drawing

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Kinds are those of the objects that a drawing can become. The first of each physics is its usual one.
var Kinds = []string{"conductor", "dielectric", "wall", "medium"}

// KindIn returns what a drawing usually becomes in a physics.
func KindIn(physicsName string) string {
	k := slices.IndexFunc(Kinds, func(kind string) bool { return slices.Contains(scene.Kinds(physicsName), kind) })
	return Kinds[max(k, 0)]
}

// Fitted returns the largest box of the drawing's proportions in the middle of another.
func (d *Drawing) Fitted(room field.Box) field.Box {
	half := d.Size.Scale(min(room.Size().X/d.Size.X, room.Size().Y/d.Size.Y) / 2)
	return field.Box{Min: room.Centre().Sub(half), Max: room.Centre().Add(half)}
}

// Objects returns one of a kind for each layer, with the drawing's edges on those of a box. From the darkest on,
// conductors are at 0, 1, 2 … V, dielectrics have ε = 2, 3, 4 …, and media have 1/2, 1/3, 1/4 … of a wave speed.
func (d *Drawing) Objects(kind string, extent field.Box, speed float64) []scene.Object {
	objects := make([]scene.Object, len(d.Layers))
	for k, layer := range d.Layers {
		region := scene.Region{Shape: d.shapeOf(layer, extent)}
		switch kind {
		case "conductor":
			objects[k] = &scene.Conductor{Region: region, Potential: float64(k)}
		case "dielectric":
			objects[k] = &scene.Dielectric{Region: region, Relative: float64(k + 2)}
		case "medium":
			objects[k] = &scene.Medium{Region: region, Speed: speed / float64(k+2), Grade: scene.Ungraded}
		default:
			objects[k] = &scene.Wall{Region: region, Side: scene.Fixed}
		}
	}
	return objects
}

func (d *Drawing) shapeOf(layer Layer, extent field.Box) scene.Shape {
	outlines := make([][]field.Point, len(layer.Outlines))
	for k, outline := range layer.Outlines {
		for _, p := range outline {
			x := placed(p.X, d.Size.X, extent.Min.X, extent.Max.X)
			y := placed(d.Size.Y-p.Y, d.Size.Y, extent.Min.Y, extent.Max.Y)
			outlines[k] = append(outlines[k], field.Point{X: x, Y: y})
		}
	}
	if len(outlines) == 1 {
		return &scene.Polygon{Points: outlines[0]}
	}
	return &scene.Polygons{Outlines: outlines}
}

// placed returns where one of so many pixels lies between two ends, with the digits for a thousandth of a pixel.
func placed(pixel, pixels, lo, hi float64) float64 {
	switch pixel {
	case 0:
		return lo
	case pixels:
		return hi
	}
	size := (hi - lo) / pixels
	decimals := min(max(math.Ceil(3-math.Log10(size)), 0), 300)
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(lo+pixel*size, 'f', int(decimals), 64), 64) // it is a number
	if rounded == 0 {
		return 0 // without a sign
	}
	return rounded
}

// Scene returns the objects of a kind in a domain that the drawing fills.
func (d *Drawing) Scene(kind string, extent field.Box) (scene.Scene, error) {
	if !slices.Contains(Kinds, kind) {
		return scene.Scene{}, fmt.Errorf("a drawing cannot become %q: use one of %s", kind, strings.Join(Kinds, ", "))
	}
	s := scene.New(scene.Electrostatics)
	if !slices.Contains(scene.Kinds(s.Physics), kind) {
		s = scene.New(scene.Membrane)
	}
	s.Domain.Box = extent
	s.Domain.Cells = cellsFor(extent.Size())
	s = s.Add(d.Objects(kind, extent, s.Speed)...)
	return s, s.Validate()
}

// cellsFor returns about 512 cells along the longer side, and such that whole rows of them fill the height best.
func cellsFor(size field.Point) int {
	aspect := size.Y / size.X
	least := max(512/max(aspect, 1), 2*scene.MinCells/min(aspect, 1))
	first := int(min(math.Ceil(least), scene.MaxCells))
	misfit := func(cells int) float64 { return math.Abs(math.Remainder(float64(cells)*aspect, 1)) }
	best := first
	for cells := first; cells <= min(first+first/4, scene.MaxCells); cells++ {
		if misfit(cells) < misfit(best)-1e-9 {
			best = cells
		}
	}
	return best
}
