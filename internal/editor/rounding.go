package editor

import (
	"math"
	"strconv"

	"fieldlab/sim/field"
)

// Rounded returns a number with so many significant digits.
func Rounded(v float64, digits int) float64 {
	text := strconv.FormatFloat(v, 'e', digits-1, 64)
	v, _ = strconv.ParseFloat(text, 64) // it reads what was just written
	return v
}

// tidy drops the last digits of a point, so that 0.1 + 0.2 is saved as 0.3, and −0 as 0.
func tidy(p field.Point) field.Point {
	return field.Point{X: Rounded(p.X, 14) + 0, Y: Rounded(p.Y, 14) + 0}
}

// sum adds two numbers, and gives 0 if only their rounding is left.
func sum(a, b float64) float64 {
	if math.Abs(a+b) < 1e-14*math.Abs(a) {
		return 0
	}
	return a + b
}

// snapped returns the nearest point of the snap grid or, without one, a point with the digits that a pixel is worth.
func (e *Editor) snapped(p field.Point, reach float64) field.Point {
	step := e.Snap
	if step == 0 {
		step = math.Pow(10, math.Floor(math.Log10(reach/8)))
	}
	steps := field.Point{X: math.Round(p.X / step), Y: math.Round(p.Y / step)}
	return tidy(steps.Scale(step))
}

// unit is the length from which new objects take their size: about a hundredth of the domain.
func (e *Editor) unit() float64 {
	size := pictureOf(e.scene).Size()
	return Rounded(min(math.Sqrt(size.X*size.Y), 2*size.X, 2*size.Y)/100, 1)
}
