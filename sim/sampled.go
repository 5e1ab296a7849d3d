package sim

import (
	"image"
	"math"

	"fieldlab/internal/backend"
	"fieldlab/internal/memory"
	"fieldlab/sim/field"
)

// sampled is a field whose values are still on a device.
type sampled struct {
	field.Field // without Values
	array       backend.Array
	region      image.Rectangle // of the array, which may have absorbers round it
	width       int             // of the array
}

func newSampled(header field.Field, a backend.Array) sampled {
	header.Values = nil
	return sampled{header, a, image.Rect(0, 0, header.X.N, header.Y.N), header.X.N}
}

func (q sampled) whole() *field.Field {
	f := q.Field
	f.Values = q.array.Read(q.region, 1)
	return &f
}

func (q sampled) span() field.Range { return q.array.Range(q.region) }

// Viewport is the part of the plane that is looked at, and how many pixels it fills. An empty box means everything.
type Viewport struct {
	Box    field.Box
	Pixels image.Point
}

// visible returns the samples that a viewport needs, one in every stride of them, and the grid that those form.
func (v Viewport) visible(g field.Grid) (region image.Rectangle, stride int, shrunk field.Grid) {
	box := v.Box
	if box == (field.Box{}) {
		box = g.Bounds()
	}
	size := box.Size()
	perPixel := min(size.X/g.X.Step/float64(max(v.Pixels.X, 1)), size.Y/g.Y.Step/float64(max(v.Pixels.Y, 1)))
	stride = int(max(1, min(perPixel+0.5, float64(min(g.X.N, g.Y.N)/2))))
	cover := func(a field.Axis, from, to float64) (lo, hi int, part field.Axis) {
		index := func(x float64) int { return int(min(max((x-a.Origin)/a.Step, 0), float64(a.N-1))) }
		lo = max(0, index(from)/stride-1) * stride // on a multiple of the stride, so that panning does not shimmer
		hi = min(a.N, index(to)+2*stride+1)
		return lo, hi, field.Axis{
			Origin: a.At(lo), Step: a.Step * float64(stride), N: (hi - lo + stride - 1) / stride,
			Periodic: a.Periodic && hi-lo == a.N && a.N%stride == 0,
		}
	}
	region.Min.X, region.Max.X, shrunk.X = cover(g.X, box.Min.X, box.Max.X)
	region.Min.Y, region.Max.Y, shrunk.Y = cover(g.Y, box.Min.Y, box.Max.Y)
	return region, stride, shrunk
}

// view returns about one filtered sample for each pixel.
func (q sampled) view(v Viewport) *field.Field {
	f := q.Field
	region, stride, grid := v.visible(q.Grid)
	f.Grid, f.Values = grid, q.array.Read(region.Add(q.region.Min), stride)
	return &f
}

// peaks is view for a difference: each sample is the one of largest magnitude nearby, so that none hides.
func peaks(whole *field.Field, v Viewport) *field.Field {
	region, stride, grid := v.visible(whole.Grid)
	f := *whole
	f.Grid, f.Values = grid, make([]float64, grid.Len())
	for j := region.Min.Y; j < region.Max.Y; j++ {
		out := f.Row(min((j-region.Min.Y+stride/2)/stride, grid.Y.N-1))
		for i, value := range whole.Row(j)[region.Min.X:region.Max.X] {
			if kept := &out[min((i+stride/2)/stride, len(out)-1)]; math.IsNaN(value) || math.Abs(value) > math.Abs(*kept) {
				*kept = value
			}
		}
	}
	return &f
}

// at interpolates at some points. It gives NaN outside the grid.
func (q sampled) at(points []field.Point) []float64 {
	stencils, inside := make([]field.Stencil, len(points)), make([]bool, len(points))
	indices := make([]int32, 0, 4*len(points))
	for k, p := range points {
		stencils[k], inside[k] = q.Stencil(p)
		for _, index := range stencils[k].Index {
			indices = append(indices, q.arrayIndex(index))
		}
	}
	corners, values := q.array.Gather(indices), make([]float64, len(points))
	for k, s := range stencils {
		if values[k] = math.NaN(); inside[k] {
			values[k] = s.Blend([4]float64(corners[4*k:]))
		}
	}
	return values
}

func (q sampled) arrayIndex(sample int) int32 {
	return int32((sample/q.X.N+q.region.Min.Y)*q.width + sample%q.X.N + q.region.Min.X)
}

func (q sampled) cut(from, to field.Point) field.Cut {
	c := q.NewCut(from, to, 0)
	points := make([]field.Point, len(c.Values))
	for k := range points {
		points[k] = c.At(k)
	}
	c.Values = q.at(points)
	return c
}

// spectrum keeps what the power spectra of one size of field need.
type spectrum struct {
	size   image.Point
	solver backend.Spectral
	power  backend.Array
}

func (s *spectrum) free() {
	if s.solver != nil {
		s.solver.Free()
		s.power.Free()
	}
	*s = spectrum{}
}

func (s *spectrum) of(d backend.Device, q sampled, divisor float64) (sampled, error) {
	if size := q.region.Size(); s.size != size {
		s.free()
		if err := memory.Reserve(d, 2*q.Len()*q.Precision.Bytes()); err != nil {
			return q, err
		}
		axis := func(n int) backend.SpectralAxis { return backend.NewSpectralAxis(n, backend.Wrap, backend.Wrap) }
		*s = spectrum{size, d.NewSpectral(&backend.SpectralPlan{X: axis(size.X), Y: axis(size.Y)}), d.NewArray(size.X, size.Y)}
	}
	source := q.array
	if q.width != q.X.N || q.region.Min.Y != 0 { // leave the absorbers out
		s.power.Write(q.whole().Values)
		source = s.power
	}
	if divisor == 0 {
		divisor = float64(q.Len()) * float64(q.Len())
	}
	s.solver.Power(s.power, source, 1/divisor)
	return newSampled(q.SpectrumHeader(), s.power), nil
}
