package render

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"

	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// shading is a field as places on a colour scale.
type shading struct {
	field.Grid
	Scale
	places []float32
	blocky bool    // each pixel takes its nearest sample, so that single samples can be seen
	noise  float64 // of the field
	flat   bool    // whether that is all that varies

	phase *field.Field // the field itself if it wraps round, and otherwise nil

	crossed crossedSquares
	zero    float32 // the place of 0, if any square is crossed
}

func shade(f *field.Field, s Scale, blocky bool) *shading {
	shaded := &shading{Grid: f.Grid, Scale: s, places: s.places(f), blocky: blocky}
	if isPhase(f) {
		shaded.phase = f
	}
	return shaded
}

// flatten gives every sample the place of one value.
func (s *shading) flatten(value float64) {
	s.flat = true
	place := s.place()(value)
	for k := range s.places {
		s.places[k] = place
	}
}

// tap says where a pixel lies between two samples.
type tap struct {
	lo, hi int
	t      float32
}

func (c tap) read(samples []float32) float32 {
	return samples[c.lo] + c.t*(samples[c.hi]-samples[c.lo])
}

// readRows fills a line from between two rows of samples.
func (c tap) readRows(line, samples []float32) {
	below, above := samples[c.lo*len(line):][:len(line)], samples[c.hi*len(line):][:len(line)]
	for i := range line {
		line[i] = below[i] + c.t*(above[i]-below[i])
	}
}

func (s *shading) taps(a field.Axis, from, to float64, pixels int) []tap {
	taps := make([]tap, pixels)
	for k := range taps {
		x := min(max(from+(to-from)*(float64(k)+0.5)/float64(pixels), a.Origin), a.End())
		lo, hi, t, _ := a.Locate(x)
		if s.blocky && t > 0.5 {
			lo = hi
		} else if s.blocky {
			hi = lo
		}
		taps[k] = tap{lo, hi, float32(t)}
	}
	return taps
}

// paint calls put with the place of each pixel of a picture of a box, a row at a time.
func (s *shading) paint(picture *image.RGBA, box field.Box, put func(pixels []uint8, places []float32)) {
	size := picture.Rect.Size()
	columns := s.taps(s.X, box.Min.X, box.Max.X, size.X)
	rows := s.taps(s.Y, box.Max.Y, box.Min.Y, size.Y)
	parallel.Spans(size.Y, func(lo, hi int) {
		line := make([]float32, s.X.N)
		places := make([]float32, len(columns))
		for y := lo; y < hi; y++ {
			rows[y].readRows(line, s.places)
			for x, c := range columns {
				places[x] = c.read(line)
			}
			put(picture.Pix[y*picture.Stride:], places)
		}
	})
}

// resampled returns the places at a lattice of points in a box, from the bottom row up.
func (s *shading) resampled(box field.Box, size image.Point) []float32 {
	columns := s.taps(s.X, box.Min.X, box.Max.X, size.X)
	rows := s.taps(s.Y, box.Min.Y, box.Max.Y, size.Y)
	if s.phase != nil {
		return s.phasePlaces(columns, rows)
	}
	places := make([]float32, 0, size.X*size.Y)
	for _, row := range rows {
		below, above := s.places[row.lo*s.X.N:], s.places[row.hi*s.X.N:]
		for _, column := range columns {
			places = append(places, (1-row.t)*column.read(below)+row.t*column.read(above))
		}
	}
	s.eachBesideWalls(s.latticeOver(box.Min, box.Max, size), func(i, j int, place float32) {
		places[j*size.X+i] = place
	})
	return places
}

func setPixel(pixel []uint8, c color.RGBA) { binary.LittleEndian.PutUint32(pixel, packed(c)) }

// packed returns the bytes of an opaque pixel as one word.
func packed(c color.RGBA) uint32 { return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | 255<<24 }

func (s *shading) heatmap(picture *image.RGBA, box field.Box) {
	if s.phase != nil {
		s.phaseHeatmap(picture, box)
		return
	}
	var words [paletteSize]uint32
	for k, c := range s.palette.colours {
		words[k] = packed(c)
	}
	s.paint(picture, box, func(pixels []uint8, places []float32) {
		for x, t := range places {
			pixel := pixels[4*x:][:4]
			if t > 0 && t < 1 {
				binary.LittleEndian.PutUint32(pixel, words[int(t*paletteSize)])
			} else {
				setPixel(pixel, s.palette.at(t))
			}
		}
	})
	pixels := s.latticeOver(pt(box.Min.X, box.Max.Y), pt(box.Max.X, box.Min.Y), picture.Rect.Size())
	s.eachBesideWalls(pixels, func(x, y int, place float32) {
		setPixel(picture.Pix[y*picture.Stride+4*x:], s.palette.at(place))
	})
}

// overlay paints a difference over a picture. It is clear where the difference is zero.
func (s *shading) overlay(picture *image.RGBA, box field.Box) {
	const fade = 0.15 // the share of the scale over which it becomes opaque
	s.paint(picture, box, func(pixels []uint8, places []float32) {
		for x, t := range places {
			opacity := 1.0
			away := math.Abs(float64(t) - 0.5)
			if away < fade {
				opacity = away / fade
			}
			mix := func(under, over uint8) uint8 {
				return uint8(float64(under) + opacity*(float64(over)-float64(under)))
			}
			c := s.palette.at(t)
			pixel := pixels[4*x:]
			setPixel(pixel, color.RGBA{R: mix(pixel[0], c.R), G: mix(pixel[1], c.G), B: mix(pixel[2], c.B)})
		}
	})
}

// Bare returns a picture with one pixel for each sample, and y pointing up.
func Bare(f *field.Field, s Scale) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, f.X.N, f.Y.N))
	colourOf := s.colours(isPhase(f))
	parallel.For(f.Y.N, func(j int) {
		for i, v := range f.Row(j) {
			setPixel(picture.Pix[picture.PixOffset(i, f.Y.N-1-j):], colourOf(v))
		}
	})
	return picture
}
