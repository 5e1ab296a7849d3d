package cli

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/render"
)

// pageFlags say what a picture is drawn on.
type pageFlags struct {
	Size string  `placeholder:"WxH" group:"Pictures" help:"${size_help}"`
	DPI  float64 `default:"150" name:"dpi" group:"Pictures" help:"Pixels to the inch."`
	Dark bool    `group:"Pictures" help:"Light on dark."`

	FontSize float64 `placeholder:"PT" group:"Pictures" help:"The size of the type, in points."`
}

func (f pageFlags) page() (render.Page, error) {
	page := render.Page{Pixels: render.DefaultPage.Pixels, DPI: f.DPI, Dark: f.Dark}
	if err := page.Check(); err != nil {
		return page, fmt.Errorf("--dpi: %w", err)
	}
	pixels, err := f.pixels()
	if err != nil {
		return page, err
	}
	page.Pixels = pixels
	if pixels.Y == fitted {
		page = page.OfWidth(pixels.X)
	}
	page.FontSize = f.FontSize
	return page, page.Check()
}

var timesToComma = strings.NewReplacer("x", ",", "×", ",")

// fitted stands for the height of a size that gives only a width.
const fitted = -1

// pixels reads --size.
func (f pageFlags) pixels() (image.Point, error) {
	size, pixelsAUnit := f.withoutUnit(cmp.Or(strings.ToLower(f.Size), "8x6.6667in"))
	var lengths list
	err := lengths.UnmarshalText([]byte(timesToComma.Replace(size)))
	onlyWidth := len(lengths) == 1 && size != strings.ToLower(f.Size) // with a unit
	if err != nil || len(lengths) != 2 && !onlyWidth {
		const forms = "1200x1000, 8x6in or 16x12cm, or a width such as 8.6cm"
		return image.Point{}, fmt.Errorf("--size is %q, and must be like %s", f.Size, forms)
	}
	count := func(length float64) int { return int(min(max(math.Round(length*pixelsAUnit), 0), 1e9)) }
	if onlyWidth {
		return image.Pt(count(lengths[0]), fitted), nil
	}
	return image.Pt(count(lengths[0]), count(lengths[1])), nil
}

// withoutUnit takes the unit out of a size, and returns how many pixels it stands for.
func (f pageFlags) withoutUnit(size string) (string, float64) {
	pixelsIn := map[string]float64{"in": f.DPI, "cm": f.DPI / 2.54, "mm": f.DPI / 25.4, "px": 1}
	for unit, pixels := range pixelsIn {
		if strings.HasSuffix(size, unit) {
			return strings.ReplaceAll(size, unit, ""), pixels
		}
	}
	return size, 1
}

func (pageFlags) warnIdle(c *console, outputs []string) {
	if !slices.ContainsFunc(outputs, isPicture) {
		c.ignore("-o names no picture", "size", "dpi", "dark", "font-size")
	}
}
