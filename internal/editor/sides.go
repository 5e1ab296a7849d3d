package editor

import "fieldlab/sim/scene"

// MendSides makes the other sides of a domain fit one that has just been changed.
func MendSides(old, d scene.Domain) scene.Domain {
	sides := []*string{&d.Left, &d.Right, &d.Bottom, &d.Top}
	before := []string{old.Left, old.Right, old.Bottom, old.Top}
	for k, side := range sides {
		if *side == before[k] {
			continue
		}
		if *side == scene.Open || before[k] == scene.Open {
			return d.WithSides(*side)
		}
		if *side == scene.Periodic || before[k] == scene.Periodic {
			opposite := sides[k^1]
			*opposite = *side
			return d
		}
	}
	return d
}
