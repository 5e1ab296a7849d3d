package editor

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"fieldlab/sim/scene"
)

// alike reports whether properties of two objects mean the same, as the thickness of a bar and of a path do.
func alike(p, q scene.Property) bool {
	return p.Label == q.Label && p.Unit == q.Unit && slices.Equal(p.Choices, q.Choices)
}

// counterpart returns the property among some that is like another.
func counterpart(p scene.Property, among []scene.Property) (scene.Property, bool) {
	k := slices.IndexFunc(among, func(q scene.Property) bool { return alike(p, q) })
	if k < 0 {
		return scene.Property{}, false
	}
	return among[k], true
}

// Shared returns the properties that all selected objects have, with the values of the first, and whether each
// differs between them. Names, positions and repeats are left out, since each is one object's own.
func (e *Editor) Shared() (properties []scene.Property, mixed []bool) {
	if len(e.selection) == 0 {
		return nil, nil
	}
	lists := make([][]scene.Property, len(e.selection))
	for n, k := range e.selection {
		lists[n] = e.propertiesOf(k)
	}
	for _, p := range lists[0] {
		common := p.Role != scene.Position && p.Key != "name" && !strings.HasPrefix(p.Key, "repeat.")
		differs := false
		for _, others := range lists[1:] {
			other, ok := counterpart(p, others)
			common = common && ok
			differs = differs || !sameValue(p, other)
		}
		if common {
			properties = append(properties, p)
			mixed = append(mixed, differs)
		}
	}
	return properties, mixed
}

func sameValue(p, q scene.Property) bool {
	same := reflect.DeepEqual(p.Value, q.Value) && reflect.DeepEqual(p.Varying, q.Varying)
	return same && maps.Equal(p.Formulas, q.Formulas)
}

// WithShared returns the scene after an edit of each selected object's own copy of the [Editor.Shared] properties.
func (e *Editor) WithShared(edit func([]scene.Property)) (scene.Scene, error) {
	shared, _ := e.Shared()
	return e.withEdited(e.selection, func(_ scene.Object, all []scene.Property) {
		own := make([]scene.Property, len(shared))
		for n, p := range shared {
			own[n], _ = counterpart(p, all) // every selected object has it
		}
		edit(own)
	})
}
