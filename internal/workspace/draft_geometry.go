package workspace

import (
	"slices"
	"strings"

	"fieldlab/internal/physics"
)

// OffersGeometries reports whether the document could have another geometry.
func (d *Draft) OffersGeometries() bool {
	return !d.IsField() && slices.Contains(d.Physics().Settings, "geometry")
}

// SetGeometry switches the scene's geometry, in one step. A notice says what has changed, and what the picture now is.
func (d *Draft) SetGeometry(g *physics.Geometry) {
	d.Try(func() error {
		before := len(d.Scene().Objects)
		changes, err := d.Editor.SetGeometry(g)
		if err != nil {
			return err
		}
		if len(d.Scene().Objects) < before {
			d.notices.Tell(strings.Join(append(changes, g.Meaning), " "), Warning)
			return nil
		}
		d.notices.Tell(strings.Join(append([]string{g.Meaning}, changes...), " "), Plain)
		return nil
	})
}
