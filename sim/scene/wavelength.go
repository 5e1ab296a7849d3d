package scene

import "slices"

// tunedTo returns a source whose frequency and wavelength agree at a speed: the source itself if they already do.
// One that has just been turned over to its wavelength takes that of its frequency.
func (s *Source) tunedTo(speed float64) *Source {
	tuned := *s
	switch {
	case !s.ByWavelength:
		tuned.Wavelength = 0
	case !(speed > 0): // which validation refuses
	case s.Wavelength > 0:
		tuned.Frequency = speed / s.Wavelength
	case s.Wavelength == 0 && s.Frequency > 0:
		tuned.Wavelength = speed / s.Frequency
		tuned.Frequency = speed / tuned.Wavelength
	}
	if tuned.Wavelength == s.Wavelength && tuned.Frequency == s.Frequency {
		return s
	}
	return &tuned
}

// tuned returns an object, or the version of a source that suits the scene's speed.
func (s Scene) tuned(o Object) Object {
	if source, ok := o.(*Source); ok && (source.ByWavelength || source.Wavelength != 0) {
		return source.tunedTo(s.Speed)
	}
	return o
}

// retuned returns the scene after its speed may have been changed under sources that are given by their wavelength.
func (s Scene) retuned() Scene {
	if !slices.ContainsFunc(s.Objects, func(o Object) bool { return s.tuned(o) != o }) {
		return s
	}
	return s.withEntries(s.Entries())
}
