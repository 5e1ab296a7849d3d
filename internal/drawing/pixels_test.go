package drawing

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"fieldlab/internal/check"
	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

func TestDiscsAreSmoothAndKeepTheirSize(t *testing.T) {
	tolerances := map[string]float64{"antialiased": 0.1, "jagged": 0.45}
	for style, samples := range styles {
		for _, radius := range []float64{4.2, 6.6, 9.3, 13.1, 17.5, 24.8, 33.3, 47, 71.9} {
			t.Run(fmt.Sprint(style, radius), func(t *testing.T) {
				centre := pt(radius+4.3, radius+5.9)
				holds := func(p field.Point) bool { return p.Sub(centre).Norm() < radius }
				layer := traced(t, inBlack(int(2*radius)+11, samples, holds)).Layers[0]
				wantCorners(t, layer, nil, 0)
				for _, p := range layer.Outlines[0] {
					check.Near(t, "radius", p.Sub(centre).Norm(), radius, tolerances[style])
				}
				check.Near(t, "mean radius", math.Sqrt(layer.area()/math.Pi), radius, tolerances[style]/2)
			})
		}
	}
}

func TestThePixelThatSticksOutOfACircleIsSmoothed(t *testing.T) {
	centre := pt(55.5, 55.5)
	layer := traced(t, inBlack(111, 1, func(p field.Point) bool { return p.Sub(centre).Norm() <= 50 })).Layers[0]
	outline := layer.Outlines[0]
	for k, p := range outline[1 : len(outline)-1] {
		if !(geometry.Angle(p.Sub(outline[k]), outline[k+2].Sub(p)) > 0) {
			t.Errorf("the outline bends inwards at %.2f", p)
		}
	}
}

func TestPolygonsKeepTheirCornersAndStraightSides(t *testing.T) {
	tolerances := map[string]float64{"antialiased": 0.15, "jagged": 1}
	shapes := map[string][]field.Point{
		"square":   {pt(-30, -30), pt(30, -30), pt(30, 30), pt(-30, 30)},
		"triangle": {pt(-45, -20), pt(48, -11), pt(-20, 35)},
		"L":        {pt(-35, -35), pt(35, -35), pt(35, -5), pt(-5, -5), pt(-5, 35), pt(-35, 35)},
		"hexagon":  {pt(50, 0), pt(25, 43), pt(-25, 43), pt(-50, 0), pt(-25, -43), pt(25, -43)},
	}
	for style, samples := range styles {
		for name, shape := range shapes {
			for _, angle := range []float64{0, 0.17, 0.5, math.Pi / 4, 1.1} {
				t.Run(fmt.Sprint(style, name, angle), func(t *testing.T) {
					sin, cos := math.Sincos(angle)
					var corners []field.Point
					for _, p := range shape {
						corners = append(corners, pt(56.3+cos*p.X-sin*p.Y, 55.8+sin*p.X+cos*p.Y))
					}
					stack := geometry.NewStack([]geometry.Figure{{Polygons: [][]field.Point{corners}}},
						field.Box{Max: pt(113, 113)})
					holds := func(p field.Point) bool { return stack.Top(p) == 0 }
					layer := traced(t, inBlack(113, samples, holds)).Layers[0]
					wantCorners(t, layer, corners, tolerances[style])
					check.Near(t, "points", float64(layer.Points()), float64(len(corners)), 0)
				})
			}
		}
	}
}

