package sampled

import (
	"image"
	"math"

	"fieldlab/internal/frame"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// View returns about one filtered sample for each pixel of a viewport.
func (f Field) View(v frame.Viewport) *field.Field {
	part := visible(f.Grid, v)
	view := f.Field
	view.Grid = part.grid
	region := part.region.Add(f.Region.Min)
	if f.isPhase() && part.stride > 1 {
		view.Values = f.picked(region, part.stride)
	} else {
		view.Values = f.Array.Read(region, part.stride)
	}
	return &view
}

// picked returns one sample in every stride of a region, for a field whose mean says nothing where it wraps round.
func (f Field) picked(region image.Rectangle, stride int) []float64 {
	var indices []int32
	for j := region.Min.Y; j < region.Max.Y; j += stride {
		for i := region.Min.X; i < region.Max.X; i += stride {
			indices = append(indices, int32(j*f.Width+i))
		}
	}
	return f.Array.Gather(indices)
}

// ViewBytes returns the size of [Field.View].
func (f Field) ViewBytes(v frame.Viewport) int { return 8 * visible(f.Grid, v).grid.Len() }

// Overview returns the whole field, at no more than about so many samples each way.
func (f Field) Overview(samples int) *field.Field {
	return f.View(frame.Viewport{Pixels: image.Pt(samples, samples)})
}

// Layer returns what a viewport shows of the field, with the scene's cuts.
func (f Field) Layer(s scene.Scene, v frame.Viewport) frame.Layer {
	layer := frame.Layer{Field: f.View(v), Range: f.Range()}
	if s.View.Spectrum {
		return layer
	}
	for _, cut := range scene.All[*scene.Cut](s) {
		layer.Cuts = append(layer.Cuts, f.CutAlong(cut, 0))
	}
	return layer
}

// Peaks is [Field.View] for a difference: each sample is the one of largest magnitude nearby, so that none hides.
func Peaks(whole *field.Field, v frame.Viewport) *field.Field {
	part := visible(whole.Grid, v)
	region, stride := part.region, part.stride
	view := *whole
	view.Grid = part.grid
	view.Values = make([]float64, part.grid.Len())
	nearest := func(offset int, a field.Axis) int { return min((offset+stride/2)/stride, a.N-1) }
	for j := region.Min.Y; j < region.Max.Y; j++ {
		row := view.Row(nearest(j-region.Min.Y, view.Y))
		for i, value := range whole.Row(j)[region.Min.X:region.Max.X] {
			kept := &row[nearest(i, view.X)]
			if math.IsNaN(value) || math.Abs(value) > math.Abs(*kept) {
				*kept = value
			}
		}
	}
	return &view
}

// visiblePart is the samples that a viewport needs: one in every stride of a region, and the grid that those form.
type visiblePart struct {
	region image.Rectangle
	stride int
	grid   field.Grid
}

func visible(g field.Grid, v frame.Viewport) visiblePart {
	box := v.Box
	if box == (field.Box{}) {
		box = g.Bounds()
	}
	perPixel := min(
		box.Size().X/g.X.Step/float64(max(v.Pixels.X, 1)),
		box.Size().Y/g.Y.Step/float64(max(v.Pixels.Y, 1)),
	)
	largestStride := float64(min(g.X.N, g.Y.N) / 2)
	part := visiblePart{stride: int(max(1, min(perPixel+0.5, largestStride)))}
	part.region.Min.X, part.region.Max.X, part.grid.X = cover(g.X, box.Min.X, box.Max.X, part.stride)
	part.region.Min.Y, part.region.Max.Y, part.grid.Y = cover(g.Y, box.Min.Y, box.Max.Y, part.stride)
	return part
}

// cover returns the samples from lo up to hi that surround a stretch of an axis, and the axis of one in every stride.
func cover(a field.Axis, from, to float64, stride int) (lo, hi int, part field.Axis) {
	index := func(x float64) int { return int(min(max((x-a.Origin)/a.Step, 0), float64(a.N-1))) }
	lo = max(0, index(from)/stride-1) * stride // on a multiple of the stride, so that panning does not shimmer
	hi = min(a.N, index(to)+2*stride+1)
	return lo, hi, field.Axis{
		Origin:   a.At(lo),
		Step:     a.Step * float64(stride),
		N:        (hi - lo + stride - 1) / stride,
		Periodic: a.Periodic && hi-lo == a.N && a.N%stride == 0,
	}
}
