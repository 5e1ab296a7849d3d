package canvas

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
	"strings"
	"unicode/utf16"

	"codeberg.org/go-pdf/fpdf"

	"fieldlab/internal/glyphs"
	"fieldlab/sim/field"
)

// pdfFont is our typeface's name within a file.
const pdfFont = "DejaVuSans"

// PDF collects a drawing of one page, with the letters that it uses embedded.
type PDF struct {
	page
	doc    *fpdf.Fpdf
	images int
}

// NewPDF returns an empty page.
func NewPDF(size field.Point, density float64) *PDF {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: size.X, Ht: size.Y}})
	doc.AddUTF8FontFromBytes(pdfFont, "", slices.Clone(FontFile)) // it changes the bytes that it is given
	doc.SetAutoPageBreak(false, 0)
	doc.AddPage()
	return &PDF{page: page{size: size, density: density}, doc: doc}
}

// Write writes the finished file.
func (p *PDF) Write(w io.Writer) error {
	p.Clip(field.Box{})
	return errors.Join(p.err, p.doc.Output(w))
}

// Clip implements [Canvas].
func (p *PDF) Clip(box field.Box) {
	if p.clipped {
		p.doc.ClipEnd()
	}
	p.clipped = box != (field.Box{})
	if p.clipped {
		p.doc.ClipRect(box.Min.X, box.Min.Y, box.Size().X, box.Size().Y, false)
	}
}

// use sets the colour of lines, areas and text.
func (p *PDF) use(c color.NRGBA) {
	p.doc.SetAlpha(float64(c.A)/255, "Normal")
	p.doc.SetDrawColor(int(c.R), int(c.G), int(c.B))
	p.doc.SetFillColor(int(c.R), int(c.G), int(c.B))
	p.doc.SetTextColor(int(c.R), int(c.G), int(c.B))
}

func (p *PDF) path(lines [][]field.Point, style string) {
	for _, line := range lines {
		for k, at := range line {
			if k == 0 {
				p.doc.MoveTo(at.X, at.Y)
			} else {
				p.doc.LineTo(at.X, at.Y)
			}
		}
	}
	if len(lines) > 0 {
		p.doc.DrawPath(style)
	}
}

// Stroke implements [Canvas].
func (p *PDF) Stroke(lines [][]field.Point, pen Pen) {
	p.use(pen.Colour)
	p.doc.SetLineWidth(pen.Width)
	if pen.Dash > 0 {
		p.doc.RawWriteStr(fmt.Sprintf("0 J 1 j [%.2f] 0 d", pen.Dash))
	} else {
		p.doc.RawWriteStr("1 J 1 j [] 0 d")
	}
	p.path(lines, "D")
}

// Fill implements [Canvas].
func (p *PDF) Fill(polygons [][]field.Point, colour color.NRGBA) {
	p.use(colour)
	p.path(polygons, "F*")
}

// Text implements [Canvas].
func (p *PDF) Text(at field.Point, text string, style TextStyle) {
	p.use(style.Colour)
	p.doc.SetFont(pdfFont, "", style.Size)
	p.doc.TransformBegin()
	if style.Upwards {
		p.doc.TransformRotate(90, at.X, at.Y)
	}
	beyondTables := strings.ContainsFunc(text, func(r rune) bool { return r > 0xffff }) // of the library
	if plain(text) && !beyondTables {
		p.doc.Text(at.X, at.Y, text)
	} else {
		line := shaped(text)
		p.fillOutlines(at, line, style.Size)
		p.hideText(at, text, line.Width*style.Size)
	}
	p.doc.TransformEnd()
}

// fillOutlines draws a line as shapes, so that it needs no font.
func (p *PDF) fillOutlines(at field.Point, line glyphs.Line, size float64) {
	place := func(q field.Point) field.Point { return at.Add(q.Scale(size)) }
	for _, outline := range line.Outlines {
		start := place(outline.Start)
		p.doc.MoveTo(start.X, start.Y)
		for _, curve := range outline.Curves {
			a, b, end := place(curve[0]), place(curve[1]), place(curve[2])
			p.doc.CurveBezierCubicTo(a.X, a.Y, b.X, b.Y, end.X, end.Y)
		}
	}
	if len(line.Outlines) > 0 {
		p.doc.DrawPath("F")
	}
}

// hideText lays one invisible letter of some width over a line, which stands for its text when that is searched or
// copied. The caller's transform ends the invisibility.
func (p *PDF) hideText(at field.Point, text string, width float64) {
	const letter = "x"
	actual := "FEFF"
	for _, unit := range utf16.Encode([]rune(text)) {
		actual += fmt.Sprintf("%04X", unit)
	}
	percent := 100 * width / p.doc.GetStringWidth(letter)
	p.doc.RawWriteStr(fmt.Sprintf("/Span <</ActualText <%s>>> BDC 3 Tr %.2f Tz", actual, percent))
	p.doc.Text(at.X, at.Y, letter)
	p.doc.RawWriteStr("EMC")
}

// Image implements [Canvas].
func (p *PDF) Image(box field.Box, picture *image.RGBA) {
	p.images++
	name := fmt.Sprint(p.images)
	options := fpdf.ImageOptions{ImageType: "png"}
	p.use(color.NRGBA{A: 255})
	p.doc.RegisterImageOptionsReader(name, options, p.encode(picture))
	p.doc.ImageOptions(name, box.Min.X, box.Min.Y, box.Size().X, box.Size().Y, false, options, 0, "")
}
