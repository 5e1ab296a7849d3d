package export

import (
	"context"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"

	"fieldlab/internal/formats"
	"fieldlab/internal/memory"
)

func writeGIF(ctx context.Context, path string, f film) error {
	purpose := memory.Purpose{Subject: "this GIF", Remedy: "Use fewer frames or pixels, or .mp4"}
	if err := purpose.ReserveHost(f.Frames*f.Page.Pixels.X*f.Page.Pixels.Y + f.Page.Bytes()); err != nil {
		return err
	}
	colours := newQuantiser(f.figure().Colours(f.Page.Dark))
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
	return formats.Write(ctx, path, func(w io.Writer) error { return gif.EncodeAll(w, &animation) })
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
