package solver

import (
	"fmt"
	"strings"
	"unicode"

	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/sim/field"
)

// FieldFile is a field file that an object of a scene names.
type FieldFile struct {
	Owner  frame.Name
	File   string // relative to the scene's folder
	Choice formats.Choice
	Unit   string // that its values are taken to be in
}

// Read returns the file's values, which are all finite, and adds any reason to doubt them to some warnings.
func (f FieldFile) Read(warnings *frame.Warnings) (*field.Field, error) {
	reading, err := formats.Read(f.Owner.Scene.Path(f.File), f.Choice)
	if err != nil && strings.ContainsFunc(f.File, unicode.IsControl) {
		const remedy = "if it has backslashes, put its name in single quotes"
		return nil, fmt.Errorf("the file %q cannot be read: %s", f.File, remedy)
	}
	if err != nil {
		return nil, err
	}
	for _, warning := range reading.Warnings {
		warnings.Add("%s: %s", f.Owner, warning)
	}
	values := reading.Field
	if values.Unit != "" && values.Unit != f.Unit {
		const format = "%s holds values in %.40s, and they are taken to be in %s: check its column"
		warnings.Add(format, f.Owner, values.Unit, f.Unit)
	}
	bad := field.RangeOf(values.Values).NonFinite
	if bad > 0 {
		return nil, fmt.Errorf("%s holds %d values that are not finite numbers: replace them", f.File, bad)
	}
	return values, nil
}
