package scene

import (
	"errors"

	"fieldlab/internal/physics"
)

// The quantities that can be shown.
const (
	Potential    = "potential"
	Density      = "density"
	FieldX       = "ex"
	FieldY       = "ey"
	Strength     = "strength"
	Displacement = "displacement"
	Velocity     = "velocity"
	Intensity    = "intensity"
	Amplitude    = "amplitude"
	Phase        = "phase"
)

// Quantities returns the quantities of a physics, the default first.
func Quantities(physicsName string) []string {
	var names []string
	for _, quantity := range physics.Of(physicsName).Quantities {
		names = append(names, quantity.Name)
	}
	return names
}

// View says how a scene is shown, in the window and in figures.
type View struct {
	Field    string
	Spectrum bool    // show the field's power spectrum in its place
	Colours  string  // the name of a colour map, or "auto"
	Scale    string  // "auto", "linear", "log" or "symlog"
	Min, Max float64 // the colour range; automatic if both are 0
	Contours bool

	Labels        bool // on the contours
	FieldLines    bool
	Vectors       bool
	Forces        bool
	SurfaceCharge bool
	LinesOfD      bool // whether the field lines are those of D, which end only on free charge, and not those of E
	ChargeLabels  bool
	Superposition bool // whether a probe shows the field of each charge

	Surface bool    // draw the field as a lit surface
	Time    float64 // how far a membrane has run in its thumbnail
}

// DefaultView returns the view of a scene that names none.
func DefaultView(physicsName string) View {
	p := physics.Of(physicsName)
	return View{Field: p.Quantities[0].Name, Colours: "auto", Scale: "auto", Contours: p.Contours}
}

// Properties returns the view's values.
func (v *View) Properties(physicsName string) []Property {
	colourMaps := []string{"auto", "blue-red", "purple-orange", "night", "ocean", "ember", "grey"}
	common := []Property{
		{Key: "field", Label: "Show", Value: &v.Field, Choices: Quantities(physicsName)},
		{Key: "colours", Label: "Colours", Value: &v.Colours, Choices: colourMaps},
		{Key: "scale", Label: "Scale", Value: &v.Scale, Choices: []string{"auto", "linear", "log", "symlog"}},
		{Key: "range", Label: "Range", Value: Pair{&v.Min, &v.Max}},
		{Key: "spectrum", Label: "Power spectrum", Value: &v.Spectrum},
		{Key: "surface", Label: "3-D surface", Value: &v.Surface},
		{Key: "contours", Label: "Contours", Value: &v.Contours},
		{Key: "labels", Label: "Contour labels", Value: &v.Labels},
	}
	particular := []Property{
		{Key: "field_lines", Label: "Field lines", Value: &v.FieldLines},
		{Key: "lines_of_d", Label: "Lines of D, not E", Value: &v.LinesOfD, Idle: !v.FieldLines},
		{Key: "vectors", Label: "Vector grid", Value: &v.Vectors},
		{Key: "forces", Label: "Forces", Value: &v.Forces},
		{Key: "surface_charge", Label: "Surface charge", Value: &v.SurfaceCharge},
		{Key: "charge_labels", Label: "Charge values", Value: &v.ChargeLabels},
		{Key: "superposition", Label: "Superposition at probes", Value: &v.Superposition},
		{Key: "time", Label: "Thumbnail time", Unit: "s", Value: &v.Time, Rule: NotNegative},
	}
	return append(common, withKeys(particular, physics.Of(physicsName).ViewKeys)...)
}

// Automatic reports whether the colour range follows the data.
func (v View) Automatic() bool { return v.Min == 0 && v.Max == 0 }

// Check reports what is wrong with the colour range, if anything.
func (v View) Check() error {
	if !v.Automatic() && !(v.Min < v.Max) {
		return errors.New("range must run from a lower number to a higher one, or be [0, 0] for automatic")
	}
	return nil
}
