// Package export writes results to files. The window and the command line share it.
package export

import (
	"fmt"
	"slices"
	"strings"

	"fieldlab/internal/formats"
	"fieldlab/internal/render"
	"fieldlab/internal/timeline"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Options says what is exported, and how.
type Options struct {
	Page     render.Page
	Bare     bool // a PNG of one pixel for each sample
	CutBelow bool // a figure has the scene's cuts below it
	Steady   bool // a wave has the colour range that it has in the window
	Compare  render.Layout
	Camera   render.Camera

	Crop            field.Box // as for [render.Cropped]; it takes the place of the camera's zoom
	HideInstruments bool
	HideTitle       bool
	Wording         render.Wording
	Panels          []Panel
	Columns         int // of the panels, or 0
	References      []Reference

	Cut     *scene.Cut // to export in the field's place
	Samples int        // of that cut, or 0
	Rings   bool       // export a spectrum's radial average in its place
	Divisor float64

	Frames   int
	FPS      float64
	FromTime float64 // at which an animation starts, in s
	Loop     bool    // an animation is one period of the steady state
	Compact  bool    // a large GIF gives up shades of colour, as a loop always does

	fixedTitle string // in place of one that gives the time

	History timeline.History // of what was moved in mid-run, for whatever runs the scene again
}

// Animations lists the extensions that [Result.Animate] writes.
var Animations = []string{".gif", ".mp4"}

// TableExtensions lists what columns of numbers can be saved as: a table or a plot.
var TableExtensions = slices.Concat(formats.Tables, render.Pictures)

// isCurve reports whether a curve is exported in the field's place.
func (o Options) isCurve() bool { return o.Cut != nil || o.Rings }

// Extensions returns what a result can be saved as.
func (o Options) Extensions() []string {
	switch {
	case o.isCurve():
		return TableExtensions
	case o.Bare:
		return slices.Concat(formats.Writable, []string{".png"})
	}
	return slices.Concat(formats.Writable, render.Pictures, Animations)
}

// NeedsField reports whether saving to a path takes every sample.
func (o Options) NeedsField(path string) bool {
	return o.Bare || o.isCurve() || hasExtension(path, formats.Writable)
}

// CheckPath reports at once whether a file of one of some kinds could be written.
func CheckPath(path string, extensions []string) error {
	if !hasExtension(path, extensions) {
		return fmt.Errorf("cannot write %s: its name must end in one of %s", path, strings.Join(extensions, ", "))
	}
	if formats.Extension(path) == ".mp4" {
		if _, err := chooseCodec(); err != nil {
			return err
		}
	}
	return formats.CheckWritable(path)
}

func hasExtension(path string, extensions []string) bool {
	return slices.Contains(extensions, formats.Extension(path))
}
