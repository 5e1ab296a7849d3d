package canvas

import (
	"bytes"
	"errors"
	"image"
	"image/png"

	"fieldlab/sim/field"
)

// page is what the vector formats share.
type page struct {
	size    field.Point
	density float64
	clipped bool
	err     error // is kept until the file is written
}

// Size implements [Canvas].
func (p *page) Size() field.Point { return p.size }

// Density implements [Canvas].
func (p *page) Density() float64 { return p.density }

// encode returns a picture as a PNG.
func (p *page) encode(picture *image.RGBA) *bytes.Buffer {
	var out bytes.Buffer
	p.err = errors.Join(p.err, png.Encode(&out, picture))
	return &out
}
