package drawing

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

var (
	black = colour{}
	grey  = colour{128, 128, 128}
	red   = colour{220, 30, 30}
)

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }

// styles are how many samples a pixel has along a side, with and without antialiasing.
var styles = map[string]int{"antialiased": 8, "jagged": 1}

// painted returns a square picture whose pixels are each the mean of so many samples along a side.
func painted(side, samples int, colourAt func(field.Point) colour) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	for k := range side * side {
		var sum [3]int
		for s := range samples * samples {
			within := pt(float64(s%samples)+0.5, float64(s/samples)+0.5).Scale(1 / float64(samples))
			for channel, v := range colourAt(pt(float64(k%side), float64(k/side)).Add(within)) {
				sum[channel] += int(v)
			}
		}
		for channel, v := range sum {
			picture.Pix[4*k+channel] = uint8((v + samples*samples/2) / (samples * samples))
		}
		picture.Pix[4*k+3] = 255
	}
	return picture
}

// inBlack is painted for one shape.
func inBlack(side, samples int, holds func(field.Point) bool) *image.RGBA {
	return painted(side, samples, func(p field.Point) colour {
		if holds(p) {
			return black
		}
		return white
	})
}

func asPNG(t testing.TB, picture image.Image) []byte {
	var file bytes.Buffer
	check.OK(t, png.Encode(&file, picture))
	return file.Bytes()
}

func traced(t *testing.T, picture *image.RGBA) *Drawing {
	t.Helper()
	return check.Must(trace(t.Context(), picture))(t)
}

// onPage returns an SVG file whose page is 1 by 1.
func onPage(content string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">` + content + `</svg>`
}

func (l Layer) area() float64 {
	area := 0.0
	for _, outline := range l.Outlines { // holes run the other way
		for k, p := range outline {
			area += geometry.Cross(p, outline[(k+1)%len(outline)]) / 2
		}
	}
	return area
}

// sharpCorners returns the points at which the solver would see one.
func (l Layer) sharpCorners() []field.Point {
	var corners []field.Point
	for _, outline := range l.Outlines {
		n := len(outline)
		for k, p := range outline {
			if math.Abs(geometry.Angle(p.Sub(outline[(k+n-1)%n]), outline[(k+1)%n].Sub(p))) >= 15*math.Pi/180 {
				corners = append(corners, p)
			}
		}
	}
	return corners
}

func wantCorners(t *testing.T, l Layer, want []field.Point, tolerance float64) {
	t.Helper()
	got := l.sharpCorners()
	if len(got) != len(want) {
		t.Fatalf("the corners are %.2f, and should be %.2f", got, want)
	}
	for _, corner := range want {
		nearest := math.Inf(1)
		for _, p := range got {
			nearest = min(nearest, p.Sub(corner).Norm())
		}
		check.Near(t, "distance from a corner", nearest, 0, tolerance)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("the error is %v, and should say %q", err, words)
	}
}
