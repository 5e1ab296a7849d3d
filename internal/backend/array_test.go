package backend_test

import (
	"image"
	"math"
	"testing"

	"fieldlab/internal/backend"
	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

// exerciseArrays puts random arrays through every operation. It returns the results that must agree to the bit,
// which end with a range, and those whose order of summation is up to the device.
func exerciseArrays(d backend.Device, seed int) (exact, nearly []float64) {
	r := seeded(seed)
	nx, ny := 3+r.IntN(300), 3+r.IntN(100)
	all := image.Rect(0, 0, nx, ny)
	a := filled(d, nx, ny, noise(r, nx*ny))
	b := d.NewArray(nx, ny)
	out := d.NewArray(nx, ny)
	var blobs []backend.Blob
	for range 3 {
		region := randomRegion(r, nx, ny)
		blobs = append(blobs, backend.Blob{Min: region.Min, X: noise(r, region.Dx()), Y: noise(r, region.Dy())})
	}
	b.Paint(a, append(blobs, backend.Blob{}))
	out.Subtract(a, b, 0.3)
	exact = append(out.Read(all, 1), b.Gather([]int32{0, int32(nx), int32(nx*ny - 1)})...)
	for kind := range 4 {
		out.Slope(b, kind%2, kind >= 2, 3)
		exact = append(exact, out.Read(all, 1)...)
	}
	out.Hypot(a, b)
	exact = append(exact, out.Read(all, 1)...)
	nearly = append(out.Read(randomRegion(r, nx, ny), 1+r.IntN(5)), a.Project(blobs)...)
	a.Fill([]backend.Span{
		{Y: 1, Lo: 1, Hi: 3, Value: math.NaN()},
		{Y: 2, Lo: 0, Hi: int32(nx), Value: 7},
	})
	span := a.Range(all)
	return append(exact, span.Min, span.Max, float64(span.NonFinite)), nearly
}

func TestArraysMatchTheirTwins(t *testing.T) {
	eachTwin(t, func(t *testing.T, tuned, plain backend.Device, p field.Precision) {
		for seed := range 10 {
			gotExact, gotNearly := exerciseArrays(tuned, seed)
			wantExact, wantNearly := exerciseArrays(plain, seed)
			check.SameBits(t, "arithmetic", gotExact, wantExact)
			check.Near(t, "reductions", check.Error(gotNearly, wantNearly), 0, 64*p.Epsilon())
			check.SameBits(t, "range", wantExact[len(wantExact)-2:], []float64{7, 2})
		}
	})
}
