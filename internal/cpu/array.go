package cpu

import (
	"image"
	"math"
	"sync"

	"fieldlab/internal/backend"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// Throughout this package, a conversion round a product stops the compiler from fusing it with a sum.

type array[T float] struct {
	nx, ny, pitch int
	data          []T
}

func newArray[T float](nx, ny int) *array[T] {
	pitch := backend.Pitch(nx, sizeOf[T]())
	return &array[T]{nx, ny, pitch, aligned[T](pitch * ny)}
}

func (a *array[T]) row(j int) []T { return a.data[j*a.pitch:][:a.nx] }

// rowsOf returns the rows of an array, or rows of zeros if it is nil.
func rowsOf[T float](a backend.Array, nx int) func(j int) []T {
	if a != nil {
		return a.(*array[T]).row
	}
	zeros := make([]T, nx)
	return func(int) []T { return zeros }
}

func (a *array[T]) Free() { release(&a.data) }

func (a *array[T]) Write(values []float64) {
	parallel.For(a.ny, func(j int) {
		row := a.row(j)
		for i, v := range values[j*a.nx:][:a.nx] {
			row[i] = T(v)
		}
	})
}

func (a *array[T]) Paint(base backend.Array, blobs []backend.Blob) {
	bases := rowsOf[T](base, a.nx)
	parallel.Spans(a.ny, func(lo, hi int) {
		sums := make([]float64, a.nx)
		for j := lo; j < hi; j++ {
			row := a.row(j)
			copy(row, bases(j))
			first, end := a.nx, 0
			for _, b := range blobs {
				if j < b.Min.Y || j >= b.Min.Y+len(b.Y) {
					continue
				}
				first = min(first, b.Min.X)
				end = max(end, b.Min.X+len(b.X))
				y := b.Y[j-b.Min.Y]
				covered := sums[b.Min.X:][:len(b.X)]
				for i, x := range b.X {
					covered[i] += float64(x * y)
				}
			}
			for i := first; i < end; i++ {
				row[i] = T(float64(row[i]) + sums[i])
				sums[i] = 0
			}
		}
	})
}

func (a *array[T]) Subtract(from, b backend.Array, scale float64) {
	rows := rowsOf[T](b, a.nx)
	parallel.For(a.ny, func(j int) {
		row := a.row(j)
		less := rows(j)
		for i, v := range from.(*array[T]).row(j) {
			row[i] = T(float64(v-less[i]) * scale)
		}
	})
}

func (a *array[T]) Fill(spans []backend.Span) {
	for _, s := range spans {
		run := a.row(int(s.Y))[s.Lo:s.Hi]
		for i := range run {
			run[i] = T(s.Value)
		}
	}
}

func (a *array[T]) Slope(of backend.Array, axis int, periodic bool, scale float64) {
	f := of.(*array[T])
	half := scale / 2
	n, step := a.nx, 1
	if axis == 1 {
		n, step = a.ny, a.pitch
	}
	parallel.For(a.ny, func(j int) {
		row := a.row(j)
		for i := range row {
			here := j*a.pitch + i
			rise := func(by int) float64 { return float64(f.data[here+by*step] - f.data[here]) }
			k := [2]int{i, j}[axis]
			switch {
			case k > 0 && k < n-1:
				row[i] = T((rise(1) - rise(-1)) * half)
			case periodic:
				row[i] = T((rise((k+1)%n-k) - rise((k+n-1)%n-k)) * half)
			case k == 0:
				row[i] = T((4*rise(1) - rise(2)) * half)
			default:
				row[i] = T((rise(-2) - 4*rise(-1)) * half)
			}
		}
	})
}

func (a *array[T]) Hypot(x, y backend.Array) {
	parallel.For(a.ny, func(j int) {
		row := a.row(j)
		ys := y.(*array[T]).row(j)
		for i, v := range x.(*array[T]).row(j) {
			row[i] = T(hypot(math.Abs(float64(v)), math.Abs(float64(ys[i]))))
		}
	})
}

// hypot is math.Hypot of two sizes, by operations that round alike on every device.
func hypot(p, q float64) float64 {
	if p < q {
		p, q = q, p
	}
	if p == 0 || math.IsInf(p, 1) {
		return p + q
	}
	q /= p
	return p * math.Sqrt(1+float64(q*q))
}

func (a *array[T]) Read(region image.Rectangle, stride int) []float64 {
	nx, ny := backend.ReadSize(region, stride)
	values := make([]float64, nx*ny)
	parallel.Spans(ny, func(lo, hi int) {
		columns := make([]float64, region.Dx())
		for j := lo; j < hi; j++ {
			out := values[j*nx:][:nx]
			if stride == 1 {
				for i, v := range a.row(region.Min.Y + j)[region.Min.X:region.Max.X] {
					out[i] = float64(v)
				}
			} else {
				a.shrinkRow(out, columns, region, stride, j)
			}
		}
	})
	return values
}

// shrinkRow sets out to row j of a region's means. columns is room for one row of the region.
func (a *array[T]) shrinkRow(out, columns []float64, region image.Rectangle, stride, j int) {
	clear(columns)
	bottom, top := window(j, stride, region.Dy())
	for y := bottom; y < top; y++ {
		for i, v := range a.row(region.Min.Y + y)[region.Min.X:region.Max.X] {
			columns[i] += float64(v)
		}
	}
	for i := range out {
		left, right := window(i, stride, region.Dx())
		sum := 0.0
		for _, v := range columns[left:right] {
			sum += v
		}
		out[i] = sum / float64((right-left)*(top-bottom))
	}
}

// window returns the samples, of n, that are averaged into value k.
func window(k, stride, n int) (lo, hi int) {
	return max(0, k*stride-stride/2), min(n, k*stride+stride/2+1)
}

func (a *array[T]) Gather(indices []int32) []float64 {
	values := make([]float64, len(indices))
	for k, index := range indices {
		values[k] = float64(a.row(int(index) / a.nx)[int(index)%a.nx])
	}
	return values
}

func (a *array[T]) Project(blobs []backend.Blob) []float64 {
	sums := make([]float64, len(blobs))
	parallel.For(len(blobs), func(k int) {
		b := blobs[k]
		for j, y := range b.Y {
			sum := 0.0
			for i, v := range a.row(b.Min.Y + j)[b.Min.X:][:len(b.X)] {
				sum += b.X[i] * float64(v)
			}
			sums[k] += y * sum
		}
	})
	return sums
}

func (a *array[T]) Range(region image.Rectangle) field.Range {
	var lock sync.Mutex
	all := field.RangeOf[T](nil)
	parallel.Spans(region.Dy(), func(lo, hi int) {
		part := field.RangeOf[T](nil)
		for j := lo; j < hi; j++ {
			part = part.Union(field.RangeOf(a.row(region.Min.Y + j)[region.Min.X:region.Max.X]))
		}
		lock.Lock()
		defer lock.Unlock()
		all = all.Union(part)
	})
	return all
}

// Wrap returns an array that shares its rows of nx values with a slice. It cannot be used with other arrays.
func Wrap(values []float64, nx int) backend.Array {
	return &array[float64]{nx, len(values) / nx, nx, values}
}
