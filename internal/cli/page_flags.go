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
	Size string  `placeholder:"WxH" group:"Pictures" help:"Size in pixels (1200x1000), or with a unit: 8x6in, 16x12cm."`
	DPI  float64 `default:"150" name:"dpi" group:"Pictures" help:"Pixels to the inch."`
	Dark bool    `group:"Pictures" help:"Light on dark."`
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
	return page, page.Check()
}

var timesToComma = strings.NewReplacer("x", ",", "×", ",")

// pixels reads --size.
func (f pageFlags) pixels() (image.Point, error) {
	size, pixelsAUnit := f.withoutUnit(cmp.Or(strings.ToLower(f.Size), "8x6.6667in"))
	var lengths list
	err := lengths.UnmarshalText([]byte(timesToComma.Replace(size)))
	if err != nil || len(lengths) != 2 {
		return image.Point{}, fmt.Errorf("--size is %q, and must be like 1200x1000, 8x6in or 16x12cm", f.Size)
	}
	count := func(length float64) int { return int(min(max(math.Round(length*pixelsAUnit), 0), 1e9)) }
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
		c.ignore("-o names no picture", "size", "dpi", "dark")
	}
}
