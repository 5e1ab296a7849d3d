package export

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"

	"fieldlab/internal/formats"
	"fieldlab/internal/memory"
	"fieldlab/internal/render"
)

func writeGIF(ctx context.Context, path string, f *film) error {
	purpose := memory.Purpose{Subject: "this GIF", Remedy: "Use fewer frames or pixels, or .mp4"}
	copies := 1
	if f.Loop || f.Compact { // in fewer colours, and as a file
		copies = 3
	}
	if err := purpose.ReserveHost(copies*f.Frames*f.Page.Pixels.X*f.Page.Pixels.Y + f.Page.Bytes()); err != nil {
		return err
	}
	colours := newQuantiser(f.colours(render.MostShades))
	// Rounding when each picture starts, and not how long it lasts, keeps the length of the whole.
	hundredthsBefore := func(picture int) int { return int(math.Round(100 * float64(picture) / f.FPS)) }
	var animation gif.GIF
	err := f.play(ctx, func(picture *image.RGBA) error {
		k := len(animation.Image)
		animation.Image = append(animation.Image, colours.apply(picture))
		animation.Delay = append(animation.Delay, hundredthsBefore(k+1)-hundredthsBefore(k))
		return nil
	})
	if err != nil {
		return err
	}
	if f.Loop || f.Compact {
		return writeSmallGIF(ctx, path, &animation, f)
	}
	return formats.Write(ctx, path, func(w io.Writer) error { return gif.EncodeAll(w, &animation) })
}

// The sizes that a loop and any other compact GIF are kept below, so that they can go in an email or on a web page.
const (
	loopBytes    = 2_000_000
	compactBytes = 5_000_000
)

// writeSmallGIF gives up shades of the colour map, which make longer runs of pixels, until the file is small enough.
func writeSmallGIF(ctx context.Context, path string, animation *gif.GIF, f *film) error {
	limit := compactBytes
	choices := []int{render.MostShades, 95, 63, 47, 31}
	if f.Loop {
		limit = loopBytes
		choices = append(choices, 23, 15)
	}
	var encoded bytes.Buffer
	for _, shades := range choices {
		if err := ctx.Err(); err != nil {
			return err
		}
		encoded.Reset()
		if err := gif.EncodeAll(&encoded, recoloured(animation, f.colours(shades))); err != nil {
			return err
		}
		if encoded.Len() < limit {
			break
		}
	}
	if f.Loop && encoded.Len() >= limit {
		const format = "the loop takes %.1f MB: use fewer frames or pixels, or .mp4, for a smaller file"
		f.remarks = append(f.remarks, fmt.Sprintf(format, float64(encoded.Len())/1e6))
	}
	return formats.Write(ctx, path, func(w io.Writer) error {
		_, err := encoded.WriteTo(w)
		return err
	})
}

// recoloured returns an animation in the nearest colours of another palette.
func recoloured(animation *gif.GIF, palette color.Palette) *gif.GIF {
	var nearest [256]uint8
	for k, c := range animation.Image[0].Palette {
		nearest[k] = uint8(palette.Index(c))
	}
	out := &gif.GIF{Delay: animation.Delay}
	for _, picture := range animation.Image {
		plainer := image.NewPaletted(picture.Rect, palette)
		for k, entry := range picture.Pix {
			plainer.Pix[k] = nearest[entry]
		}
		out.Image = append(out.Image, plainer)
	}
	return out
}

// quantiser gives each pixel the nearest colour of a palette, and remembers what it has searched for.
type quantiser struct {
	palette color.Palette
	nearest []int16 // for each colour of 7 bits a channel, 1 + the palette's entry, or 0 if it has not been met
}

func newQuantiser(palette color.Palette) quantiser {
	return quantiser{palette: palette, nearest: make([]int16, 1<<21)}
}

func (q quantiser) apply(picture *image.RGBA) *image.Paletted {
	out := image.NewPaletted(picture.Rect, q.palette)
	for k := range out.Pix {
		pixel := picture.Pix[4*k:]
		r, g, b := pixel[0], pixel[1], pixel[2]
		key := int(r/2)<<14 | int(g/2)<<7 | int(b/2)
		if q.nearest[key] == 0 {
			q.nearest[key] = 1 + int16(q.palette.Index(color.RGBA{R: r, G: g, B: b, A: 255}))
		}
		out.Pix[k] = uint8(q.nearest[key] - 1)
	}
	return out
}