func TestRoundedBarsAndEllipsesHaveNoCorners(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for k := range 60 {
		radius := 8 + 18*random.Float64() // a tighter one may look just like a corner
		sin, cos := math.Sincos(float64(k%3) * random.Float64())
		centre := pt(60+random.Float64(), 60+random.Float64())
		turned := func(p field.Point) (along, across float64) {
			d := p.Sub(centre)
			return math.Abs(d.Dot(pt(cos, sin))), math.Abs(d.Dot(pt(-sin, cos)))
		}
		shapes := map[string]func(field.Point) bool{
			"bar": func(p field.Point) bool {
				along, across := turned(p)
				return math.Hypot(max(along-25, 0), max(across-float64(k%2*12), 0)) < radius
			},
			"ellipse": func(p field.Point) bool {
				along, across := turned(p)
				return math.Hypot(along/52, across/(12+radius)) < 1
			},
		}
		for name, holds := range shapes {
			samples := 1 + 3*(k%5/4)
			corners := traced(t, inBlack(120, samples, holds)).Layers[0].sharpCorners()
			if corners != nil {
				t.Errorf("%s %d, of radius %.1f and %d samples, has corners at %.1f", name, k, radius, samples, corners)
			}
		}
	}
}

func TestACurveMeetsALineAtACorner(t *testing.T) {
	for style, samples := range styles {
		t.Run(style, func(t *testing.T) {
			half := func(p field.Point) bool { return p.Sub(pt(60.2, 70)).Norm() < 50 && p.Y < 70 }
			layer := traced(t, inBlack(120, samples, half)).Layers[0]
			wantCorners(t, layer, []field.Point{pt(10.2, 70), pt(110.2, 70)}, 0.6)
			check.Within(t, "area", layer.area(), math.Pi*50*50/2, 0.004)
		})
	}
}

func TestALineOfOnePixelIsKept(t *testing.T) {
	holds := func(p field.Point) bool { return p.X > 5 && p.X < 30 && int(p.Y) == 9 }
	layer := traced(t, inBlack(40, 1, holds)).Layers[0]
	wantCorners(t, layer, []field.Point{pt(5, 9), pt(30, 9), pt(30, 10), pt(5, 10)}, 0)
}

func TestEachColourHasItsPiecesAndHoles(t *testing.T) {
	colourAt := func(p field.Point) colour {
		r := p.Sub(pt(50.4, 60.1)).Norm()
		switch {
		case r < 8 || r > 30 && r < 40:
			return black
		case r > 20 && r <= 30:
			return red
		case p.X > 100:
			return grey // which the edges of black shapes are too
		}
		return white
	}
	for style, samples := range styles {
		t.Run(style, func(t *testing.T) {
			d := traced(t, painted(120, samples, colourAt))
			var got []string
			for _, layer := range d.Layers {
				got = append(got, fmt.Sprint(layer.Colour, " ", len(layer.Outlines)))
			}
			if !slices.Equal(got, []string{"#000000 3", "#dc1e1e 2", "#808080 1"}) || d.Warnings != nil {
				t.Fatalf("the layers are %q, and the warnings %q", got, d.Warnings)
			}
			check.Within(t, "black", d.Layers[0].area(), math.Pi*(64+1600-900), 0.005)
			check.Within(t, "red", d.Layers[1].area(), math.Pi*(900-400), 0.005)
			wantCorners(t, d.Layers[2], []field.Point{pt(100, 0), pt(120, 0), pt(120, 120), pt(100, 120)}, 0)
		})
	}
}

func TestFormatsGiveTheSameOutline(t *testing.T) {
	holds := func(p field.Point) bool { return p.Sub(pt(20, 20)).Norm() < 14 }
	opaque := inBlack(41, 8, holds)
	transparent := image.NewNRGBA(opaque.Rect)
	for k := 0; k < len(opaque.Pix); k += 4 {
		transparent.Pix[k+3] = 255 - opaque.Pix[k]
	}
	var bitmap bytes.Buffer
	check.OK(t, bmp.Encode(&bitmap, opaque))
	want := traced(t, opaque).Layers[0].area()
	for name, file := range map[string][]byte{"BMP": bitmap.Bytes(), "transparent PNG": asPNG(t, transparent)} {
		d := check.Must(readPixels(t.Context(), bytes.NewReader(file)))(t)
		check.Within(t, name, d.Layers[0].area(), want, 1e-4)
	}
}

