package physics

import "slices"

// Role is the part that an object plays. Having a shape says nothing about it.
type Role int

// The roles.
const (
	Source      Role = iota + 1 // drives the field
	Material                    // changes the equation within a region
	Disturbance                 // changes the field once, at its own time
	Instrument                  // looks at the field, and changes nothing
)

// Kind is a kind of object, by the name of its tables in the scene file.
type Kind struct {
	Name string
	Role Role
}

// commonKinds belong to every physics.
var commonKinds = []Kind{
	{"ruler", Instrument},
	{"cut", Instrument},
	{"probe", Instrument},
	{"label", Instrument},
}

// Kinds returns all kinds of object that a scene of this physics may hold.
func (p *Physics) Kinds() []Kind { return slices.Concat(p.Objects, commonKinds) }

// Has reports whether a scene of this physics may hold a kind of object.
func (p *Physics) Has(kind string) bool {
	return slices.ContainsFunc(p.Kinds(), func(k Kind) bool { return k.Name == kind })
}

// AllKinds returns the kinds of every physics, in the order in which they are drawn and saved.
func AllKinds() []Kind {
	var kinds []Kind
	for _, p := range All {
		for _, kind := range p.Objects {
			if !slices.Contains(kinds, kind) {
				kinds = append(kinds, kind)
			}
		}
	}
	return append(kinds, commonKinds...)
}

var roles = func() map[string]Role {
	byName := map[string]Role{}
	for _, kind := range AllKinds() {
		byName[kind.Name] = kind.Role
	}
	return byName
}()

// RoleOf returns the role of a kind of object.
func RoleOf(kind string) Role { return roles[kind] }
