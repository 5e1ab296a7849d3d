package render

import (
	"fmt"
	"math"

	"fieldlab/internal/frame"
)

// SurfaceChargeChart plots the charge density along the outline of each conductor.
func SurfaceChargeChart(conductors []frame.ConductorReading) *Chart {
	c := &Chart{
		X:         ChartAxis{Name: "Distance along the outline", Unit: "m"},
		Y:         ChartAxis{Name: "Surface charge", Unit: "C/m²"},
		WhenEmpty: "Add a conductor to plot its surface charge here",
	}
	for k, conductor := range conductors {
		s := Series{Name: fmt.Sprint("conductor ", k+1), Colour: k}
		for n, p := range conductor.Outline {
			if n > 0 && isBroken(conductor.Outline[n-1], p) {
				s.X = append(s.X, p.Distance)
				s.Y = append(s.Y, math.NaN())
			}
			s.X = append(s.X, p.Distance)
			s.Y = append(s.Y, p.Density)
			// The axis includes zero, so that an even charge looks even.
			c.Y.Min = min(c.Y.Min, p.Density)
			c.Y.Max = max(c.Y.Max, p.Density)
		}
		if s.X != nil {
			c.Series = append(c.Series, s)
		}
	}
	return c
}

// isBroken reports whether an outline has a gap between two of its points.
func isBroken(a, b frame.OutlinePoint) bool { return a.At.Sub(b.At).Norm() > a.Length+b.Length }
