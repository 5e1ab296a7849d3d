package lessons

import (
	"context"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"fieldlab/internal/canvas"
	"fieldlab/internal/formats"
	"fieldlab/internal/render"
	"fieldlab/sim/field"
)

// Extensions lists the formats that a result can be saved in.
var Extensions = slices.Concat(render.Pictures, formats.Writable)

// Save writes what suits a path: every view as a picture, the table as CSV, or else the main field, if there is one.
// With the name of a field, it writes that field in any format.
func (r *Result) Save(ctx context.Context, path, name string) error {
	extension := formats.Extension(path)
	if !slices.Contains(Extensions, extension) {
		return fmt.Errorf("%s: a lesson is saved as one of %s", path, strings.Join(Extensions, ", "))
	}
	if len(r.Fields) == 0 && (name != "" || extension == ".vti") {
		return fmt.Errorf("%s: this lesson has no fields, only a table and pictures", path)
	}
	switch {
	case name != "":
		return r.saveNamedField(ctx, path, name)
	case isPicture(path):
		return r.SaveViews(ctx, path, r.Views...)
	case extension == ".csv" || len(r.Fields) == 0:
		return r.SaveTable(ctx, path)
	default:
		return saveField(ctx, path, r.Fields[0])
	}
}

func isPicture(path string) bool { return slices.Contains(render.Pictures, formats.Extension(path)) }

func (r *Result) saveNamedField(ctx context.Context, path, name string) error {
	names := convert(r.Fields, func(f *field.Field) string { return f.Name })
	k := slices.Index(names, strings.ToLower(name))
	if k < 0 {
		return fmt.Errorf("this lesson has no field %q: use one of %s", name, strings.Join(names, ", "))
	}
	return saveField(ctx, path, r.Fields[k])
}

func saveField(ctx context.Context, path string, f *field.Field) error {
	if isPicture(path) {
		return render.DefaultPage.Save(ctx, path, render.OfField(f, ""), "")
	}
	extension := formats.Extension(path)
	return formats.Write(ctx, path, func(w io.Writer) error { return formats.WriteField(w, extension, f) })
}

// SaveTable writes the lesson's table as text or NPY.
func (r *Result) SaveTable(ctx context.Context, path string) error {
	return formats.Write(ctx, path, func(w io.Writer) error { return r.Table.Write(w, formats.Extension(path)) })
}

// SaveViews writes a picture of some views, one below the other, each with its finding.
func (r *Result) SaveViews(ctx context.Context, path string, views ...View) error {
	page := render.Page{Pixels: image.Pt(2400, 800*len(views)), DPI: 150}
	return page.Save(ctx, path, sheet{views, r.Hardware}, "")
}

// sheet is a page of views.
type sheet struct {
	views  []View
	footer string
}

func (s sheet) DrawIn(p render.Painter, area field.Box) {
	p.Em = area.Size().X / 100
	left := area.Min.X + 2*p.Em
	width := area.Size().X - 4*p.Em
	p.Write(pt(left, area.Max.Y-1.2*p.Em), s.footer, 0, p.Ink())
	height := (area.Size().Y - 2.5*p.Em) / float64(len(s.views))
	for k, view := range s.views {
		top := area.Min.Y + height*float64(k)
		y := top + 1.5*p.Em
		for _, line := range wrapped(render.Typeset(view.Finding), p.Em, width) {
			p.Write(pt(left, y), line, 0, p.Ink())
			y += 1.4 * p.Em
		}
		view.DrawIn(p, field.Box{Min: pt(area.Min.X, y), Max: pt(area.Max.X, top+height)})
	}
}

// wrapped breaks text into lines that fit a width.
func wrapped(text string, size, width float64) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		last := len(lines) - 1
		if last >= 0 && canvas.TextWidth(lines[last]+" "+word, size) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
