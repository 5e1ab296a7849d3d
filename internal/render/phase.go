package render

import (
	"image"
	"image/color"
	"math"
	"slices"
	"sync"

	"github.com/lucasb-eyer/go-colorful"

	"fieldlab/internal/angle"
	"fieldlab/internal/contour"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func isPhase(f *field.Field) bool { return angle.IsPhase(f.Name, f.Unit) }

// noPhase is the colour of a place without a wave.
var noPhase = color.RGBA{128, 128, 128, 255}

// wheel is the map of a phase, whose two ends meet. It goes once round the hues, and is light at 0 and dark at 180°,
// so that it shows wavefronts in print and to the colour-blind too.
var wheel = sync.OnceValue(func() *palette {
	p := &palette{}
	for k := range p.colours {
		turn := (float64(k)+0.5)/paletteSize - 0.5
		lightness := 0.61 + 0.27*math.Cos(2*math.Pi*turn)
		r, g, b := colorful.OkLch(lightness, 0.115, 100-360*turn).Clamped().RGB255()
		p.colours[k] = color.RGBA{r, g, b, 255}
	}
	return p
})

// phaseScale returns the scale of a phase, which is always linear.
func phaseScale(view scene.View) Scale {
	s := Scale{Kind: linear, Min: -180, Max: 180, palette: wheel()}
	if !view.Automatic() {
		s.Min, s.Max = view.Min, view.Max
		s.mend(1)
	}
	if named, ok := palettes[view.Colours]; ok {
		s.palette = named()
	}
	return s
}

// colours returns the function that colours the values of a field, which may be a phase.
func (s Scale) colours(ofPhase bool) func(float64) color.RGBA {
	place := s.place()
	return func(v float64) color.RGBA {
		if ofPhase && v == 0 {
			return noPhase
		}
		return s.palette.at(place(v))
	}
}

// eachPhase calls put with the phase at each point of a lattice. It interpolates the short way round.
func (s *shading) eachPhase(columns, rows []tap, put func(i, j int, phase float64)) {
	parallel.Spans(len(rows), func(lo, hi int) {
		line := make([]float64, s.X.N)
		for j := lo; j < hi; j++ {
			below, above := s.phase.Row(rows[j].lo), s.phase.Row(rows[j].hi)
			for i := range line {
				line[i] = angle.Mix(below[i], above[i], float64(rows[j].t))
			}
			for i, c := range columns {
				put(i, j, angle.Mix(line[c.lo], line[c.hi], float64(c.t)))
			}
		}
	})
}

func (s *shading) phaseHeatmap(picture *image.RGBA, box field.Box) {
	size := picture.Rect.Size()
	colourOf := s.colours(true)
	columns := s.taps(s.X, box.Min.X, box.Max.X, size.X)
	rows := s.taps(s.Y, box.Max.Y, box.Min.Y, size.Y)
	s.eachPhase(columns, rows, func(x, y int, phase float64) {
		setPixel(picture.Pix[y*picture.Stride+4*x:], colourOf(phase))
	})
}

func (s *shading) phasePlaces(columns, rows []tap) []float32 {
	place := s.place()
	places := make([]float32, len(columns)*len(rows))
	s.eachPhase(columns, rows, func(i, j int, phase float64) { places[j*len(columns)+i] = place(phase) })
	return places
}

// wavefronts returns the lines on which a phase is 0 or 180°. Those of its sine do not gather where it wraps.
func (s *shading) wavefronts() contours {
	sines := make([]float32, len(s.phase.Values))
	for k, phase := range s.phase.Values {
		sines[k] = float32(math.Sin(phase * math.Pi / 180))
	}
	return contours{lines: contour.Lines(s.Grid, sines, []float32{1e-6}, 1)}
}

// degreeStep returns the smallest usual step between angles that is at least some size, from 10° up.
func degreeStep(size float64) float64 {
	for _, step := range []float64{10, 15, 30, 45, 90} {
		if step >= size {
			return step
		}
	}
	return 180 * math.Ceil(size/180)
}

// showPhase makes a chart span the whole circle, with curves that break where they wrap round or have no wave.
func (c *Chart) showPhase() {
	c.Y.Min, c.Y.Max = -180, 180
	for k := range c.Series {
		s := &c.Series[k]
		s.Wraps = true
		s.Y = slices.Clone(s.Y)
		for n, phase := range s.Y {
			if phase == 0 {
				s.Y[n] = math.NaN()
			}
		}
	}
}
