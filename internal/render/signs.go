package render

import (
	"image/color"
	"math"

	"fieldlab/internal/canvas"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// signRim is the radius of the white round a sign, over that of the sign.
const signRim = 1.17

func chargeColour(charge float64) color.NRGBA {
	switch {
	case charge > 0:
		return red
	case charge < 0:
		return blue
	}
	return metal
}

// bars returns the strokes of a + or a −.
func bars(at field.Point, arm, charge float64) [][]field.Point {
	switch {
	case charge > 0:
		return [][]field.Point{through(at, pt(arm, 0)), through(at, pt(0, arm))}
	case charge < 0:
		return [][]field.Point{through(at, pt(arm, 0))}
	}
	return nil
}

// sign draws a disc with a + or a − on it.
func (p Painter) sign(at field.Point, radius, charge float64) {
	p.Disc(at, signRim*radius, white)
	p.Disc(at, radius, chargeColour(charge))
	p.Stroke(bars(at, 0.55*radius, charge), canvas.Pen{Colour: white, Width: 0.26 * radius})
}

// hollowSign draws a ring with a + or a − in it.
func (p Painter) hollowSign(at field.Point, radius, charge float64) {
	p.Disc(at, signRim*radius, chargeColour(charge))
	p.Disc(at, 0.95*radius, white)
	p.Stroke(bars(at, 0.55*radius, charge), canvas.Pen{Colour: chargeColour(charge), Width: 0.28 * radius})
}

// chargeRadii returns a function that gives the size of a charge's icon. Its area follows the charge, down to the
// least that shows a sign. The largest icon grows only slowly, so that any scene has icons of a handy size.
func chargeRadii(s scene.Scene, em float64) func(*scene.Charge) float64 {
	largest := math.SmallestNonzeroFloat64
	for _, c := range scene.All[*scene.Charge](s) {
		largest = max(largest, math.Abs(c.Q))
	}
	usual := 113 * s.Permittivity // 1 nC/m in a vacuum
	radius := min(max(0.68*math.Pow(largest/usual, 0.25), 0.55), 0.95) * em
	return func(c *scene.Charge) float64 { return max(radius*math.Sqrt(math.Abs(c.Q)/largest), 0.34*em) }
}
