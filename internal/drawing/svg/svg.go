// Package svg paints the flat shapes of an SVG file, and says what it leaves out. It reads nothing but that file.
//
// rasterx flattens and strokes the paths. The document is walked and filled here, since oksvg rounds to 1/64 of the
// file's own unit, and heeds neither the fill rule nor the scale of a stroke.
package svg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/srwiley/rasterx"

	"fieldlab/sim/field"
)

const (
	// Pixels is how many the longer side of the page gets.
	Pixels = 2048
	// WorkingBytes is the most memory that is needed beside the picture.
	WorkingBytes = 160 << 20
)

// Page is a painted file.
type Page struct {
	Picture  *image.RGBA // on white
	Size     field.Point // in pixels, before it was rounded to whole ones
	Warnings []string
}

var errIntricate = errors.New("it has too many shapes, or shapes too intricate, to be traced: simplify it")

// painter walks a document.
type painter struct {
	*document
	ctx      context.Context
	brush    *brush
	warnings []string
	visits   int // of elements, each time that they are used
	bytes    int // of their attributes
}

// place is what an element inherits.
type place struct {
	matrix   rasterx.Matrix2D // to pixels
	viewport field.Point      // which percentages refer to
	style    style
	opacity  float64
	depth    int
}

// Paint reads a file and paints its page.
func Paint(ctx context.Context, r io.Reader) (*Page, error) {
	d, err := parse(r)
	if err != nil {
		return nil, err
	}
	view, ok := d.root.viewBox()
	if !ok {
		view.Max = d.root.point("width", "height", field.Point{})
	}
	size := view.Size()
	scale := Pixels / max(size.X, size.Y)
	if !(min(size.X, size.Y)*scale >= 1) || math.IsInf(scale, 0) {
		return nil, errors.New("its page has no size: give the svg element a viewBox, or a width and a height")
	}
	width, height := math.Round(size.X*scale), math.Round(size.Y*scale)
	p := &painter{document: d, ctx: ctx, brush: newBrush(int(width), int(height))}
	if d.oddRules {
		p.warn("style rules other than for one class, name or id were ignored")
	}
	page := place{
		matrix:   rasterx.Identity.Scale(width/size.X, height/size.Y).Translate(-view.Min.X, -view.Min.Y),
		viewport: size,
		style:    defaults,
		opacity:  1,
	}
	if err := p.paint(d.root, page); err != nil {
		return nil, err
	}
	return &Page{p.brush.picture, size.Scale(scale), p.warnings}, nil
}

func (p *painter) warn(text string) {
	if !slices.Contains(p.warnings, text) {
		p.warnings = append(p.warnings, text)
	}
}

// spend counts the work of an element, which a few lines that use each other could multiply without end.
func (p *painter) spend(e *element, at place) error {
	p.visits++
	p.bytes += e.bytes
	if at.depth > maxDepth {
		return fmt.Errorf("its elements use themselves, or are nested more than %d deep", maxDepth)
	}
	if p.visits > maxElements || p.bytes > 2*maxBytes {
		return errIntricate
	}
	return p.ctx.Err()
}

func (p *painter) paint(e *element, at place) error {
	at.depth++
	if err := p.spend(e, at); err != nil {
		return err
	}
	own := p.declarations(e)
	if own["display"] == "none" {
		return nil
	}
	transform, err := parseTransform(own["transform"])
	if err != nil {
		return err
	}
	at.matrix = at.matrix.Mult(transform)
	at.style = at.style.with(own)
	at.opacity *= fraction(own["opacity"])
	for _, effect := range []string{"clip-path", "mask", "filter", "marker", "marker-start", "marker-end"} {
		if cmp.Or(own[effect], "none") != "none" {
			p.warn("clipping, masks, filters and arrowheads were ignored")
		}
	}
	switch e.name {
	case "g", "a", "switch":
		return p.paintAll(e.children, at)
	case "svg":
		if e != p.root {
			at = at.within(e, e)
		}
		return p.paintAll(e.children, at)
	case "use":
		return p.use(e, at)
	case "text", "flowRoot":
		p.warn("text was left out: convert it to paths first")
	case "image", "foreignObject":
		p.warn("embedded and linked images were left out: import such an image by itself")
	case "path", "rect", "circle", "ellipse", "line", "polyline", "polygon":
		return p.shape(e.pathData(at.viewport), at)
	}
	return nil
}

func (p *painter) paintAll(elements []*element, at place) error {
	for _, e := range elements {
		if err := p.paint(e, at); err != nil {
			return err
		}
	}
	return nil
}

func (p *painter) use(e *element, at place) error {
	id, local := strings.CutPrefix(e.attributes["href"], "#")
	used := p.named[id]
	if !local || used == nil {
		p.warn("links to other files, or to shapes that are missing, were left out")
		return nil
	}
	if used.name == "symbol" {
		at.style = at.style.with(p.declarations(used))
		return p.paintAll(used.children, at.within(e, used))
	}
	shift := e.point("x", "y", at.viewport)
	at.matrix = at.matrix.Translate(shift.X, shift.Y)
	return p.paint(used, at)
}

// within fits the view box of some content into the middle of the box that a frame gives.
func (at place) within(frame, content *element) place {
	corner := frame.point("x", "y", at.viewport)
	at.matrix = at.matrix.Translate(corner.X, corner.Y)
	view, ok := content.viewBox()
	if !ok {
		return at
	}
	room := frame.point("width", "height", at.viewport)
	room = field.Point{X: cmp.Or(room.X, at.viewport.X), Y: cmp.Or(room.Y, at.viewport.Y)}
	at.viewport = view.Size()
	x, y := room.X/at.viewport.X, room.Y/at.viewport.Y
	if content.attributes["preserveAspectRatio"] != "none" {
		x = min(x, y)
		y = x
	}
	at.matrix = at.matrix.Translate(room.X/2, room.Y/2).Scale(x, y).Translate(-view.Centre().X, -view.Centre().Y)
	return at
}

func (p *painter) shape(data string, at place) error {
	if at.style["visibility"] != "visible" {
		return nil
	}
	fill, err := at.style.colour("fill", at.opacity)
	if err != nil {
		return err
	}
	stroke, err := at.style.colour("stroke", at.opacity)
	if err != nil {
		return err
	}
	if err := p.brush.fill(data, at, fill); err != nil {
		return err
	}
	if stroke.A > 0 && at.style["stroke-dasharray"] != "none" {
		p.warn("dashed lines were traced as solid ones")
	}
	return p.brush.stroke(data, at, stroke)
}
