package model

import (
	"fmt"
	"math"

	"fieldlab/internal/backend"
	"fieldlab/internal/frame"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// MaxBalls is the most balls that the charges, rods and arcs of a scene may come to.
const MaxBalls = 50000

// Ball is a charge with the density Q/(2πσ²)^(3/2)·exp(−r²/2σ²), whose centre is in the plane z = 0.
type Ball struct {
	At    field.Point
	Q     float64 // C
	Sigma float64
	Along field.Point // the unit vector along the row that it is part of, or 0
}

// Balls is the sources of a scene of point charges. It never changes, and may be read from any goroutine.
type Balls struct {
	All          []Ball
	Charges      [][]Ball // the part of All that each charge is: one ball
	Rows         [][]Ball // and each charged shape
	Permittivity float64
	Applied      field.Point
	Warnings     frame.Warnings

	grid     field.Grid
	inMetres []backend.Ball
}

// NewBalls turns the charges and the charged shapes of a scene into balls.
func NewBalls(s scene.Scene) (*Balls, error) {
	b := &Balls{Permittivity: s.Permittivity, Applied: s.AppliedField, grid: s.Domain.Grid()}
	warnOfDomain(&b.Warnings, &scene.Scene{Domain: s.Domain}) // a probe can be read anywhere
	for _, c := range scene.All[*scene.Charge](s) {
		b.Charges = append(b.Charges, b.add(Ball{At: c.At, Q: c.Q, Sigma: c.Sigma}))
	}
	for _, c := range scene.All[*scene.Charged](s) {
		row, fits := rowOf(c, s.Domain, MaxBalls-len(b.All))
		if !fits {
			const format = "%s: the charged shapes come to more than %d balls, one for each σ of their length: " +
				"raise sigma, or shorten them"
			return nil, fmt.Errorf(format, s.Name(c), MaxBalls)
		}
		b.Rows = append(b.Rows, b.add(row...))
	}
	for _, ball := range b.All {
		b.inMetres = append(b.inMetres, backend.NewBall(ball.At.X, ball.At.Y, ball.Sigma, b.Strength(ball)))
	}
	return b, nil
}

func (b *Balls) add(balls ...Ball) []Ball {
	b.All = append(b.All, balls...)
	return balls
}

// Strength returns q/4πε.
func (b *Balls) Strength(ball Ball) float64 { return ball.Q / (4 * math.Pi * b.Permittivity) }

// Potential returns φ at any point of the plane.
func (b *Balls) Potential(p field.Point) float64 {
	sum := 0.0
	for k := range b.inMetres {
		sum += b.inMetres[k].At(p.X, p.Y, backend.Value)
	}
	return sum - b.Applied.Dot(p)
}

// Field returns E at any point of the plane.
func (b *Balls) Field(p field.Point) field.Point {
	var sum field.Point
	for k := range b.inMetres {
		ball := &b.inMetres[k]
		d := field.Point{X: p.X - ball.X, Y: p.Y - ball.Y}
		sum = sum.Add(d.Scale(ball.Push(d.Dot(d))))
	}
	return sum.Add(b.Applied)
}

// FieldOf returns the part of E that some of the balls make.
func (b *Balls) FieldOf(balls []Ball, p field.Point) field.Point {
	var sum field.Point
	for _, ball := range balls {
		d := p.Sub(ball.At)
		alone := backend.NewBall(0, 0, ball.Sigma, b.Strength(ball))
		sum = sum.Add(d.Scale(alone.Push(d.Dot(d))))
	}
	return sum
}

// Density returns ρ at any point of the plane, in C/m³.
func (b *Balls) Density(p field.Point) float64 {
	sum := 0.0
	for _, ball := range b.All {
		d := p.Sub(ball.At)
		sum += ball.peakDensity() * math.Exp(-d.Dot(d)/(2*ball.Sigma*ball.Sigma))
	}
	return sum
}

func (b Ball) peakDensity() float64 { return b.Q / math.Pow(2*math.Pi*b.Sigma*b.Sigma, 1.5) }

// DensityBlobs returns ρ on the grid.
func (b *Balls) DensityBlobs(balls []Ball) []backend.Blob {
	blobs := make([]backend.Blob, len(balls))
	for k, ball := range balls {
		blobs[k] = scaled(gaussian(b.grid, ball.At, ball.Sigma, unitPeak), ball.peakDensity())
	}
	return blobs
}

// InCells returns the balls as a back end takes them. Their sum is φ, and each slope of it is a component of E.
func (b *Balls) InCells(derivative backend.Derivative) []backend.Ball {
	h := b.grid.X.Step
	scale := 1 / h
	if derivative != backend.Value {
		scale = -1 / (h * h)
	}
	balls := make([]backend.Ball, len(b.All))
	for k, ball := range b.All {
		at := ball.At.Sub(b.grid.At(0, 0))
		balls[k] = backend.NewBall(at.X/h, at.Y/h, ball.Sigma/h, scale*b.Strength(ball))
	}
	return balls
}
