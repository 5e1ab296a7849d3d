package physics

import (
	"slices"
	"strings"
)

// Geometry says what the picture of a scene is a picture of. Code that depends on that reads it from here.
type Geometry struct {
	Name    string
	Title   string
	Bodies  string // a few words on what its scenes hold
	Meaning string // a sentence that says what the picture is
	Caveat  string // what a picture of its field lines must say, or empty

	Endless   bool     // whether things run on along z, so that charges, forces and energies are per metre
	Mirrored  bool     // whether the left side is an axis, about which the picture is turned
	OnlyOpen  bool     // whether its sides can only be open
	OfBalls   bool     // whether charged shapes are rows of balls, loops are spheres, and nothing needs a grid
	Lacks     []string // the kinds of object that it cannot hold
	IdleViews []string // the keys of [view] that show nothing without those

	ChargeName  string // what a charge is called
	ChargeLabel string // what the charge of an object is called
	LoopName    string // what a loop is called
}

// Geometries lists every geometry, the default first.
var Geometries = []*Geometry{Planar, Points, Axisymmetric}

const sliceCaveat = "In a slice, line density is not field strength"

// Planar is the geometry of every physics.
var Planar = &Geometry{
	Name:        "planar",
	Title:       "Planar",
	Bodies:      "long lines, sheets and cylinders",
	Meaning:     "A section of things that run on along z: a charge is a long line, and a circle a cylinder.",
	Endless:     true,
	ChargeName:  "line charge",
	ChargeLabel: "Line charge",
	LoopName:    "Gauss loop",
}

// Points is the plane z = 0 of open space, with Gaussian balls of charge in it.
var Points = &Geometry{
	Name:        "points",
	Title:       "Point charges",
	Bodies:      "balls, rods and arcs in open space",
	Meaning:     "The plane z = 0 of open space: a charge is a small ball, and a round loop a sphere.",
	Caveat:      sliceCaveat,
	OnlyOpen:    true,
	OfBalls:     true,
	Lacks:       []string{"density", "dielectric", "conductor"},
	IdleViews:   []string{"lines_of_d", "surface_charge"},
	ChargeName:  "point charge",
	ChargeLabel: "Charge",
	LoopName:    "Gauss sphere",
}

// Axisymmetric is a half plane turned about the y axis.
var Axisymmetric = &Geometry{
	Name:        "axisymmetric",
	Title:       "Axisymmetric",
	Bodies:      "spheres, discs, rings and tubes",
	Meaning:     "A section of things turned about the y axis: a charge is a ball on the axis, and a ring off it.",
	Caveat:      sliceCaveat,
	Mirrored:    true,
	ChargeName:  "charge: a ball on the axis, or a ring round it",
	ChargeLabel: "Charge",
	LoopName:    "Gauss surface",
}

// GeometryOf returns the geometry of a name. An empty or unknown name counts as planar.
func GeometryOf(name string) *Geometry {
	for _, g := range Geometries {
		if g.Name == name {
			return g
		}
	}
	return Planar
}

// GeometryNames returns the name of every geometry.
func GeometryNames() []string {
	var names []string
	for _, g := range Geometries {
		names = append(names, g.Name)
	}
	return names
}

// Has reports whether a scene of this geometry may hold a kind of object that its physics has.
func (g *Geometry) Has(kind string) bool { return !slices.Contains(g.Lacks, kind) }

// perMetre lists the units of what a thing that runs on along z has for each metre.
var perMetre = []string{"C/m", "N/m", "J/m", "F/m"}

// Unit returns the unit that a quantity has here, given its planar one: "C" for "C/m", but "V/m" for "V/m".
func (g *Geometry) Unit(planar string) string {
	if g.Endless || !slices.Contains(perMetre, planar) {
		return planar
	}
	return strings.TrimSuffix(planar, "/m")
}
