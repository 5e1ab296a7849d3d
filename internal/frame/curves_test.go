package frame

import (
	"math"
	"testing"

	"fieldlab/sim/field"
)

func TestRoundingDoesNotTiltTheSharesOfASymmetricBody(t *testing.T) {
	const count = 64
	for _, tilt := range []float64{-1e-12, 1e-12} {
		var ring Surface
		for k := range count {
			sin, cos := math.Sincos(2 * math.Pi * (float64(k) + 0.5) / count)
			at := field.Point{X: cos, Y: sin}
			ring = append(ring, Element{At: at, Length: 2 * math.Pi / count, Density: 2 + cos + tilt*sin})
		}
		shares := ring.Shares(1, ring.Flux(1)/10)
		if len(shares) != 10 {
			t.Fatalf("got %d shares", len(shares))
		}
		for k, e := range shares {
			mirrored := shares[len(shares)-1-k].At
			if !(math.Abs(e.At.Y+mirrored.Y) < 1e-9) {
				t.Errorf("with a tilt of %g, %v faces %v", tilt, e.At, mirrored)
			}
		}
	}
}
