// Package drawing traces an SVG, PNG or BMP drawing into polygons, a set for each colour but the background's.
//
// The colours are found first, and then how much of each pixel they cover, which places an edge within a pixel.
// Each outline is cut at its corners, and the stretches between them are fitted by lines or smooth curves.
package drawing

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	imagedraw "image/draw"
	_ "image/png" // for image.Decode
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	_ "golang.org/x/image/bmp" // for image.Decode

	"fieldlab/internal/drawing/svg"
	"fieldlab/internal/memory"
	"fieldlab/sim/field"
)

// Extensions are those of the files that can be traced.
var Extensions = []string{".svg", ".png", ".bmp"}

const (
	maxPixels     = 36_000_000 // which holds an A4 page at 600 dpi
	maxSide       = 16384
	bytesPerPixel = 18 // at most: decoded, on white, and the shares of its colours
)

var purpose = memory.Purpose{Subject: "tracing this drawing", Remedy: "Save it with fewer pixels"}

// Drawing is a traced picture. Lengths are in pixels from its top left corner, and y grows downwards.
type Drawing struct {
	Size     field.Point
	Layers   []Layer // darkest first
	Warnings []string
}

// Layer is all that has one colour. Its outlines are filled together by the even-odd rule.
type Layer struct {
	Colour   string // as #rrggbb
	Outlines [][]field.Point
}

// Points returns how many corners the outlines have.
func (l Layer) Points() int { return len(slices.Concat(l.Outlines...)) }

// Read traces a file.
func Read(ctx context.Context, path string) (*Drawing, error) {
	extension := strings.ToLower(filepath.Ext(path))
	if !slices.Contains(Extensions, extension) {
		return nil, fmt.Errorf("%s: a drawing must be an SVG, PNG or BMP file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	read := readPixels
	if extension == ".svg" {
		read = readSVG
	}
	d, err := read(ctx, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return d, nil
}

func readSVG(ctx context.Context, r io.ReadSeeker) (*Drawing, error) {
	if err := purpose.ReserveHost(svg.Pixels*svg.Pixels*bytesPerPixel + svg.WorkingBytes); err != nil {
		return nil, err
	}
	page, err := svg.Paint(ctx, r)
	if err != nil {
		return nil, err
	}
	d, err := trace(ctx, page.Picture)
	if errors.Is(err, errBlank) && page.Warnings != nil {
		return nil, fmt.Errorf("nothing in it can be traced: %s", strings.Join(page.Warnings, "; "))
	}
	if err != nil {
		return nil, err
	}
	d.Warnings = append(page.Warnings, d.Warnings...)
	d.stretch(page.Size)
	return d, nil
}

// stretch gives the drawing another size.
func (d *Drawing) stretch(size field.Point) {
	for _, layer := range d.Layers {
		for _, outline := range layer.Outlines {
			for k, p := range outline {
				outline[k] = field.Point{X: p.X * size.X / d.Size.X, Y: p.Y * size.Y / d.Size.Y}
			}
		}
	}
	d.Size = size
}

func readPixels(ctx context.Context, r io.ReadSeeker) (*Drawing, error) {
	const unreadable = "it cannot be read as a PNG or an uncompressed BMP: %w"
	header, _, err := image.DecodeConfig(bufio.NewReader(r))
	if err != nil {
		return nil, fmt.Errorf(unreadable, err)
	}
	width, height := header.Width, header.Height
	if min(width, height) < 1 || max(width, height) > maxSide || width*height > maxPixels {
		const format = "it is %d by %d pixels, and may have from 1 to %d along a side and %d million in all"
		return nil, fmt.Errorf(format, width, height, maxSide, maxPixels/1_000_000)
	}
	if err := purpose.ReserveHost(width * height * bytesPerPixel); err != nil {
		return nil, err
	}
	if _, err := r.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(bufio.NewReader(r))
	if err != nil {
		return nil, fmt.Errorf(unreadable, err)
	}
	onWhite := image.NewRGBA(image.Rect(0, 0, width, height))
	imagedraw.Draw(onWhite, onWhite.Rect, image.White, image.Point{}, imagedraw.Src)
	imagedraw.Draw(onWhite, onWhite.Rect, decoded, decoded.Bounds().Min, imagedraw.Over)
	return trace(ctx, onWhite)
}

var errBlank = errors.New("there is nothing to trace: it is all background, which is white or transparent")

// trace takes an opaque picture whose corner is at the origin.
func trace(ctx context.Context, source *image.RGBA) (*Drawing, error) {
	p, err := separate(ctx, source)
	if err != nil {
		return nil, err
	}
	d := &Drawing{Size: field.Point{X: float64(p.width), Y: float64(p.height)}}
	borders, specks, err := p.borders()
	if err != nil {
		return nil, err
	}
	for _, ink := range p.palette.darkestFirst() {
		if borders[ink] == nil {
			continue
		}
		outlines, err := outlinesOf(ctx, borders[ink], d.Size)
		if err != nil {
			return nil, err
		}
		d.Layers = append(d.Layers, Layer{p.palette[ink].String(), outlines})
	}
	if specks > 0 {
		const format = "specks and pinholes of fewer than %d pixels were left out (%d in all)"
		d.Warnings = append(d.Warnings, fmt.Sprintf(format, leastArea, specks))
	}
	if p.hasFaintLines() {
		d.Warnings = append(d.Warnings, "lines thinner than a pixel were left out or broken: draw them thicker")
	}
	if d.Layers == nil && d.Warnings != nil {
		return nil, fmt.Errorf("nothing in it can be traced: %s", strings.Join(d.Warnings, "; "))
	}
	if d.Layers == nil {
		return nil, errBlank
	}
	return d, nil
}
