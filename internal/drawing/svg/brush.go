package svg

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// The limits on the work of painting, in pixels.
const (
	maxEdges = 1500 * Pixels
	maxArea  = 100 * Pixels * Pixels
)

// brush paints the edges that rasterx makes of a path.
type brush struct {
	rasterx.Scanner // nil: rasterx calls only the methods below while it follows a path
	picture         *image.RGBA
	coverage        *coverage
	evenOdd         bool
	matrix          rasterx.Matrix2D // from the pen's numbers to pixels
	at              field.Point
	edges           float64
	area            int
}

func newBrush(width, height int) *brush {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	return &brush{picture: picture, coverage: newCoverage(picture.Rect.Size())}
}

// SetBounds implements [rasterx.Scanner].
func (*brush) SetBounds(_, _ int) {}

// Clear implements [rasterx.Scanner].
func (*brush) Clear() {}

// SetWinding implements [rasterx.Scanner].
func (b *brush) SetWinding(nonZero bool) { b.evenOdd = !nonZero }

// Start implements [rasterx.Scanner].
func (b *brush) Start(p fixed.Point26_6) {
	b.at.X, b.at.Y = b.matrix.Transform(float64(p.X)/64, float64(p.Y)/64)
}

// Line implements [rasterx.Scanner]. What lies beside the page is pressed onto its edge, where it still counts.
func (b *brush) Line(p fixed.Point26_6) {
	edge := geometry.Edge{From: b.at}
	b.Start(p)
	edge.To = b.at
	width, height := float64(b.picture.Rect.Dx()), float64(b.picture.Rect.Dy())
	pressed := func(share float64) field.Point {
		q := edge.At(share)
		return field.Point{X: min(max(q.X, 0), width), Y: min(max(q.Y, 0), height)}
	}
	from, d := edge.From, edge.To.Sub(edge.From)
	bends := []float64{-from.X / d.X, (width - from.X) / d.X, -from.Y / d.Y, (height - from.Y) / d.Y, 1}
	slices.Sort(bends)
	last := pressed(0)
	for _, share := range bends {
		if !(share > 0 && share <= 1) {
			continue
		}
		next := pressed(share)
		b.edges += 1 + next.Sub(last).Norm()
		if b.failed() == nil {
			b.coverage.add(last, next)
		}
		last = next
	}
}

func (b *brush) failed() error {
	if !(b.edges <= maxEdges) || b.area > maxArea {
		return errIntricate
	}
	return nil
}

// scaleOf returns how many pixels a unit is, in the mean over the directions.
func scaleOf(m rasterx.Matrix2D) float64 { return math.Sqrt(math.Abs(m.A*m.D - m.B*m.C)) }

func (b *brush) fill(data string, at place, c color.NRGBA) error {
	filler := rasterx.NewFiller(0, 0, b)
	b.SetWinding(at.style["fill-rule"] != "evenodd")
	return b.paint(data, at.matrix, filler, c)
}

var (
	caps  = map[string]rasterx.CapFunc{"round": rasterx.RoundCap, "square": rasterx.SquareCap}
	joins = map[string]rasterx.JoinMode{"round": rasterx.Round, "bevel": rasterx.Bevel}
)

func (b *brush) stroke(data string, at place, c color.NRGBA) error {
	const thinnest = 2 // pixels, so that a hairline is not lost
	width := length(at.style["stroke-width"], at.viewport.Norm()/math.Sqrt2) * scaleOf(at.matrix)
	if !(width > 0) {
		return nil
	}
	width = min(max(width, thinnest), 8*Pixels)
	limit := min(max(length(at.style["stroke-miterlimit"], 1), 1), 100)
	join, ok := joins[at.style["stroke-linejoin"]]
	if !ok {
		join = rasterx.Miter
	}
	end, ok := caps[at.style["stroke-linecap"]]
	if !ok {
		end = rasterx.ButtCap
	}
	gap := rasterx.FlatGap
	if join == rasterx.Round {
		gap = rasterx.RoundGap
	}
	stroker := rasterx.NewStroker(0, 0, b)
	stroker.SetStroke(fixed.Int26_6(64*width), fixed.Int26_6(64*limit), end, end, gap, join)
	b.SetWinding(true)
	return b.paint(data, at.matrix, stroker, c)
}

func (b *brush) paint(data string, m rasterx.Matrix2D, outliner rasterx.Adder, c color.NRGBA) error {
	p := pen{to: outliner, scale: scaleOf(m), failed: b.failed}
	if c.A == 0 || p.scale == 0 {
		return nil
	}
	p.origin.X, p.origin.Y = m.Invert().Transform(0, 0)
	b.matrix = m.Translate(p.origin.X, p.origin.Y).Scale(1/p.scale, 1/p.scale)
	if err := p.follow(data); err != nil {
		return err
	}
	b.area += b.coverage.paint(b.picture, c, b.evenOdd)
	return b.failed()
}
