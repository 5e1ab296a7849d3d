package render

import (
	"slices"

	"fieldlab/sim/field"
)

// Cropped returns the part of some bounds that a crop keeps, or false if it keeps nothing.
// Along an axis on which both its ends are 0, a crop keeps everything.
func Cropped(bounds, crop field.Box) (field.Box, bool) {
	if crop.Min.X != 0 || crop.Max.X != 0 {
		bounds.Min.X = max(bounds.Min.X, crop.Min.X)
		bounds.Max.X = min(bounds.Max.X, crop.Max.X)
	}
	if crop.Min.Y != 0 || crop.Max.Y != 0 {
		bounds.Min.Y = max(bounds.Min.Y, crop.Min.Y)
		bounds.Max.Y = min(bounds.Max.Y, crop.Max.Y)
	}
	return bounds, bounds.Min.X < bounds.Max.X && bounds.Min.Y < bounds.Max.Y
}

// extent returns the part of the plane that the figure shows without a zoom.
func (f *Figure) extent() field.Box {
	if part, ok := Cropped(f.Frame.Bounds, f.Crop); ok {
		return part
	}
	return f.Frame.Bounds
}

// HideInstruments leaves out the probes, cuts, rulers, loops and traced lines, with their readings.
func (f *Figure) HideInstruments() {
	var instruments []int
	for k, object := range f.Scene.Objects {
		if slices.Contains([]string{"probe", "cut", "ruler", "loop", "trace"}, object.Kind()) {
			instruments = append(instruments, k)
		}
	}
	f.Scene = f.Scene.Remove(instruments...)
	own := *f.Frame
	own.Curves.Traced = nil
	own.Curves.Probes = nil
	f.Frame = &own
}
