package fieldlines_test

import (
	"image"
	"math"
	"runtime"
	"testing"

	"fieldlab/internal/canvas"
	"fieldlab/internal/check"
	"fieldlab/internal/fieldlines"
	"fieldlab/internal/render"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// cone returns so many traces in the potential φ = r, on 512 × 512 cells.
func cone(count int, curve string) (s scene.Scene, potential, ex, ey *field.Field) {
	axis := field.Spanning(-0.5, 0.5, 513)
	g := field.Grid{X: axis, Y: axis}
	potential, ex, ey = field.New(g), field.New(g), field.New(g)
	for k := range g.Len() {
		p := g.At(k%axis.N, k/axis.N)
		sin, cos := math.Sincos(math.Atan2(p.Y, p.X))
		potential.Values[k] = p.Norm()
		ex.Values[k], ey.Values[k] = -cos, -sin
	}
	s = scene.New(scene.Electrostatics)
	for k := range count {
		sin, cos := math.Sincos(float64(k))
		radius := 0.05 + 0.4*float64(k)/float64(count)
		s.Objects = append(s.Objects, &scene.Trace{At: pt(cos, sin).Scale(radius), Curve: curve})
	}
	return s, potential, ex, ey
}

func allocated() float64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.TotalAlloc)
}

// Memory stands in for time here: it would follow the samples if each equipotential went through the whole grid.
func TestManyEquipotentialsCostWhatTheirLinesDo(t *testing.T) {
	const count = 2000
	s, potential, ex, ey := cone(count, scene.Equipotential)
	before := allocated()
	traced := fieldlines.Trace(s, potential, ex, ey, 0).Traced
	bytes := allocated() - before
	check.Near(t, "curves", float64(len(traced)), count, 0)
	points := 0
	for _, curve := range traced {
		check.Near(t, "branches", float64(len(curve.Lines)), 1, 0)
		check.Near(t, "radius", last(curve.Lines[0]).Norm(), curve.At.Norm(), 1e-4)
		points += len(curve.Lines[0])
	}
	check.Near(t, "bytes for each point", bytes/float64(points), 0, 200)
}

func BenchmarkManyTraces(b *testing.B) {
	for _, curve := range []string{scene.Equipotential, scene.FieldLine} {
		s, potential, ex, ey := cone(2000, curve)
		figure := render.OfField(potential, "")
		figure.Scene = s
		figure.Frame.Ex, figure.Frame.Ey = ex, ey
		figure.Frame.Curves = fieldlines.Trace(s, potential, ex, ey, 0)
		b.Run(curve+"/trace", func(b *testing.B) {
			for b.Loop() {
				fieldlines.Trace(s, potential, ex, ey, 0)
			}
		})
		b.Run(curve+"/draw", func(b *testing.B) {
			window := canvas.NewRaster(image.Pt(900, 720), 1)
			for b.Loop() {
				render.Draw(window, render.Style{Em: 13}, figure)
			}
		})
	}
}
