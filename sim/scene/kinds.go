package scene

import "fieldlab/internal/physics"

// blanks makes an object of each kind, with its defaults. Which physics has it, and in what order, is in [physics.All].
var blanks = map[string]func() Object{
	"density":    func() Object { return &DensityFile{} },
	"dielectric": func() Object { return &Dielectric{} },
	"conductor":  func() Object { return &Conductor{} },
	"charged":    func() Object { return &Charged{} },
	"loop":       func() Object { return &Loop{} },
	"charge":     func() Object { return &Charge{} },
	"trace":      func() Object { return &Trace{Curve: FieldLine} },
	"particle":   func() Object { return &Particle{Count: 1} },
	"medium":     func() Object { return &Medium{Grade: Ungraded} },
	"wall":       func() Object { return &Wall{Side: Fixed} },
	"initial":    func() Object { return &Initial{} },
	"mode":       func() Object { return &Mode{} },
	"eigenmode":  func() Object { return &Eigenmode{} },
	"pluck":      func() Object { return &Pluck{} },
	"strike":     func() Object { return &Strike{} },
	"source":     func() Object { return NewSource() },
	"ruler":      func() Object { return &Ruler{} },
	"cut":        func() Object { return &Cut{} },
	"label":      func() Object { return &Label{} },
	"probe":      func() Object { return &Probe{} },
}

// Kinds returns the names of the kinds of object that a physics has.
func Kinds(physicsName string) []string {
	var names []string
	for _, kind := range physics.Of(physicsName).Kinds() {
		names = append(names, kind.Name)
	}
	return names
}

// kindOrder holds the place of each kind in the order in which objects are drawn and saved.
var kindOrder = func() map[string]int {
	order := map[string]int{}
	for place, kind := range physics.AllKinds() {
		order[kind.Name] = place
	}
	return order
}()
