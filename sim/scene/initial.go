package scene

import "errors"

// Initial starts a membrane with a displacement and a velocity. Each is a formula of x and y, a field file, or the sum
// of both.
type Initial struct {
	Displacement, Velocity         string
	DisplacementFile, VelocityFile string // relative to the scene's folder
}

// Kind returns "initial".
func (*Initial) Kind() string { return "initial" }

// Properties implements [Object].
func (i *Initial) Properties() []Property {
	return []Property{
		ofPosition("displacement", "Displacement", "m", &i.Displacement),
		ofPosition("velocity", "Velocity", "m/s", &i.Velocity),
		{Key: "displacement_file", Label: "Shape file", Value: &i.DisplacementFile},
		{Key: "velocity_file", Label: "Velocity file", Value: &i.VelocityFile},
	}
}

func (i *Initial) check() error {
	if *i == (Initial{}) {
		return errors.New("give it a displacement or a velocity, as a formula of x and y or as a file")
	}
	return nil
}
