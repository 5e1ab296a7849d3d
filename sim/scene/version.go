package scene

import (
	"slices"
	"strings"

	"fieldlab/internal/physics"
)

const versionOneShapes = ` outside polygon circle.at circle.radius ellipse.at ellipse.radii ellipse.angle
	rect.from rect.to segment.from segment.to segment.width path.points path.width lens.from lens.to lens.thickness
	slits.from slits.to slits.width slits.count slits.opening slits.spacing
	parabola.at parabola.focus parabola.aperture parabola.width`

// versionOneKeys holds the keys of each table in the first version of the file. It never changes,
// so a key or a table that is added to Fieldlab is new without being listed anywhere.
var versionOneKeys = map[string][]string{
	"":               strings.Fields("title physics notes"),
	"domain":         strings.Fields("x y cells boundary.left boundary.right boundary.bottom boundary.top"),
	"electrostatics": strings.Fields("permittivity applied_field"),
	"membrane":       strings.Fields("speed damping courant allow_unstable"),
	"view": strings.Fields(`field colours scale range spectrum surface contours labels
		field_lines vectors forces surface_charge time`),

	"charge":     strings.Fields("at q sigma"),
	"density":    strings.Fields("file x y"),
	"conductor":  strings.Fields("potential charge" + versionOneShapes),
	"dielectric": strings.Fields("relative_permittivity" + versionOneShapes),
	"loop":       strings.Fields(versionOneShapes),
	"trace":      strings.Fields("at curve"),

	"medium":    strings.Fields("speed grade end_speed damping" + versionOneShapes),
	"wall":      strings.Fields("kind" + versionOneShapes),
	"mode":      strings.Fields("m n amplitude"),
	"eigenmode": strings.Fields("number amplitude"),
	"pluck":     strings.Fields("at amplitude sigma time"),
	"strike":    strings.Fields("at velocity sigma time"),
	"source":    strings.Fields("at from to frequency amplitude phase waveform cycles velocity phase_gradient"),

	"ruler": strings.Fields("from to"),
	"cut":   strings.Fields("from to"),
	"probe": strings.Fields("at"),
}

// version returns the oldest version of the file that can hold the scene, so that older programs still open it.
func (s Scene) version() int {
	if len(s.Parameters) > 0 || !s.Experiment.IsZero() || physics.Of(s.Physics).IsSteady(s.View.Field) {
		return Version
	}
	blank := New(s.Physics)
	defaults := blank.sections()
	for k, section := range s.sections() {
		s.Formulas.Mark(section.properties)
		if savesNewKey(section.name, section.properties, defaults[k].properties) {
			return Version
		}
	}
	for _, e := range s.Entries() {
		if savesNewKey(e.Object.Kind(), e.Properties(), defaultsOf(e.Object)) {
			return Version
		}
	}
	return 1
}

// savesNewKey reports whether a table is written with a formula, or with a key that the first version lacks.
func savesNewKey(table string, properties, defaults []Property) bool {
	return slices.ContainsFunc(properties, func(p Property) bool {
		isNew := len(p.Formulas) > 0 || p.varies() || !slices.Contains(versionOneKeys[table], p.Key)
		return isNew && p.isSaved(defaults)
	})
}
