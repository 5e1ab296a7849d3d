package backend_test

import (
	"image"
	"math"
	"testing"

	"fieldlab/internal/backend"
	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

func sumRandomBalls(d backend.Device, seed int) []float64 {
	r := seeded(seed)
	nx, ny := 3+r.IntN(150), 3+r.IntN(60)
	balls := []backend.Ball{backend.NewBall(2, 1, 0.7, 1)} // on a sample
	for range r.IntN(12) {
		x := 1.2 * float64(nx) * r.Float64()
		y := 1.2 * float64(ny) * r.Float64()
		balls = append(balls, backend.NewBall(x, y, 0.1+5*r.Float64(), r.NormFloat64()))
	}
	sum := filled(d, nx, ny, noise(r, nx*ny))
	var all []float64
	keep := func() { all = append(all, sum.Read(image.Rect(0, 0, nx, ny), 1)...) }
	for _, derivative := range []backend.Derivative{backend.Value, backend.SlopeX, backend.SlopeY} {
		d.SumBalls(sum, sum, balls, derivative)
		keep()
		d.SumBalls(sum, nil, balls[1:], derivative)
		keep()
	}
	d.SumBalls(sum, nil, nil, backend.Value)
	keep()
	return all
}

func TestBallsMatchTheirTwins(t *testing.T) {
	eachTwin(t, func(t *testing.T, tuned, plain backend.Device, _ field.Precision) {
		for seed := range 6 {
			check.SameBits(t, "sums", sumRandomBalls(tuned, seed), sumRandomBalls(plain, seed))
			check.OK(t, tuned.Err())
		}
	})
}

func TestBallFollowsTheErrorFunction(t *testing.T) {
	const sigma = 1.3
	ball := backend.NewBall(0, 0, sigma, 1)
	check.Within(t, "at the centre", ball.Potential(0), math.Sqrt(2/math.Pi)/sigma, 4e-16)
	for r := sigma; r < 12*sigma; r += 0.0037 {
		x := r / (math.Sqrt2 * sigma)
		enclosed := math.Erf(x) - 2*x/math.SqrtPi*math.Exp(-x*x)
		check.Within(t, "potential", ball.At(0, r, backend.Value), math.Erf(x)/r, 2e-15)
		check.Within(t, "slope", ball.At(r, 0, backend.SlopeX), -enclosed/(r*r), 3e-15)
	}
}
