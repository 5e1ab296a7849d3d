package drawing

import (
	"context"
	"image"
	"iter"
	"math"
	"math/bits"
)

// picture is pixels, each of which is shared between at most two colours of a palette.
type picture struct {
	source        *image.RGBA
	width, height int
	palette       palette
	pure          []ink // the colour that each pixel has, or noInk for a blend
	blends        []blend
}

// blend is the two colours of a pixel.
type blend struct {
	major, minor ink
	share        uint8 // of the minor, in 255ths
}

func (p *picture) colourAt(x, y int) colour { return colour(p.source.Pix[y*p.source.Stride+4*x:]) }

// around yields the pixels within so many of one, along both axes.
func (p *picture) around(x, y, reach int) iter.Seq2[int, int] {
	return func(yield func(i, j int) bool) {
		for j := max(y-reach, 0); j <= min(y+reach, p.height-1); j++ {
			for i := max(x-reach, 0); i <= min(x+reach, p.width-1); i++ {
				if !yield(i, j) {
					return
				}
			}
		}
	}
}

// separate finds the colours of a picture, and what each pixel holds of them.
func separate(ctx context.Context, source *image.RGBA) (*picture, error) {
	p := &picture{source: source, width: source.Rect.Dx(), height: source.Rect.Dy()}
	if err := p.findPalette(); err != nil {
		return nil, err
	}
	p.pure = make([]ink, p.width*p.height)
	inked, blended := 0, 0
	for y := range p.height {
		for x := range p.width {
			own := p.palette.inkOf(p.colourAt(x, y), alike)
			p.pure[y*p.width+x] = own
			if own != background {
				inked++
			}
			if own == noInk {
				blended++
			}
		}
	}
	const mostBlended = 8 * maxSteps
	if blended > mostBlended || p.shadedPixels() > inked/200 {
		return nil, errShaded
	}
	p.blends = make([]blend, len(p.pure))
	for y := 0; y < p.height && ctx.Err() == nil; y++ {
		for x := range p.width {
			p.blends[y*p.width+x] = p.blendAt(x, y)
		}
	}
	return p, ctx.Err()
}

// widestBlur is how many pixels a blend at an edge may be from a pure colour.
const widestBlur = 3

// shadedPixels counts the blends that lie at no edge.
func (p *picture) shadedPixels() int {
	count := 0
	for k, own := range p.pure {
		if own == noInk && p.inksNear(k%p.width, k/p.width, widestBlur) == 0 {
			count++
		}
	}
	return count
}

// inkSet has a bit for each ink.
type inkSet uint32

func (s inkSet) count() int { return bits.OnesCount32(uint32(s)) }

func (s inkSet) first() ink { return ink(bits.TrailingZeros32(uint32(s))) }

func (s inkSet) rest() inkSet { return s & (s - 1) }

func (p *picture) inksNear(x, y, reach int) inkSet {
	var set inkSet
	for i, j := range p.around(x, y, reach) {
		set |= 1 << p.pure[j*p.width+i] // noInk is shifted out
	}
	return set
}

// blendAt explains a pixel by the pure colours that are nearest to it. So the grey at the edge of a black shape is
// half black, even if the drawing has grey shapes too.
func (p *picture) blendAt(x, y int) blend {
	own := p.pure[y*p.width+x]
	near := p.inksNear(x, y, 1)
	if own != noInk && near.count() == 1 {
		return blend{major: own, minor: own}
	}
	c := p.colourAt(x, y)
	for reach := 2; reach <= widestBlur; reach++ {
		found, miss := p.palette.blendOf(c, near)
		if miss <= alike {
			return found
		}
		near = p.inksNear(x, y, reach)
	}
	if near.count() < 2 {
		near = 1<<len(p.palette) - 1
	}
	found, _ := p.palette.blendOf(c, near)
	return found
}

// blendOf returns the two most different inks of a set that blend to a colour or, if none do, those that come nearest.
func (p palette) blendOf(c colour, set inkSet) (found blend, miss float64) {
	miss = math.Inf(1)
	widest := 0
	for ; set != 0; set = set.rest() {
		for others := set.rest(); others != 0; others = others.rest() {
			a, b := set.first(), others.first()
			share, off := c.between(p[a], p[b])
			off = max(off, alike)
			if off > miss || off == miss && p[a].apart(p[b]) <= widest {
				continue
			}
			miss = off
			widest = p[a].apart(p[b])
			if share > 0.5 {
				a, b = b, a
			}
			found = blend{a, b, uint8(math.Round(255 * min(share, 1-share)))}
		}
	}
	return found, miss
}

// holds reports whether a pixel, which may be beyond the picture, is mostly of an ink.
func (p *picture) holds(own ink, at image.Point) bool {
	return at.In(p.source.Rect) && p.blends[at.Y*p.width+at.X].major == own
}

// cover returns the share of a pixel that an ink has.
func (p *picture) cover(own ink, at image.Point) float64 {
	b := p.blends[at.Y*p.width+at.X]
	switch own {
	case b.major:
		return 1 - float64(b.share)/255
	case b.minor:
		return float64(b.share) / 255
	}
	return 0
}

// hasFaintLines reports whether there are traces of ink far from any pixel that is mostly of it.
func (p *picture) hasFaintLines() bool {
	const (
		leastShare  = 40
		leastPixels = 30
	)
	count := 0
	for k, b := range p.blends {
		if b.major != background || b.share < leastShare {
			continue
		}
		alone := true
		for i, j := range p.around(k%p.width, k/p.width, widestBlur) {
			alone = alone && p.holds(background, image.Pt(i, j))
		}
		if alone {
			count++
		}
	}
	return count >= leastPixels
}