func TestWhatIsLeftOutIsSaid(t *testing.T) {
	d := traced(t, inBlack(90, 8, func(p field.Point) bool {
		speck := int(p.X) == 70 && int(p.Y) == 5
		return p.X < 20 || speck || p.X > 50.1 && p.X < 50.4
	}))
	said := strings.Join(d.Warnings, ";")
	if len(d.Layers[0].Outlines) != 1 || !strings.Contains(said, "specks") || !strings.Contains(said, "thinner") {
		t.Errorf("there are %d outlines, and the warnings %q", len(d.Layers[0].Outlines), said)
	}
}

func TestPicturesThatAreNoDrawingsAreRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := func() uint8 { return uint8(random.UintN(256)) }
	shade := func(v float64) colour { return colour{uint8(v), uint8(v), uint8(v)} }
	for _, c := range []struct {
		name, want string
		side       int
		colourAt   func(field.Point) colour
	}{
		{"blank", "nothing to trace", 20, func(field.Point) colour { return white }},
		{"noise", "photograph", 300, func(field.Point) colour { return colour{noise(), noise(), noise()} }},
		{"slow gradient", "gradient", 500, func(p field.Point) colour { return shade(p.X / 2) }},
		{"steep gradient", "gradient", 50, func(p field.Point) colour { return shade(5 * p.X) }},
		{"grainy", "photograph", 200, func(p field.Point) colour { return shade(p.X + float64(noise()/8)) }},
		{"dithered", "fine detail", 900, func(field.Point) colour { return shade(float64(noise() / 128 * 255)) }},
		{"patches", "more than 16 colours", 50, func(p field.Point) colour {
			return colour{uint8(p.X) / 10 * 60, uint8(p.Y) / 10 * 60, 0}
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := trace(t.Context(), painted(c.side, 1, c.colourAt))
			wantError(t, err, c.want)
		})
	}
}

func TestAHugePictureIsRefusedByItsHeader(t *testing.T) {
	var file bytes.Buffer
	check.OK(t, bmp.Encode(&file, image.NewGray(image.Rect(0, 0, 4, 4))))
	binary.LittleEndian.PutUint32(file.Bytes()[18:], 16000)
	binary.LittleEndian.PutUint32(file.Bytes()[22:], 16000)
	_, err := readPixels(t.Context(), bytes.NewReader(file.Bytes()))
	wantError(t, err, "16000 by 16000 pixels")
}

func FuzzPixels(f *testing.F) {
	disc := inBlack(12, 4, func(p field.Point) bool { return p.Sub(pt(6, 6)).Norm() < 4 })
	var bitmap bytes.Buffer
	check.OK(f, bmp.Encode(&bitmap, disc))
	f.Add(bitmap.Bytes())
	f.Add(asPNG(f, disc))
	indexed := image.NewPaletted(image.Rect(0, 0, 16, 16), color.Palette{color.White, color.Black})
	copy(indexed.Pix[40:], bytes.Repeat([]byte{1, 1, 1, 1, 0}, 30))
	var small bytes.Buffer
	check.OK(f, bmp.Encode(&small, indexed))
	f.Add(small.Bytes())
	f.Fuzz(func(t *testing.T, file []byte) {
		d, err := readPixels(t.Context(), bytes.NewReader(file))
		if err == nil {
			wantValidObjects(t, d)
		}
	})
}

func TestRandomBlotsGiveValidObjects(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	inks := []colour{black, red, white}
	for range 150 {
		var centres [5]field.Point
		for k := range centres {
			centres[k] = pt(30*random.Float64(), 30*random.Float64())
		}
		radius := 2 + 8*random.Float64()
		d, err := trace(t.Context(), painted(30, 1+random.IntN(3), func(p field.Point) colour {
			k := slices.IndexFunc(centres[:], func(c field.Point) bool { return c.Sub(p).Norm() < radius })
			return inks[(k+3)%3]
		}))
		check.OK(t, err)
		wantValidObjects(t, d)
	}
}

func wantValidObjects(t *testing.T, d *Drawing) {
	t.Helper()
	check.Must(d.Scene("conductor", field.Box{Max: pt(1, 1)}))(t)
}
