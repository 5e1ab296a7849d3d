// Package physics describes each kind of physics as a value. Code that depends on the physics reads it from here,
// instead of asking which one it has. The packages below this one hold the solvers.
package physics

import "slices"

// Physics describes one equation that a scene can pose. Its lists hold the words of the scene file.
type Physics struct {
	Name    string
	Title   string
	Starter string // the example that shows it first

	Sides      []string   // the kinds of side, the default first
	Quantities []Quantity // the default first
	Settings   []string   // the keys of its own table
	ViewKeys   []string   // the keys of [view] that not every physics has
	Objects    []Kind     // its own kinds of object, in the order in which they are drawn and saved

	Contours   bool // whether they are drawn by default
	Evolves    bool // whether its field changes with time
	EnergyName string
	EnergyUnit string
}

// Quantity is a field that a physics gives.
type Quantity struct {
	Name   string
	Unit   string
	Signed bool
	Steady bool // whether it describes the steady state under sources of one frequency
}

// All lists every physics.
var All = []*Physics{Electrostatics, Membrane}

// Electrostatics is −∇·(ε∇φ) = ρ.
var Electrostatics = &Physics{
	Name:    "electrostatics",
	Title:   "Electrostatics",
	Starter: "playground",
	Sides:   []string{"open", "grounded", "insulating", "periodic"},
	Quantities: []Quantity{
		{Name: "potential", Unit: "V", Signed: true},
		{Name: "density", Unit: "C/m³", Signed: true},
		{Name: "ex", Unit: "V/m", Signed: true},
		{Name: "ey", Unit: "V/m", Signed: true},
		{Name: "strength", Unit: "V/m"},
	},
	Settings: []string{"geometry", "permittivity", "applied_field"},
	ViewKeys: []string{
		"field_lines", "lines_of_d", "vectors", "forces", "surface_charge", "charge_labels", "superposition",
	},
	Objects: []Kind{
		{"density", Source},
		{"dielectric", Material},
		{"conductor", Material},
		{"charged", Source},
		{"loop", Instrument},
		{"charge", Source},
		{"trace", Instrument},
		{"particle", Instrument},
	},
	Contours:   true,
	EnergyName: "stored energy",
	EnergyUnit: "J/m",
}

// Membrane is ∂²u/∂t² + 2γ ∂u/∂t = c²∇²u + sources.
var Membrane = &Physics{
	Name:    "membrane",
	Title:   "Membrane",
	Starter: "pluck",
	Sides:   []string{"fixed", "free", "periodic", "absorbing"},
	Quantities: []Quantity{
		{Name: "displacement", Unit: "m", Signed: true},
		{Name: "velocity", Unit: "m/s", Signed: true},
		{Name: "intensity", Unit: "m²"},
		{Name: "amplitude", Unit: "m", Steady: true},
		{Name: "phase", Unit: "°", Signed: true, Steady: true},
	},
	Settings: []string{"speed", "damping", "courant", "allow_unstable"},
	ViewKeys: []string{"time"},
	Objects: []Kind{
		{"medium", Material},
		{"wall", Material},
		{"initial", Disturbance},
		{"mode", Disturbance},
		{"eigenmode", Disturbance},
		{"pluck", Disturbance},
		{"strike", Disturbance},
		{"source", Source},
	},
	Evolves:    true,
	EnergyName: "energy",
	EnergyUnit: "m²",
}

// Of returns the physics of a name. Validation refuses an unknown name, and until then it counts as the first physics.
func Of(name string) *Physics {
	for _, p := range All {
		if p.Name == name {
			return p
		}
	}
	return All[0]
}

// Names returns the name of every physics.
func Names() []string {
	var names []string
	for _, p := range All {
		names = append(names, p.Name)
	}
	return names
}

// Quantity returns the quantity of a name, or false if the physics has none.
func (p *Physics) Quantity(name string) (Quantity, bool) {
	k := slices.IndexFunc(p.Quantities, func(q Quantity) bool { return q.Name == name })
	if k < 0 {
		return Quantity{}, false
	}
	return p.Quantities[k], true
}

// IsSteady reports whether a quantity describes the steady state.
func (p *Physics) IsSteady(name string) bool {
	q, _ := p.Quantity(name)
	return q.Steady
}
