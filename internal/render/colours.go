package render

import (
	"image/color"
	"math"
	"sync"

	"github.com/lucasb-eyer/go-colorful"

	"fieldlab/sim/scene"
)

const paletteSize = 1024

// palette is a colour map as a table.
type palette struct {
	colours [paletteSize]color.RGBA
	light   bool // whether dark lines show best on it
}

// nanColour belongs to no map.
var nanColour = color.RGBA{255, 0, 255, 255}

// blended returns a map through some colours, which is worked out when it is first used.
func blended(light bool, anchors ...string) func() *palette {
	return sync.OnceValue(func() *palette {
		stops := make([]colorful.Color, len(anchors))
		for k, hex := range anchors {
			stops[k], _ = colorful.Hex(hex) // the tests check every map
		}
		places := placeStops(stops)
		p := &palette{light: light}
		stop := 0
		for k := range p.colours {
			place := places[len(places)-1] * (float64(k) + 0.5) / paletteSize
			for places[stop+1] < place {
				stop++
			}
			share := (place - places[stop]) / (places[stop+1] - places[stop])
			r, g, b := stops[stop].BlendLab(stops[stop+1], share).Clamped().RGB255()
			p.colours[k] = color.RGBA{r, g, b, 255}
		}
		return p
	})
}

// placeStops spaces colours so that lightness changes at a steady rate. Of an odd number, the middle one is centred.
func placeStops(stops []colorful.Color) []float64 {
	places := make([]float64, len(stops))
	for k := 1; k < len(stops); k++ {
		from, _, _ := stops[k-1].Lab()
		to, _, _ := stops[k].Lab()
		places[k] = places[k-1] + math.Abs(to-from)
	}
	if len(places)%2 == 0 {
		return places
	}
	centre := places[len(places)/2]
	total := places[len(places)-1]
	for k, place := range places {
		places[k] = min(place/centre, 1) + max(place-centre, 0)/(total-centre)
	}
	return places
}

// palettes holds the diverging maps, which have an odd number of anchors, and the sequential ones.
var palettes = map[string]func() *palette{
	"blue-red":      blended(true, "#123a7a", "#2f74c0", "#93bfe6", "#f8f7f5", "#f3ab8c", "#cf4a3c", "#771023"),
	"purple-orange": blended(true, "#42207a", "#8168b8", "#c0b6dc", "#f8f7f5", "#f7b163", "#c2680c", "#5e2f05"),
	"night":         blended(false, "#62b4f4", "#3380d0", "#1c4688", "#0d0f17", "#802820", "#cc5a2c", "#f59842"),
	"ocean":         blended(false, "#1b0c44", "#33488a", "#23808e", "#3bb07a", "#a5d645", "#fbf073"),
	"ember":         blended(false, "#06040f", "#46146e", "#9c2a68", "#e2573a", "#f9a92a", "#fcf8b8"),
	"grey":          blended(false, "#000000", "#ffffff"),
}

const differenceColours = "purple-orange"

// dusk is night for a 3-D surface, whose zero must stand out from a dark page, and take light and shade.
var dusk = blended(false, "#86ccff", "#50a0e8", "#3a6cb4", "#474c5a", "#a84a3c", "#e87a40", "#ffb868")

// paletteFor returns the map that a view names, or else one that suits the field, its scale and the page.
// A signed field that stays on one side of zero gets that half of a diverging map, so a sign keeps its colour.
func paletteFor(view scene.View, signed bool, s Scale, dark bool) *palette {
	if named, ok := palettes[view.Colours]; ok {
		return named()
	}
	if !signed {
		return palettes["ocean"]()
	}
	diverging := palettes["blue-red"]
	if dark && view.Surface {
		diverging = dusk
	} else if dark {
		diverging = palettes["night"]
	}
	switch {
	case s.Min >= 0:
		return diverging().half(paletteSize / 2)
	case s.Max <= 0:
		return diverging().half(0)
	}
	return diverging()
}

// half returns the half of the map that starts at an entry.
func (p *palette) half(first int) *palette {
	half := &palette{light: p.light}
	for k := range half.colours {
		half.colours[k] = p.colours[first+k/2]
	}
	return half
}

// backdrop is the map of a field under an overlay.
var backdrop = blended(true, "#8b9099", "#ffffff")

// at returns the colour at t, which runs from 0 to 1.
func (p *palette) at(t float32) color.RGBA {
	switch {
	case t >= 1:
		return p.colours[paletteSize-1]
	case t > 0:
		return p.colours[int(t*paletteSize)]
	case t <= 0:
		return p.colours[0]
	}
	return nanColour
}

// ink returns the colour of lines over the map.
func (p *palette) ink() color.NRGBA {
	if p.light {
		return black
	}
	return white
}

// MostShades is how many of its colour maps a figure's palette has room for. An odd number has a diverging map's zero.
const MostShades = 189

// Colours returns a palette of at most 256 colours that covers a figure well, with so many shades of its colour maps.
func (f *Figure) Colours(dark bool, shades int) color.Palette {
	greys := min(48, shades/3)
	maps := []*palette{f.Scale(dark).palette}
	if f.Frame.Comparison != nil {
		maps = append(maps, palettes[differenceColours]())
	}
	var all color.Palette
	for k := range shades {
		all = append(all, maps[k%len(maps)].at(float32(k)/float32(shades-1)))
	}
	for k := range greys {
		all = append(all, color.Gray{uint8(255 * k / (greys - 1))})
	}
	style := Style{Dark: dark}
	marks := []color.NRGBA{style.Paper(), style.Ink(), red, blue, violet, amber, glass, metal}
	for _, c := range append(marks, series...) {
		all = append(all, c)
	}
	for _, kind := range []string{scene.Fixed, scene.Free, scene.Absorbing} {
		all = append(all, wallColours[kind])
	}
	return all
}
