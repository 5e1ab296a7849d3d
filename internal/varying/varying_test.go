package varying

import (
	"fmt"
	"runtime"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

func square(samples int) field.Grid {
	axis := field.Spanning(-0.5, 0.5, samples)
	return field.Grid{X: axis, Y: axis}
}

func TestATableIsEvaluatedOnceWhileItIsHeld(t *testing.T) {
	first := check.Must(OnGrid("x + 10*y", square(3)))(t)
	check.SameBits(t, "values", first.Values, []float64{-5.5, -5, -4.5, -0.5, 0, 0.5, 4.5, 5, 5.5})
	runtime.GC()
	if check.Must(OnGrid("x + 10*y", square(3)))(t) != first {
		t.Error("it was evaluated again")
	}
	if check.Must(OnGrid("x + 10*y", square(5)))(t) == first || check.Must(OnGrid("x", square(3)))(t) == first {
		t.Error("another grid or formula was given the same table")
	}
}

func TestRangeLeavesOutWhatIsCovered(t *testing.T) {
	disc := func(radius float64) geometry.Figure {
		return geometry.Figure{Ellipses: []geometry.Ellipse{{U: field.Point{X: radius}, V: field.Point{Y: radius}}}}
	}
	v := check.Must(New("1/sqrt(x^2 + y^2)", Finite("speed"), disc(0.4), square(101)))(t)
	samples := check.Must(v.Lattice(field.Point{}))(t)
	lowest, highest := samples.Range([]geometry.Figure{disc(0.1)})
	check.OK(t, v.Err())
	check.Within(t, "the lowest", lowest, 2.5, 1e-9)
	check.Within(t, "the highest", highest, 10, 0.01)
	samples.Range(nil)
	if v.Err() == nil {
		t.Error("the pole at the centre was missed")
	}
}

func BenchmarkOnGrid(b *testing.B) {
	for name, text := range map[string]string{
		"sines":  "sin(pi*x)*sin(pi*y)",
		"packet": "cos(40*x + 9*y)*exp(-((x + 0.3)^2 + y^2)/(2*0.08^2))",
		"lens":   "1/sqrt(2 - (x^2 + y^2)/0.3^2)",
	} {
		b.Run(name, func(b *testing.B) {
			for k := 0; b.Loop(); k++ {
				check.Must(OnGrid(fmt.Sprint(text, " + ", k), square(1025)))(b) // which no table is held for
			}
		})
	}
}
