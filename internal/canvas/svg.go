package canvas

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"image"
	"image/color"
	"io"
	"strings"

	"fieldlab/internal/glyphs"
	"fieldlab/sim/field"
)

// SVG collects a drawing in which text stays text.
type SVG struct {
	page
	body bytes.Buffer
}

// NewSVG returns an empty drawing.
func NewSVG(size field.Point, density float64) *SVG {
	return &SVG{page: page{size: size, density: density}}
}

func (s *SVG) printf(format string, values ...any) { fmt.Fprintf(&s.body, format, values...) }

// svgFile is given the width, the height, the typeface and the body.
const svgFile = `<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"` +
	` width="%[1]gpt" height="%[2]gpt" viewBox="0 0 %[1]g %[2]g"
 font-family="%[3]s, Verdana, sans-serif" stroke-linecap="round" stroke-linejoin="round" fill-rule="evenodd">
%[4]s</svg>
`

// Write writes the finished file.
func (s *SVG) Write(w io.Writer) error {
	s.Clip(field.Box{})
	_, err := fmt.Fprintf(w, svgFile, s.size.X, s.size.Y, FontName, &s.body)
	return errors.Join(s.err, err)
}

func placement(b field.Box) string {
	return fmt.Sprintf(`x="%.2f" y="%.2f" width="%.2f" height="%.2f"`, b.Min.X, b.Min.Y, b.Size().X, b.Size().Y)
}

func ink(what string, c color.NRGBA) string {
	opacity := float64(c.A) / 255
	return fmt.Sprintf(`%s="#%02x%02x%02x" %s-opacity="%.3g"`, what, c.R, c.G, c.B, what, opacity)
}

// Clip implements [Canvas].
func (s *SVG) Clip(box field.Box) {
	if s.clipped {
		s.printf("</g>\n")
	}
	s.clipped = box != (field.Box{})
	if s.clipped {
		id := s.body.Len()
		s.printf(`<clipPath id="c%d"><rect %s/></clipPath>`, id, placement(box))
		s.printf(`<g clip-path="url(#c%d)">`+"\n", id)
	}
}

func (s *SVG) path(lines [][]field.Point, attributes string) {
	if len(lines) == 0 {
		return
	}
	s.printf(`<path %s d="`, attributes)
	for _, line := range lines {
		command := "M"
		for _, p := range line {
			s.printf("%s%.2f %.2f", command, p.X, p.Y)
			command = " "
		}
	}
	s.printf("\"/>\n")
}

// Stroke implements [Canvas].
func (s *SVG) Stroke(lines [][]field.Point, pen Pen) {
	attributes := fmt.Sprintf(`fill="none" %s stroke-width="%.3g"`, ink("stroke", pen.Colour), pen.Width)
	if pen.Dash > 0 {
		attributes += fmt.Sprintf(` stroke-dasharray="%.3g" stroke-linecap="butt"`, pen.Dash)
	}
	s.path(lines, attributes)
}

// Fill implements [Canvas].
func (s *SVG) Fill(polygons [][]field.Point, colour color.NRGBA) {
	s.path(polygons, ink("fill", colour))
}

// Text implements [Canvas].
func (s *SVG) Text(at field.Point, text string, style TextStyle) {
	turn := ""
	if style.Upwards {
		turn = " rotate(-90)"
	}
	s.printf(`<text transform="translate(%.2f %.2f)%s"`, at.X, at.Y, turn)
	if !plain(text) {
		s.describe(shaped(text), style.Size)
	}
	s.printf(` font-size="%.3g" %s>`, style.Size, ink("fill", style.Colour))
	s.err = errors.Join(s.err, xml.EscapeText(&s.body, []byte(text)))
	s.printf("</text>\n")
}

// describe writes the attributes that let a viewer shape a line as it was measured.
// The line is held by its middle, which suits both directions, and fonts of another width too.
func (s *SVG) describe(line glyphs.Line, size float64) {
	s.printf(` x="%.2f" text-anchor="middle"`, line.Width*size/2)
	if line.RightToLeft {
		s.printf(` direction="rtl" unicode-bidi="embed"`)
	}
	if line.Families != nil {
		families := FontName + ", '" + strings.Join(line.Families, "', '") + "', sans-serif"
		s.printf(` font-family="%s"`, html.EscapeString(families))
	}
}

// Image implements [Canvas].
func (s *SVG) Image(box field.Box, picture *image.RGBA) {
	data := base64.StdEncoding.EncodeToString(s.encode(picture).Bytes())
	s.printf(`<image %s preserveAspectRatio="none" xlink:href="data:image/png;base64,%s"/>`+"\n", placement(box), data)
}
