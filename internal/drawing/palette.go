package drawing

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

// maxColours is the most that a drawing may have, beside the background's.
const maxColours = 16

// Distances between colours, whose channels run from 0 to 255.
const (
	alike    = 10 // within which a pixel has a colour of the palette, or a blend of two
	distinct = 20 // beyond which two colours are told apart
)

const flatAdvice = "like a photograph or a gradient: only a few flat, clearly different colours can be traced"

var (
	errColourful = fmt.Errorf("it has more than %d colours, %s", maxColours, flatAdvice)
	errShaded    = errors.New("it is shaded, " + flatAdvice)
)

// colour is red, green and blue.
type colour [3]uint8

var white = colour{255, 255, 255}

func (c colour) String() string { return fmt.Sprintf("#%02x%02x%02x", c[0], c[1], c[2]) }

func (c colour) brightness() int { return 299*int(c[0]) + 587*int(c[1]) + 114*int(c[2]) }

// apart returns the square of the distance between two colours.
func (c colour) apart(other colour) int {
	r := int(c[0]) - int(other[0])
	g := int(c[1]) - int(other[1])
	b := int(c[2]) - int(other[2])
	return r*r + g*g + b*b
}

// between returns the share of b in the blend of two different colours that is nearest to c, and how far off that is.
func (c colour) between(a, b colour) (share, miss float64) {
	length := float64(a.apart(b))
	along := float64(c.apart(a)-c.apart(b))/2 + length/2
	share = min(max(along/length, 0), 1)
	return share, math.Sqrt(max(float64(c.apart(a))-2*share*along+share*share*length, 0))
}

// ink is the number of a colour in the palette.
type ink uint8

const (
	background ink = 0
	noInk      ink = 255
)

// palette is the colours of a drawing, the background's first.
type palette []colour

// inkOf returns the colour that is within a distance of another, or noInk.
func (p palette) inkOf(c colour, distance int) ink {
	for k, own := range p {
		if c.apart(own) <= distance*distance {
			return ink(k)
		}
	}
	return noInk
}

// darkestFirst returns the inks but the background.
func (p palette) darkestFirst() []ink {
	var inks []ink
	for k := 1; k < len(p); k++ {
		inks = append(inks, ink(k))
	}
	slices.SortStableFunc(inks, func(a, b ink) int { return cmp.Compare(p[a].brightness(), p[b].brightness()) })
	return inks
}

// explains reports whether a colour is in the palette, or a blend of two that are.
func (p palette) explains(c colour) bool {
	for k, a := range p {
		for _, b := range p[:k] {
			_, miss := c.between(a, b)
			if miss <= distinct {
				return true
			}
		}
	}
	return p.inkOf(c, distinct) != noInk
}

// census counts the pixels of each colour.
type census map[colour]int

// commonestFirst returns the colours.
func (c census) commonestFirst() []colour {
	return slices.SortedFunc(maps.Keys(c), func(a, b colour) int {
		return cmp.Or(cmp.Compare(c[b], c[a]), slices.Compare(a[:], b[:]))
	})
}

// findPalette takes the colours that fill areas, and then those of lines which are too thin to fill any.
func (p *picture) findPalette() error {
	const mostShades = 1 << 16
	areas, edges := census{}, census{}
	for y := range p.height {
		for x := range p.width {
			c := p.colourAt(x, y)
			switch {
			case c == white:
			case p.isFlat(x, y):
				areas[c]++
			default:
				edges[c]++
			}
		}
		if len(areas)+len(edges) > mostShades {
			return errColourful
		}
	}
	p.palette = palette{white}
	for _, c := range areas.commonestFirst() {
		if p.palette.inkOf(c, distinct) == noInk && len(p.palette) <= maxColours+1 {
			p.palette = append(p.palette, c)
		}
	}
	for len(p.palette) <= maxColours+1 {
		c, found := p.palette.missingFrom(edges)
		if !found {
			return nil
		}
		p.palette = append(p.palette, c)
	}
	return errColourful
}

// missingFrom returns the strongest colour that the palette does not explain. It passes over the single pixels in
// which three colours meet, and drops from the census what is explained.
func (p palette) missingFrom(edges census) (strongest colour, found bool) {
	const leastPixels = 8
	maps.DeleteFunc(edges, func(c colour, _ int) bool { return p.explains(c) })
	strongest = white
	for _, c := range edges.commonestFirst() {
		if edges[c] >= leastPixels && c.apart(white) > strongest.apart(white) {
			strongest = c
		}
	}
	return strongest, strongest != white
}

// isFlat reports whether a pixel has all but the same colour as those round it.
func (p *picture) isFlat(x, y int) bool {
	const grain = 4
	c := p.colourAt(x, y)
	for i, j := range p.around(x, y, 1) {
		if c.apart(p.colourAt(i, j)) > grain*grain {
			return false
		}
	}
	return true
}
